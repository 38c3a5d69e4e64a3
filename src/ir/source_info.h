/* source_info.h - what a front end states of a unit, beside its functions.
 *
 * No later stage looks at the input, and none changes this, so the clones of a program share it. */
#ifndef EVMSPILL_IR_SOURCE_INFO_H
#define EVMSPILL_IR_SOURCE_INFO_H

#include "unit/location.h"
#include "unit/verbatim.h"

/* A function of the source, which may since have been inlined or copied. */
struct declaration {
    const char *name;
    uint32_t location; /* that of the functions made from it; its range is the whole definition */
};

/* An external function that the unit's dispatcher tests for. */
struct selector {
    uint32_t value;
    uint32_t location; /* where the function starts */
};

/* The variable that a debug value is of, where the input itself tells. */
struct debug_name {
    uint32_t location; /* of the debug value */
    const char *name;
    struct source_range declaration;
};

struct source_info {
    VEC(struct source_location) locations; /* the first is that of the unit as a whole */
    verbatim_vec verbatims;

    uint32_t guard;          /* the operand of its memory guard; 0 unless it has just one */
    id_vec unsafe_assembly;  /* the locations of blocks that are not marked memory-safe */
    bool reads_msize;        /* every memory access must stay, and in order with MSIZE */
    bool has_deploy_address; /* it starts with a library's address, which deploying patches */
    bool has_no_heights;     /* each call's `height` is a wish, since the input has no stack */

    /* Only for the spill map, and so only if settings.report is set. */
    VEC(struct declaration) declarations;
    VEC(struct selector) selectors;     /* without repeats */
    VEC(struct debug_name) debug_names; /* by ascending location */
};

#endif
