/* alias.h - where an access to memory, storage or transient storage may fall.
 *
 * Two locations are compared exactly if their addresses differ by a constant, and otherwise by the
 * classes that each may touch; slots also by their ranges. Of evm/assumptions.h, this takes the gap
 * between hashes. It takes nothing from the promise of memory safety: an address lies in the heap
 * only where that is proved.
 */
#ifndef EVMSPILL_ANALYSIS_ALIAS_ALIAS_H
#define EVMSPILL_ANALYSIS_ALIAS_ALIAS_H

#include "analysis/alias/heap_pointers.h"

#define UNBOUNDED INT64_MAX

/* A base and an index add up to an earlier pair, plus `gap`, plus steps: too few to wrap around. */
struct floor {
    value_id base;
    value_id index;
    int64_t gap;
    const struct floor *next; /* that of the earlier pair, or NULL */
};

/* From base + index + start up to base + index + end, in bytes or slots. Unless the bounds are
 * shallow, its floor and its classes hold only on the paths that have computed the address. */
struct memory_location {
    value_id base;  /* NO_ID for 0 */
    value_id index; /* likewise */
    int64_t start;
    int64_t end;               /* or UNBOUNDED */
    const struct floor *floor; /* or NULL */
    struct span span;          /* of a slot: where it lies on the paths that have computed it */
    uint32_t family;  /* of a hashed slot: the mapping that it belongs to, or 0 if unknown */
    uint16_t classes; /* enum alias_class; 0 for a range of no bytes */
    bool forward;     /* the index is so small that it cannot wrap the address around */
    bool hashed;      /* the base is a hash, and there is no index */
    bool numbered;    /* it is a slot that is given as a number */
};

/* One read or write that an instruction makes. */
struct access {
    struct memory_location location;
    enum use_kind kind;
    value_id length;      /* of a use of memory that is not whole; else NO_ID */
    bool whole;           /* `location.end` is exact */
    bool may_exhaust_gas; /* it may be far enough out to exhaust the gas, which some code does on
                             purpose */
};

static inline bool overwrites(const struct access *access)
{
    return access->kind == USE_WRITE && access->whole;
}

enum {
    MAX_ACCESSES = 4
};

/* Each value of a function, taken apart as an address. */
struct alias_analysis {
    struct function *fn;
    struct bounds bounds;
    const bool *heap_pointers; /* by value */
    struct address_parts *parts;
    value_id heap; /* the constant for CONSTANT_HEAP_SHIFT alone */
};

/* Takes every value of a canonical function apart, in program.scratch. */
struct alias_analysis analyse_aliases(struct function *fn, struct bounds bounds);

/* Takes one value apart again, after its operands were replaced. */
void revise_address(const struct alias_analysis *aliases, value_id value);

/* Records that `value` stays, but always equals `same`. */
void equate_address(const struct alias_analysis *aliases, value_id value, value_id same);

/* Records that a KECCAK256 is of a key and then `slot`, as for an entry of a mapping. */
void note_mapping_entry(const struct alias_analysis *aliases, value_id hash, value_id slot);

/* Whether a value is sure to be a heap pointer, in the sense of heap_pointers.h. */
bool is_heap_pointer(const struct alias_analysis *aliases, value_id value);

/* Whether an operand, as an address or a length, is too small to serve to exhaust the gas. */
bool is_affordable(const struct alias_analysis *aliases, value_id user, uint32_t operand);

/* Gives a - b, if that is a constant. */
bool address_difference(const struct alias_analysis *aliases, value_id a, value_id b,
                        int64_t *difference);

/* Lists what an instruction touches, reads first, and returns how many. A call to a function or to
 * another contract has accesses that are known only by their classes. */
uint32_t list_accesses(const struct alias_analysis *aliases, value_id value,
                       struct access accesses[MAX_ACCESSES]);

/* Anywhere in these classes. */
struct memory_location location_in(unsigned classes);

/* Bytes at an offset from 0, or from the heap's shift. */
struct memory_location fixed_location(value_id base, int64_t start, int64_t end);

/* Whether the two lie in one space, with addresses that differ by a constant. */
bool is_comparable(const struct memory_location *a, const struct memory_location *b);

/* A slot, without what the range of its address shows. */
struct memory_location slot_by_terms(struct memory_location slot);

/* Makes a location hold for the paths on which `same`, an equal one, was computed. */
static inline void widen_location(struct memory_location *location,
                                  const struct memory_location *same)
{
    location->span.first = MIN_OF(location->span.first, same->span.first);
    location->span.last = MAX_OF(location->span.last, same->span.last);
    location->classes |= same->classes;
    if (location->floor != same->floor)
        location->floor = NULL;
}

bool may_overlap(const struct memory_location *a, const struct memory_location *b);

static inline bool location_covers(const struct memory_location *outer,
                                   const struct memory_location *inner)
{
    return outer->start <= inner->start && inner->end <= outer->end && is_comparable(outer, inner);
}

static inline bool location_equals(const struct memory_location *a, const struct memory_location *b)
{
    return a->start == b->start && a->end == b->end && is_comparable(a, b);
}

/* Whether it starts at a known number. */
static inline bool is_absolute(const struct memory_location *location)
{
    return location->base == NO_ID && location->index == NO_ID && location->start >= 0;
}

static inline bool is_free_pointer(const struct memory_location *location)
{
    return is_absolute(location) && location->start == FREE_POINTER_ADDRESS &&
           location->end == FREE_POINTER_ADDRESS + WORD_BYTES &&
           (location->classes & CLASS_FREE_POINTER);
}

#endif
