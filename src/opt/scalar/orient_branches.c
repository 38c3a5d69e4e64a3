/* Turns each branch so that JUMPI leaves the likely path. `lower` absorbs the ISZERO that this
 * takes where it can, and a second pass strips those that are left. */
#include "analysis/dispatch.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "ir/pass.h"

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

static bool orient_branches(struct function *fn)
{
    bool changed = false;

    VEC_EACH (id, &fn->order) {
        const block_id *succs = ir_block(fn, *id)->succs.at;
        const struct instr branch = *ir_terminator(fn, *id);

        if (branch.op != IR_BRANCH || compares_selector(fn, *id) ||
            remoteness(fn, *id, succs[0]) >= remoteness(fn, *id, succs[1]))
            continue;
        branch.args[0] = ir_append(fn, *id, OP_ISZERO, 1, branch.args, branch.location);
        ir_swap_successors(fn, *id);
        changed = true;
    }
    if (changed)
        ir_canonicalise(fn);
    return changed;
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
