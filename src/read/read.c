#include "read/read.h"

#include <stdlib.h>

#include "io/file.h"
#include "read/ir/read_ir.h"
#include "read/json_assembly.h"
#include "read/json_document.h"
#include "read/read_yul.h"
#include "read/text/read_text.h"
#include "read/text/sections.h"
#include "support/scratch.h"
#include "yul/recognise.h"

struct reading {
    struct input *input;
    struct blob text;
    uint32_t jobs;
    struct arena scratch;
};

static bool starts_object(struct blob text)
{
    return text.size > 0 && text.bytes[0] == '{';
}

/* Moves past the next heading of an assembly, and notes the banner above it. solc puts its other
 * outputs between them. */
static bool find_section(struct blob *rest, struct blob *name)
{
    while (rest->size > 0) {
        struct blob line = blob_take_line(rest);

        *rest = blob_skip_space(*rest);
        if (strip_banner(&line))
            *name = line;
        else if (blob_is(line, "EVM assembly:"))
            return true;
    }
    return false;
}

static bool has_json_sections(struct blob text)
{
    struct blob name;

    while (find_section(&text, &name))
        if (text.size > 0 && text.bytes[0] != '=' && !blob_skip(&text, "null"))
            return starts_object(text);
    return false;
}

static void read_json_sections(struct reading *reading)
{
    struct input *input = reading->input;
    struct json_scan scan = {.path = input->path, .text = reading->text, .more_follows = true};
    struct blob rest = blob_skip_space(reading->text);

    input->shape = SHAPE_ASSEMBLY_JSON;
    for (struct blob name = {NULL, 0}; find_section(&rest, &name); name.bytes = NULL) {
        struct contract *contract = input_add_contract(
            input,
            name.bytes != NULL ? arena_string(input->arena, blob_chars(name), name.size) : NULL);

        if (rest.size == 0 || rest.bytes[0] == '=')
            continue;
        scan.start = reading->text.size - rest.size;
        contract->unit = read_json_assembly(input, contract->name, &scan, &reading->scratch);
        rest = blob_from(reading->text, scan.start);
    }
}

/* solcjs prints a remark above its JSON, and a file may hold the warnings of standard error too.
 * Those become spaces, so that a message still gives the right line. */
static struct blob without_remarks(struct blob text, struct arena *arena)
{
    struct blob rest = blob_skip_space(text);

    if (!blob_skip(&rest, ">>>") && !blob_skip(&rest, "Warning"))
        return text;
    for (struct blob line = blob_take_line(&rest); !starts_object(rest);
         line = blob_take_line(&rest))
        if (rest.size == 0 || strip_banner(&line))
            return text;
    uint8_t *copy = arena_copy(arena, text.bytes, text.size, 1);

    for (size_t i = 0; i < text.size - rest.size; i++)
        copy[i] = copy[i] == '\n' ? '\n' : ' ';
    return (struct blob){copy, text.size};
}

/* A line comment would swallow all that follows it. */
static bool ends_lines_with_returns(struct blob text)
{
    text = blob_trim_end(text);
    return memchr(text.bytes, '\n', text.size) == NULL &&
           memchr(text.bytes, '\r', text.size) != NULL;
}

static void refuse_other_encodings(const struct input *input, struct blob text)
{
    const char *problem = NULL;

    if (blob_skip(&text, "\xff\xfe") || blob_skip(&text, "\xfe\xff"))
        problem = "is UTF-16; save it as UTF-8";
    else if (blob_skip(&text, "\x1f\x8b"))
        problem = "is compressed with gzip; unpack it first";
    else if (blob_skip_space(text).size == 0)
        problem = "is empty";
    else if (!starts_object(blob_skip_space(text)) && ends_lines_with_returns(text))
        problem = "ends its lines with CR alone; save it with LF or CRLF";
    if (problem != NULL)
        trap_raise(input->arena->trap, FAULT_INPUT, "%s: the input %s", input->path, problem);
}

static void read_any_shape(void *argument)
{
    struct reading *reading = argument;
    struct input *input = reading->input;

    (void)blob_skip(&reading->text, BYTE_ORDER_MARK);
    refuse_other_encodings(input, reading->text);
    if (yul_recognise(reading->text)) {
        read_yul_text(input, reading->text, &reading->scratch);
        return;
    }
    reading->text = without_remarks(reading->text, &reading->scratch);
    const struct blob start = blob_skip_space(reading->text);
    if (is_ir_text(start)) {
        read_ir(input, reading->text, &reading->scratch);
        return;
    }
    if (starts_object(start)) {
        read_json_document(input, reading->text, reading->jobs, &reading->scratch);
    } else if (has_json_sections(start)) {
        read_json_sections(reading);
    } else {
        read_text(input, reading->text, &reading->scratch);
    }
    if (input->units.count > 0) /* of Yul, which needs no linking */
        return;
    input_link(input);
    read_function_hints(input);
}

static void read_one_object(void *argument)
{
    struct reading *reading = argument;

    read_yul_object(reading->input, reading->text, &reading->scratch);
}

static struct input *read_with(void (*reader)(void *), const char *path, struct blob text,
                               uint32_t jobs, struct arena *arena)
{
    struct reading reading = {ARENA_NEW(arena, struct input, 1), text, jobs, {.trap = arena->trap}};

    if (text.size > INPUT_MAX_BYTES)
        trap_raise(arena->trap, FAULT_INPUT, "%s: larger than the limit of %d bytes", path,
                   INPUT_MAX_BYTES);
    reading.input->arena = arena;
    reading.input->path = arena_string(arena, path, strlen(path));
    run_with_scratch(&reading.scratch, reader, &reading);
    return reading.input;
}

struct input *read_input_with_jobs(const char *path, struct blob text, uint32_t jobs,
                                   struct arena *arena)
{
    return read_with(read_any_shape, path, text, jobs, arena);
}

struct input *read_yul_source(const char *name, struct blob text, struct arena *arena)
{
    return read_with(read_one_object, name, text, 1, arena);
}

struct input *read_input(const char *path, struct blob text, struct arena *arena)
{
    return read_input_with_jobs(path, text, 1, arena);
}

struct file_reading {
    const char *name;
    uint32_t jobs;
    struct arena *arena;
    struct input *input;
};

static void read_contents(void *context, struct blob contents)
{
    struct file_reading *reading = context;

    reading->input = read_input_with_jobs(reading->name, contents, reading->jobs, reading->arena);
}

struct input *read_input_file(const char *path, uint32_t jobs, struct arena *arena)
{
    struct file_reading reading = {file_display_name(path), jobs, arena, NULL};

    with_file_contents(path, INPUT_MAX_BYTES, arena->trap, read_contents, &reading);
    return reading.input;
}

void input_rethrow_with_excerpt(const struct input *input)
{
    struct trap *trap = input->arena->trap;
    struct blob rest = blob_of(trap->message);
    struct text_position position = {0};
    char *end = NULL;

    if (input->shape == SHAPE_TEXT && blob_skip(&rest, input->path) && blob_skip(&rest, ":")) {
        position.line = (uint32_t)strtoul(blob_chars(rest), &end, 10);
        position.column = *end == ':' ? (uint32_t)strtoul(end + 1, &end, 10) : 0;
    }
    if (position.column == 0)
        trap_rethrow(trap);
    trap_raise(trap, trap->fault, "%s\n%s", trap->message,
               text_excerpt(input->text, position, input->arena));
}
