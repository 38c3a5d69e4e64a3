/* call_sites.h - the calls of each function. */
#ifndef EVMSPILL_OPT_FLOW_CALL_SITES_H
#define EVMSPILL_OPT_FLOW_CALL_SITES_H

#include "ir/ir.h"

struct site {
    struct function *caller;
    value_id call;
    id_vec results; /* its IR_RESULTs */
};

typedef VEC(struct site) site_vec;

/* An array by callee, in program.scratch. Needs analyse_calls(). */
site_vec *find_call_sites(const struct program *program);

#endif
