/* cone.h - the part of the terms and the facts that one query takes in. */
#ifndef EVMSPILL_PROVE_CONE_H
#define EVMSPILL_PROVE_CONE_H

#include "prove/query.h"
#include "prove/solver.h"

enum depth {
    SHALLOW, /* it leaves closed what both sides of an equation share */
    LINEAR,  /* it leaves products, quotients and the like closed */
    DEEP
};

struct cone {
    uint32_t nodes;  /* that are opened */
    uint32_t facts;  /* the newest that qualify */
    uint32_t rounds; /* of adding facts */
    bool closed;     /* only facts that bring in no other variable */
    enum depth depth;
    unsigned limit;
    enum effort effort;
};

/* Each truth of the query is `denial`, a fact, or follows from the facts. `sides` are those of an
 * equation, which a SHALLOW cone needs. */
struct query cut_cone(struct arena *arena, struct terms *terms, const struct fact *facts,
                      term denial, const term *sides, const struct cone *cone);

#endif
