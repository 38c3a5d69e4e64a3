/* Statements, as blocks and edges. The shapes are those that coverage tools expect of solc: a test
 * falls into the body of an `if` and into the default of a `switch`, which comes before the cases.
 * A block is made only once an edge leads to it, so code that cannot run is never built. */
#include "ir/edit.h"
#include "yul/builder.h"

static uint32_t locate(struct yul_builder *builder, const struct yul_node *node)
{
    return yul_locate(builder, yul_range(builder, node), ANCHOR_NONE);
}

static block_id needed(const struct yul_builder *builder, block_id *block)
{
    if (*block == NO_ID)
        *block = ir_new_block(builder->fn, NO_ID);
    return *block;
}

/* Goes on in a block, or nowhere for NO_ID. */
static void enter(struct yul_builder *builder, block_id block, const struct yul_node *node)
{
    builder->block = block;
    if (block != NO_ID)
        ir_block(builder->fn, block)->location = locate(builder, node);
}

static void jump(struct yul_builder *builder, block_id *to, const struct yul_node *node,
                 enum anchor anchor)
{
    if (builder->block != NO_ID)
        end_with_goto(builder->fn, builder->block, needed(builder, to),
                      yul_locate(builder, yul_range(builder, node), anchor));
    builder->block = NO_ID;
}

/* Falls into a block that jumps have needed, if any have. */
static void join(struct yul_builder *builder, block_id block, const struct yul_node *node)
{
    if (block == NO_ID)
        return;
    jump(builder, &block, node, ANCHOR_NONE);
    enter(builder, block, node);
}

/* Goes on in a new block where the condition is zero. */
static void jump_if(struct yul_builder *builder, value_id condition, block_id *to,
                    const struct yul_node *node)
{
    const block_id taken = needed(builder, to);
    const block_id next = ir_new_block(builder->fn, NO_ID);

    end_with_branch(builder->fn, builder->block, condition, taken, next, locate(builder, node));
    enter(builder, next, node);
}

static void jump_unless(struct yul_builder *builder, value_id value, block_id *to,
                        const struct yul_node *node)
{
    jump_if(builder,
            ir_append(builder->fn, builder->block, OP_ISZERO, 1, &value, locate(builder, node)), to,
            node);
}

static void set_variable(struct yul_builder *builder, uint32_t variable, value_id value)
{
    const struct yul_frame *frame = &builder->frame;

    if (frame->assigned != NULL && frame->assigned[variable] != NO_ID)
        ssa_define(builder->ssa, builder->block, frame->assigned[variable], value);
    else
        frame->values[variable] = value;
}

static void build_declaration(struct yul_builder *builder, const struct yul_node *node)
{
    for (uint32_t i = 0; i < node->count; i++)
        set_variable(builder, node->children[i].id, ir_small(builder->program, 0));
    yul_mark(builder, node);
}

static void build_assignment(struct yul_builder *builder, const struct yul_node *node)
{
    const uint32_t count = node->count - 1U;

    yul_evaluate(builder, &node->children[count]);
    builder->operands.count -= count;
    for (uint32_t i = 0; i < count; i++) {
        const value_id value = builder->operands.at[builder->operands.count + i];

        set_variable(builder, node->children[i].id, value);
        yul_note_variable(builder, value, DEBUG_WRITE, node->children[i].id, node->range);
    }
    yul_mark(builder, node);
}

static bool is_opcode(const struct yul_node *node, enum op op)
{
    return node->kind == YUL_OPCODE && node->id == op;
}

/* solc follows each external call with `if gt(n, returndatasize()) { n := returndatasize() }`. */
static bool clamps_to_return_size(const struct yul_node *test, const struct yul_node *body)
{
    return is_opcode(test, OP_GT) && test->children[0].kind == YUL_VARIABLE &&
           is_opcode(&test->children[1], OP_RETURNDATASIZE) && body->count == 1 &&
           body->children->kind == YUL_ASSIGN &&
           is_opcode(&body->children->children[1], OP_RETURNDATASIZE);
}

/* Where the body reads the size again, it gets the value that was tested, whose bounds are known.
 */
static void build_if(struct yul_builder *builder, const struct yul_node *node)
{
    const struct yul_node *test = &node->children[0];
    const struct yul_node *body = &node->children[1];
    const value_id condition = yul_value(builder, test);
    block_id end = NO_ID;

    jump_unless(builder, condition, &end, node);
    if (builder->is_optimising && clamps_to_return_size(test, body))
        set_variable(builder, body->children->children[0].id,
                     ir_instr(builder->fn, condition)->args[1]);
    else
        yul_build_statement(builder, body);
    join(builder, end, node);
}

static void build_switch(struct yul_builder *builder, const struct yul_node *node)
{
    const struct yul_node *cases = &node->children[1];
    const bool has_default = node->children[node->count - 1].kind == YUL_DEFAULT;
    const uint32_t count = node->count - 1U - has_default;
    const value_id value = yul_value(builder, &node->children[0]);
    block_id *arms = arena_filled(builder->scratch, count, NO_ID);
    block_id end = NO_ID;

    yul_note_switch(builder, node, value);
    for (uint32_t i = 0; i < count; i++) {
        const value_id label = yul_value(builder, &cases[i].children[0]);

        jump_if(
            builder,
            append_binary(builder->fn, builder->block, OP_EQ, label, value, locate(builder, node)),
            &arms[i], node);
    }
    if (has_default)
        yul_build_statement(builder, &cases[count].children[0]);
    for (uint32_t i = 0; i < count; i++) {
        jump(builder, &end, node, ANCHOR_NONE);
        enter(builder, arms[i], node);
        yul_build_statement(builder, &cases[i].children[1]);
    }
    join(builder, end, node);
}

static bool is_true(const struct yul_builder *builder, const struct yul_node *node)
{
    return node->kind == YUL_LITERAL && !word_is(builder->tree->words.at[node->id], 0);
}

static void build_loop(struct yul_builder *builder, const struct yul_node *node)
{
    const struct yul_node *parts = node->children;
    struct yul_targets *targets = &builder->targets;
    const struct yul_targets outer = *targets;
    block_id head = NO_ID;

    yul_mark(builder, node);
    yul_build_statement(builder, &parts[YUL_LOOP_INIT]);
    if (builder->block == NO_ID)
        return;
    targets->loop_end = targets->loop_post = NO_ID;
    join(builder, needed(builder, &head), node);
    if (!is_true(builder, &parts[YUL_LOOP_CONDITION]))
        jump_unless(builder, yul_value(builder, &parts[YUL_LOOP_CONDITION]), &targets->loop_end,
                    node);
    yul_build_statement(builder, &parts[YUL_LOOP_BODY]);
    join(builder, targets->loop_post, node);
    yul_build_statement(builder, &parts[YUL_LOOP_POST]);
    jump(builder, &head, node, ANCHOR_NONE);
    enter(builder, targets->loop_end, node);
    targets->loop_end = outer.loop_end;
    targets->loop_post = outer.loop_post;
}

void yul_build_statement(struct yul_builder *builder, const struct yul_node *node)
{
    switch (node->kind) {
    case YUL_BLOCK:
        for (uint32_t i = 0; i < node->count && builder->block != NO_ID; i++)
            yul_build_statement(builder, &node->children[i]);
        break;
    case YUL_DECLARE:
        build_declaration(builder, node);
        break;
    case YUL_LET:
    case YUL_ASSIGN:
        build_assignment(builder, node);
        break;
    case YUL_IF:
        build_if(builder, node);
        break;
    case YUL_SWITCH:
        build_switch(builder, node);
        break;
    case YUL_FOR:
        build_loop(builder, node);
        break;
    case YUL_BREAK:
        jump(builder, &builder->targets.loop_end, node, ANCHOR_JUMP);
        break;
    case YUL_CONTINUE:
        jump(builder, &builder->targets.loop_post, node, ANCHOR_JUMP);
        break;
    case YUL_LEAVE:
        jump(builder, &builder->targets.function_end, node, ANCHOR_JUMP);
        break;
    case YUL_FUNCTION:
        break;
    default:
        yul_evaluate(builder, node);
        yul_mark(builder, node);
    }
}

static void take_parameters(struct yul_builder *builder)
{
    const struct yul_function *function = builder->frame.function;

    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const value_id param = ir_new_param(builder->fn, builder->fn->location);

        set_variable(builder, i, param);
        yul_note_variable(builder, param, DEBUG_WRITE, i, function->variables[i].range);
    }
    for (uint32_t i = 0; i < function->result_count; i++)
        set_variable(builder, function->parameter_count + i, ir_small(builder->program, 0));
}

void yul_build_body(struct yul_builder *builder)
{
    const struct yul_function *function = builder->frame.function;
    const struct yul_node whole = {.range = function->range};
    struct function *fn = builder->fn;
    value_id *results = arena_reserve(builder->scratch, function->result_count, sizeof *results);

    builder->block = fn->entry;
    builder->targets = (struct yul_targets){NO_ID, NO_ID, NO_ID};
    fn->result_count = function->result_count;
    take_parameters(builder);
    yul_build_statement(builder, function->body);
    join(builder, builder->targets.function_end, &whole);
    if (builder->block == NO_ID)
        return;
    for (uint32_t i = 0; i < function->result_count; i++)
        results[i] = yul_read_variable(builder, function->parameter_count + i);
    ir_set_terminator(fn, builder->block, fn->id == 0 ? OP_STOP : IR_LEAVE, function->result_count,
                      results, locate(builder, &whole));
}
