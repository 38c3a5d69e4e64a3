/* range.h - a set of words, as an interval and known bits, and the EVM's operations on such sets.
 */
#ifndef EVMSPILL_ANALYSIS_RANGE_RANGE_H
#define EVMSPILL_ANALYSIS_RANGE_RANGE_H

#include "evm/assumptions.h"
#include "ir/ir.h"

enum {
    MOST_OPERANDS = 3, /* of TRAIT_ARITHMETIC */
    ADDRESS_BITS = 160
};

/* The words from `low` up to `high`, passing through 0 if `high` is the lesser, that have all the
 * bits of `must` and none outside `may`. The one interval serves signed and unsigned order. */
struct range {
    word low;
    word high;
    word must;
    word may;
};

static inline struct range range_with_bits(word must, word may)
{
    return (struct range){must, may, must, may};
}

static inline struct range range_exactly(word value)
{
    return range_with_bits(value, value);
}

/* Below 2^bits. */
static inline struct range range_of_width(unsigned bits)
{
    return range_with_bits(word_of(0), word_mask(bits));
}

static inline struct range range_full(void)
{
    return range_of_width(WORD_BITS);
}

struct range range_between(word low, word high);
struct range range_of_constant(const struct program *program, value_id constant);

static inline word range_span(const struct range *range)
{
    return word_sub(range->high, range->low);
}

static inline bool range_wraps(const struct range *range)
{
    return word_less(range->high, range->low);
}

/* Unsigned bounds. */
static inline word range_least(const struct range *range)
{
    return range_wraps(range) ? range->must : range->low;
}

static inline word range_most(const struct range *range)
{
    return range_wraps(range) ? range->may : range->high;
}

/* Bounds in two's complement. */
word range_signed_least(const struct range *range);
word range_signed_most(const struct range *range);

static inline bool range_has(const struct range *range, word value)
{
    return word_equal(word_or(word_and(value, range->may), range->must), value) &&
           !word_less(range_span(range), word_sub(value, range->low));
}

static inline bool range_is_exact(const struct range *range)
{
    return word_equal(range->low, range->high);
}

static inline bool range_is_full(const struct range *range)
{
    return word_is(
        word_or(word_or(range->low, range->must), word_not(word_and(range->high, range->may))), 0);
}

/* Adds the words of `other`. */
void range_join(struct range *range, const struct range *other);

/* Drops words that `other` lacks. Returns false, changing nothing, if it finds that none is left.
 */
bool range_meet(struct range *range, const struct range *other);

/* Holds every result of `op` on operands from `args`, which only TRAIT_ARITHMETIC reads. */
struct range range_apply(enum op op, const struct range *args);

/* What a value's definition shows, looking `depth` operations back. Cheap for a depth up to 3,
 * needs no analysis, and holds wherever the value is available. */
struct range range_by_definition(const struct function *fn, value_id value, unsigned depth);

#endif
