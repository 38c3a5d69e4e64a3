/* marks.h - where -O0 needs an IR_MARK, so that every statement keeps an instruction inside its
 * source range. In a straight run of code, a part that vanishes gets a mark unless its range holds
 * that of an instruction or of another mark. */
#ifndef EVMSPILL_IR_MARKS_H
#define EVMSPILL_IR_MARKS_H

#include "unit/location.h"

struct mark_candidate {
    struct source_range range;
    uint32_t id;
    bool stays; /* it is an instruction */
};

/* Start one with its arena. */
struct mark_candidates {
    struct arena *arena;
    VEC(struct mark_candidate) list;
};

/* Add the parts of a run in their order, with ascending IDs. */
void add_mark_candidate(struct mark_candidates *candidates, struct source_range range, uint32_t id,
                        bool stays);

/* Fills `marks`, which has room for all, with the IDs that need one, ascending. Leaves no
 * candidates. */
void pick_marks(struct mark_candidates *candidates, id_vec *marks);

#endif
