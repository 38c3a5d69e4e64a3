/* retry.h - why a unit is compiled again, and what the next attempt does otherwise. */
#ifndef EVMSPILL_COMPILE_RETRY_H
#define EVMSPILL_COMPILE_RETRY_H

#include "code/compiled.h"

enum retry_reason {
    RETRY_NONE,
    RETRY_PRESSURE, /* an unsafe unit spills, and only because it was optimised: restrain that */
    RETRY_RELOCATE, /* an unsafe unit spills: relocate it */
    RETRY_NEEDLESS, /* relocated, it does not: the copies that were to avoid that are to blame */
    RETRY_HEIGHT,   /* a call into recursion has more words under it than in the input */
    RETRY_PEAK,     /* the deepest frame of a recursion may need more words than in the input */
    RETRY_OVERRUN,  /* a path that writes past the guard uses a slot: do without the guard */
    RETRY_TABLES,   /* a label does not fit a jump table: do without those */
    RETRY_SIZE,     /* the code is over the size limit: weigh bytes more */
};

struct retry {
    struct arena *arena; /* outlasts the attempts */
    unsigned met;        /* a bit for each reason so far */
    bool reoptimises;    /* otherwise only the back end runs again */
    bool relocates;

    float bytes_per_gas;
    VEC(float) weights;  /* still to be tried on code that is too large, the last first */
    size_t first_excess; /* the bytes by which the first result was too large */

    uint8_t *spilled_at; /* by location: the attempts in which it had a part in a spill, as bits */
    uint32_t pressure_attempts;
};

struct retry first_attempt(const struct compiled *unit, struct arena *arena);

/* A copy, in `arena`, from which the next attempt can be made on its own. */
struct retry *copy_retry(const struct retry *retry, const struct program *program,
                         struct arena *arena);

static inline bool has_met(const struct retry *retry, enum retry_reason reason)
{
    return (retry->met >> reason & 1) != 0;
}

/* Whether RETRY_PRESSURE has attempts left. */
bool may_restrain(const struct retry *retry);

/* Applies what has been learnt to a fresh clone. */
void restrain_program(const struct retry *retry, struct program *program);

/* Once the unit has bytecode: moves to the next weight, or returns false if none is worth trying.
 */
bool try_another_weight(struct retry *retry, const struct compiled *unit);

void prepare_retry(struct retry *retry, enum retry_reason reason, const struct program *program,
                   const struct code *code);

size_t bytes_over_limit(const struct compiled *unit);

#endif
