/* survey.h - what the guide works out about the two functions. */
#ifndef EVMSPILL_PROVE_GUESS_SURVEY_H
#define EVMSPILL_PROVE_GUESS_SURVEY_H

#include "prove/guess/guide.h"

/* By block. */
struct survey {
    const struct function *fn;
    struct arena *arena;
    block_id *loop;   /* the head of the innermost loop that holds it, or NO_ID */
    block_id *outer;  /* of a head: likewise, leaving its own loop aside */
    uint32_t *rank;   /* a reverse post-order in which the blocks of each loop stand together */
    id_vec *live_out; /* with the operands that it gives to phis */
    bool *marks;      /* by value; all false between calls */
};

/* The results that an attempt keeps whole in the terms that they enter. */
enum closing {
    CLOSES_NOTHING,
    CLOSES_SUMS,
    CLOSES_SHIFTS
};

struct guide {
    unsigned habits;
    unsigned attempts;
    bool makes_claims;
    enum closing closes;
    uint32_t old_values; /* the IDs below these mean the same on both sides */
    uint32_t old_blocks;
    struct survey surveys[SIDES];
    block_id *twins[SIDES]; /* by block: the join that it meets, or NO_ID */
    bool *absorbed;         /* by function */
    struct leap leap;       /* of the last shortcut, and the head of its loop */
    block_id leap_head;
};

struct survey survey_function_for_proof(const struct function *fn, struct arena *arena);
id_vec live_values(struct survey *survey, struct point at);

/* The term of a value of the side after, though it may be gone or yet to run; or NULL. */
term guessed_value(struct simulation *sim, value_id value);

/* Whether the side after has come to the choice between a loop and a copy. */
bool is_at_shortcut(const struct simulation *sim, const struct path *path);

/* What a phi of the side after should be in terms of the counter that it was, or NULL. */
term rescaled_counter(struct simulation *sim, const struct node *node, value_id phi);

#endif
