/* What may hold at joins, and of the arguments and results of functions. */
#include "prove/guess/survey.h"

term_vec guide_claims(struct simulation *sim, const struct node *node)
{
    (void)sim;
    (void)node;
    return (term_vec){0};
}

static term any_word(struct simulation *sim)
{
    return term_variable(sim->terms, word_mask(WORD_BITS));
}

/* For each result of a function before, its number after, or NO_ID; from the calls that keep it. */
static uint32_t **renumbered_results(struct step *step)
{
    const struct version *version = step->versions[BEFORE];
    uint32_t **numbers = ARENA_NEW(step->arena, uint32_t *, version->functions.count);

    VEC_EACH (held, &version->functions)
        numbers[held - version->functions.at] =
            arena_filled(step->arena, held->fn.result_count, NO_ID);
    VEC_EACH (held, &version->functions) {
        const struct function *before = &held->fn;
        const struct function *after = version_function(step->versions[AFTER], before->id);

        for (value_id i = 0; after != NULL && i < MIN_OF(before->instrs.count, after->instrs.count);
             i++) {
            const struct instr *result = ir_instr(before, i);

            if (result->op == IR_RESULT && result->block != NO_ID &&
                ir_instr(after, i)->block != NO_ID)
                numbers[ir_instr(before, result->args[0])->aux][result->aux] =
                    ir_instr(after, i)->aux;
        }
    }
    return numbers;
}

/* The constant or the parameter that each return gives as a result, or NULL. */
static term common_result(struct simulation *sim, const struct function *const fn[SIDES],
                          const term_vec *params, uint32_t index)
{
    value_id common = NO_ID;

    VEC_EACH (id, &fn[BEFORE]->order) {
        const struct instr *leave = ir_terminator(fn[BEFORE], *id);

        if (leave->op != IR_LEAVE)
            continue;
        const value_id value = ir_resolve(fn[AFTER], leave->args[index]);
        if (common != NO_ID && common != value)
            return NULL;
        common = value;
    }
    if (ir_is_constant(common))
        return common == NO_ID ? NULL : constant_term(sim, fn[AFTER]->program, common);
    const uint32_t place = id_vec_find(&fn[BEFORE]->params, common);
    return place == NO_ID ? NULL : params->at[place];
}

static void trim_contract(struct simulation *sim, const struct function *const fn[SIDES],
                          struct contract *contract)
{
    term_vec *params = contract->params;
    term_vec *results = contract->results;

    if (sim->step->notes == NULL)
        sim->step->notes = renumbered_results(sim->step);
    const uint32_t *numbers = ((uint32_t **)sim->step->notes)[fn[BEFORE]->id];

    params[AFTER] = results[AFTER] = (term_vec){0};
    for (uint32_t i = 0; i < params[BEFORE].count; i++) {
        const value_id param = ir_resolve(fn[AFTER], fn[BEFORE]->params.at[i]);

        if (ir_is_constant(param))
            params[BEFORE].at[i] = constant_term(sim, fn[AFTER]->program, param);
        else if (id_vec_find(&fn[AFTER]->params, param) != NO_ID)
            VEC_PUSH(sim->arena, &params[AFTER], params[BEFORE].at[i]);
    }
    while (results[AFTER].count < fn[AFTER]->result_count)
        VEC_PUSH(sim->arena, &results[AFTER], any_word(sim));
    for (uint32_t i = 0; i < results[BEFORE].count; i++) {
        const term common = common_result(sim, fn, &params[BEFORE], i);

        if (common != NULL)
            results[BEFORE].at[i] = common;
        if (numbers[i] < results[AFTER].count)
            results[AFTER].at[numbers[i]] = results[BEFORE].at[i];
    }
}

static bool is_used(const struct function *fn, value_id value)
{
    VEC_EACH (instr, &fn->instrs)
        for (uint32_t i = 0; instr->block != NO_ID && i < instr->arg_count; i++)
            if (instr->args[i] == value)
                return true;
    return false;
}

void guide_contract(struct simulation *sim, const struct action calls[SIDES],
                    struct contract *contract)
{
    const struct step *step = sim->step;
    const struct function *const fn[SIDES] = {
        version_function(step->versions[BEFORE], contract->functions[BEFORE]),
        version_function(step->versions[AFTER], contract->functions[AFTER])};
    const bool is_same = fn[BEFORE]->id == fn[AFTER]->id;

    if ((step->method->habits & TRIMS) != 0 && is_same &&
        fn[BEFORE]->instrs.count <= fn[AFTER]->instrs.count)
        trim_contract(sim, fn, contract);
    if ((step->method->habits & SPECIALISES) == 0 || is_same ||
        fn[AFTER]->params.count != calls[AFTER].instr->arg_count)
        return;
    for (uint32_t i = 0; i < MIN_OF(fn[BEFORE]->params.count, fn[AFTER]->params.count); i++)
        if (term_is_number(calls[AFTER].args[i]) && !is_used(fn[AFTER], fn[AFTER]->params.at[i]) &&
            is_used(fn[BEFORE], fn[BEFORE]->params.at[i]))
            contract->params[BEFORE].at[i] = calls[AFTER].args[i];
}
