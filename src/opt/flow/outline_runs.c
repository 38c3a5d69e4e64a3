/* Makes a function of each repeat (runs.h) whose bytes are worth the gas of the calls, the best
 * first. Its parameters are the inputs, and its results the values that are used after any of the
 * runs. The call stands where the run began, and does the same steps in the same order.
 *
 * It comes last, when the forms are final and long constants that lie close together are shared. */
#include <math.h>

#include "analysis/cost.h"
#include "analysis/effects.h"
#include "ir/edit.h"
#include "ir/location.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"
#include "opt/flow/runs.h"
#include "opt/flow/shape.h"
#include "support/ranking.h"

enum {
    MOST_RESULTS = 4,
    CALL_BYTES = JUMP_BYTES + LABEL_PUSH_BYTES,
    CALL_GAS = 2 * JUMP_GAS,
    ENTRY_AND_EXIT_BYTES = 3
};

static const float HEAVIEST = 2;      /* in a block of more weight, hardly a run is worth a call */
static const float KEPT_SHARE = 0.8F; /* of its gain; an offer with less is ranked again */

struct outliner {
    struct program *program;
    step_list steps;
    repeat_list repeats;
    bool *is_taken; /* by step */
    id_vec *calls;  /* by step: the call and the results that go before it */
};

/* What would be made of a repeat. */
struct offer {
    uint32_t length;
    VEC(const struct run *) runs;
    id_vec results; /* places in the run */
    float gain;     /* bytes */
};

/* In both, `words` are the arguments and the results. */
static float function_bytes(uint32_t words)
{
    return (float)(ENTRY_AND_EXIT_BYTES + words);
}

static float call_cost_in(const struct function *fn, block_id block, uint32_t words)
{
    const float weight = block_weight(fn, block);

    return CALL_BYTES + CALL_GAS * weight + (float)words * shuffle_cost(weight);
}

static const struct run_step *step_of(const struct outliner *outliner, const struct run *run,
                                      uint32_t place)
{
    return &outliner->steps.at[run->first + place];
}

static struct instr *instr_of(const struct run_step *step)
{
    return ir_instr(step->fn, step->value);
}

/* A call is not parted from its results. */
static bool is_free(const struct outliner *outliner, const struct run *run, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        if (outliner->is_taken[run->first + i])
            return false;
    return instr_of(step_of(outliner, run, length))->op != IR_RESULT;
}

static void find_results(const struct outliner *outliner, struct offer *offer)
{
    uint32_t inner_uses[LONGEST_RUN] = {0};

    for (uint32_t i = 0; i < offer->length; i++) {
        const struct run_step *step = step_of(outliner, offer->runs.at[0], i);

        for (uint32_t k = 0; k < instr_of(step)->arg_count; k++) {
            const uint32_t place = place_in_run(step, offer->runs.at[0], instr_of(step)->args[k]);

            if (place != NO_ID)
                inner_uses[place]++;
        }
    }
    for (uint32_t i = 0; i < offer->length; i++) {
        bool escapes = false;

        VEC_EACH (run, &offer->runs)
            escapes |= step_of(outliner, *run, i)->uses > inner_uses[i];
        if (escapes)
            VEC_PUSH(outliner->program->scratch, &offer->results, i);
    }
}

static float call_cost(const struct outliner *outliner, const struct run *run, uint32_t words)
{
    const struct run_step *step = step_of(outliner, run, 0);

    return call_cost_in(step->fn, instr_of(step)->block, words);
}

static struct offer make_offer(const struct outliner *outliner, const struct repeat *repeat)
{
    struct offer offer = {.length = repeat->length};

    VEC_EACH (run, &repeat->runs)
        if (is_free(outliner, run, offer.length) &&
            call_cost(outliner, run, run->input_count) < repeat->bytes &&
            (offer.runs.count == 0 || VEC_LAST(&offer.runs)->first + offer.length <= run->first))
            VEC_PUSH(outliner->program->scratch, &offer.runs, run);
    if (offer.runs.count < 2)
        return offer;
    find_results(outliner, &offer);
    const uint32_t words = repeat->runs.at[0].input_count + offer.results.count;
    if (offer.results.count > MOST_RESULTS || words + 2 > outliner->program->settings->reach)
        return offer;
    offer.gain = -repeat->bytes - function_bytes(words);
    VEC_EACH (run, &offer.runs)
        offer.gain += repeat->bytes - call_cost(outliner, *run, words);
    return offer;
}

static block_id failure_of(const struct run_step *check)
{
    return ir_block(check->fn, instr_of(check)->block)->succs.at[1 - check->way_on];
}

/* Ends a block of the function with a check, and returns the block in which it goes on. */
static block_id copy_check(const struct outliner *outliner, const struct offer *offer,
                           uint32_t place, struct copier *copier, block_id from)
{
    const struct run_step *model = step_of(outliner, offer->runs.at[0], place);
    struct function *fn = copier->to;
    const block_id failing = failure_of(model);
    const block_id ways[] = {ir_new_block(fn, NO_ID), ir_new_block(fn, NO_ID)};

    end_with_branch(fn, from, copied_value(copier, instr_of(model)->args[0]), ways[0], ways[1],
                    instr_of(model)->location);
    copy_blocks(copier, &failing, 1, ways[1 - model->way_on]);
    VEC_EACH (run, &offer->runs) {
        const struct run_step *check = step_of(outliner, *run, place);

        take_over(fn->program, ir_terminator(fn, from), instr_of(check));
        take_over_block(fn, ways[1 - model->way_on], check->fn, failure_of(check));
    }
    return ways[model->way_on];
}

static value_id copy_instr(struct copier *copier, value_id value, block_id block)
{
    struct function *fn = copier->to;
    const value_id copy = ir_clone_instr(fn, block, ir_instr(copier->from, value));

    for (uint32_t i = 0; i < ir_instr(fn, copy)->arg_count; i++)
        ir_instr(fn, copy)->args[i] = copied_value(copier, ir_instr(fn, copy)->args[i]);
    move_to_end(fn, copy, block);
    return copier->values[value] = copy;
}

static block_id copy_step(const struct outliner *outliner, const struct offer *offer,
                          uint32_t place, struct copier *copier, block_id block)
{
    const struct run_step *model = step_of(outliner, offer->runs.at[0], place);

    for (uint32_t i = 0; i < instr_of(model)->arg_count; i++) {
        const value_id operand = instr_of(model)->args[i];

        if (!ir_is_constant(operand) && is_always_pushed(model->fn, operand))
            copy_instr(copier, operand, block);
    }
    if (model->failure != NO_ID)
        return copy_check(outliner, offer, place, copier, block);
    const value_id copy = copy_instr(copier, model->value, block);
    VEC_EACH (run, &offer->runs)
        take_over(outliner->program, ir_instr(copier->to, copy),
                  instr_of(step_of(outliner, *run, place)));
    return block;
}

static struct function *make_function(const struct outliner *outliner, const struct offer *offer)
{
    const struct arena_mark mark = arena_mark(outliner->program->scratch);
    const struct run *model = offer->runs.at[0];
    struct function *fn = ir_new_function(outliner->program);
    struct copier copier = start_copier(fn, step_of(outliner, model, 0)->fn);
    block_id block = fn->entry;
    value_id results[MOST_RESULTS];

    fn->location = ir_block(fn, block)->location = UNIT_LOCATION;
    fn->result_count = offer->results.count;
    for (uint32_t i = model->input_count; i-- > 0;)
        copier.values[model->inputs[i]] = ir_new_param(fn, fn->location);
    for (uint32_t i = 0; i < offer->length; i++)
        block = copy_step(outliner, offer, i, &copier, block);
    for (uint32_t i = 0; i < fn->result_count; i++)
        results[i] = copied_value(&copier, step_of(outliner, model, offer->results.at[i])->value);
    ir_set_terminator(fn, block, IR_LEAVE, fn->result_count, results, fn->location);
    ir_canonicalise(fn);
    arena_release(outliner->program->scratch, mark);
    return fn;
}

/* The operands of the other steps are left as they are, for the offers that are still to come. */
static void call_instead(const struct outliner *outliner, const struct offer *offer,
                         const struct run *run, const struct function *callee)
{
    struct function *fn = step_of(outliner, run, 0)->fn;
    const struct instr first = *instr_of(step_of(outliner, run, 0));
    const value_id call =
        ir_new_instr(fn, first.block, IR_CALL, run->input_count, NULL, first.location);
    id_vec *listed = &outliner->calls[run->first];

    ir_instr(fn, call)->aux = callee->id;
    for (uint32_t i = 0; i < run->input_count; i++)
        ir_instr(fn, call)->args[run->input_count - 1 - i] = run->inputs[i];
    VEC_PUSH(outliner->program->scratch, listed, call);
    for (uint32_t i = 0; i < offer->results.count; i++) {
        const value_id result = ir_new_instr(fn, first.block, IR_RESULT, 1, &call, first.location);

        ir_instr(fn, result)->aux = i;
        VEC_PUSH(outliner->program->scratch, listed, result);
        ir_replace(fn, step_of(outliner, run, offer->results.at[i])->value, result);
    }
    for (uint32_t i = 0; i < offer->length; i++)
        outliner->is_taken[run->first + i] = true;
}

/* `before` has, by step, new instructions that go before it. */
static void list_insertions(const step_list *steps, const id_vec *before)
{
    VEC_EACH (last, steps) {
        if (!op_is_terminator(instr_of(last)->op))
            continue;
        struct arena *arena = last->fn->program->arena;
        struct block *block = ir_block(last->fn, instr_of(last)->block);
        id_vec longer = {0};

        for (uint32_t i = 0; i <= block->body.count; i++) {
            const value_id value = ir_listed(block, i);

            if (last->ids[value] != NO_ID)
                VEC_EACH (each, &before[last->ids[value]])
                    VEC_PUSH(arena, &longer, *each);
            if (i < block->body.count)
                VEC_PUSH(arena, &longer, value);
        }
        block->body = longer;
    }
}

/* Lists the calls, and removes the steps that they stand for. */
static void edit_blocks(const struct outliner *outliner)
{
    list_insertions(&outliner->steps, outliner->calls);
    for (uint32_t i = 0; i < outliner->steps.count; i++) {
        const struct run_step *step = &outliner->steps.at[i];

        if (outliner->is_taken[i] && step->failure != NO_ID)
            ir_keep_edge(step->fn, instr_of(step)->block, step->way_on);
        else if (outliner->is_taken[i])
            ir_delete(step->fn, step->value);
    }
    VEC_EACH (id, &outliner->program->bottom_up)
        ir_canonicalise(outliner->program->functions.at[*id]);
}

/* Takes the offers that have kept their gain, and returns the others that still have some. */
static ranked_vec take_offers(const struct outliner *outliner, const ranked_vec *ranking)
{
    ranked_vec rest = {0};

    sort_ranked(ranking);
    VEC_EACH (each, ranking) {
        const struct repeat *repeat = &outliner->repeats.at[each->id];
        const struct offer offer = make_offer(outliner, repeat);

        if (offer.runs.count == 0 || offer.gain <= 0)
            continue;
        if (offer.gain < each->score * KEPT_SHARE) {
            VEC_PUSH(outliner->program->scratch, &rest, (struct ranked){offer.gain, each->id, 0});
            continue;
        }
        const struct function *callee = make_function(outliner, &offer);
        VEC_EACH (run, &offer.runs)
            call_instead(outliner, &offer, *run, callee);
    }
    return rest;
}

static float constant_saving(const struct run_step *step, value_id operand)
{
    if (step->is_barred || !ir_is_constant(operand))
        return 0;
    const float saving = operand_bytes(step->fn->program, operand) -
                         call_cost_in(step->fn, instr_of(step)->block, 1);
    return MAX_OF(saving, 0);
}

/* Gives each use of a constant that is worth a function an IR_COPY, which is a run by itself. */
static bool isolate_constants(struct program *program, const step_list *steps)
{
    float *savings = ARENA_NEW(program->scratch, float, program->constants.count);
    id_vec *copies = ARENA_NEW(program->scratch, id_vec, steps->count);
    bool changed = false;

    VEC_EACH (step, steps)
        for (uint32_t i = 0; i < instr_of(step)->arg_count; i++)
            if (constant_saving(step, instr_of(step)->args[i]) > 0)
                savings[instr_of(step)->args[i] & ~CONSTANT_BIT] +=
                    constant_saving(step, instr_of(step)->args[i]);
    VEC_EACH (step, steps) {
        const struct instr user = *instr_of(step);

        for (uint32_t i = 0; i < user.arg_count && user.op != IR_COPY; i++) {
            if (constant_saving(step, user.args[i]) <= 0 ||
                savings[user.args[i] & ~CONSTANT_BIT] <=
                    operand_bytes(program, user.args[i]) + function_bytes(1))
                continue;
            user.args[i] =
                ir_new_instr(step->fn, user.block, IR_COPY, 1, &user.args[i], user.location);
            VEC_PUSH(program->scratch, &copies[step - steps->at], user.args[i]);
            changed = true;
        }
    }
    if (changed)
        list_insertions(steps, copies);
    return changed;
}

static bool outline_runs(struct program *program)
{
    const uint32_t old_count = program->functions.count;
    step_list steps = list_program(program, HEAVIEST);
    const bool has_copies = isolate_constants(program, &steps);

    if (has_copies)
        steps = list_program(program, HEAVIEST);
    struct outliner outliner = {program, steps, .repeats = find_repeats(&steps, program->scratch)};
    ranked_vec ranking = {0};

    outliner.is_taken = ARENA_NEW(program->scratch, bool, outliner.steps.count);
    outliner.calls = ARENA_NEW(program->scratch, id_vec, outliner.steps.count);
    for (uint32_t i = 0; i < outliner.repeats.count; i++)
        VEC_PUSH(program->scratch, &ranking, (struct ranked){INFINITY, i, 0});
    while (ranking.count > 0)
        ranking = take_offers(&outliner, &ranking);
    if (program->functions.count == old_count)
        return has_copies;
    edit_blocks(&outliner);
    return true;
}

const struct pass outline_runs_pass = {"outline-runs", .on_program = outline_runs};
