/* facts.h - what memory and storage are known to hold at one point of a function. */
#ifndef EVMSPILL_OPT_MEMORY_FACTS_H
#define EVMSPILL_OPT_MEMORY_FACTS_H

#include "analysis/alias/alias.h"

enum {
    MAX_FACTS = 32
};

/* A slot holds `value`, or up to a word of memory holds its first bytes. With `zeros`, each byte of
 * a range of memory is 0. With `is_hash`, `value` is a KECCAK256 of what the range holds. */
struct memory_fact {
    struct memory_location location;
    value_id value; /* NO_ID where each path has its own copy */
    value_id root;  /* the first value that is known to be equal */
    uint32_t time;  /* facts.time when the value was last at hand */
    bool zeros;
    bool is_hash;
};

/* The oldest facts make way for new ones, which keeps each step's cost constant. */
struct facts {
    uint32_t count;
    uint32_t time;  /* counts the instructions of the longest path so far */
    uint32_t epoch; /* changes wherever no hash may be kept for later */
    struct memory_fact at[MAX_FACTS];
};

/* The fact that gives the contents of a location, or NULL. */
struct memory_fact *facts_find(struct facts *facts, const struct memory_location *location);

/* The fact that gives the most bytes from the start of a location on, or NULL. */
const struct memory_fact *facts_find_start(const struct facts *facts,
                                           const struct memory_location *location);

void facts_add(struct facts *facts, struct memory_fact fact);

/* Forgets what a write may change. */
void facts_clobber(struct facts *facts, const struct memory_location *written);

/* Forgets each value that is not a constant. */
void facts_release_values(struct facts *facts);

/* Keeps what `other` knows too. */
void facts_meet(struct facts *facts, const struct facts *other);

#endif
