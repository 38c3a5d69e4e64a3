/* mentions.h - the places in the source that may name a value after a variable. */
#ifndef EVMSPILL_MAP_MENTIONS_H
#define EVMSPILL_MAP_MENTIONS_H

#include "ir/ir.h"

struct clue {
    struct source_range range;
    enum debug_kind kind;
    bool indirect; /* it names a value on the other side of a phi, or what this is a copy of */

    /* Where the input itself names the variable; else NULL. */
    const char *name;
    struct source_range declaration;
};

typedef VEC(struct clue) clue_vec;

struct clue_search {
    const struct program *program;
    struct arena *arena; /* for the search itself */
    uint32_t *seen;      /* by mention: the last round that met it */
    uint32_t round;
    id_vec waiting;
    id_vec related;
    value_id *
        *joins; /* by function, once needed, and then by value: a phi or IR_LEAVE that takes it */
    clue_vec clues;
};

void start_clue_search(struct clue_search *search, const struct program *program,
                       struct arena *arena);

/* Adds to the clues so far, leaving out the mentions that they already cover. */
void add_clues(struct clue_search *search, const struct function *fn, value_id value);

/* Returns the clues so far, in `arena`, and starts afresh. */
clue_vec take_clues(struct clue_search *search, struct arena *arena);

#endif
