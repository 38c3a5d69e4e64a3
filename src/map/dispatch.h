/* dispatch.h - the external functions of a runtime unit, and how high the stack gets in each. */
#ifndef EVMSPILL_MAP_DISPATCH_H
#define EVMSPILL_MAP_DISPATCH_H

#include "map/flow.h"

struct external {
    bool is_fallback; /* stands for every call that no other does */
    uint32_t selector;
    struct source_range range;
    struct height height;
};

typedef VEC(struct external) external_vec;

/* By selector, with the fallback last. */
external_vec find_externals(struct flow *flow);

#endif
