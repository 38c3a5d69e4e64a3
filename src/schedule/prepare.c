#include "schedule/prepare.h"

#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "schedule/copies.h"
#include "schedule/polarity.h"

static void count_operands(const struct function *fn, value_id user, uint32_t *counts)
{
    const struct instr *instr = ir_instr(fn, user);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (!ir_is_constant(instr->args[i]))
            counts[instr->args[i]]++;
}

static uint32_t *count_uses(const struct function *fn)
{
    uint32_t *counts = ARENA_NEW(fn->program->scratch, uint32_t, fn->instrs.count);

    for (value_id value = 0; value < fn->instrs.count; value++)
        if (ir_instr(fn, value)->block != NO_ID)
            count_operands(fn, value, counts);
    return counts;
}

/* A block with one way in takes its predecessor's stack as it is, so it has no phis. */
static void remove_lone_phis(struct function *fn)
{
    VEC_EACH (id, &fn->order)
        if (ir_block(fn, *id)->preds.count == 1)
            VEC_EACH (phi, &ir_block(fn, *id)->phis)
                ir_replace(fn, *phi, ir_arg(fn, *phi, 0));
    ir_tidy(fn);
}

void refresh_program(struct program *program)
{
    VEC_EACH (id, &program->bottom_up) {
        ir_tidy(program->functions.at[*id]);
        ir_compact(program->functions.at[*id]);
    }
    analyse_calls(program);
    estimate_calls(program);
}

static void prepare_for_speed(struct function *fn)
{
    const struct settings *settings = fn->program->settings;

    orient_branches(fn, count_uses(fn));
    ir_tidy(fn);
    fn->facts = 0;
    estimate_frequency(fn);
    if (settings_enable(settings, "copy-constants") && !fn->reaches_recursion)
        copy_constants(fn);
    if (settings_enable(settings, "early-copies"))
        copy_phi_inputs(fn);
}

void prepare_program(struct program *program)
{
    VEC_EACH (id, &program->bottom_up) {
        struct function *fn = program->functions.at[*id];
        const struct arena_mark mark = arena_mark(program->scratch);

        remove_lone_phis(fn);
        if (program->settings->level != LEVEL_O0)
            prepare_for_speed(fn);
        arena_release(program->scratch, mark);
    }
}
