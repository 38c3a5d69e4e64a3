/* zone.h - the parts into which memory, storage and transient storage are divided. */
#ifndef EVMSPILL_OPT_MEMORY_ZONE_H
#define EVMSPILL_OPT_MEMORY_ZONE_H

#include "evm/memory_use.h"

enum zone {
    ZONE_SCRATCH = 1 << 0,      /* memory below 0x40 */
    ZONE_FREE_POINTER = 1 << 1, /* 0x40 to 0x5f */
    ZONE_EMPTY_OBJECT = 1 << 2, /* 0x60 to 0x7f */
    ZONE_HEAP = 1 << 3,         /* from 0x80 on */
    ZONE_LOW_SLOT = 1 << 4,     /* storage slots that no hash can give */
    ZONE_HASHED_SLOT = 1 << 5,
    ZONE_LOW_TRANSIENT = 1 << 6,
    ZONE_HASHED_TRANSIENT = 1 << 7,

    ZONES_OF_MEMORY = ZONE_SCRATCH | ZONE_FREE_POINTER | ZONE_EMPTY_OBJECT | ZONE_HEAP,
    ZONES_OF_STORAGE = ZONE_LOW_SLOT | ZONE_HASHED_SLOT,
    ZONES_OF_TRANSIENT = ZONE_LOW_TRANSIENT | ZONE_HASHED_TRANSIENT,
    ZONES_OF_SLOTS = ZONES_OF_STORAGE | ZONES_OF_TRANSIENT,
    ZONES_ALL = ZONES_OF_MEMORY | ZONES_OF_SLOTS,

    /* For a function's summaries only: the word at 0x40, when it holds anything but a heap pointer.
     * A function that spares it never returns with the word so, and one that ignores it is never
     * called with the word so. See pointers.h. */
    ZONE_BORROWED = 1 << 8,
};

/* The zones of the bytes of memory from `start` up to `end`. */
static inline unsigned zones_between(uint64_t start, uint64_t end)
{
    return (start < FREE_POINTER_ADDRESS ? ZONE_SCRATCH : 0) |
           (start < EMPTY_OBJECT_ADDRESS && end > FREE_POINTER_ADDRESS ? ZONE_FREE_POINTER : 0) |
           (start < RESERVED_MEMORY_END && end > EMPTY_OBJECT_ADDRESS ? ZONE_EMPTY_OBJECT : 0) |
           (end > RESERVED_MEMORY_END ? ZONE_HEAP : 0);
}

#endif
