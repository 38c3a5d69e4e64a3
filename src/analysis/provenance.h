/* provenance.h - which values of unoptimised code may be addresses that the heap does not move.
 */
#ifndef EVMSPILL_ANALYSIS_PROVENANCE_H
#define EVMSPILL_ANALYSIS_PROVENANCE_H

#include "ir/ir.h"

/* A value is "fixed" on the runs where no pointer to the heap goes into it. */
struct provenance {
    bool pointer; /* on some run it may come from the heap's start, or from a load */
    bool fixed;   /* on some run it may be fixed, and then lies from `low` to `high` */
    bool firm;    /* that is so even leaving out the null pointers, 0 and 0x60, at joins */
    bool exact;   /* when it is fixed, it is `number` */
    uint8_t changes;
    uint64_t low; /* both stop at UINT64_MAX */
    uint64_t high;
    word number;
};

struct provenance_analysis;

/* The result lives in program.scratch. `empty_is_zero` takes each load from 0x60 to give 0. */
struct provenance_analysis *analyse_provenance(struct program *program, bool empty_is_zero);

struct provenance provenance_of(const struct provenance_analysis *analysis,
                                const struct function *fn, value_id value);
bool is_block_reached(const struct provenance_analysis *analysis, const struct function *fn,
                      block_id block);

/* Whether a value may be fixed other than by being a null pointer among pointers to the heap. */
static inline bool is_visibly_fixed(const struct provenance *value)
{
    return value->fixed && (value->firm || !value->pointer);
}

static inline bool is_always(const struct provenance *value, uint64_t number)
{
    return !value->pointer && value->exact && value->low == number;
}

static inline uint64_t add_saturating(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

#endif
