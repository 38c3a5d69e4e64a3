/* solver.h - whether a truth follows from facts.
 *
 * "No" only means that it was not shown. The answers depend on the questions asked so far and on
 * the version of Z3, never on time. */
#ifndef EVMSPILL_PROVE_SOLVER_H
#define EVMSPILL_PROVE_SOLVER_H

#include "prove/fact.h"

enum effort {
    EFFORT_GLANCE, /* by the normal form and by bounds: microseconds, and never Z3 */
    EFFORT_GUESS,  /* small queries too, for what may well be false */
    EFFORT_FULL,   /* for what should be true */
    EFFORT_UTMOST  /* for a last attempt */
};

struct solver;

/* Whether this build has Z3. Without it, every effort is a glance. */
bool solver_available(void);

/* One for each thread. It remembers answers by their shape in `arena`, and so may outlive any
 * `struct terms`. Free it also when a fault passes through. */
struct solver *solver_new(struct arena *arena);
void solver_free(struct solver *solver);

/* From now on, Z3 is asked only until it has used about that much of its resources. */
void solver_allow(struct solver *solver, int64_t work);

bool solver_shows(struct solver *solver, struct terms *terms, const struct fact *facts, term truth,
                  enum effort effort);

/* The same for an equation. Two applications of one function are equal if their operands are. */
bool solver_equates(struct solver *solver, struct terms *terms, const struct fact *facts,
                    term first, term second, enum effort effort);

#endif
