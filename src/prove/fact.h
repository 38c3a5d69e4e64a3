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
    uint64_t marks; /* of the terms that it may bound */
    uint32_t count; /* of this and the older ones */
    term subject;   /* the truth implies that this lies within `bounds` */
    struct bounds bounds;
};

const struct fact *fact_add(struct terms *terms, const struct fact *facts, term truth);

/* A fact that bounds_of() finds whatever the normal form of its truth. */
const struct fact *fact_of_bounds(struct terms *terms, const struct fact *facts, term subject,
                                  struct bounds bounds);

static inline uint32_t facts_count(const struct fact *facts)
{
    return facts != NULL ? facts->count : 0;
}

bool fact_is_listed(const struct fact *facts, term truth);

/* The newest part that both lists share. */
const struct fact *facts_in_common(const struct fact *first, const struct fact *second);

/* Under facts that contradict each other, any bounds may come back. */
struct bounds bounds_of(struct terms *terms, const struct fact *facts, term value);

/* Whether bounds show one of the newest `count` facts to contradict the others. */
bool facts_clash(struct terms *terms, const struct fact *facts, uint32_t count);

/* How far from 0 the value may lie, as a signed word. */
word magnitude_bound(struct terms *terms, const struct fact *facts, term value);

/* The truth that it lies within its bounds, as a signed word if those are closer. */
term within_bounds(struct terms *terms, const struct fact *facts, term value);

/* A word that equals it under the facts, in a form that ignores the cleaning of unseen bits.
 * With `parts_fields`, an OR also gives up the bits that only one of its operands can have. */
term reduced_form(struct terms *terms, const struct fact *facts, term value, bool parts_fields);

/* A truth that follows from the facts and says more of `value` than the solver knows, or NULL. */
term lemma_about(struct terms *terms, const struct fact *facts, term value);

#endif
