/* edit.h - small questions and edits that several passes share. */
#ifndef EVMSPILL_IR_EDIT_H
#define EVMSPILL_IR_EDIT_H

#include "ir/ir.h"

/* A block's phis, body and terminator, as one sequence. */
static inline uint32_t block_length(const struct block *block)
{
    return block->phis.count + block->body.count + 1;
}

static inline value_id block_value(const struct block *block, uint32_t index)
{
    if (index < block->phis.count)
        return block->phis.at[index];
    index -= block->phis.count;
    return index < block->body.count ? block->body.at[index] : block->terminator;
}

static inline uint32_t pred_index(const struct function *fn, block_id from, block_id to)
{
    return id_vec_find(&ir_block(fn, to)->preds, from);
}

static inline uint32_t succ_index(const struct function *fn, block_id from, block_id to)
{
    return id_vec_find(&ir_block(fn, from)->succs, to);
}

/* Where an operand is read: for a phi, at the end of that predecessor. */
static inline block_id ir_use_block(const struct function *fn, const struct instr *user,
                                    uint32_t index)
{
    return user->op == IR_PHI ? ir_block(fn, user->block)->preds.at[index] : user->block;
}

/* The uses of each value of a canonical function, in program.scratch. */
uint32_t *count_uses(const struct function *fn);

/* Ends a block that has no successor with a jump. */
void end_with_goto(struct function *fn, block_id from, block_id to, uint32_t location);

/* Likewise, with a branch to one of two different blocks. */
void end_with_branch(struct function *fn, block_id from, value_id condition, block_id if_set,
                     block_id if_zero, uint32_t location);

/* Appends an operation on two operands. */
value_id append_binary(struct function *fn, block_id block, enum op op, value_id first,
                       value_id second, uint32_t location);

/* Lists an instruction at the end of another block's body; ir_canonicalise() completes the move. */
void move_to_end(struct function *fn, value_id value, block_id block);

/* Whether the phis of `to` get the same operands from two of its predecessors. */
bool same_phi_operands(const struct function *fn, block_id to, block_id first, block_id second);

/* Replaces each of these phis that takes one value only, itself aside, by that value. */
void remove_trivial_phis(struct function *fn, const id_vec *phis);

#endif
