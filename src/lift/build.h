/* build.h - from the explored graph to functions in SSA form. */
#ifndef EVMSPILL_LIFT_BUILD_H
#define EVMSPILL_LIFT_BUILD_H

#include "lift/graph.h"

/* A value that an input item uses. */
struct item_operand {
    function_id function;
    value_id value;
    uint32_t item;
};

/* A function's slots are the positions on its stack, counted from its deepest argument. */
struct lifter {
    struct segments *segments;
    struct program *program;
    struct arena *scratch;
    struct routine *routine;
    struct function *fn;
    node_vec heads; /* by block: the first of the chain of nodes that it runs, or NULL */
    uint32_t slot_count;
    VEC(struct routine *) routines;          /* by function; in program.arena */
    VEC(struct item_operand) computed_jumps; /* their targets; in program.arena */
};

static inline uint32_t slot_of(const struct lifter *lifter, int32_t position)
{
    return (uint32_t)(position + (int32_t)lifter->routine->input_count);
}

static inline const struct segment *segment_in(const struct lifter *lifter, const struct node *node)
{
    return &lifter->segments->all.at[node->segment];
}

/* The node after `node` in the same block, or NULL. */
static inline struct node *next_in_block(const struct node *node)
{
    struct node *next = node->kind == NODE_GOTO || node->kind == NODE_CALL ? node->succs[0] : NULL;

    return next != NULL && next->block == NO_ID ? next : NULL;
}

/* Makes the function on first use, to be built later. */
struct function *function_of(struct lifter *lifter, struct routine *routine);

/* The steps that build a function, in order. */
void lay_out_blocks(struct lifter *lifter);
void fill_blocks(struct lifter *lifter);

/* The items of a segment that need an IR_MARK at -O0, ascending. `keeps_exit` says whether the item
 * that ends the segment is sure to become an instruction. */
id_vec choose_marks(const struct lifter *lifter, const struct segment *segment, bool keeps_exit);

/* Raises FAULT_UNLIFTABLE where the finished program may depend on a label's real address. */
void check_addresses(const struct lifter *lifter);

#endif
