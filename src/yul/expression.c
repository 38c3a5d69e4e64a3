/* Expressions, as instructions of the block in hand. What datasize(), linkersymbol() and their like
 * give is a constant, so it leaves no trace in the code unless something uses it. */
#include "yul/builder.h"

static void push(struct yul_builder *builder, value_id value)
{
    VEC_PUSH(&builder->tree_arena, &builder->operands, value);
}

/* Evaluates from the last to the first. The values are as written, and hold until the next push. */
static const value_id *evaluate_arguments(struct yul_builder *builder, const struct yul_node *node)
{
    id_vec *operands = &builder->operands;
    const uint32_t first = operands->count;

    VEC_RESERVE(&builder->tree_arena, operands, first + node->count);
    operands->count += node->count;
    for (uint32_t i = node->count; i-- > 0;) {
        const value_id value = yul_value(builder, &node->children[i]);

        operands->at[first + i] = value;
    }
    operands->count = first;
    return &operands->at[first];
}

static bool may_start_pair(enum op op)
{
    return op == OP_GAS || op == OP_EXTCODESIZE;
}

static value_id append(struct yul_builder *builder, enum op op, const struct yul_node *node,
                       const value_id *args)
{
    const uint32_t location = yul_locate(builder, yul_range(builder, node), ANCHOR_NONE);

    if (op == IR_CALL || may_start_pair(op))
        (void)yul_locate(builder, yul_range(builder, node), ANCHOR_NONE);
    builder->may_pair |= may_start_pair(op);
    builder->program->source.reads_msize |= op == OP_MSIZE;
    return ir_append(builder->fn, builder->block, op, node->count, args, location);
}

static void build_opcode(struct yul_builder *builder, const struct yul_node *node)
{
    const enum op op = node->id;
    const value_id *args = evaluate_arguments(builder, node);

    if (op_has(op, TRAIT_HALTS)) {
        ir_set_terminator(builder->fn, builder->block, op, node->count, args,
                          yul_locate(builder, yul_range(builder, node), ANCHOR_NONE));
        builder->block = NO_ID;
    } else if (op != OP_POP) {
        const value_id value = append(builder, op, node, args);

        if (op_table[op].outputs > 0)
            push(builder, value);
    }
}

static void expand_call(struct yul_builder *builder, const struct yul_node *node,
                        const value_id *args, enum yul_treatment treatment)
{
    const struct yul_function *callee = &builder->tree->functions.at[node->id];
    value_id *values =
        arena_filled(builder->scratch, callee->variable_count, ir_small(builder->program, 0));
    const struct yul_frame outer = builder->frame;

    for (uint32_t i = 0; i < node->count; i++)
        values[i] = args[i];
    builder->frame =
        (struct yul_frame){callee, values, NULL, outer.site != NULL ? outer.site : node, treatment};
    yul_build_statement(builder, callee->body);
    builder->frame = outer;
    for (uint32_t i = 0; i < callee->result_count; i++)
        push(builder, values[node->count + i]);
}

static function_id function_for(struct yul_builder *builder, uint32_t function)
{
    struct yul_callee *callee = &builder->callees[function];

    if (callee->fn == NULL) {
        callee->fn = ir_new_function(builder->program);
        VEC_PUSH(&builder->tree_arena, &builder->functions, function);
    }
    return callee->fn->id;
}

static void push_results(struct yul_builder *builder, value_id source, uint32_t count)
{
    struct function *fn = builder->fn;

    for (uint32_t i = 0; i < count; i++) {
        const value_id result =
            ir_append(fn, builder->block, IR_RESULT, 1, &source, ir_instr(fn, source)->location);

        ir_instr(fn, result)->aux = i;
        push(builder, result);
    }
}

/* The call's `height` stays 0, which asks the scheduler to keep no word under it that can go. */
static void build_call(struct yul_builder *builder, const struct yul_node *node)
{
    const value_id *args = evaluate_arguments(builder, node);
    const enum yul_treatment treatment = yul_treatment_of(builder, node, args);

    if (treatment != YUL_CALLED) {
        expand_call(builder, node, args, treatment);
        return;
    }
    const value_id call = append(builder, IR_CALL, node, args);
    const function_id callee = function_for(builder, node->id);

    ir_instr(builder->fn, call)->aux = callee;
    push_results(builder, call, builder->tree->functions.at[node->id].result_count);
}

static void build_verbatim(struct yul_builder *builder, const struct yul_node *node)
{
    const struct verbatim verbatim = builder->tree->verbatims.at[node->id];
    const value_id value = append(builder, ITEM_VERBATIM, node, evaluate_arguments(builder, node));

    ir_instr(builder->fn, value)->aux = ir_add_verbatim(builder->program, verbatim);
    push_results(builder, value, verbatim.outputs);
}

static value_id symbol(const struct yul_builder *builder, enum constant_kind kind, uint32_t index)
{
    return ir_constant(builder->program, kind, index, word_of(0));
}

static value_id locate_data(const struct yul_builder *builder, const struct yul_node *node)
{
    const struct yul_member *member = builder->tree->paths.at[node->id];
    const bool wants_size = node->kind == YUL_DATA_SIZE;

    if (member == NULL)
        return wants_size ? symbol(builder, CONSTANT_PROGRAM_SIZE, 0)
                          : ir_small(builder->program, 0);
    const uint32_t index = table_get(&builder->program->unit->yul->places, yul_member_key(member));
    if (member->object != NULL)
        return symbol(builder, wants_size ? CONSTANT_SUB_SIZE : CONSTANT_SUB_OFFSET, index);
    return wants_size ? ir_small(builder->program, member->data.size)
                      : symbol(builder, CONSTANT_DATA_OFFSET, index);
}

static uint32_t name_index(const struct yul_builder *builder, const struct yul_node *node)
{
    return names_find(&builder->program->unit->yul->names, builder->tree->strings.at[node->id]);
}

/* With no hole in an object of its own, the assembler would patch those of one that lies deeper. */
static void set_immutable(struct yul_builder *builder, const struct yul_node *node)
{
    const value_id *args = evaluate_arguments(builder, node);

    if (!builder->has_holes)
        return;
    const value_id assignment = append(builder, ITEM_ASSIGN_IMMUTABLE, node, args);
    ir_instr(builder->fn, assignment)->aux = name_index(builder, node);
}

static value_id literal(const struct yul_builder *builder, uint32_t id)
{
    if (builder->numbers[id] == NO_ID)
        builder->numbers[id] = ir_number(builder->program, builder->tree->words.at[id]);
    return builder->numbers[id];
}

value_id yul_read_variable(struct yul_builder *builder, uint32_t variable)
{
    const struct yul_frame *frame = &builder->frame;

    if (frame->assigned != NULL && frame->assigned[variable] != NO_ID)
        return ssa_read(builder->ssa, builder->block, frame->assigned[variable]);
    return frame->values[variable];
}

/* One that has no operands and needs no instruction. */
static value_id leaf_value(struct yul_builder *builder, const struct yul_node *node)
{
    switch (node->kind) {
    case YUL_VARIABLE: {
        const value_id value = yul_read_variable(builder, node->id);

        yul_note_variable(builder, value, DEBUG_READ, node->id, node->range);
        return value;
    }
    case YUL_DATA_SIZE:
    case YUL_DATA_OFFSET:
        return locate_data(builder, node);
    case YUL_LINKER_SYMBOL:
        return symbol(builder, CONSTANT_LIBRARY, name_index(builder, node));
    case YUL_LOAD_IMMUTABLE:
        return symbol(builder, CONSTANT_IMMUTABLE, name_index(builder, node));
    case YUL_MEMORY_GUARD:
        return ir_constant(builder->program, CONSTANT_HEAP_SHIFT, 0,
                           builder->tree->words.at[node->id]);
    default:
        return literal(builder, node->id);
    }
}

void yul_evaluate(struct yul_builder *builder, const struct yul_node *node)
{
    struct program *program = builder->program;

    switch (node->kind) {
    case YUL_OPCODE:
        build_opcode(builder, node);
        break;
    case YUL_CALL:
        build_call(builder, node);
        break;
    case YUL_SET_IMMUTABLE:
        set_immutable(builder, node);
        break;
    case YUL_UNSAFE_ASM:
        VEC_PUSH(program->arena, &program->source.unsafe_assembly,
                 yul_locate(builder, yul_range(builder, node), ANCHOR_NONE));
        break;
    case YUL_VERBATIM:
        build_verbatim(builder, node);
        break;
    default:
        push(builder, leaf_value(builder, node));
    }
}

value_id yul_value(struct yul_builder *builder, const struct yul_node *node)
{
    yul_evaluate(builder, node);
    return VEC_POP(&builder->operands);
}
