/* Recursive descent over objects, to a depth of YUL_MAX_NESTING:
 *
 *   text   = block | object
 *   object = "object" string "{" "code" block (object | "data" string (string | hex))* "}"
 *
 * Each function that reads an object or a block stops with its last byte read and no token beyond,
 * since what solc prints next need not be Yul. */
#include "yul/outline.h"

#include "yul/annotations.h"
#include "yul/identity.h"
#include "yul/recognise.h"

static bool is_at(const struct yul_lexer *lexer, const char *keyword)
{
    return lexer->token.kind == YUL_TOKEN_WORD && blob_is(lexer->token.text, keyword);
}

static void expect_keyword(struct yul_lexer *lexer, const char *keyword, const char *wanted)
{
    if (!is_at(lexer, keyword))
        yul_unexpected(lexer, wanted);
    yul_advance(lexer);
}

static struct blob string_of(const struct yul_lexer *lexer)
{
    return blob_copy(lexer->arena, blob_of_vec(&lexer->string));
}

/* Enters the name among those of `parent`, if there is one. */
static struct blob read_name(struct yul_lexer *lexer, struct yul_object *parent)
{
    const uint32_t offset = lexer->token.offset;

    if (lexer->token.kind != YUL_TOKEN_STRING)
        yul_unexpected(lexer, "a name in quotes");
    const struct blob name = string_of(lexer);
    if (name.size == 0)
        yul_fail(lexer->source, offset, lexer->arena, "a name cannot be empty");
    if (parent != NULL && blob_equal(name, parent->name))
        yul_fail(lexer->source, offset, lexer->arena, "the enclosing object has this name");
    if (parent != NULL &&
        names_intern(&parent->member_names, name, lexer->arena) < parent->members.count)
        yul_fail(lexer->source, offset, lexer->arena,
                 "the object already has a member of this name");
    yul_advance(lexer);
    return name;
}

static struct yul_member read_data(struct yul_lexer *lexer, struct yul_object *parent)
{
    expect_keyword(lexer, "data", "'object', 'data' or '}'");
    const struct blob name = read_name(lexer, parent);
    if (lexer->token.kind != YUL_TOKEN_STRING && lexer->token.kind != YUL_TOKEN_HEX_STRING)
        yul_unexpected(lexer, "a string or a hex string");
    return (struct yul_member){.name = name, .data = string_of(lexer)};
}

static void read_code(struct yul_lexer *lexer, struct yul_object *object)
{
    const struct yul_token *token = &lexer->token;
    const uint8_t *start = token->comment.size > 0 ? token->comment.bytes : token->text.bytes;

    if (token->kind != '{')
        yul_unexpected(lexer, "'{'");
    yul_skip_block(lexer, &object->strings);
    object->code = (struct blob){start, (size_t)(lexer->rest.bytes - start)};
}

static struct yul_object *start_object(struct yul_lexer *lexer)
{
    struct yul_object *object = ARENA_NEW(lexer->arena, struct yul_object, 1);

    object->source = lexer->source;
    object->offset = lexer->token.offset;
    yul_read_file_table(lexer, &object->files);
    return object;
}

static struct yul_object *read_object(struct yul_lexer *lexer, struct yul_object *parent,
                                      uint32_t depth)
{
    struct yul_object *object = start_object(lexer);

    if (depth > YUL_MAX_NESTING)
        yul_fail(lexer->source, object->offset, lexer->arena,
                 "objects are nested deeper than the limit of %d", YUL_MAX_NESTING);
    expect_keyword(lexer, "object", "'object' or '{'");
    object->name = read_name(lexer, parent);
    if (lexer->token.kind != '{')
        yul_unexpected(lexer, "'{'");
    yul_advance(lexer);
    expect_keyword(lexer, "code", "'code'");
    read_code(lexer, object);
    for (yul_advance(lexer); lexer->token.kind != '}'; yul_advance(lexer)) {
        if (lexer->token.kind == YUL_TOKEN_END)
            yul_fail(lexer->source, object->offset, lexer->arena, "this object lacks a '}'");
        if (is_at(lexer, "object")) {
            const struct yul_object *inner = read_object(lexer, object, depth + 1);

            VEC_PUSH(lexer->arena, &object->members,
                     (struct yul_member){.name = inner->name, .object = inner});
        } else {
            VEC_PUSH(lexer->arena, &object->members, read_data(lexer, object));
        }
    }
    object->hash = yul_object_hash(object);
    return object;
}

static const struct yul_object *read_outermost(struct yul_lexer *lexer)
{
    yul_advance(lexer);
    if (lexer->token.kind != '{')
        return read_object(lexer, NULL, 1);
    struct yul_object *object = start_object(lexer);
    object->name = blob_of("object");
    read_code(lexer, object);
    object->hash = yul_object_hash(object);
    return object;
}

/* All of solc's headings start with a capital, and its banners with '='. */
static bool ends_section(struct blob text)
{
    text = blob_skip_space(text);
    return text.size == 0 || text.bytes[0] == '=' || (text.bytes[0] >= 'A' && text.bytes[0] <= 'Z');
}

static const struct yul_object *read_section(struct yul_lexer *lexer)
{
    const struct yul_object *object = ends_section(lexer->rest) ? NULL : read_outermost(lexer);

    if (!ends_section(lexer->rest)) {
        yul_advance(lexer);
        if (lexer->token.kind != YUL_TOKEN_END)
            yul_unexpected(lexer, "one of solc's headings after the object");
    }
    return object;
}

static yul_contract_vec read_sections(struct yul_lexer *lexer, const char *heading)
{
    yul_contract_vec contracts = {0};
    struct blob banner = {NULL, 0};

    while (lexer->rest.size > 0) {
        const struct blob line = blob_take_line(&lexer->rest);
        struct blob start = line;

        if (blob_skip(&start, YUL_BANNER_START)) {
            banner = line;
        } else if (blob_is(line, heading)) {
            VEC_PUSH(lexer->arena, &contracts, (struct yul_contract){banner, read_section(lexer)});
            banner = (struct blob){NULL, 0};
        }
    }
    return contracts;
}

yul_contract_vec yul_outline(struct yul_source source, struct arena *arena)
{
    yul_contract_vec contracts = {0};

    if (source.text.size > YUL_MAX_BYTES)
        trap_raise(arena->trap, FAULT_INPUT, "%s: larger than the limit of %d bytes", source.path,
                   YUL_MAX_BYTES);
    (void)blob_skip(&source.text, BYTE_ORDER_MARK);
    struct yul_lexer lexer = {.source = arena_copy(arena, &source, 1, sizeof source),
                              .arena = arena,
                              .rest = source.text};
    const char *heading = yul_heading(source.text);
    if (heading != NULL)
        return read_sections(&lexer, heading);
    VEC_PUSH(arena, &contracts, (struct yul_contract){.object = read_outermost(&lexer)});
    yul_advance(&lexer);
    if (lexer.token.kind != YUL_TOKEN_END)
        yul_unexpected(&lexer, "the end of the text");
    return contracts;
}

const struct yul_member *yul_find_member(const struct yul_object *object, struct blob path)
{
    while (object != NULL && path.size > 0) {
        const uint8_t *dot = memchr(path.bytes, '.', path.size);
        const struct blob step = {path.bytes, dot != NULL ? (size_t)(dot - path.bytes) : path.size};
        const uint32_t member = names_find(&object->member_names, step);

        if (member == NO_ID)
            return NULL;
        if (dot == NULL)
            return &object->members.at[member];
        object = object->members.at[member].object;
        path = blob_from(path, step.size + 1);
    }
    return NULL;
}
