/* calls.h - the call graph of a program of canonical functions. */
#ifndef EVMSPILL_ANALYSIS_CALLS_H
#define EVMSPILL_ANALYSIS_CALLS_H

#include "ir/ir.h"

/* Kept by analysis/alias and opt/memory. It holds for the callers that the function has, and all
 * zeros says nothing. */
struct memory_summary {
    uint16_t spared_classes;  /* enum alias_class: what a call that returns never writes */
    uint16_t ignored_classes; /* what no call reads of the caller's data */
    bool heap_on_entry;       /* the word at 0x40 is a heap pointer at every call */
    bool heap_on_return;      /* and at every return */
};

/* Keeps what holds for the callers of `other` too. */
static inline void meet_memory_summaries(struct memory_summary *own, struct memory_summary other)
{
    own->spared_classes &= other.spared_classes;
    own->ignored_classes &= other.ignored_classes;
    own->heap_on_entry &= other.heap_on_entry;
    own->heap_on_return &= other.heap_on_return;
}

struct summary {
    uint32_t component;     /* of the call graph; a callee's is at most its caller's */
    uint32_t call_count;    /* call sites that name it */
    bool recursive;         /* it lies on a cycle of calls */
    bool reaches_recursion; /* it is recursive, or calls something that is */
    bool under_recursion;   /* it is recursive, or is called by something that is */
    bool returns;           /* it has an IR_LEAVE */
    bool may_succeed;       /* it, or a callee, may halt without failing */
    bool reads_gas;         /* it, or a callee, may read the gas other than to pass it to a call */
    bool removable;         /* a call to it writes nothing, always returns, and has no loop */
    uint8_t reads;          /* enum state, with its callees' */
    uint8_t writes;

    struct memory_summary memory;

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
