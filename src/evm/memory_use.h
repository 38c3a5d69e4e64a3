/* memory_use.h - the ranges of memory that each operation reads and writes. */
#ifndef EVMSPILL_EVM_MEMORY_USE_H
#define EVMSPILL_EVM_MEMORY_USE_H

#include "evm/opcode.h"

enum use_kind {
    USE_NONE, /* ends a list */
    USE_READ,
    USE_WRITE,
    USE_PARTIAL_WRITE, /* any byte of the range may keep what it held */
};

/* A range of no bytes touches nothing, whatever its address. */
struct memory_use {
    uint8_t kind;    /* enum use_kind */
    uint8_t address; /* an operand index, 0 being the top of the stack */
    uint8_t length;  /* an operand index, or 0 where no operand gives the length */
    uint8_t size;    /* the bytes, where no operand gives them; 0 if nothing does */
};

/* The ranges of an operation, its read before its write, up to one of kind USE_NONE. */
const struct memory_use *memory_uses(enum op op);

#define MEMORY_USE_EACH(each, op)                                                                  \
    for (const struct memory_use *(each) = memory_uses(op); (each)->kind != USE_NONE; (each)++)

/* Solidity's layout of memory. */
enum {
    FREE_POINTER_ADDRESS = 0x40,
    EMPTY_OBJECT_ADDRESS = 0x60, /* holds 0, and stands for every empty array */
    RESERVED_MEMORY_END = 0x80,
};

#endif
