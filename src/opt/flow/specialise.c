/* The calls of a function are grouped by the constants that they pass where a constant would fold
 * something. A group whose gas is worth it gets its own copy of the function, with the constants in
 * place; `dead-arguments` then drops the arguments. */
#include "analysis/calls.h"
#include "analysis/cost.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/call_sites.h"
#include "opt/flow/copier.h"
#include "opt/flow/fold_estimate.h"

enum {
    LARGEST_FUNCTION = 1000, /* instructions */
    MOST_PARAMS = 16,
    MOST_GROUPS = 8,
    ARGUMENT_GAS = 5
};

struct group {
    id_vec constants; /* by parameter, or NO_ID */
    site_vec sites;
    float frequency;
};

typedef VEC(struct group) group_vec;

/* Tries the first number that any call passes. */
static bool param_folds(struct function *fn, const site_vec *sites, uint32_t index)
{
    VEC_EACH (site, sites) {
        const value_id argument = ir_arg(site->caller, site->call, index);

        if (ir_number_of(fn->program, argument) == NULL)
            continue;
        value_id *alone = arena_filled(fn->program->scratch, fn->params.count, NO_ID);
        alone[index] = argument;
        return estimate_folding(fn, alone, false).saved_gas > 0;
    }
    return false;
}

static void add_site(group_vec *groups, const struct site *site, const id_vec *constants)
{
    struct function *caller = site->caller;
    struct arena *scratch = caller->program->scratch;
    uint32_t index = 0;

    while (index < groups->count && !id_vec_equal(&groups->at[index].constants, constants))
        index++;
    if (index == MOST_GROUPS)
        return;
    if (index == groups->count)
        VEC_PUSH(scratch, groups, (struct group){.constants = id_vec_copy(scratch, constants)});
    VEC_PUSH(scratch, &groups->at[index].sites, *site);
    estimate_frequency(caller);
    groups->at[index].frequency += summary_of(caller)->frequency *
                                   block_frequency(caller, ir_instr(caller, site->call)->block);
}

static group_vec group_sites(struct function *fn, const site_vec *sites)
{
    value_id storage[MOST_PARAMS];
    const id_vec constants = {storage, fn->params.count, MOST_PARAMS};
    bool folds[MOST_PARAMS];
    group_vec groups = {0};

    for (uint32_t i = 0; i < fn->params.count; i++)
        folds[i] = param_folds(fn, sites, i);
    VEC_EACH (site, sites) {
        bool any = false;

        for (uint32_t i = 0; i < fn->params.count; i++) {
            const value_id argument = ir_arg(site->caller, site->call, i);

            storage[i] = folds[i] && ir_number_of(fn->program, argument) ? argument : NO_ID;
            any |= storage[i] != NO_ID;
        }
        if (any && summary_of(site->caller)->component != summary_of(fn)->component)
            add_site(&groups, site, &constants);
    }
    return groups;
}

static bool group_pays(struct function *fn, const struct group *group)
{
    const struct folding folding = estimate_folding(fn, group->constants.at, false);
    const struct summary *summary = summary_of(fn);
    const float worth = summary->recursive ? gas_worth(fn, 0.5F)
                                           : copy_worth(fn, group->frequency / summary->frequency);
    float bytes = folding.kept_bytes;
    float gas = folding.saved_gas;

    VEC_EACH (constant, &group->constants)
        if (*constant != NO_ID) {
            bytes -= operand_bytes(fn->program, *constant) * (float)group->sites.count;
            gas += ARGUMENT_GAS;
        }
    return bytes <= gas * worth / 2;
}

static bool passes_constants(const struct instr *call, const id_vec *constants)
{
    for (uint32_t i = 0; i < constants->count; i++)
        if (constants->at[i] != NO_ID && call->args[i] != constants->at[i])
            return false;
    return true;
}

static void specialise(const struct function *fn, const struct group *group)
{
    struct function *copy = ir_new_function(fn->program);
    struct copier copier = start_copier(copy, fn);

    copy->location = fn->location;
    copy->forbidden_growth = fn->forbidden_growth;
    copy->result_count = fn->result_count;
    ir_block(copy, copy->entry)->location = ir_block(fn, fn->entry)->location;
    for (uint32_t i = 0; i < fn->params.count; i++) {
        const value_id param = ir_clone_instr(copy, copy->entry, ir_instr(fn, fn->params.at[i]));

        VEC_PUSH(fn->program->arena, &copy->params, param);
        copier.values[fn->params.at[i]] =
            group->constants.at[i] == NO_ID ? param : group->constants.at[i];
    }
    copy_blocks(&copier, fn->order.at, fn->order.count, copy->entry);
    ir_canonicalise(copy);
    VEC_EACH (instr, &copy->instrs)
        if (instr->op == IR_CALL && instr->aux == fn->id &&
            passes_constants(instr, &group->constants))
            instr->aux = copy->id;
    VEC_EACH (site, &group->sites)
        ir_instr(site->caller, site->call)->aux = copy->id;
}

static bool specialise_functions(struct program *program)
{
    const struct arena_mark mark = arena_mark(program->scratch);
    const site_vec *sites = find_call_sites(program);
    bool changed = false;

    /* Callees go first, so that the copy of a caller calls their copies. */
    VEC_EACH (id, &program->bottom_up) {
        struct function *fn = program->functions.at[*id];

        if (!may_extend_live_ranges(fn, GROW_LOCALLY) || summary_of(fn)->call_count < 2 ||
            fn->params.count > MOST_PARAMS || fn->instrs.count > LARGEST_FUNCTION)
            continue;
        const group_vec groups = group_sites(fn, &sites[*id]);
        VEC_EACH (group, &groups)
            if (group_pays(fn, group)) {
                specialise(fn, group);
                changed = true;
            }
    }
    arena_release(program->scratch, mark);
    return changed;
}

const struct pass specialise_pass = {"specialise", .on_program = specialise_functions};
