/* location.h - where an access to memory, storage or transient storage may fall.
 *
 * Two locations are compared exactly if their addresses differ by a constant, and otherwise by the
 * zones that each may touch. Two things are assumed:
 *   - no one can find inputs whose hashes are within 2^32 of each other or of 0;
 *   - where program.memory_safe is set, a word read from 0x40 and used as an address lies past
 *     0x80, an access without INSTR_STRAY lies past 0x60, and code that reaches 0x40 through a
 * pointer to an object puts back what it found. */
#ifndef EVMSPILL_OPT_MEMORY_LOCATION_H
#define EVMSPILL_OPT_MEMORY_LOCATION_H

#include "evm/memory_use.h"
#include "ir/ir.h"

enum zone {
    ZONE_SCRATCH = 1 << 0,      /* memory below 0x40 */
    ZONE_FREE_POINTER = 1 << 1, /* 0x40 to 0x5f, on purpose */
    ZONE_BORROWED = 1 << 2,     /* the same bytes, perhaps only to restore them */
    ZONE_EMPTY_OBJECT = 1 << 3, /* 0x60 to 0x7f */
    ZONE_HEAP = 1 << 4,         /* from 0x80 on */
    ZONE_LOW_SLOT = 1 << 5,     /* storage slots that no hash can give */
    ZONE_HASHED_SLOT = 1 << 6,
    ZONE_LOW_TRANSIENT = 1 << 7,
    ZONE_HASHED_TRANSIENT = 1 << 8,

    ZONES_OF_MEMORY = (1 << 5) - 1,
    ZONES_OF_STORAGE = ZONE_LOW_SLOT | ZONE_HASHED_SLOT,
    ZONES_OF_TRANSIENT = ZONE_LOW_TRANSIENT | ZONE_HASHED_TRANSIENT,
    ZONES_OF_SLOTS = ZONES_OF_STORAGE | ZONES_OF_TRANSIENT,
    ZONES_ALL = ZONES_OF_MEMORY | ZONES_OF_SLOTS,
};

#define UNBOUNDED INT64_MAX

/* From base + index + start up to base + index + end, in bytes or slots. */
struct location {
    value_id base;  /* NO_ID for 0 */
    value_id index; /* likewise */
    int64_t start;
    int64_t end;     /* or UNBOUNDED */
    uint32_t family; /* of a hashed slot: the mapping that it belongs to, or 0 if unknown */
    uint16_t zones;  /* enum zone; 0 for a range of no bytes */
    bool forward;    /* the index is so small that it cannot wrap the address around */
    bool hashed;     /* the base is a hash, and there is no index */
};

/* One read or write that an instruction makes. */
struct access {
    struct location location;
    enum use_kind kind;
    bool whole; /* `location.end` is exact */
    bool risky; /* it may be far enough out to exhaust the gas, which some code does on purpose */
};

static inline bool overwrites(const struct access *access)
{
    return access->kind == USE_WRITE && access->whole;
}

enum {
    MAX_ACCESSES = 4
};

/* Each value of a function, taken apart as an address. */
struct addresses {
    struct function *fn;
    struct address_parts *parts;
    value_id heap; /* the constant for CONSTANT_HEAP_SHIFT alone */
};

/* Takes every value of a tidy function apart, in program.scratch. */
struct addresses find_addresses(struct function *fn);

/* Takes one value apart again, after its operands were replaced. */
void revise_address(const struct addresses *addresses, value_id value);

/* Records that `value` stays, but always equals `same`. */
void equate_address(const struct addresses *addresses, value_id value, value_id same);

/* Records that a KECCAK256 is of a key and then `slot`, as for an entry of a mapping. */
void note_mapping_entry(const struct addresses *addresses, value_id hash, value_id slot);

/* Whether a value is the free pointer of a memory-safe program, with anything added. */
bool comes_from_allocator(const struct addresses *addresses, value_id value);

/* Where `value` lies once it is stored at `location`. If that is the free pointer put in its place,
 * code that only borrows the word leaves it as it is. */
struct location stored_word(const struct addresses *addresses, struct location location,
                            value_id value);

/* Gives a - b, if that is a constant. */
bool address_difference(const struct addresses *addresses, value_id a, value_id b,
                        int64_t *difference);

/* Lists what an instruction touches, reads first, and returns how many. A call to a function or to
 * another contract has accesses that are known only by their zones. */
uint32_t list_accesses(const struct addresses *addresses, value_id value,
                       struct access accesses[MAX_ACCESSES]);

/* Anywhere in these zones. */
struct location location_in(unsigned zones);

/* Bytes at an offset from 0, or from the heap's shift. */
struct location fixed_location(value_id base, int64_t start, int64_t end);

/* Whether the two lie in one space, with addresses that differ by a constant. */
bool is_comparable(const struct location *a, const struct location *b);

bool may_overlap(const struct location *a, const struct location *b);

static inline bool location_covers(const struct location *outer, const struct location *inner)
{
    return outer->start <= inner->start && inner->end <= outer->end && is_comparable(outer, inner);
}

static inline bool location_equals(const struct location *a, const struct location *b)
{
    return a->start == b->start && a->end == b->end && is_comparable(a, b);
}

/* Whether it starts at a known number. */
static inline bool is_absolute(const struct location *location)
{
    return location->base == NO_ID && location->index == NO_ID && location->start >= 0;
}

static inline bool is_free_pointer(const struct location *location)
{
    return is_absolute(location) && location->start == FREE_POINTER_ADDRESS &&
           location->end == FREE_POINTER_ADDRESS + WORD_BYTES &&
           (location->zones & ZONE_FREE_POINTER);
}

#endif
