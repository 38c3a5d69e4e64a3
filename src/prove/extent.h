/* extent.h - ranges of bytes or of slots, and how two of them lie.
 *
 * Addresses go round modulo 2^256, so no rule here needs a sum to stay below that. An access that
 * wraps runs out of gas, and the output may always do so. */
#ifndef EVMSPILL_PROVE_EXTENT_H
#define EVMSPILL_PROVE_EXTENT_H

#include "evm/assumptions.h"
#include "evm/memory_use.h"
#include "prove/simulation.h"

enum {
    SPACES = STORE_TRANSIENT + 1, /* memory, storage and transient storage come first */
    LOW_SLOT_BITS = KECCAK_GAP_BITS - 1,
    FAR_ZONE = RESERVED_MEMORY_END
};

/* The tags of this theory's uninterpreted functions. */
enum memory_tag {
    /* Strings; see prove/contents.h. */
    TAG_WRITE = 1 << 16,
    TAG_OVERRUN,
    TAG_HELD,
    TAG_OWED,
    TAG_PATCH,
    TAG_FRESH, /* memory as a call starts */
    TAG_ZEROS,
    TAG_VALUE,    /* the 32 bytes of a word, or a slot that holds it */
    TAG_CALLDATA, /* from an offset on */
    TAG_COPIED,   /* what another opcode copies from, given its state and operands */

    TAG_LOAD,       /* the word or the slot at a position of a string */
    TAG_HASH,       /* Keccak of a size and that many bytes, as words. The last may be short */
    TAG_LONG_HASH,  /* Keccak of a string, a position and a length */
    TAG_IS_POINTER, /* see prove/pointer.h */
};

/* A length that is not a number counts as at most 2^MEMORY_BITS. That is the premise on gas, and
 * holds since a write that may be unaffordable is never let go. */
struct extent {
    term start;
    term length;
};

typedef VEC(struct extent) extent_vec;

static inline bool is_extent_listed(const extent_vec *list, struct extent extent)
{
    VEC_EACH (each, list)
        if (each->start == extent.start && each->length == extent.length)
            return true;
    return false;
}

/* Where a question is asked. */
struct view {
    struct simulation *sim;
    const struct fact *facts;
    enum store space;
};

static inline struct view view_of(struct simulation *sim, const struct path *path, enum store space)
{
    return (struct view){sim, path->facts, space};
}

/* As bounds_of(), but it also finds within a sum the lesser sums that facts speak of. */
struct bounds measure(struct view view, term value);

/* Whether it is below 2^bits. */
bool fits_bits(struct view view, term value, unsigned bits);

struct extent extent_at(struct view view, word start, word length);
struct bounds length_of(struct view view, struct extent extent);

/* As always, false only means that it was not shown. */
bool lie_apart(struct view view, struct extent first, struct extent second);
bool lies_inside(struct view view, struct extent inner, struct extent outer);

/* If `extent` has a known length and an end of `other` lies a known way inside it: how far. */
bool find_cut(struct view view, struct extent extent, struct extent other, word *cut);
struct extent before_cut(struct view view, struct extent extent, word cut);
struct extent after_cut(struct view view, struct extent extent, word cut);

/* Takes out of a list the parts that are sure to lie in `gone`. */
void subtract_extent(struct view view, extent_vec *list, struct extent gone);

/* Zones divide a space, and a set of them is the bits of a word. Each byte of memory below FAR_ZONE
 * is one, and so are the slots below 2^LOW_SLOT_BITS together. The rest is number FAR_ZONE. */
word all_zones(enum store space);
word zones_touched(struct view view, struct extent extent);
extent_vec extents_of_zones(struct view view, word zones);

static inline bool zones_include(word outer, word inner)
{
    return word_equal(word_or(outer, inner), outer);
}

#endif
