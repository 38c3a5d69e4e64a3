/* Calls and returns. A call relies on a contract, and each contract is proved of its two functions
 * while relying on all. That is an induction on the length of a run, since calls are matched one
 * for one: recursion needs nothing more. */
#include "prove/guess/guide.h"

/* The contract that a pair of calls relies on, or NULL. A whole step goes on to prove it. A step on
 * one function leaves each other function, and so each call, as it was. */
static const struct contract *contract_for(struct simulation *sim, const struct action calls[SIDES])
{
    struct step *step = sim->step;
    const function_id ids[SIDES] = {calls[BEFORE].instr->aux, calls[AFTER].instr->aux};
    const uint64_t key = (uint64_t)ids[BEFORE] << 32 | ids[AFTER];
    const uint32_t known = table_get(&step->contract_index, key);

    if (known != NO_ID)
        return step->contracts.at[known];
    const struct function *before = version_function(step->versions[BEFORE], ids[BEFORE]);
    if (before == NULL || (step->is_whole ? !version_function(step->versions[AFTER], ids[AFTER])
                                          : ids[BEFORE] != ids[AFTER]))
        return NULL;
    struct contract *contract = same_call(step, before);
    contract->functions[AFTER] = ids[AFTER];
    if (step->is_whole)
        guide_contract(sim, calls, contract);
    if (contract->functions[BEFORE] != ids[BEFORE] || contract->functions[AFTER] != ids[AFTER])
        return NULL;
    table_add(step->arena, &step->contract_index, key, step->contracts.count);
    VEC_PUSH(step->arena, &step->contracts, contract);
    return contract;
}

term_vec new_variables(struct step *step, uint32_t count)
{
    term_vec variables = {0};

    while (variables.count < count)
        VEC_PUSH(step->arena, &variables, term_variable(&step->terms, word_mask(WORD_BITS)));
    return variables;
}

struct contract *same_call(struct step *step, const struct function *fn)
{
    struct contract *contract = ARENA_NEW(step->arena, struct contract, 1);

    contract->functions[BEFORE] = contract->functions[AFTER] = fn->id;
    contract->params[BEFORE] = contract->params[AFTER] = new_variables(step, fn->params.count);
    contract->results[BEFORE] = contract->results[AFTER] = new_variables(step, fn->result_count);
    return contract;
}

static bool is_unbound(const struct binding *binding, term formal)
{
    VEC_EACH (each, &binding->from)
        if (*each == formal)
            return false;
    return formal->op == TERM_VARIABLE && word_equal(formal->may, word_mask(WORD_BITS));
}

static void bind(struct simulation *sim, struct binding *binding, term formal, term actual)
{
    VEC_PUSH(sim->arena, &binding->from, formal);
    VEC_PUSH(sim->arena, &binding->to, actual);
}

static term bound(struct simulation *sim, const struct binding *binding, term formal)
{
    for (uint32_t i = 0; i < binding->from.count; i++)
        if (binding->from.at[i] == formal)
            return binding->to.at[i];
    return formal->count == 0 ? formal
                              : term_substitute(sim->terms, formal, binding->from.count,
                                                binding->from.at, binding->to.at);
}

/* Finds the values of the variables for which the formals are the operands, and the truths hold.
 * One that may not is dropped from its contract, and the step then starts again.
 * All are bound before any is compared, so that none is taken for free and then bound. */
static bool fits(struct simulation *sim, const struct path *path, struct binding *binding,
                 const term_vec formals[SIDES], const struct action actions[SIDES],
                 const term_vec *truths)
{
    for (unsigned side = SIDES; side-- > 0;) {
        if (formals[side].count != actions[side].instr->arg_count)
            return give_up(sim, "a signature differs");
        for (uint32_t i = 0; i < formals[side].count; i++)
            if (is_unbound(binding, formals[side].at[i]))
                bind(sim, binding, formals[side].at[i], actions[side].args[i]);
    }
    for (unsigned side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < formals[side].count; i++) {
            const term wanted = bound(sim, binding, formals[side].at[i]);

            if (wanted == NULL ||
                !path_equates(sim, path, wanted, actions[side].args[i], EFFORT_FULL))
                return give_up(sim, "an argument or a result may differ");
        }
    VEC_EACH (each, truths) {
        const term truth = bound(sim, binding, *each);

        if (truth == NULL || !path_shows(sim, path, truth, EFFORT_FULL)) {
            *each = term_small(sim->terms, 1);
            sim->step->is_weakened = true;
        }
    }
    return true;
}

bool enter_contract(struct simulation *sim, struct path *path)
{
    const struct contract *contract = sim->contract;

    for (unsigned side = 0; side < SIDES; side++) {
        const term_vec *params = &contract->params[side];

        if (params->count != sim->fn[side]->params.count)
            return give_up(sim, "a signature differs");
        for (uint32_t i = 0; i < params->count; i++) {
            set_value(sim, side, sim->fn[side]->params.at[i], params->at[i]);
            if (is_unbound(&sim->walk->entry, params->at[i]))
                bind(sim, &sim->walk->entry, params->at[i], params->at[i]);
        }
    }
    VEC_EACH (truth, &contract->requires)
        path->facts = fact_add(sim->terms, path->facts, *truth);
    return true;
}

bool match_returns(struct simulation *sim, const struct path *path,
                   const struct action leaves[SIDES])
{
    struct binding binding = sim->walk->entry;

    binding.from.capacity = binding.to.capacity = binding.from.count; /* it moves if it grows */
    return fits(sim, path, &binding, sim->contract->results, leaves, &sim->contract->ensures);
}

bool match_calls(struct simulation *sim, struct path *path, const struct action calls[SIDES])
{
    const struct contract *contract = contract_for(sim, calls);
    struct binding binding = {0};

    if (contract == NULL)
        return give_up(sim, "another function is called");
    if (!fits(sim, path, &binding, contract->params, calls, &contract->requires))
        return false;
    for (unsigned side = 0; side < SIDES; side++)
        VEC_EACH (result, &contract->results[side])
            if (is_unbound(&binding, *result))
                bind(sim, &binding, *result, term_variable(sim->terms, (*result)->may));
    VEC_EACH (each, &contract->ensures) {
        const term truth = bound(sim, &binding, *each);

        if (truth != NULL)
            path->facts = fact_add(sim->terms, path->facts, truth);
    }
    for (unsigned side = 0; side < SIDES; side++) {
        term_vec results = {0};

        VEC_EACH (result, &contract->results[side])
            VEC_PUSH(sim->arena, &results, bound(sim, &binding, *result));
        pass_event(sim, path, side, &results);
    }
    return true;
}
