#include "unit/proof.h"

const char *const verdict_names[] = {"proved", "unproved", "refuted", NULL};

const char *const premise_names[] = {
    "gas", "keccak", "memory-safe", "labels", "pointer-targets", "first-ir", NULL};
