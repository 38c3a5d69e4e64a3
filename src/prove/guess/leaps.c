/* Where the pass copy-loops has put a copy beside a loop. Its block is the second successor of the
 * loop's preheader, and its length is a count of trips, shifted. */
#include "prove/guess/survey.h"

/* The copy that a block's branch may go to, or NULL. */
static const struct instr *shortcut_of(const struct simulation *sim, block_id id)
{
    const struct function *fn = sim->fn[AFTER];
    const id_vec *succs = &ir_block(fn, id)->succs;

    if ((sim->guide->habits & LEAPS) == 0 || succs->count != 2 ||
        succs->at[1] < sim->guide->old_blocks)
        return NULL;
    const struct instr *copy = ir_instr(fn, ir_listed(ir_block(fn, succs->at[1]), 0));
    return (copy->op == OP_MCOPY || copy->op == OP_CALLDATACOPY) &&
                   ir_op(fn, copy->args[2]) == OP_SHL
               ? copy
               : NULL;
}

bool is_at_shortcut(const struct simulation *sim, const struct path *path)
{
    const struct point at = path->at[AFTER];

    return !path->waits[AFTER] && at.index == ir_block(sim->fn[AFTER], at.block)->body.count &&
           shortcut_of(sim, at.block) != NULL && path->waits[BEFORE] &&
           path->at[BEFORE].block == ir_block(sim->fn[AFTER], at.block)->succs.at[0];
}

static const word *strides_of(struct simulation *sim, const struct block *head)
{
    const struct function *fn = sim->fn[BEFORE];
    const uint32_t edge =
        head->succs.count > 0 ? id_vec_find(&head->preds, head->succs.at[0]) : NO_ID;
    word *strides = ARENA_NEW(sim->arena, word, head->phis.count);

    for (uint32_t i = 0; i < head->phis.count && edge != NO_ID; i++) {
        const value_id next = ir_instr(fn, head->phis.at[i])->args[edge];
        const word *stride = ir_op(fn, next) == OP_ADD
                                 ? ir_number_of(fn->program, ir_instr(fn, next)->args[1])
                                 : NULL;

        if (stride != NULL)
            strides[i] = *stride;
    }
    return strides;
}

/* The side after may be past the loop when the leap is made, so the copy is noted at the choice. */
bool guide_leap(struct simulation *sim, const struct path *path, struct leap *leap)
{
    const struct function *fn = sim->fn[AFTER];
    struct guide *guide = sim->guide;

    if (is_at_shortcut(sim, path)) {
        const struct instr *copy = shortcut_of(sim, path->at[AFTER].block);

        guide->leap_head = ir_block(fn, path->at[AFTER].block)->succs.at[0];
        guide->leap =
            (struct leap){copy->op, current_value(sim, AFTER, copy->args[0]),
                          current_value(sim, AFTER, copy->args[1]),
                          current_value(sim, AFTER, ir_instr(fn, copy->args[2])->args[1]), NULL};
        return false;
    }
    *leap = guide->leap;
    if (leap->target == NULL || leap->source == NULL || leap->trips == NULL ||
        !path->waits[BEFORE] || !path->forked[AFTER] || path->at[BEFORE].block != guide->leap_head)
        return false;
    leap->strides = strides_of(sim, ir_block(sim->fn[BEFORE], guide->leap_head));
    return true;
}
