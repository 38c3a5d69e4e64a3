/* access.h - the items that copy or exchange a word of the stack, in all their forms. */
#ifndef EVMSPILL_ASM_ACCESS_H
#define EVMSPILL_ASM_ACCESS_H

#include "asm/assembly.h"

static inline bool op_duplicates(enum op op)
{
    return (op >= OP_DUP1 && op <= OP_DUP16) || op == OP_DUPN || op == ITEM_DUPX;
}

static inline bool op_exchanges(enum op op)
{
    return (op >= OP_SWAP1 && op <= OP_SWAP16) || op == OP_SWAPN || op == ITEM_SWAPX;
}

/* Whether it takes its depth from the stack. */
static inline bool op_takes_depth(enum op op)
{
    return op == ITEM_DUPX || op == ITEM_SWAPX;
}

/* The n of a DUPn or SWAPn; 0 for any other item, and for DUPX and SWAPX. */
static inline uint32_t stated_depth(const struct item *item)
{
    if (item->op >= OP_DUP1 && item->op <= OP_SWAP16)
        return (item->op - OP_DUP1) % EVM_REACH + 1U;
    return item->op == OP_DUPN || item->op == OP_SWAPN ? item->arg : 0;
}

#endif
