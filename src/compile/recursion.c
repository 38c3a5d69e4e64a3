#include "compile/recursion.h"

#include "analysis/effects.h"
#include "analysis/frequency.h"

const struct instr *find_excess(const struct program *program, const struct code *code)
{
    VEC_EACH (id, &program->bottom_up) {
        const struct function *fn = program->functions.at[*id];

        VEC_EACH (site, &code->functions[*id].calls) {
            const struct instr *call = ir_instr(fn, site->call);

            if (may_recurse(fn, call) && site->height > call->height)
                return call;
        }
    }
    return NULL;
}

void settle_heights(const struct program *program, const struct code *code)
{
    VEC_EACH (id, &program->bottom_up)
        VEC_EACH (site, &code->functions[*id].calls)
            ir_instr(program->functions.at[*id], site->call)->height = site->height;
}

/* The input's height is known only at calls, so this falls short of the true peak. Paths that fail
 * are left out. `peaks` has those of its callees, but in a cycle only the call counts. */
static uint32_t input_peak(struct function *fn, const uint32_t *peaks)
{
    uint32_t peak = 0;

    estimate_frequency(fn);
    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body) {
            const struct instr *call = ir_instr(fn, *each);

            if (call->op != IR_CALL || is_cold(fn, *id))
                continue;
            const struct summary *callee = summary_of(ir_callee(fn, call));
            const uint32_t passed = call->arg_count + callee->returns + 1; /* with the target */
            const uint32_t inside =
                callee->component != summary_of(fn)->component ? peaks[call->aux] : 0;
            peak = MAX_OF(peak, call->height + MAX_OF(passed, inside));
        }
    return peak;
}

/* Whether the words that a call within a cycle saves at each level, over a full stack, make up for
 * those by which the deepest frame may outgrow the input's. */
static bool saves_enough(const struct function *fn, const struct function_code *emitted,
                         const struct call_site *site, uint32_t peak)
{
    const uint32_t height = ir_instr(fn, site->call)->height;
    const uint32_t levels = (EVM_STACK_LIMIT - emitted->total_height) / MAX_OF(height, 1U);

    return emitted->total_height <= peak + levels * (height - site->height);
}

bool may_peak_too_high(const struct program *program, const struct code *code,
                       const struct program *input)
{
    const uint32_t count = MAX_OF(program->functions.count, input->functions.count);
    uint32_t *peaks = ARENA_NEW(program->arena, uint32_t, count);

    VEC_EACH (id, &input->bottom_up)
        if (summary_of(input->functions.at[*id])->under_recursion)
            peaks[*id] = input_peak(input->functions.at[*id], peaks);
    VEC_EACH (id, &program->bottom_up) {
        const struct function *fn = program->functions.at[*id];
        const struct function_code *emitted = &code->functions[*id];

        VEC_EACH (site, &emitted->calls)
            if (code->functions[ir_instr(fn, site->call)->aux].component == emitted->component &&
                !saves_enough(fn, emitted, site, peaks[*id]))
                return true;
    }
    return false;
}
