/* fact.h - what is known on a path, and the bounds that follow from it at a glance. */
#ifndef EVMSPILL_PROVE_FACT_H
#define EVMSPILL_PROVE_FACT_H

#include "prove/term.h"

/* Unsigned, and both are included. */
struct bounds {
    word least;
    word most;
};

/* A list that shares its older part with other paths. NULL is empty. */
struct fact {
    term truth;
    const struct fact *older;
    uint32_t count; /* of this and the older ones */
    term subject;   /* the truth implies that this lies within `bounds` */
    struct bounds bounds;
};

const struct fact *fact_add(struct terms *terms, const struct fact *facts, term truth);

bool fact_is_listed(const struct fact *facts, term truth);

/* The newest part that both lists share. */
const struct fact *facts_in_common(const struct fact *first, const struct fact *second);

/* Under facts that contradict each other, any bounds may come back. */
struct bounds bounds_of(struct terms *terms, const struct fact *facts, term value);

/* A truth that holds of every word and says more of `value` than the solver knows, or NULL. */
term lemma_about(struct terms *terms, term value);

#endif
