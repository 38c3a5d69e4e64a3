/* hints.h - what a pass tells the prover of its reasons. The prover checks each hint before it uses
 * it, so a false one can only lose a proof. */
#ifndef EVMSPILL_IR_HINTS_H
#define EVMSPILL_IR_HINTS_H

#include "ir/ir.h"

/* The first three are of the parameter or result with that index, the rest of the phi with that ID.
 */
enum hint_kind {
    HINT_ARGUMENT,    /* each call passes a word of the set */
    HINT_ACCEPTED,    /* the function returns only if the parameter is in the set */
    HINT_RESULT,      /* it returns a word of the set */
    HINT_PHI,         /* it is in the set */
    HINT_DRIFT,       /* it was in the set, and each trip since has moved it by -fall to rise */
    HINT_NEVER_RISES, /* above what it enters its loop with */
    HINT_NEVER_FALLS,
    HINT_HOLDS_SLOT, /* it is what the input has in the slot of the load or store with ID `low` */
    HINT_VALUE,      /* the result of the instruction with that ID is in the set */
    HINT_KINDS
};

/* The set has the words from `low` up to `high`, passing through 0 if that is the lesser, that have
 * all the bits of `must` and none outside `may`. */
struct hint {
    enum hint_kind kind;
    uint32_t subject;
    word low;
    word high;
    word must;
    word may;
    word fall;
    word rise;
};

/* Those since the prover's last step. Start one as `(struct hints){.arena = {.trap = trap}}`. */
struct hints {
    struct arena arena;
    VEC(struct hint) all;
    struct table index;
};

/* Replaces any of the same kind and subject. Does nothing unless program.hints is set. */
void ir_hint(const struct function *fn, struct hint hint);

/* Or NULL. */
const struct hint *ir_find_hint(const struct hints *hints, function_id fn, enum hint_kind kind,
                                uint32_t subject);
void ir_clear_hints(struct hints *hints);

#endif
