/* Removes the arguments and results that are unused, and the arguments that are the same constant
 * at every call. Constants are followed from callers down, and unused arguments from callees up. */
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/call_sites.h"

/* Closes up an array over the entries that `keep` does not name. */
static uint32_t keep_entries(value_id *entries, uint32_t count, const bool *keep)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < count; i++)
        if (keep[i])
            entries[kept++] = entries[i];
    return kept;
}

/* The constant that every call passes, or NO_ID. */
static value_id common_argument(const site_vec *sites, const struct function *fn, uint32_t index)
{
    value_id common = NO_ID;

    VEC_EACH (site, sites) {
        const value_id argument = ir_arg(site->caller, site->call, index);

        if (site->caller == fn && argument == fn->params.at[index])
            continue;
        if (!ir_is_constant(argument) || (common != NO_ID && common != argument))
            return NO_ID;
        common = argument;
    }
    return common;
}

static bool keep_params(struct function *fn, const site_vec *sites, const bool *keep)
{
    const uint32_t count = fn->params.count;

    for (uint32_t i = 0; i < count; i++)
        if (!keep[i])
            ir_delete(fn, fn->params.at[i]);
    fn->params.count = keep_entries(fn->params.at, count, keep);
    if (fn->params.count == count)
        return false;
    VEC_EACH (site, sites) {
        struct instr *call = ir_instr(site->caller, site->call);

        call->arg_count = keep_entries(call->args, count, keep);
    }
    ir_canonicalise(fn);
    return true;
}

static bool drop_constant_params(struct function *fn, const site_vec *sites)
{
    bool *keep = ARENA_NEW(fn->program->scratch, bool, fn->params.count);

    for (uint32_t i = 0; i < fn->params.count; i++) {
        const value_id common = common_argument(sites, fn, i);

        keep[i] = common == NO_ID;
        if (!keep[i])
            ir_replace(fn, fn->params.at[i], common);
    }
    return keep_params(fn, sites, keep);
}

/* Passing a parameter on to itself is no use of it. */
static bool drop_unused_params(struct function *fn, const site_vec *sites)
{
    uint32_t *uses = count_uses(fn);
    bool *keep = ARENA_NEW(fn->program->scratch, bool, fn->params.count);

    VEC_EACH (site, sites)
        for (uint32_t i = 0; site->caller == fn && i < fn->params.count; i++)
            uses[fn->params.at[i]] -= ir_arg(fn, site->call, i) == fn->params.at[i];
    for (uint32_t i = 0; i < fn->params.count; i++)
        keep[i] = uses[fn->params.at[i]] > 0;
    return keep_params(fn, sites, keep);
}

/* `dead-code` has removed each IR_RESULT that is unused. */
static bool drop_unused_results(struct function *fn, const site_vec *sites)
{
    bool *keep = ARENA_NEW(fn->program->scratch, bool, fn->result_count);
    uint32_t *renumbered = ARENA_NEW(fn->program->scratch, uint32_t, fn->result_count);
    uint32_t kept = 0;

    VEC_EACH (site, sites)
        VEC_EACH (result, &site->results)
            keep[ir_instr(site->caller, *result)->aux] = true;
    for (uint32_t i = 0; i < fn->result_count; i++) {
        renumbered[i] = kept;
        kept += keep[i];
    }
    if (kept == fn->result_count)
        return false;
    VEC_EACH (site, sites)
        VEC_EACH (result, &site->results)
            ir_instr(site->caller, *result)->aux = renumbered[ir_instr(site->caller, *result)->aux];
    VEC_EACH (id, &fn->order) {
        struct instr *terminator = ir_terminator(fn, *id);

        if (terminator->op == IR_LEAVE)
            terminator->arg_count = keep_entries(terminator->args, fn->result_count, keep);
    }
    fn->result_count = kept;
    return true;
}

static bool remove_dead_arguments(struct program *program)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    const site_vec *sites = find_call_sites(program);
    bool changed = false;

    for (uint32_t i = program->bottom_up.count; i-- > 0;) {
        const function_id id = program->bottom_up.at[i];

        changed |= drop_constant_params(program->functions.at[id], &sites[id]);
        changed |= drop_unused_results(program->functions.at[id], &sites[id]);
    }
    VEC_EACH (id, &program->bottom_up)
        changed |= drop_unused_params(program->functions.at[*id], &sites[*id]);
    arena_release(program->scratch, mark);
    return changed;
}

const struct pass dead_arguments_pass = {"dead-arguments", .on_program = remove_dead_arguments};
