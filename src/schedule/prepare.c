#include "schedule/prepare.h"

#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "schedule/copies.h"

/* A block with one way in takes its predecessor's stack as it is, so it has no phis. */
static void remove_lone_phis(struct function *fn)
{
    VEC_EACH (id, &fn->order)
        if (ir_block(fn, *id)->preds.count == 1)
            VEC_EACH (phi, &ir_block(fn, *id)->phis)
                ir_replace(fn, *phi, ir_arg(fn, *phi, 0));
    ir_canonicalise(fn);
}

void refresh_program(struct program *program)
{
    VEC_EACH (id, &program->bottom_up) {
        ir_canonicalise(program->functions.at[*id]);
        ir_compact(program->functions.at[*id]);
    }
    analyse_calls(program);
    estimate_calls(program);
}

void prepare_program(struct program *program)
{
    VEC_EACH (id, &program->bottom_up) {
        struct function *fn = program->functions.at[*id];
        const struct arena_mark mark = arena_mark(program->scratch);

        remove_lone_phis(fn);
        if (program->settings->level != LEVEL_O0 && !summary_of(fn)->reaches_recursion &&
            settings_enable(program->settings, "copy-constants"))
            copy_constants(fn);
        arena_release(program->scratch, mark);
    }
}
