/* Chooses the calls in whose place the function's body is built. Each such body is small, with all
 * that is expanded within it.
 *
 *   - solc wraps nearly every operand in a function that does nothing, or one thing. Without those
 *     the IR is half the size, and the opcodes that bundlers want together are seen together.
 *   - solc encodes a short error at address 0, with the functions that encode on the heap too. The
 *     verdict on memory safety, which joins all calls of a function, must see the two apart.
 *   - At -O0, coverage looks for the branch of `require` and `assert` inside the statement.
 *
 * At -O0 only solc's helpers go, since all else must keep its instructions. */
#include "yul/builder.h"

enum {
    MOST_NODES = 32, /* this also ends any cycle of calls */
    MOST_ENCODER_NODES = 128,
    MOST_OPCODES = 1,
    LONGEST_LITERAL = 4, /* bytes, beside an opcode; a long mask may be worth a function */
};

struct tally {
    enum yul_treatment treatment; /* that is being tried */
    uint32_t nodes_left;
    uint32_t opcodes;
    bool has_long_literal;
};

static bool is_helper_named(const struct yul_builder *builder, const struct yul_function *function,
                            const char *prefix)
{
    struct blob name = builder->tree->names.at[function->name];

    return blob_skip(&name, prefix) && yul_is_helper(builder, function);
}

static bool is_encoder(const struct yul_builder *builder, const struct yul_function *function)
{
    return is_helper_named(builder, function, "abi_encode_");
}

static bool may_expand(const struct yul_builder *builder, const struct yul_function *function)
{
    return yul_is_helper(builder, function) ||
           (builder->is_optimising && settings_enable(builder->program->settings, "inline"));
}

static bool tally_node(const struct yul_builder *builder, const struct yul_node *node,
                       struct tally *tally);

static bool tally_call(const struct yul_builder *builder, const struct yul_function *callee,
                       struct tally *tally)
{
    if (tally->treatment == YUL_CHECK ||
        (tally->treatment == YUL_ENCODER && !is_encoder(builder, callee)))
        return true;
    return may_expand(builder, callee) && tally_node(builder, callee->body, tally);
}

/* An expanded body has no SSA variables, so it may assign or branch, but not both. */
static bool tally_node(const struct yul_builder *builder, const struct yul_node *node,
                       struct tally *tally)
{
    const bool is_check = tally->treatment == YUL_CHECK;

    if (tally->nodes_left == 0)
        return false;
    tally->nodes_left--;
    for (uint32_t i = 0; i < node->count; i++)
        if (!tally_node(builder, &node->children[i], tally))
            return false;
    switch (node->kind) {
    case YUL_LITERAL:
        tally->has_long_literal |=
            word_byte_length(builder->tree->words.at[node->id]) > LONGEST_LITERAL;
        return true;
    case YUL_CALL:
        return tally_call(builder, &builder->tree->functions.at[node->id], tally);
    case YUL_OPCODE:
        tally->opcodes++;
        return is_check || !op_has(node->id, TRAIT_HALTS);
    case YUL_IF:
        return is_check;
    case YUL_ASSIGN:
        return !is_check;
    default:
        return node->kind == YUL_VARIABLE || node->kind == YUL_BLOCK || node->kind == YUL_LET;
    }
}

static enum yul_treatment decide(const struct yul_builder *builder,
                                 const struct yul_function *function)
{
    struct tally tally = {YUL_TRIVIAL, .nodes_left = MOST_NODES};

    if (tally_call(builder, function, &tally) && tally.opcodes <= MOST_OPCODES &&
        (tally.opcodes == 0 || !tally.has_long_literal))
        return YUL_TRIVIAL;
    if (is_encoder(builder, function))
        tally = (struct tally){YUL_ENCODER, .nodes_left = MOST_ENCODER_NODES};
    else if (!builder->is_optimising && function->result_count == 0 &&
             (is_helper_named(builder, function, "require_helper") ||
              is_helper_named(builder, function, "assert_helper")))
        tally = (struct tally){YUL_CHECK, .nodes_left = MOST_ENCODER_NODES};
    else
        return YUL_CALLED;
    return tally_node(builder, function->body, &tally) ? tally.treatment : YUL_CALLED;
}

/* Whether a value is a number, or a sum of numbers as solc writes the start of an error's data. */
static bool is_fixed(const struct function *fn, value_id value)
{
    if (ir_op(fn, value) != OP_ADD)
        return ir_number_of(fn->program, value) != NULL;
    return ir_number_of(fn->program, ir_instr(fn, value)->args[0]) != NULL &&
           ir_number_of(fn->program, ir_instr(fn, value)->args[1]) != NULL;
}

enum yul_treatment yul_treatment_of(struct yul_builder *builder, const struct yul_node *call,
                                    const value_id *args)
{
    enum yul_treatment *treatment = &builder->callees[call->id].treatment;
    const enum yul_treatment outer = builder->frame.treatment;

    if (*treatment == YUL_UNDECIDED)
        *treatment = decide(builder, &builder->tree->functions.at[call->id]);
    if (*treatment == YUL_CHECK && outer != YUL_CALLED)
        return YUL_CALLED;
    if (*treatment == YUL_ENCODER && outer != YUL_ENCODER &&
        (call->count == 0 || !is_fixed(builder->fn, args[0])))
        return YUL_CALLED;
    return *treatment;
}
