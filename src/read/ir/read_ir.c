/* text = unit {unit}
 * unit = ["unit" N ("creation" | "runtime") string] {fact | function}
 *
 * A text of one unit may leave out its heading. */
#include "read/ir/read_ir.h"

#include "ir/dump.h"
#include "ir/verify.h"
#include "read/ir/parser.h"

struct reader {
    struct ir_parser parser;
    struct input *input;
    struct table units; /* by the text's number: the index in input.units */
    uint32_t verified;  /* the function in hand */
};

bool is_ir_text(struct blob text)
{
    for (text = blob_skip_space(text); blob_skip(&text, "//"); text = blob_skip_space(text))
        (void)blob_take_line(&text);
    return (blob_skip(&text, "unit ") || blob_skip(&text, "function f")) && text.size > 0 &&
           text.bytes[0] >= '0' && text.bytes[0] <= '9';
}

static const char *take_string(struct ir_parser *parser)
{
    if (parser->lexer.token.kind != TOKEN_STRING)
        lexer_unexpected(&parser->lexer, "a string");
    return blob_chars(
        blob_copy(parser->arena, lexer_unquote(&parser->lexer, lexer_take(&parser->lexer).text)));
}

static uint32_t take_location(struct ir_parser *parser)
{
    if (!lexer_sees(&parser->lexer, '@'))
        lexer_unexpected(&parser->lexer, "'@'");
    return take_reference(parser, '@');
}

static int32_t take_offset(struct ir_parser *parser)
{
    const int32_t sign = lexer_accept(&parser->lexer, '-') ? -1 : 1;

    return sign * (int32_t)take_number(parser, 0, (uint32_t)INT32_MAX + 1);
}

/* The entries of a list are numbered only so that people can find them. */
static void take_index(struct ir_parser *parser, uint32_t next)
{
    const struct text_position position = parser->lexer.token.position;

    if (take_number(parser, 0, NO_ID) != next)
        lexer_fail(&parser->lexer, position, "expected %u, the next of its list", next);
}

static void parse_location(struct ir_parser *parser)
{
    struct source_location location = NO_LOCATION;

    take_index(parser, parser->program->source.locations.count);
    location.range.source = take_offset(parser);
    lexer_expect(&parser->lexer, ':');
    location.range.begin = take_offset(parser);
    lexer_expect(&parser->lexer, ':');
    location.range.end = take_offset(parser);
    if (accept_word(parser, "depth"))
        location.modifier_depth = (uint8_t)take_number(parser, 0, UINT8_MAX + 1);
    if (accept_word(parser, "label"))
        location.anchor = ANCHOR_LABEL;
    else if (accept_word(parser, "jump"))
        location.anchor = ANCHOR_JUMP;
    VEC_PUSH(parser->arena, &parser->program->source.locations, location);
}

static void parse_debug_value(struct ir_parser *parser)
{
    const uint32_t index = parser->program->debug_values.count;
    struct debug_value debug = {.kind = DEBUG_UNION};

    take_index(parser, index);
    if (accept_word(parser, "union")) {
        debug.left = take_number(parser, 0, index);
        debug.right = take_number(parser, 0, index);
    } else {
        debug.kind = accept_word(parser, "write") ? DEBUG_WRITE : DEBUG_READ;
        if (debug.kind == DEBUG_READ && !accept_word(parser, "read"))
            lexer_unexpected(&parser->lexer, "'read', 'write' or 'union'");
        debug.location = take_location(parser);
    }
    VEC_PUSH(parser->arena, &parser->program->debug_values, debug);
}

static void parse_sub(struct reader *reader)
{
    struct ir_parser *parser = &reader->parser;

    take_index(parser, parser->unit->subs.count);
    const struct text_position position = parser->lexer.token.position;
    const uint32_t number = take_number(parser, 'u', NO_ID);
    const uint32_t index = table_get(&reader->units, number);
    if (index == NO_ID)
        lexer_fail(&parser->lexer, position, "unit %u does not stand before this one", number);
    VEC_PUSH(parser->arena, &parser->unit->subs, reader->input->units.at[index]);
    if (parser->unit->subs.count == 1 && accept_word(parser, "deployed"))
        parser->unit->runtime = reader->input->units.at[index];
}

static void parse_evm_version(struct reader *reader)
{
    for (enum evm_version version = 0; version < EVM_VERSION_COUNT; version++)
        if (accept_word(&reader->parser, evm_version_names[version])) {
            reader->input->evm_version = evm_version_names[version];
            return;
        }
    lexer_unexpected(&reader->parser.lexer, "an EVM version");
}

static bool parse_fact_of_unit(struct reader *reader)
{
    struct ir_parser *parser = &reader->parser;
    struct unit *unit = parser->unit;

    if (accept_word(parser, "evm")) {
        parse_evm_version(reader);
    } else if (accept_word(parser, "source")) {
        take_index(parser, unit->sources.count);
        VEC_PUSH(parser->arena, &unit->sources,
                 accept_word(parser, "_") ? NULL : take_string(parser));
    } else if (accept_word(parser, "sub")) {
        parse_sub(reader);
    } else if (accept_word(parser, "name")) {
        take_index(parser, unit->names.count);
        VEC_PUSH(parser->arena, &unit->names, take_string(parser));
    } else if (accept_word(parser, "data")) {
        take_index(parser, unit->blobs.count);
        VEC_PUSH(parser->arena, &unit->blobs, take_bytes(parser));
    } else if (accept_word(parser, "auxdata")) {
        unit->auxdata = take_bytes(parser);
    } else {
        return false;
    }
    return true;
}

static bool parse_part_of_program(struct ir_parser *parser)
{
    struct source_info *source = &parser->program->source;

    if (accept_word(parser, "function")) {
        parse_function(parser);
    } else if (accept_word(parser, "location")) {
        parse_location(parser);
    } else if (accept_word(parser, "debug")) {
        parse_debug_value(parser);
    } else if (accept_word(parser, "guard")) {
        source->guard = take_number(parser, 0, NO_ID);
    } else if (accept_word(parser, "no_heights")) {
        source->has_no_heights = true;
    } else if (accept_word(parser, "memory_safe")) {
        parser->program->memory_safe = true;
    } else if (accept_word(parser, "unsafe")) {
        VEC_PUSH(parser->arena, &source->unsafe_assembly, take_reference(parser, '@'));
    } else if (accept_word(parser, "declare")) {
        const char *name = take_string(parser);

        VEC_PUSH(parser->arena, &source->declarations,
                 (struct declaration){name, take_location(parser)});
    } else if (accept_word(parser, "selector")) {
        const uint32_t value = (uint32_t)word_clamp(take_word(parser));

        VEC_PUSH(parser->arena, &source->selectors,
                 (struct selector){value, take_location(parser)});
    } else {
        return false;
    }
    return true;
}

static void verify_functions(void *argument)
{
    struct reader *reader = argument;
    const struct ir_parser *parser = &reader->parser;

    for (reader->verified = 0; reader->verified < parser->functions.count; reader->verified++)
        if (parser->functions.at[reader->verified].line != 0) {
            ir_verify_function(parser->program->functions.at[reader->verified], "read");
            ir_compact(parser->program->functions.at[reader->verified]);
        }
}

static void check_program(struct reader *reader, struct text_position start)
{
    const struct ir_parser *parser = &reader->parser;
    const struct program *program = parser->program;
    struct trap *trap = parser->arena->trap;

    if (program->functions.count == 0)
        lexer_fail(&parser->lexer, start, "this unit has no function");
    const id_vec reachable = ir_reachable_functions(program, program->scratch);
    VEC_EACH (id, &reachable)
        if (parser->functions.at[*id].line == 0)
            lexer_fail(&parser->lexer, start, "this unit does not define f%u", *id);
    if (parser->location.count > program->source.locations.count)
        lexer_fail(&parser->lexer, parser->location.position, "this location is not defined");
    if (parser->debug.count > program->debug_values.count)
        lexer_fail(&parser->lexer, parser->debug.position, "this debug value is not defined");
    if (trap_run(trap, verify_functions, reader))
        return;
    if (trap->fault != FAULT_INTERNAL)
        trap_rethrow(trap);
    lexer_fail(&parser->lexer, parser->functions.at[reader->verified], "%s", trap->message);
}

/* Of several creation codes with one name, the last embeds the others. */
static void add_unit(struct input *input, struct unit *unit)
{
    unit->index = input->units.count;
    VEC_PUSH(input->arena, &input->units, unit);
    if (unit->is_runtime)
        return;
    struct contract *contract = input_find_contract(input, unit->contract, strlen(unit->contract));
    (contract != NULL ? contract : input_add_contract(input, unit->contract))->unit = unit;
}

static void parse_unit(struct reader *reader)
{
    struct ir_parser *parser = &reader->parser;
    const struct text_position start = parser->lexer.token.position;
    struct unit *unit = parser->unit = ARENA_NEW(parser->arena, struct unit, 1);
    struct program *program = parser->program = ARENA_NEW(parser->arena, struct program, 1);
    uint32_t number = 0;

    *unit = (struct unit){.path = reader->input->path, .program = program};
    *program =
        (struct program){.arena = parser->arena, .scratch = parser->lexer.scratch, .unit = unit};
    parser->location = parser->debug = (struct greatest){0};
    parser->functions.count = 0;
    if (accept_word(parser, "unit")) {
        number = take_number(parser, 0, NO_ID);
        unit->is_runtime = accept_word(parser, "runtime");
        if (!unit->is_runtime && !accept_word(parser, "creation"))
            lexer_unexpected(&parser->lexer, "'creation' or 'runtime'");
        unit->contract = take_string(parser);
    } else {
        unit->contract = input_add_contract(reader->input, NULL)->name;
    }
    while (parser->lexer.token.kind != TOKEN_END && !blob_is(parser->lexer.token.text, "unit"))
        if (!parse_fact_of_unit(reader) && !parse_part_of_program(parser))
            lexer_unexpected(&parser->lexer, "a function, a fact or a unit");
    check_program(reader, start);
    program->scratch = NULL;
    unit->range = ir_location(program, 0).range;
    VEC_EACH (fn, &program->functions)
        unit->length += (*fn)->instrs.count;
    table_set(parser->lexer.scratch, &reader->units, number, reader->input->units.count);
    add_unit(reader->input, unit);
}

static void list_operations(struct ir_parser *parser)
{
    for (enum op op = 0; op < OP_COUNT; op++) {
        if (op != IR_PHI && !op_is_terminator(op) && (!ir_may_be_in_body(op) || op == IR_RESULT))
            continue;
        char *name = arena_reserve(parser->lexer.scratch, IR_NAME_SIZE, 1);
        (void)names_intern(&parser->op_names, blob_of(ir_op_name(op, name)), parser->lexer.scratch);
        VEC_PUSH(parser->lexer.scratch, &parser->ops, op);
    }
}

void read_ir(struct input *input, struct blob text, struct arena *scratch)
{
    struct reader reader = {
        .parser = {.lexer = {.input = input, .scratch = scratch}, .arena = input->arena},
        .input = input,
    };

    input->shape = SHAPE_TEXT;
    input->text = blob_copy(input->arena, text);
    input->evm_version = evm_version_names[EVM_OSAKA];
    list_operations(&reader.parser);
    lexer_start(&reader.parser.lexer, text, 1);
    do
        parse_unit(&reader);
    while (reader.parser.lexer.token.kind != TOKEN_END);
}
