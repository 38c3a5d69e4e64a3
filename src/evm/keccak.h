/* keccak.h - Ethereum's hash: Nettle's permutation with the original Keccak padding. */
#ifndef EVMSPILL_EVM_KECCAK_H
#define EVMSPILL_EVM_KECCAK_H

#include "evm/word.h"

word keccak256(const void *bytes, size_t size);

#endif
