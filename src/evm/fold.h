/* fold.h - what the EVM's arithmetic gives on known words. */
#ifndef EVMSPILL_EVM_FOLD_H
#define EVMSPILL_EVM_FOLD_H

#include "evm/opcode.h"
#include "evm/word.h"

/* `args[0]` is the top of the stack. False unless `op` has the trait TRAIT_ARITHMETIC. */
bool fold_op(enum op op, const word *args, word *result);

#endif
