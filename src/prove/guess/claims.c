/* What may hold at joins, and of the arguments and results of functions. */
#include "ir/hints.h"
#include "prove/guess/survey.h"

enum {
    MOST_ARRIVALS = 32, /* a parser's loop has a way round for each kind of item */
    MOST_CHOICES = 8
};

static const struct hint *find_hint(const struct simulation *sim, function_id fn,
                                    enum hint_kind kind, uint32_t subject)
{
    return ir_find_hint(sim->step->program->hints, fn, kind, subject);
}

static term within_interval(struct simulation *sim, term value, const struct hint *hint)
{
    struct terms *terms = sim->terms;

    if (word_less(hint->high, hint->low) && word_is(word_sub(hint->low, hint->high), 2))
        return sim->step->is_thorough /* that it is not one word is dear to show, and seldom used */
                   ? term_truth(terms, term_offset(terms, value, word_not(hint->high)))
                   : NULL;
    if (word_less(hint->high, hint->low))
        return term_at_most(terms, term_offset(terms, value, word_negate(hint->low)),
                            term_number(terms, word_sub(hint->high, hint->low)));
    return term_both(terms, term_at_most(terms, term_number(terms, hint->low), value),
                     term_at_most(terms, value, term_number(terms, hint->high)));
}

/* Only the bits that the interval leaves open. */
static term within_bits(struct terms *terms, term value, const struct hint *hint)
{
    const unsigned open = word_less(hint->high, hint->low)
                              ? WORD_BITS
                              : word_bit_length(word_xor(hint->low, hint->high));
    const word known = word_and(word_or(hint->must, word_not(hint->may)), word_mask(open));

    return term_binary(terms, OP_EQ, term_binary(terms, OP_AND, value, term_number(terms, known)),
                       term_number(terms, word_and(hint->must, known)));
}

/* The pass bounds each value from its operands. A term has lost those, or lies too deep. */
term guide_remark(struct simulation *sim, const struct path *path, value_id value, term result)
{
    const struct hint *hint = sim->step->is_thorough && !term_is_boolean(result)
                                  ? find_hint(sim, sim->fn[BEFORE]->id, HINT_VALUE, value)
                                  : NULL;

    if (hint == NULL || term_is_number(result))
        return NULL;
    const term truth = within_interval(sim, result, hint);
    return !path_shows(sim, path, truth, EFFORT_GLANCE) ? truth : NULL;
}

/* An absent claim is NULL, so that the others keep their places. */
static void claim(struct simulation *sim, term_vec *claims, term truth)
{
    VEC_PUSH(sim->arena, claims, truth != NULL && !term_is_number(truth) ? truth : NULL);
}

static void claim_set(struct simulation *sim, term_vec *claims, term value, const struct hint *hint)
{
    claim(sim, claims, hint != NULL ? within_interval(sim, value, hint) : NULL);
    claim(sim, claims, hint != NULL ? within_bits(sim->terms, value, hint) : NULL);
}

/* After n trips it is from n * fall below `start` to n * rise above `start + span`. */
static term drift(struct simulation *sim, const struct node *node, term value, term start,
                  word span, const struct hint *hint)
{
    struct terms *terms = sim->terms;
    const term trips = node->variables.at[0];

    return term_at_most(
        terms,
        term_linear(terms, term_binary(terms, OP_SUB, value, start), word_of(1), trips, hint->fall),
        term_offset(terms, term_scale(terms, trips, word_add(hint->fall, hint->rise)), span));
}

/* Within a loop, it keeps how far a value has drifted. */
static term one_of_arrivals(struct simulation *sim, const struct node *node, term value)
{
    const block_id block = node->at[BEFORE].block;
    const block_id head = sim->guide->surveys[BEFORE].loop[block];
    term any = term_small(sim->terms, 0);

    if (head == NO_ID || head == block || node->arrivals.count > MOST_ARRIVALS)
        return NULL;
    VEC_EACH (arrival, &node->arrivals) {
        const term each = term_on_arrival(sim, node, arrival, value);

        if (each == NULL)
            return NULL;
        any = term_either(sim->terms, any, term_binary(sim->terms, OP_EQ, value, each));
    }
    return any;
}

static void claim_of_phi(struct simulation *sim, const struct node *node, term_vec *claims,
                         value_id phi, term value)
{
    struct terms *terms = sim->terms;
    const function_id fn = sim->fn[BEFORE]->id;
    const struct hint *hint = find_hint(sim, fn, HINT_DRIFT, phi);
    const term first =
        node->arrivals.count == 1 ? term_on_arrival(sim, node, node->arrivals.at, value) : NULL;
    const bool is_nested = sim->guide->surveys[BEFORE].outer[node->at[BEFORE].block] != NO_ID;

    claim_set(sim, claims, value, find_hint(sim, fn, HINT_PHI, phi));
    claim(sim, claims,
          find_hint(sim, fn, HINT_PHI, phi) ? one_of_arrivals(sim, node, value) : NULL);
    claim(sim, claims,
          hint != NULL && !word_is(word_not(word_sub(hint->high, hint->low)), 0)
              ? drift(sim, node, value, term_number(terms, hint->low),
                      word_sub(hint->high, hint->low), hint)
              : NULL);
    claim(sim, claims,
          hint != NULL && first != NULL && is_nested
              ? drift(sim, node, value, first, word_of(0), hint)
              : NULL);
    claim(sim, claims,
          first != NULL && find_hint(sim, fn, HINT_NEVER_RISES, phi)
              ? term_at_most(terms, value, first)
              : NULL);
    claim(sim, claims,
          first != NULL && find_hint(sim, fn, HINT_NEVER_FALLS, phi)
              ? term_at_most(terms, first, value)
              : NULL);
}

/* The number that a phi's back edge adds to it, or NULL. */
static const word *stride_of(const struct function *fn, value_id phi)
{
    const struct instr *instr = ir_instr(fn, phi);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (ir_op(fn, instr->args[i]) == OP_ADD && ir_instr(fn, instr->args[i])->args[0] == phi)
            return ir_number_of(fn->program, ir_instr(fn, instr->args[i])->args[1]);
    return NULL;
}

term rescaled_counter(struct simulation *sim, const struct node *node, value_id phi)
{
    if (node->meeting != AT_JOINS || node->arrivals.count != 1 || phi >= sim->guide->old_values)
        return NULL;
    const word *stride = stride_of(sim->fn[AFTER], phi);
    const term before = current_value(sim, BEFORE, phi);
    const term after = current_value(sim, AFTER, phi);

    if (stride == NULL || before == NULL || after == NULL || before == after)
        return NULL;
    const term first = term_on_arrival(sim, node, node->arrivals.at, after);
    return first != NULL ? term_linear(sim->terms, first, word_of(1), before, *stride) : NULL;
}

/* The counter counts the trips, and has not passed the limit that the head tests. */
static void claim_of_counter(struct simulation *sim, const struct node *node, term_vec *claims,
                             value_id phi, term counter)
{
    const struct function *fn = sim->fn[BEFORE];
    const struct instr *branch = ir_terminator(fn, node->at[BEFORE].block);
    const struct instr *test = branch->op == IR_BRANCH && ir_op(fn, branch->args[0]) == OP_LT
                                   ? ir_instr(fn, branch->args[0])
                                   : NULL;
    const term limit =
        test != NULL && test->args[0] == phi ? current_value(sim, BEFORE, test->args[1]) : NULL;
    const term scaled = limit != NULL ? rescaled_counter(sim, node, phi) : NULL;
    struct terms *terms = sim->terms;

    claim(sim, claims, limit != NULL ? term_at_most(terms, counter, limit) : NULL);
    claim(sim, claims,
          limit != NULL ? term_binary(terms, OP_EQ, counter, node->variables.at[0]) : NULL);
    claim(sim, claims,
          scaled != NULL ? term_binary(terms, OP_EQ, current_value(sim, AFTER, phi), scaled)
                         : NULL);
}

static term by_definition(struct simulation *sim, enum side side, value_id value)
{
    const struct instr *instr = ir_instr(sim->fn[side], value);
    term args[3];

    if (!op_is_pure(instr->op) || instr->arg_count != op_table[instr->op].inputs)
        return NULL;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if ((args[i] = current_value(sim, side, instr->args[i])) == NULL)
            return NULL;
    return pure_term(sim, instr->op, args);
}

/* A node within a block, or below a copy of one, forgets how its values were computed. A test
 * may still be a number there, when its counter no longer is. */
static void claim_definitions(struct simulation *sim, const struct node *node, term_vec *claims)
{
    for (unsigned side = 0; side < SIDES; side++) {
        const id_vec *live = kept_values(sim, side, node->at[side]);

        VEC_EACH (each, live) {
            const term value = current_value(sim, side, *each);
            const term defined =
                value != NULL && (value->op == TERM_VARIABLE || term_is_number(value))
                    ? by_definition(sim, side, *each)
                    : NULL;

            claim(sim, claims,
                  defined != NULL ? term_binary(sim->terms, OP_EQ, value, defined) : NULL);
        }
    }
}

static bool is_plain_on_all(struct simulation *sim, const struct node *node, term truth)
{
    VEC_EACH (arrival, &node->arrivals) {
        const term there = term_on_arrival(sim, node, arrival, truth);

        if (there == NULL || !path_shows(sim, arrival, there, EFFORT_GLANCE))
            return false;
    }
    return true;
}

/* What one arrival has learnt since the paths parted, said of the node's variables. */
static void claim_facts_of(struct simulation *sim, const struct node *node,
                           const struct path *arrival, term_vec *claims)
{
    const struct fact *fact = arrival->facts;
    term_vec from = {0};
    term_vec to = {0};

    for (uint32_t i = 1; i < node->variables.count; i++)
        if (!term_is_number(variable_on_arrival(node, arrival, i))) {
            VEC_PUSH(sim->arena, &from, variable_on_arrival(node, arrival, i));
            VEC_PUSH(sim->arena, &to, node->variables.at[i]);
        }
    for (unsigned i = 0; i < MOST_CHOICES; i++) {
        const bool is_own = fact != node->inherited && fact != NULL;
        const term truth =
            is_own ? term_substitute(sim->terms, fact->truth, from.count, from.at, to.at) : NULL;

        claim(sim, claims, truth != NULL && is_plain_on_all(sim, node, truth) ? truth : NULL);
        fact = is_own ? fact->older : fact;
    }
}

/* A test that is still needed comes out the same way on all arrivals, each for its own reason. */
static void claim_settled_tests(struct simulation *sim, const struct node *node, term_vec *claims)
{
    const id_vec *live = kept_values(sim, BEFORE, node->at[BEFORE]);

    VEC_EACH (each, live) {
        const term test = current_value(sim, BEFORE, *each);
        const bool is_open = test != NULL && term_is_boolean(test) && !term_is_number(test);
        const term ways[] = {test, is_open ? term_not(sim->terms, test) : NULL};

        for (size_t i = 0; i < COUNT_OF(ways); i++)
            claim(sim, claims, is_open && is_plain_on_all(sim, node, ways[i]) ? ways[i] : NULL);
    }
}

/* A variable lies within the bounds that it has on the arrivals, unless it goes round a loop. */
static void claim_hulls(struct simulation *sim, const struct node *node, term_vec *claims)
{
    for (uint32_t slot = 0; slot < node->slot_count; slot++) {
        const uint32_t index = id_vec_find(&node->leaders, slot);
        struct hint hull = {.low = word_mask(WORD_BITS)};

        if (index == NO_ID || node->classes[slot] != 0) {
            claim(sim, claims, NULL);
            continue;
        }
        VEC_EACH (arrival, &node->arrivals) {
            const struct bounds bounds =
                bounds_of(sim->terms, arrival->facts, variable_on_arrival(node, arrival, index));

            hull.low = word_less(bounds.least, hull.low) ? bounds.least : hull.low;
            hull.high = word_less(hull.high, bounds.most) ? bounds.most : hull.high;
        }
        claim(sim, claims, within_interval(sim, node->variables.at[index], &hull));
    }
}

/* The paths through a join that is no node meet further on. */
static void claim_of_earlier_phis(struct simulation *sim, const struct node *node, term_vec *claims)
{
    const struct function *fn = sim->fn[BEFORE];
    const id_vec *live = kept_values(sim, BEFORE, node->at[BEFORE]);

    VEC_EACH (each, live) {
        const term value = current_value(sim, BEFORE, *each);

        if (ir_op(fn, *each) == IR_PHI &&
            (node->meeting != AT_JOINS || ir_instr(fn, *each)->block != node->at[BEFORE].block))
            claim_set(sim, claims, value,
                      value != NULL && value->id > node->variables.at[0]->id
                          ? find_hint(sim, fn->id, HINT_PHI, *each)
                          : NULL);
    }
}

term_vec guide_claims(struct simulation *sim, const struct node *node)
{
    term_vec claims = {0};

    if (sim->step->is_thorough) {
        claim_definitions(sim, node, &claims);
        claim_facts_of(sim, node, node->arrivals.at, &claims);
        claim_facts_of(sim, node, &VEC_LAST(&node->arrivals), &claims);
        claim_settled_tests(sim, node, &claims);
        claim_hulls(sim, node, &claims);
    }
    if (!sim->guide->makes_claims || (sim->guide->habits & (REWRITES | RESCALES)) == 0)
        return claims;
    claim_of_earlier_phis(sim, node, &claims);
    if (node->meeting != AT_JOINS)
        return claims;
    VEC_EACH (phi, &ir_block(sim->fn[BEFORE], node->at[BEFORE].block)->phis) {
        const term value = current_value(sim, BEFORE, *phi);

        if (value != NULL && (sim->guide->habits & RESCALES) != 0)
            claim_of_counter(sim, node, &claims, *phi, value);
        else if (value != NULL)
            claim_of_phi(sim, node, &claims, *phi, value);
    }
    return claims;
}

/* The number of bits often does where the exact bound cannot be shown. */
static term within_width(struct simulation *sim, term value, const struct hint *hint)
{
    if (hint == NULL || !sim->step->is_thorough || word_less(hint->high, hint->low))
        return NULL;
    return term_not(sim->terms,
                    term_slice(sim->terms, value, word_bit_length(hint->high), WORD_BITS));
}

static void add_ranges(struct simulation *sim, term_vec *truths, function_id fn,
                       enum hint_kind kind, const term_vec *values)
{
    term_vec claims = {0};

    for (uint32_t i = 0; i < values->count; i++) {
        const struct hint *hint = find_hint(sim, fn, kind, i);

        claim_set(sim, &claims, values->at[i], hint);
        claim(sim, &claims, within_width(sim, values->at[i], hint));
    }
    VEC_EACH (each, &claims)
        if (*each != NULL)
            VEC_PUSH(sim->arena, truths, *each);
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
                ir_op(before, result->args[0]) == IR_CALL && ir_instr(after, i)->block != NO_ID)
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

    if (fn[BEFORE] == NULL || fn[AFTER] == NULL)
        return;
    const bool is_same = fn[BEFORE]->id == fn[AFTER]->id;
    add_ranges(sim, &contract->requires, fn[BEFORE]->id, HINT_ARGUMENT, &contract->params[BEFORE]);
    add_ranges(sim, &contract->ensures, fn[BEFORE]->id, HINT_ACCEPTED, &contract->params[BEFORE]);
    add_ranges(sim, &contract->ensures, fn[BEFORE]->id, HINT_RESULT, &contract->results[BEFORE]);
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
