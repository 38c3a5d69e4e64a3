/* course.h - what the attempts at one unit have learnt, and so how the next one goes. */
#ifndef EVMSPILL_COMPILE_COURSE_H
#define EVMSPILL_COMPILE_COURSE_H

#include "compile/generate.h"
#include "compile/unit.h"

struct course {
    const struct compiled *unit;
    struct arena *arena; /* outlasts the attempts */

    float bytes_per_gas;
    VEC(float) weights; /* still to be tried on code that is too large, the last first */
    bool shrinking;

    bool no_tables;
    bool overruns;     /* the guard placement turned out to be unsafe */
    unsigned setbacks; /* enum setback: those that were met */
    uint8_t *crowded;  /* by input item: the attempts in which it had a part in a spill, as bits */
    uint32_t crowded_attempts;
};

struct course first_course(const struct compiled *unit, struct arena *arena);

/* Whether some DUP or SWAP of the unit's input is out of reach. */
bool has_deep_access(const struct compiled *unit);

/* Marks a freshly lifted function `crowded` or `frozen`. */
void restrain_function(const struct course *course, struct function *fn);

unsigned avoidable_setbacks(const struct course *course);
void note_setback(struct course *course, enum setback setback, const struct program *program,
                  const struct code *code);

size_t bytes_over_limit(const struct compiled *unit);

/* Once the unit has bytecode: moves to the next weight, or returns false if none is worth trying.
 */
bool try_another_weight(struct course *course);

#endif
