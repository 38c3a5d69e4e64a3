/* A block with one way in takes its predecessor's stack as it is, so it has no phis. */
#include "ir/pass.h"

static bool remove_lone_phis(struct function *fn)
{
    bool changed = false;

    VEC_EACH (id, &fn->order)
        if (ir_block(fn, *id)->preds.count == 1)
            VEC_EACH (phi, &ir_block(fn, *id)->phis) {
                ir_replace(fn, *phi, ir_arg(fn, *phi, 0));
                changed = true;
            }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass lone_phis_pass = {"lone-phis", .on_function = remove_lone_phis, .required = true};
