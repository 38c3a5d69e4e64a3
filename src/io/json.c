#include "io/json.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <yajl/yajl_gen.h>

static bool is_container(enum json_kind kind)
{
    return kind == JSON_ARRAY || kind == JSON_OBJECT;
}

static void append(struct json *parent, struct json *value)
{
    *(parent->last != NULL ? &parent->last->next : &parent->first) = value;
    parent->last = value;
    value->next = NULL;
}

struct json *json_add(struct arena *arena, struct json *parent, const char *key,
                      enum json_kind kind, const char *text)
{
    struct json *value = ARENA_NEW(arena, struct json, 1);

    *value = (struct json){.kind = kind, .key = key != NULL ? key : "", .parent = parent};
    if (text != NULL)
        value->text = blob_of(text);
    if (parent != NULL) {
        value->depth = parent->depth + 1;
        append(parent, value);
    }
    return value;
}

void json_add_number(struct arena *arena, struct json *parent, const char *key, int64_t number)
{
    (void)json_add(arena, parent, key, JSON_NUMBER, arena_printf(arena, "%" PRId64, number));
}

struct parser {
    struct json_scan scan;
    struct json_filter filter;
    struct arena *arena;
    struct json *root;
    struct json *open; /* the innermost array or object that has a node */
    const char *key;
    size_t folded_depth; /* brackets open in a value that stays folded */
    size_t folded_start;
};

static void keep_text(const struct parser *parser, struct json *value, struct blob text)
{
    if (parser->filter.take != NULL && parser->filter.take(parser->filter.context, value, text))
        text.size = 0;
    value->text = blob_copy(parser->arena, text);
}

static void on_key(void *context, struct blob key)
{
    struct parser *parser = context;

    if (parser->folded_depth == 0)
        parser->key = arena_string(parser->arena, blob_chars(key), key.size);
}

static void on_value(void *context, enum json_kind kind, struct blob text)
{
    struct parser *parser = context;

    if (parser->folded_depth > 0) {
        parser->folded_depth += is_container(kind);
        return;
    }
    struct json *value = json_add(parser->arena, parser->open, parser->key, kind, NULL);
    parser->key = NULL;
    if (parser->root == NULL)
        parser->root = value;
    if (!is_container(kind)) {
        keep_text(parser, value, text);
        return;
    }
    parser->open = value;
    if (value->depth >= JSON_MAX_DEPTH ||
        (parser->filter.unfold != NULL && !parser->filter.unfold(value))) {
        parser->folded_depth = 1;
        parser->folded_start = json_scan_offset(&parser->scan) - 1;
    }
}

static void on_close(void *context)
{
    struct parser *parser = context;

    if (parser->folded_depth > 0) {
        if (--parser->folded_depth > 0)
            return;
        const struct blob so_far = {parser->scan.text.bytes, json_scan_offset(&parser->scan)};
        keep_text(parser, parser->open, blob_from(so_far, parser->folded_start));
    }
    parser->open = parser->open->parent;
}

struct json *json_parse(const char *path, struct blob text, const struct json_filter *filter,
                        struct arena *arena)
{
    struct parser parser = {
        .scan = {.path = path, .text = text, .key = on_key, .value = on_value, .close = on_close},
        .arena = arena,
    };

    parser.scan.context = &parser;
    if (filter != NULL)
        parser.filter = *filter;
    (void)json_scan(&parser.scan, arena->trap);
    return parser.root;
}

struct json *json_first(const struct json *value)
{
    return value != NULL ? value->first : NULL;
}

struct json *json_get(const struct json *object, const char *key)
{
    JSON_EACH (member, object)
        if (strcmp(member->key, key) == 0)
            return member;
    return NULL;
}

const char *json_string(const struct json *value)
{
    return value != NULL && value->kind == JSON_STRING ? blob_chars(value->text) : NULL;
}

bool json_integer(const struct json *value, int64_t *result)
{
    char *end = NULL;

    if (value == NULL || value->kind != JSON_NUMBER)
        return false;
    errno = 0;
    const int64_t number = strtoll(blob_chars(value->text), &end, 10);
    if (errno != 0 || *end != '\0')
        return false;
    *result = number;
    return true;
}

void json_remove(struct json *object, const char *key)
{
    struct json *member = json_first(object);

    if (member == NULL)
        return;
    object->first = object->last = NULL;
    while (member != NULL) {
        struct json *next = member->next;

        if (strcmp(member->key, key) != 0)
            append(object, member);
        member = next;
    }
}

struct json *json_ensure(struct arena *arena, struct json *object, const char *key,
                         enum json_kind kind)
{
    struct json *member = json_get(object, key);

    if (member != NULL && member->kind == kind && member->text.bytes == NULL)
        return member;
    json_remove(object, key);
    return json_add(arena, object, key, kind, NULL);
}

struct ranked {
    struct json *member;
    uint32_t rank;
};

static int compare_keys(const void *left, const void *right)
{
    const struct ranked *a = left;
    const struct ranked *b = right;
    const int order = strcmp(a->member->key, b->member->key);

    return order != 0 ? order : ORDER_OF(a->rank, b->rank);
}

void json_sort(struct arena *arena, struct json *object)
{
    VEC(struct ranked) members = {0};

    JSON_EACH (member, object)
        VEC_PUSH(arena, &members, (struct ranked){member, members.count});
    if (members.count == 0)
        return;
    VEC_SORT(&members, compare_keys);
    object->first = object->last = NULL;
    VEC_EACH (each, &members)
        append(object, each->member);
}

struct writer {
    struct arena *arena;
    byte_vec *out;
    yajl_gen generator;
};

static void print(void *context, const char *text, size_t length)
{
    const struct writer *writer = context;

    text_append(writer->arena, writer->out, (struct blob){(const uint8_t *)text, length});
}

static void expect(const struct writer *writer, yajl_gen_status status)
{
    if (status != yajl_gen_status_ok)
        trap_raise(writer->arena->trap, FAULT_INTERNAL, "cannot write JSON: status %d", status);
}

/* Recurses no deeper than YAJL's generator allows, which is 128. */
static void write_value(const struct writer *writer, const struct json *value)
{
    yajl_gen generator = writer->generator;
    const bool is_object = value->kind == JSON_OBJECT;

    if (value->kind == JSON_STRING) {
        expect(writer, yajl_gen_string(generator, value->text.bytes, value->text.size));
        return;
    }
    if (value->text.bytes != NULL) { /* the generator copies a number as it is */
        expect(writer, yajl_gen_number(generator, blob_chars(value->text), value->text.size));
        return;
    }
    expect(writer, is_object ? yajl_gen_map_open(generator) : yajl_gen_array_open(generator));
    JSON_EACH (member, value) {
        const struct blob key = blob_of(member->key);

        if (is_object)
            expect(writer, yajl_gen_string(generator, key.bytes, key.size));
        write_value(writer, member);
    }
    expect(writer, is_object ? yajl_gen_map_close(generator) : yajl_gen_array_close(generator));
}

void json_write(struct arena *arena, const struct json *value, byte_vec *out)
{
    const yajl_alloc_funcs allocator = json_allocator(arena);
    struct writer writer = {arena, out, yajl_gen_alloc(&allocator)};

    (void)yajl_gen_config(writer.generator, yajl_gen_print_callback, print, &writer);
    write_value(&writer, value);
}
