/* function = "function" fN "(" [value {"," value}] ")" "->" N [@N] block {block}
 * block    = bN ":" [@N] {[value {"," value} "="] operation notes}
 *
 * A value or a block may be named before it is defined, so operands hold the text's numbers, and
 * edges wait, until the function ends. */
#include "ir/dump.h"
#include "read/ir/parser.h"

enum {
    MAX_FUNCTIONS = 1 << 18
};

struct notes {
    uint32_t location;
    uint32_t debug;
};

struct result {
    uint32_t name; /* or NO_ID for `_` */
    struct notes notes;
};

/* An instruction whose names are yet to be resolved. */
struct pending {
    value_id value;
    struct text_position position;
    id_vec blocks; /* a phi's predecessors, or an exit's successors */
};

struct reader {
    struct ir_parser *parser;
    struct lexer *lexer;
    struct function *fn;
    block_id block;
    struct table values, blocks; /* by the text's number */
    VEC(struct pending) pending;
    VEC(struct result) results;
    id_vec args;
};

static struct notes take_notes(struct ir_parser *parser)
{
    const uint32_t location = take_reference(parser, '@');

    return (struct notes){location, take_reference(parser, '!')};
}

static void define(struct reader *reader, struct table *table, char letter, uint32_t name,
                   uint32_t id, struct text_position position)
{
    if (table_get(table, name) != NO_ID)
        lexer_fail(reader->lexer, position, "%c%u is defined twice", letter, name);
    table_add(reader->lexer->scratch, table, name, id);
}

static uint32_t look_up(const struct reader *reader, const struct table *table, char letter,
                        uint32_t name, struct text_position position)
{
    if (table_get(table, name) == NO_ID)
        lexer_fail(reader->lexer, position, "%c%u is not defined", letter, name);
    return table_get(table, name);
}

static void annotate(const struct reader *reader, value_id value, struct notes notes)
{
    ir_instr(reader->fn, value)->location = notes.location;
    ir_instr(reader->fn, value)->debug = notes.debug;
}

static uint32_t index_limit(const struct unit *unit, enum constant_kind kind)
{
    if (kind == CONSTANT_SUB_OFFSET || kind == CONSTANT_SUB_SIZE)
        return unit->subs.count;
    return kind == CONSTANT_DATA_OFFSET ? unit->blobs.count : unit->names.count;
}

static value_id take_symbol(struct ir_parser *parser, enum constant_kind kind)
{
    word number = word_of(0);
    uint32_t index = 0;

    if (kind != CONSTANT_PROGRAM_SIZE) {
        lexer_expect(&parser->lexer, '(');
        if (kind == CONSTANT_HEAP_SHIFT || kind == CONSTANT_RELOCATION)
            number = take_word(parser);
        else
            index = take_number(parser, 0, index_limit(parser->unit, kind));
        lexer_expect(&parser->lexer, ')');
    }
    return ir_constant(parser->program, kind, index, number);
}

static void take_operand(struct reader *reader)
{
    struct ir_parser *parser = reader->parser;
    value_id operand = sees_numbered(parser, 'v') ? take_number(parser, 'v', INT32_MAX) : NO_ID;

    for (enum constant_kind kind = CONSTANT_NUMBER + 1; operand == NO_ID && kind < CONSTANT_KINDS;
         kind++)
        if (accept_word(parser, constant_names[kind]))
            operand = take_symbol(parser, kind);
    if (operand == NO_ID)
        operand = ir_number(parser->program, take_word(parser));
    VEC_PUSH(reader->lexer->scratch, &reader->args, operand);
}

static void take_block(const struct reader *reader, struct pending *pending)
{
    VEC_PUSH(reader->lexer->scratch, &pending->blocks, take_number(reader->parser, 'b', INT32_MAX));
}

/* Functions keep their numbers, so there may be empty ones between them. */
static struct function *take_function(struct ir_parser *parser)
{
    const function_id id = take_number(parser, 'f', MAX_FUNCTIONS);

    while (parser->program->functions.count <= id) {
        (void)ir_new_function(parser->program);
        VEC_PUSH(parser->lexer.scratch, &parser->functions, (struct text_position){0});
    }
    return parser->program->functions.at[id];
}

static void take_results(struct reader *reader)
{
    struct ir_parser *parser = reader->parser;

    do {
        struct result result = {NO_ID, {NO_ID, NO_ID}};

        if (!accept_word(parser, "_")) {
            result.name = take_number(parser, 'v', INT32_MAX);
            result.notes = take_notes(parser);
        }
        VEC_PUSH(reader->lexer->scratch, &reader->results, result);
    } while (lexer_accept(reader->lexer, ','));
}

static void take_arguments(struct reader *reader)
{
    lexer_expect(reader->lexer, '(');
    while (!lexer_accept(reader->lexer, ')')) {
        if (reader->args.count > 0)
            lexer_expect(reader->lexer, ',');
        take_operand(reader);
    }
}

/* Returns its `aux`. */
static uint32_t take_verbatim(struct reader *reader, const struct pending *pending)
{
    struct program *program = reader->parser->program;
    const struct blob bytes = take_bytes(reader->parser);

    take_arguments(reader);
    if (MAX_OF(reader->args.count, reader->results.count) > UINT8_MAX)
        lexer_fail(reader->lexer, pending->position, "this has over %d inputs or outputs",
                   UINT8_MAX);
    return ir_add_verbatim(program,
                           (struct verbatim){bytes, reader->args.count, reader->results.count});
}

/* Returns its `aux`. */
static uint32_t take_call(struct reader *reader, uint32_t *height)
{
    const function_id callee = take_function(reader->parser)->id;

    take_arguments(reader);
    *height = accept_word(reader->parser, "height") ? take_number(reader->parser, 0, INT32_MAX)
                                                    : EVM_STACK_LIMIT;
    return callee;
}

static void take_phi(struct reader *reader, struct pending *pending)
{
    do {
        take_block(reader, pending);
        lexer_expect(reader->lexer, ':');
        take_operand(reader);
    } while (lexer_accept(reader->lexer, ','));
}

/* Returns its `aux`. */
static uint32_t take_operands(struct reader *reader, enum op op, struct pending *pending)
{
    const uint32_t count = op == IR_LEAVE ? reader->fn->result_count : op_table[op].inputs;
    uint32_t aux = 0;

    if (op == ITEM_ASSIGN_IMMUTABLE) {
        lexer_expect(reader->lexer, '(');
        aux = take_number(reader->parser, 0, reader->parser->unit->names.count);
        lexer_expect(reader->lexer, ')');
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            lexer_expect(reader->lexer, ',');
        take_operand(reader);
    }
    if (op == IR_GOTO)
        take_block(reader, pending);
    while ((op == IR_BRANCH || op == IR_TABLE) && lexer_accept(reader->lexer, ','))
        take_block(reader, pending);
    return aux;
}

static value_id list_instr(const struct reader *reader, enum op op)
{
    struct function *fn = reader->fn;
    const id_vec *args = &reader->args;

    if (op_is_terminator(op)) {
        ir_set_terminator(fn, reader->block, op, args->count, args->at, NO_ID);
        return ir_block(fn, reader->block)->terminator;
    }
    const value_id value = ir_new_instr(fn, reader->block, op, args->count, args->at, NO_ID);
    struct block *block = ir_block(fn, reader->block);
    VEC_PUSH(fn->program->arena, op == IR_PHI ? &block->phis : &block->body, value);
    return value;
}

static void define_results(struct reader *reader, const struct pending *pending, enum op op)
{
    if (!ir_has_results(op) && reader->results.count != op_table[op].outputs)
        lexer_fail(reader->lexer, pending->position, "this gives %u results, not %u",
                   op_table[op].outputs, reader->results.count);
    for (uint32_t i = 0; i < reader->results.count; i++) {
        const struct result *result = &reader->results.at[i];
        value_id value = pending->value;

        if (result->name == NO_ID)
            continue;
        if (ir_has_results(op)) {
            value = ir_append(reader->fn, reader->block, IR_RESULT, 1, &pending->value, NO_ID);
            ir_instr(reader->fn, value)->aux = i;
            annotate(reader, value, result->notes);
        }
        define(reader, &reader->values, 'v', result->name, value, pending->position);
    }
}

/* Returns whether it ends its block. */
static bool parse_instr(struct reader *reader)
{
    struct ir_parser *parser = reader->parser;
    struct pending pending = {.position = reader->lexer->token.position};
    uint32_t aux = 0;
    uint32_t height = 0;

    reader->results.count = reader->args.count = 0;
    if (sees_numbered(parser, 'v') || blob_is(reader->lexer->token.text, "_")) {
        take_results(reader);
        lexer_expect(reader->lexer, '=');
    }
    const uint32_t name = names_find(&parser->op_names, reader->lexer->token.text);
    if (name == NO_ID)
        lexer_unexpected(reader->lexer, "an operation");
    (void)lexer_take(reader->lexer);

    const enum op op = parser->ops.at[name];
    if (op == IR_PHI)
        take_phi(reader, &pending);
    else if (op == ITEM_VERBATIM)
        aux = take_verbatim(reader, &pending);
    else
        aux = op == IR_CALL ? take_call(reader, &height) : take_operands(reader, op, &pending);
    pending.value = list_instr(reader, op);

    struct instr *instr = ir_instr(reader->fn, pending.value);
    instr->aux = aux;
    instr->height = height;
    instr->flags = accept_word(parser, "flags") ? (uint16_t)take_number(parser, 0, UINT16_MAX) : 0;
    annotate(reader, pending.value, take_notes(parser));
    define_results(reader, &pending, op);
    VEC_PUSH(reader->lexer->scratch, &reader->pending, pending);
    parser->program->source.reads_msize |= op == OP_MSIZE;
    parser->program->source.has_deploy_address |= op == ITEM_PUSH_DEPLOY_ADDRESS;
    return op_is_terminator(op);
}

static void parse_block(struct reader *reader)
{
    const struct text_position position = reader->lexer->token.position;

    reader->block = reader->blocks.count == 0 ? reader->fn->entry : ir_new_block(reader->fn, NO_ID);
    define(reader, &reader->blocks, 'b', take_number(reader->parser, 'b', INT32_MAX), reader->block,
           position);
    lexer_expect(reader->lexer, ':');
    ir_block(reader->fn, reader->block)->location = take_reference(reader->parser, '@');
    while (!parse_instr(reader))
        continue;
}

static void resolve_names(const struct reader *reader, const struct pending *pending)
{
    struct function *fn = reader->fn;
    const struct instr *instr = ir_instr(fn, pending->value);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (!ir_is_constant(instr->args[i]))
            instr->args[i] =
                look_up(reader, &reader->values, 'v', instr->args[i], pending->position);
    VEC_EACH (block, &pending->blocks) {
        *block = look_up(reader, &reader->blocks, 'b', *block, pending->position);
        if (instr->op == IR_PHI)
            continue;
        VEC_PUSH(fn->program->arena, &ir_block(fn, instr->block)->succs, *block);
        VEC_PUSH(fn->program->arena, &ir_block(fn, *block)->preds, instr->block);
    }
}

/* A block's first phi gives the order of its predecessors. */
static void match_preds(const struct reader *reader, const struct pending *phi)
{
    struct block *block = ir_block(reader->fn, ir_instr(reader->fn, phi->value)->block);
    id_vec named = id_vec_copy(reader->lexer->scratch, &phi->blocks);

    if (block->phis.at[0] == phi->value)
        id_vec_sort(&named);
    if (!id_vec_equal(&named, &block->preds))
        lexer_fail(reader->lexer, phi->position,
                   "a phi needs one operand for each predecessor, in the order of its block's "
                   "other phis");
    block->preds = id_vec_copy(reader->fn->program->arena, &phi->blocks);
}

void parse_function(struct ir_parser *parser)
{
    struct lexer *lexer = &parser->lexer;
    const struct text_position position = lexer->token.position;
    struct function *fn = take_function(parser);
    struct reader reader = {.parser = parser, .lexer = lexer, .fn = fn};

    if (parser->functions.at[fn->id].line != 0)
        lexer_fail(lexer, position, "f%u is defined twice", fn->id);
    parser->functions.at[fn->id] = position;
    lexer_expect(lexer, '(');
    if (!lexer_sees(lexer, ')'))
        take_results(&reader);
    VEC_EACH (param, &reader.results) {
        annotate(&reader, ir_new_param(fn, NO_ID), param->notes);
        define(&reader, &reader.values, 'v', param->name, VEC_LAST(&fn->params), position);
    }
    lexer_expect(lexer, ')');
    lexer_expect(lexer, '-');
    lexer_expect(lexer, '>');
    fn->result_count = take_number(parser, 0, UINT16_MAX);
    fn->location = take_reference(parser, '@');
    do
        parse_block(&reader);
    while (sees_numbered(parser, 'b'));
    VEC_EACH (pending, &reader.pending)
        resolve_names(&reader, pending);
    VEC_EACH (pending, &reader.pending)
        if (ir_op(fn, pending->value) == IR_PHI)
            match_preds(&reader, pending);
    ir_canonicalise(fn);
}
