/* Turns each branch so that JUMPI leaves the likely path. `lower` absorbs the ISZERO that this
 * takes where it can, and a second pass strips those that are left. */
#include "analysis/dispatch.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    MANY_BIT_TESTS = 4
};

/* How much a successor wants to be the target of the JUMPI, rather than to follow it. */
static int remoteness(const struct function *fn, block_id from, block_id to)
{
    const struct block *block = ir_block(fn, to);

    if (is_cold(fn, to) && !is_cold(fn, from))
        return 3;
    if (block->position <= ir_block(fn, from)->position)
        return 2;
    return block->preds.count > 1 || loop_depth(fn, to) < loop_depth(fn, from);
}

static bool should_turn(const struct function *fn, block_id id)
{
    const block_id *succs = ir_block(fn, id)->succs.at;

    return ir_terminator(fn, id)->op == IR_BRANCH && !compares_selector(fn, id) &&
           remoteness(fn, id, succs[0]) < remoteness(fn, id, succs[1]);
}

/* The value of which a block's branch tests one bit, or NO_ID. */
static value_id tested_word(const struct function *fn, block_id id)
{
    const value_id condition = ir_terminator(fn, id)->args[0];

    if (ir_op(fn, condition) != OP_AND)
        return NO_ID;
    const value_id *args = ir_instr(fn, condition)->args;
    const word *mask = ir_number_of(fn->program, args[1]);
    return mask != NULL && !ir_is_constant(args[0]) &&
                   word_bit_length(*mask) == word_trailing_zeros(*mask) + 1
               ? args[0]
               : NO_ID;
}

/* Tests of many bits of a word look at its complement, which `lower` computes once. */
static void turn(struct function *fn, block_id id, const uint32_t *bit_tests)
{
    const struct instr branch = *ir_terminator(fn, id);
    const value_id tested = tested_word(fn, id);

    if (tested != NO_ID && bit_tests[tested] >= MANY_BIT_TESTS) {
        const value_id complement = ir_append(fn, id, OP_NOT, 1, &tested, branch.location);

        branch.args[0] = append_binary(fn, id, OP_AND, complement,
                                       ir_instr(fn, branch.args[0])->args[1], branch.location);
    } else {
        branch.args[0] = ir_append(fn, id, OP_ISZERO, 1, branch.args, branch.location);
    }
    ir_swap_successors(fn, id);
}

static bool orient_branches(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    uint32_t *bit_tests = ARENA_NEW(scratch, uint32_t, fn->instrs.count);
    id_vec turning = {0};

    VEC_EACH (id, &fn->order) {
        if (!should_turn(fn, *id))
            continue;
        VEC_PUSH(scratch, &turning, *id);
        if (tested_word(fn, *id) != NO_ID)
            bit_tests[tested_word(fn, *id)]++;
    }
    VEC_EACH (id, &turning)
        turn(fn, *id, bit_tests);
    if (turning.count > 0)
        ir_canonicalise(fn);
    return turning.count > 0;
}

const struct pass orient_branches_pass = {"orient-branches", .on_function = orient_branches,
                                          .needs = ANALYSIS_FREQUENCY};

/* The back end inverts a branch where its layout needs that. */
static bool strip_inversions(struct function *fn)
{
    bool changed = false;

    VEC_EACH (id, &fn->order) {
        const struct instr *branch = ir_terminator(fn, *id);

        while (branch->op == IR_BRANCH && ir_op(fn, branch->args[0]) == OP_ISZERO) {
            branch->args[0] = ir_arg(fn, branch->args[0], 0);
            ir_swap_successors(fn, *id);
            changed = true;
        }
    }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass strip_inversions_pass = {"strip-inversions", .on_function = strip_inversions};
