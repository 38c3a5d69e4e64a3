/* classes.h - the parts into which memory, storage and transient storage are divided. */
#ifndef EVMSPILL_ANALYSIS_ALIAS_CLASSES_H
#define EVMSPILL_ANALYSIS_ALIAS_CLASSES_H

#include "evm/memory_use.h"

enum alias_class {
    CLASS_SCRATCH = 1 << 0,      /* memory below 0x40 */
    CLASS_FREE_POINTER = 1 << 1, /* 0x40 to 0x5f */
    CLASS_EMPTY_OBJECT = 1 << 2, /* 0x60 to 0x7f */
    CLASS_HEAP = 1 << 3,         /* from 0x80 on */
    CLASS_LOW_SLOT = 1 << 4,     /* storage slots that no hash can give */
    CLASS_HASHED_SLOT = 1 << 5,
    CLASS_LOW_TRANSIENT = 1 << 6,
    CLASS_HASHED_TRANSIENT = 1 << 7,

    MEMORY_CLASSES = CLASS_SCRATCH | CLASS_FREE_POINTER | CLASS_EMPTY_OBJECT | CLASS_HEAP,
    STORAGE_CLASSES = CLASS_LOW_SLOT | CLASS_HASHED_SLOT,
    TRANSIENT_CLASSES = CLASS_LOW_TRANSIENT | CLASS_HASHED_TRANSIENT,
    SLOT_CLASSES = STORAGE_CLASSES | TRANSIENT_CLASSES,
    ALL_CLASSES = MEMORY_CLASSES | SLOT_CLASSES,
};

/* The classes of the bytes of memory from `start` up to `end`. */
static inline unsigned classes_between(uint64_t start, uint64_t end)
{
    return (start < FREE_POINTER_ADDRESS ? CLASS_SCRATCH : 0) |
           (start < EMPTY_OBJECT_ADDRESS && end > FREE_POINTER_ADDRESS ? CLASS_FREE_POINTER : 0) |
           (start < RESERVED_MEMORY_END && end > EMPTY_OBJECT_ADDRESS ? CLASS_EMPTY_OBJECT : 0) |
           (end > RESERVED_MEMORY_END ? CLASS_HEAP : 0);
}

#endif
