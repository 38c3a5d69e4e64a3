#include "io/json_scan.h"

#include <yajl/yajl_parse.h>

#include "support/scratch.h"

/* Each block starts with its size. */
static void *allocate(void *arena, size_t size)
{
    size_t *block = arena_reserve(arena, sizeof size + size, 1);

    *block = size;
    return block + 1;
}

static void *reallocate(void *arena, void *old, size_t size)
{
    void *grown = allocate(arena, size);

    return old == NULL ? grown : memcpy(grown, old, MIN_OF(size, ((size_t *)old)[-1]));
}

static void release(void *arena, void *block)
{
    (void)arena;
    (void)block;
}

yajl_alloc_funcs json_allocator(struct arena *arena)
{
    return (yajl_alloc_funcs){allocate, reallocate, release, arena};
}

static int pass_value(const struct json_scan *scan, enum json_kind kind, struct blob text)
{
    scan->value(scan->context, kind, text);
    return 1;
}

static int on_null(void *scan)
{
    return pass_value(scan, JSON_NULL, blob_of("null"));
}

static int on_boolean(void *scan, int value)
{
    return pass_value(scan, JSON_BOOLEAN, blob_of(value != 0 ? "true" : "false"));
}

static int on_number(void *scan, const char *text, size_t length)
{
    return pass_value(scan, JSON_NUMBER, (struct blob){(const uint8_t *)text, length});
}

static int on_string(void *scan, const unsigned char *text, size_t length)
{
    return pass_value(scan, JSON_STRING, (struct blob){text, length});
}

static int on_object(void *scan)
{
    return pass_value(scan, JSON_OBJECT, blob_of("{"));
}

static int on_array(void *scan)
{
    return pass_value(scan, JSON_ARRAY, blob_of("["));
}

static int on_key(void *context, const unsigned char *text, size_t length)
{
    const struct json_scan *scan = context;

    scan->key(scan->context, (struct blob){text, length});
    return 1;
}

static int on_close(void *context)
{
    const struct json_scan *scan = context;

    scan->close(scan->context);
    return 1;
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_close,
    .yajl_start_array = on_array,
    .yajl_end_array = on_close,
};

struct run {
    struct json_scan *scan;
    struct arena arena;
    size_t end;
};

static _Noreturn void fail(const struct run *run, size_t offset, const char *reason)
{
    const struct text_position position = blob_position(run->scan->text, offset);

    trap_raise(run->arena.trap, FAULT_INPUT, "%s:%u:%u: invalid JSON: %.*s", run->scan->path,
               position.line, position.column, (int)strcspn(reason, "\n"), reason);
}

static void parse(void *argument)
{
    struct run *run = argument;
    struct json_scan *scan = run->scan;
    const struct blob text = blob_from(scan->text, scan->start);
    yajl_alloc_funcs allocator = json_allocator(&run->arena);

    scan->parser = yajl_alloc(&callbacks, &allocator, scan);
    (void)yajl_config(scan->parser, yajl_allow_trailing_garbage, (int)scan->more_follows);
    const yajl_status status = yajl_parse(scan->parser, text.bytes, text.size);
    run->end = json_scan_offset(scan);
    if (status != yajl_status_ok) {
        const char *reason = (const char *)yajl_get_error(scan->parser, 0, NULL, 0);
        const char *detail = strstr(reason, ": ");

        fail(run, run->end - (run->end > 0), detail != NULL ? detail + 2 : reason);
    }
    if (yajl_complete_parse(scan->parser) != yajl_status_ok)
        fail(run, scan->text.size, "it ends too early");
}

size_t json_scan(struct json_scan *scan, struct trap *trap)
{
    struct run run = {.scan = scan, .arena = {.trap = trap}};

    run_with_scratch(&run.arena, parse, &run);
    return run.end;
}

size_t json_scan_offset(const struct json_scan *scan)
{
    return scan->start + yajl_get_bytes_consumed(scan->parser);
}
