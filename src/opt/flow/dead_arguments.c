/* Constant arguments and unused results are found from callers down, then constant results and
 * unused arguments from callees up, so that each finding feeds the next. */
#include "analysis/calls.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/dead_code.h"
#include "opt/flow/call_sites.h"

struct trimmer {
    struct program *program;
    site_vec *sites; /* by callee */
    bool *edited;    /* by function: it is not canonical, or may have dead code */
    bool changed;
};

static void note_edit(struct trimmer *trimmer, const struct function *fn)
{
    trimmer->edited[fn->id] = trimmer->changed = true;
}

static void settle(struct trimmer *trimmer, struct function *fn)
{
    if (!trimmer->edited[fn->id])
        return;
    trimmer->edited[fn->id] = false;
    ir_canonicalise(fn);
    if (settings_enable(fn->program->settings, dead_code_pass.name))
        (void)dead_code_pass.on_function(fn);
}

static bool is_present(const struct site *site)
{
    return ir_instr(site->caller, site->call)->block != NO_ID;
}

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
        if (!is_present(site))
            continue;
        const value_id argument = ir_arg(site->caller, site->call, index);
        if (site->caller == fn && argument == fn->params.at[index])
            continue;
        if (!ir_is_constant(argument) || (common != NO_ID && common != argument))
            return NO_ID;
        common = argument;
    }
    return common;
}

static void keep_params(struct trimmer *trimmer, struct function *fn, const bool *keep)
{
    const uint32_t count = fn->params.count;

    for (uint32_t i = 0; i < count; i++)
        if (!keep[i])
            ir_delete(fn, fn->params.at[i]);
    fn->params.count = keep_entries(fn->params.at, count, keep);
    if (fn->params.count == count)
        return;
    VEC_EACH (site, &trimmer->sites[fn->id]) {
        struct instr *call = ir_instr(site->caller, site->call);

        call->arg_count = keep_entries(call->args, count, keep);
        note_edit(trimmer, site->caller);
    }
    note_edit(trimmer, fn);
}

static void drop_constant_params(struct trimmer *trimmer, struct function *fn)
{
    bool *keep = ARENA_NEW(trimmer->program->scratch, bool, fn->params.count);

    for (uint32_t i = 0; i < fn->params.count; i++) {
        const value_id common = common_argument(&trimmer->sites[fn->id], fn, i);

        keep[i] = common == NO_ID;
        if (!keep[i])
            ir_replace(fn, fn->params.at[i], common);
    }
    keep_params(trimmer, fn, keep);
}

static void drop_unused_params(struct trimmer *trimmer, struct function *fn)
{
    uint32_t *uses = count_uses(fn);
    bool *keep = ARENA_NEW(trimmer->program->scratch, bool, fn->params.count);

    VEC_EACH (site, &trimmer->sites[fn->id])
        for (uint32_t i = 0; site->caller == fn && is_present(site) && i < fn->params.count; i++)
            uses[fn->params.at[i]] -= ir_arg(fn, site->call, i) == fn->params.at[i];
    for (uint32_t i = 0; i < fn->params.count; i++)
        keep[i] = uses[fn->params.at[i]] > 0;
    keep_params(trimmer, fn, keep);
}

static void drop_unused_results(struct trimmer *trimmer, struct function *fn)
{
    const site_vec *sites = &trimmer->sites[fn->id];
    bool *keep = ARENA_NEW(trimmer->program->scratch, bool, fn->result_count);
    uint32_t *renumbered = ARENA_NEW(trimmer->program->scratch, uint32_t, fn->result_count);
    uint32_t kept = 0;

    VEC_EACH (site, sites)
        VEC_EACH (result, &site->results)
            if (ir_instr(site->caller, *result)->block != NO_ID)
                keep[ir_instr(site->caller, *result)->aux] = true;
    for (uint32_t i = 0; i < fn->result_count; i++) {
        renumbered[i] = kept;
        kept += keep[i];
    }
    if (kept == fn->result_count)
        return;
    VEC_EACH (site, sites)
        VEC_EACH (result, &site->results) {
            struct instr *instr = ir_instr(site->caller, *result);

            if (instr->block != NO_ID)
                instr->aux = renumbered[instr->aux];
        }
    VEC_EACH (id, &fn->order) {
        struct instr *terminator = ir_terminator(fn, *id);

        if (terminator->op == IR_LEAVE)
            terminator->arg_count = keep_entries(terminator->args, fn->result_count, keep);
    }
    fn->result_count = kept;
    note_edit(trimmer, fn);
}

/* For each result, the one value that every IR_LEAVE gives, or NO_ID. */
static value_id *common_results(const struct function *fn)
{
    value_id *common = arena_filled(fn->program->scratch, fn->result_count, NO_ID);
    bool first = true;

    VEC_EACH (id, &fn->order) {
        const struct instr *terminator = ir_terminator(fn, *id);

        if (terminator->op != IR_LEAVE)
            continue;
        for (uint32_t i = 0; i < fn->result_count; i++)
            common[i] = first || common[i] == terminator->args[i] ? terminator->args[i] : NO_ID;
        first = false;
    }
    return common;
}

/* A caller can keep an argument itself, unless that would hold it across recursion. */
static value_id known_result(const struct function *fn, const struct site *site, value_id common)
{
    if (common == NO_ID || ir_is_constant(common))
        return common;
    if (ir_op(fn, common) != IR_PARAM || !may_extend_live_ranges(fn, GROW_ACROSS_CALLS) ||
        !may_extend_live_ranges(site->caller, GROW_LOCALLY))
        return NO_ID;
    return ir_arg(site->caller, site->call, id_vec_find(&fn->params, common));
}

static void forward_known_results(struct trimmer *trimmer, const struct function *fn)
{
    const value_id *common = common_results(fn);

    VEC_EACH (site, &trimmer->sites[fn->id])
        VEC_EACH (result, &site->results) {
            const struct instr *instr = ir_instr(site->caller, *result);
            const value_id known =
                instr->block == NO_ID ? NO_ID : known_result(fn, site, common[instr->aux]);

            if (known != NO_ID) {
                ir_replace(site->caller, *result, known);
                note_edit(trimmer, site->caller);
            }
        }
}

/* Removes arguments and results that are unused, or the same constant every time. */
static bool remove_dead_arguments(struct program *program)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    const id_vec *order = &program->bottom_up;
    struct trimmer trimmer = {
        .program = program,
        .sites = find_call_sites(program),
        .edited = ARENA_NEW(program->scratch, bool, program->functions.count),
    };

    for (uint32_t i = order->count; i-- > 0;) {
        struct function *fn = program->functions.at[order->at[i]];

        drop_constant_params(&trimmer, fn);
        drop_unused_results(&trimmer, fn);
        settle(&trimmer, fn);
    }
    VEC_EACH (id, order) {
        struct function *fn = program->functions.at[*id];

        settle(&trimmer, fn);
        forward_known_results(&trimmer, fn);
        drop_unused_results(&trimmer, fn);
        settle(&trimmer, fn);
        drop_unused_params(&trimmer, fn);
    }
    VEC_EACH (id, order)
        settle(&trimmer, program->functions.at[*id]);
    arena_release(program->scratch, mark);
    return trimmer.changed;
}

const struct pass dead_arguments_pass = {"dead-arguments", .on_program = remove_dead_arguments};
