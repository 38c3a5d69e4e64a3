/* The last scalar pass. It turns each branch so that JUMPI leaves the likely path, lets the
 * lowering rules absorb the ISZERO that this takes, and fuses checks that fail in the same way. */
#include "analysis/dispatch.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "ir/pass.h"
#include "opt/scalar/demanded_bits.h"
#include "opt/scalar/fuse_checks.h"
#include "opt/scalar/simplify.h"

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

static void orient_branch(struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    if (remoteness(fn, id, block->succs.at[0]) >= remoteness(fn, id, block->succs.at[1]) ||
        compares_selector(fn, id))
        return;
    const value_id condition = ir_terminator(fn, id)->args[0];
    const value_id inverse =
        ir_append(fn, id, OP_ISZERO, 1, &condition, ir_terminator(fn, id)->location);
    ir_terminator(fn, id)->args[0] = inverse;
    ir_swap_successors(fn, id);
}

/* The back end inverts a branch where its layout needs that. */
static void strip_inversion(struct function *fn, block_id id)
{
    value_id *condition = &ir_terminator(fn, id)->args[0];

    while (ir_op(fn, *condition) == OP_ISZERO) {
        *condition = ir_instr(fn, *condition)->args[0];
        ir_swap_successors(fn, id);
    }
}

/* Returns whether the CFG changed. */
static bool edit_branches(struct function *fn, void (*edit)(struct function *, block_id))
{
    estimate_frequency(fn);
    VEC_EACH (id, &fn->order)
        if (ir_terminator(fn, *id)->op == IR_BRANCH)
            edit(fn, *id);
    if (fn->analyses.valid != 0)
        return false;
    ir_canonicalise(fn);
    return true;
}

static bool apply_lowerings(struct function *fn)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);

    estimate_frequency(fn);
    const bool changed = rewrite_function(fn, &lowering_rules, NULL);
    arena_release(fn->program->scratch, mark);
    return changed;
}

/* Chooses the cheapest final forms, which `simplify` would undo. */
static bool lower_for_cost(struct function *fn)
{
    bool changed = drop_unseen_masks(fn);

    changed |= edit_branches(fn, orient_branch);
    changed |= apply_lowerings(fn);
    if (may_extend_live_ranges(fn, GROW_LOCALLY) && fuse_checks(fn)) {
        apply_lowerings(fn);
        changed = true;
    }
    changed |= edit_branches(fn, strip_inversion);
    return changed;
}

const struct pass lower_pass = {"lower", .on_function = lower_for_cost};
