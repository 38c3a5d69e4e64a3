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

/* The steps of a proof fall into lanes, which may run at once. A set of them has a bit for each. */
enum lane {
    LANE_MAIN, /* the links at both ends, and the steps that follow memory or change the calls */
    LANE_RANGES,
    LANE_REST,
    LANES,
    ALL_LANES = (1 << LANES) - 1,
    LEAST_LENGTH_FOR_LANES = 3000 /* a shorter unit has only the first */
};

/* The first place at which the proof of one pass, or of a link, fails. */
struct gap {
    const char *step;
    const char *reason;
    const char *function; /* or NULL */
    struct source_range range;
    uint32_t count; /* of the times that this step failed */
    uint64_t rank;  /* how many steps came before */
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
