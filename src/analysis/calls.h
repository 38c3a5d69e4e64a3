/* calls.h - the call graph of a program of canonical functions. */
#ifndef EVMSPILL_ANALYSIS_CALLS_H
#define EVMSPILL_ANALYSIS_CALLS_H

#include "ir/ir.h"

struct summary {
    uint32_t component;     /* of the call graph; a callee's is at most its caller's */
    uint32_t call_count;    /* call sites that name it */
    bool recursive;         /* it lies on a cycle of calls */
    bool reaches_recursion; /* it is recursive, or calls something that is */
    bool under_recursion;   /* it is recursive, or is called by something that is */
    bool returns;           /* it has an IR_LEAVE */
    bool may_succeed;       /* it, or a callee, may halt without failing */
    bool removable;         /* a call to it writes nothing, always returns, and has no loop */
    uint8_t reads;          /* enum state, with its callees' */
    uint8_t writes;

    /* Kept by opt/memory, as enum alias_class: what a call that returns never writes, and what no
     * call reads of the caller's data. */
    uint16_t spared_classes;
    uint16_t ignored_classes;

    float frequency; /* set by estimate_calls(): estimated calls for each transaction */
};

/* That of a function which has not been analysed. */
extern const struct summary cautious_summary;

/* Sets program.bottom_up, in which a component's functions are adjacent, and the summary of each
 * reachable function. */
void analyse_calls(struct program *program);

static inline const struct summary *summary_of(const struct function *fn)
{
    return fn->analyses.summary != NULL ? fn->analyses.summary : &cautious_summary;
}

/* For a pass that keeps a summary true as it goes. */
struct summary *edit_summary(struct function *fn);

#endif
