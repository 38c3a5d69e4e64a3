/* Where copy-loops or sum-loops has put a shortcut beside a loop. Its block is the second successor
 * of the loop's preheader. It starts with any copy, and then has for each phi a product of the
 * trips and the stride, and a sum. */
#include "prove/guess/survey.h"

static bool is_copy(enum op op)
{
    return op == OP_MCOPY || op == OP_CALLDATACOPY;
}

/* The shortcut that a block's branch may go to, or NULL. */
static const struct block *shortcut_of(const struct simulation *sim, block_id id)
{
    const struct function *fn = sim->fn[AFTER];
    const id_vec *succs = &ir_block(fn, id)->succs;

    if ((sim->guide->habits & LEAPS) == 0 || succs->count != 2 ||
        succs->at[1] < sim->guide->old_blocks)
        return NULL;
    const struct block *block = ir_block(fn, succs->at[1]);
    const enum op first = ir_op(fn, ir_listed(block, 0));
    return is_copy(first) || first == OP_MUL ? block : NULL;
}

bool is_at_shortcut(const struct simulation *sim, const struct path *path)
{
    const struct point at = path->at[AFTER];

    return !path->waits[AFTER] && at.index == ir_block(sim->fn[AFTER], at.block)->body.count &&
           shortcut_of(sim, at.block) != NULL && path->waits[BEFORE] &&
           path->at[BEFORE].block == ir_block(sim->fn[AFTER], at.block)->succs.at[0];
}

/* Its `trips` is NULL if any part is unknown. */
static struct leap read_leap(struct simulation *sim, const struct block *shortcut, uint32_t phis)
{
    const struct function *fn = sim->fn[AFTER];
    const struct instr *first = ir_instr(fn, ir_listed(shortcut, 0));
    term *strides = ARENA_NEW(sim->arena, term, phis);
    struct leap leap = {.op = OP_COUNT, .strides = strides};
    bool is_known = true;

    if (is_copy(first->op)) {
        leap.op = first->op;
        leap.target = current_value(sim, AFTER, first->args[0]);
        leap.source = current_value(sim, AFTER, first->args[1]);
        is_known = leap.target != NULL && leap.source != NULL;
    }
    for (uint32_t i = 0; is_known && i < phis; i++) {
        const value_id product = ir_listed(shortcut, is_copy(first->op) + 2 * i);

        if (ir_op(fn, product) != OP_MUL)
            return (struct leap){0};
        leap.trips = current_value(sim, AFTER, ir_arg(fn, product, 0));
        strides[i] = current_value(sim, AFTER, ir_arg(fn, product, 1));
        is_known = strides[i] != NULL;
    }
    return is_known ? leap : (struct leap){0};
}

/* The side after may be past the loop when the leap is made, so the leap is noted at the choice. */
bool guide_leap(struct simulation *sim, const struct path *path, struct leap *leap)
{
    struct guide *guide = sim->guide;

    if (is_at_shortcut(sim, path)) {
        guide->leap_head = path->at[BEFORE].block;
        guide->leap = read_leap(sim, shortcut_of(sim, path->at[AFTER].block),
                                ir_block(sim->fn[BEFORE], guide->leap_head)->phis.count);
        return false;
    }
    *leap = guide->leap;
    return leap->trips != NULL && path->waits[BEFORE] && path->forked[AFTER] &&
           path->at[BEFORE].block == guide->leap_head;
}
