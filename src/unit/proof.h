/* proof.h - what --prove found of a unit. docs/proof.md explains the verdicts and the premises. */
#ifndef EVMSPILL_UNIT_PROOF_H
#define EVMSPILL_UNIT_PROOF_H

#include "unit/location.h"

/* From the best to the worst. */
enum verdict {
    VERDICT_PROVED,
    VERDICT_UNPROVED,
    VERDICT_REFUTED, /* only with a witness that the two sides differ */
    VERDICT_COUNT
};

/* evm/assumptions.h states each but the last, which says that the proof starts at the first IR. */
enum premise {
    PREMISE_GAS = 1 << 0,
    PREMISE_KECCAK = 1 << 1,
    PREMISE_MEMORY_SAFE = 1 << 2,
    PREMISE_LABELS = 1 << 3,
    PREMISE_POINTER_TARGETS = 1 << 4,
    PREMISE_FIRST_IR = 1 << 5,
    PREMISE_KINDS = 6
};

/* Each ends with NULL. A premise's name is at the number of its bit. */
extern const char *const verdict_names[VERDICT_COUNT + 1];
extern const char *const premise_names[PREMISE_KINDS + 1];

/* The first place at which the proof of one pass, or of a link, fails. */
struct gap {
    const char *step;
    const char *reason;
    const char *function; /* or NULL */
    struct source_range range;
    uint32_t count; /* of the times that this step failed */
};

struct proof {
    enum verdict verdict;
    unsigned premises;    /* enum premise */
    bool embeds_unproved; /* some sub, at any depth */
    VEC(struct gap) gaps; /* in the order met; a refutation is the last */
    const char *disable;  /* names for --disable with which the unit has been proved, or NULL */
    byte_vec evidence;    /* of a refutation: the IR at that step, as text */
};

#endif
