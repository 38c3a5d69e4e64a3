/* switch.h - what rebuilding a switch shares with moving the test before the selector's. */
#ifndef EVMSPILL_OPT_FLOW_SWITCH_H
#define EVMSPILL_OPT_FLOW_SWITCH_H

#include "ir/ir.h"

/* The edge that a switch takes for one number. */
struct arm {
    word number;
    block_id from;
    block_id to;
    uint32_t location;
    bool is_view; /* it belongs to the dispatch, and changes no state */
};

struct multiway {
    struct function *fn;
    block_id root;
    value_id subject;
    VEC(struct arm) arms;
    struct arm otherwise;
};

/* Moves the test of the call data's size from before a switch on the selector into the few arms
 * that need it. Each `to` must be a block without phis, whose way in is about to be built. */
void defer_size_test(struct multiway *multiway);

#endif
