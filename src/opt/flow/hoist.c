/* Loop-invariant code motion, inner loops first. A hoisted value takes a word of the stack for the
 * whole loop, so the most profitable go first, and only while the loop's values stay within reach.
 * Past that, a value must save more than its spill costs.
 *
 * A hash of the scratch space moves if its words do not vary, and the loop does not read the gas.
 */
#include "analysis/cost.h"
#include "analysis/effects.h"
#include "analysis/pressure.h"
#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/loop_forest.h"
#include "opt/flow/scratch_hash.h"
#include "support/ranking.h"

enum {
    WORKING_WORDS = 6, /* left for the values that one trip makes and uses */
    KEPT_GAS = 4,      /* a DUP, and a share of the shuffling that one more word causes */
    SPILLED_GAS = 10,  /* likewise, a load */
    STORE_GAS = 6,
    SPILL_BYTES = 6
};

/* What a loop holds and does, its inner loops included. */
struct loop_summary {
    uint32_t words;
    unsigned writes;
    bool reads_gas;
    bool recurses;
};

/* How sure an instruction is to run once its loop is entered. */
enum certainty {
    RUNS_PERHAPS,
    RUNS_UNLESS_FAILED,
    RUNS_FIRST
};

/* Each mark is the header of the loop for which it holds. Block 0 is the entry, and heads none. */
struct value_state {
    block_id invariant_in;
    block_id counted_in;
    block_id chosen_in;
    float gas; /* of an invariant, with its invariant operands */
    struct scratch hash;
};

struct hoister {
    struct function *fn;
    const struct loop *loop;
    struct loop_summary *summary;
    VEC(struct value_state) states; /* by value, as of the start of the loop in hand */
    ranked_vec candidates;          /* by the gas that they would save */
    id_vec invariants;              /* operands first */
};

static bool is_inside(const struct hoister *hoister, value_id value)
{
    return !ir_is_constant(value) &&
           dominates(hoister->fn, hoister->loop->header, ir_instr(hoister->fn, value)->block);
}

static bool is_invariant(const struct hoister *hoister, value_id value)
{
    return !ir_is_constant(value) &&
           hoister->states.at[value].invariant_in == hoister->loop->header;
}

/* Reading state early, or raising to a power, must not cost more than it would have. Nor may it
 * fail, as reading memory at a huge address does, where a check would have failed first. Nor may a
 * bundler see a read of the world that the input would have skipped. */
static bool may_move(const struct hoister *hoister, const struct instr *instr, enum certainty runs)
{
    const unsigned reads = op_table[instr->op].reads;

    if ((reads & hoister->summary->writes) != 0)
        return false;
    if (op_is_pure(instr->op) && reads == 0)
        return true;
    return reads != 0 && op_table[instr->op].writes == 0 && op_table[instr->op].outputs == 1 &&
           is_removable(hoister->fn, instr) &&
           runs >= ((reads & (STATE_MEMORY | STATE_WORLD)) != 0 ? RUNS_FIRST : RUNS_UNLESS_FAILED);
}

/* The values that it is computed from, and their number. */
static uint32_t inputs_of(const struct hoister *hoister, value_id value, const value_id **inputs)
{
    const struct scratch *hash = &hoister->states.at[value].hash;
    const struct instr *instr = ir_instr(hoister->fn, value);

    *inputs = hash->count > 0 ? hash->words : instr->args;
    return hash->count > 0 ? hash->count : instr->arg_count;
}

static void note_if_invariant(struct hoister *hoister, value_id value, enum certainty runs)
{
    const value_id *inputs;
    const uint32_t count = inputs_of(hoister, value, &inputs);
    const bool is_hash = hoister->states.at[value].hash.count > 0;
    float gas = instr_gas(hoister->fn, value);

    if (is_hash ? hoister->summary->reads_gas
                : !may_move(hoister, ir_instr(hoister->fn, value), runs))
        return;
    for (uint32_t i = 0; i < count; i++)
        if (is_invariant(hoister, inputs[i]))
            gas += hoister->states.at[inputs[i]].gas;
        else if (is_inside(hoister, inputs[i]))
            return;
    hoister->states.at[value].invariant_in = hoister->loop->header;
    hoister->states.at[value].gas = MIN_OF(gas, 1e6F);
    VEC_PUSH(hoister->fn->program->scratch, &hoister->invariants, value);
}

/* Counts the outside values that an instruction uses, and offers the invariants. */
static void visit_operands(struct hoister *hoister, value_id value)
{
    const struct function *fn = hoister->fn;
    const struct instr *instr = ir_instr(fn, value);
    const float once = block_frequency(fn, hoister->loop->preheader);

    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const value_id operand = instr->args[i];

        if (ir_is_constant(operand) ||
            hoister->states.at[operand].counted_in == hoister->loop->header)
            continue;
        struct value_state *state = &hoister->states.at[operand];
        if (!is_inside(hoister, operand)) {
            hoister->summary->words++;
            state->counted_in = hoister->loop->header;
        } else if (is_invariant(hoister, operand) && !is_invariant(hoister, value)) {
            const float runs = block_frequency(fn, ir_instr(fn, operand)->block);
            const float gain =
                (state->gas - KEPT_GAS) * MIN_OF(runs, block_frequency(fn, instr->block)) -
                (state->gas + KEPT_GAS) * once;

            if (gain > 0)
                VEC_PUSH(fn->program->scratch, &hoister->candidates,
                         (struct ranked){gain, operand, 0});
            state->counted_in = hoister->loop->header;
        }
    }
}

/* Returns how sure the end of the block is to be reached. */
static enum certainty survey_block(struct hoister *hoister, block_id id, enum certainty runs)
{
    const struct block *block = ir_block(hoister->fn, id);

    VEC_EACH (each, &block->body) {
        const struct instr *instr = ir_instr(hoister->fn, *each);

        hoister->states.at[*each].hash =
            read_scratch_hash(hoister->fn, block, each - block->body.at);
        note_if_invariant(hoister, *each, runs);
        visit_operands(hoister, *each);
        if (op_has(instr->op, TRAIT_KEPT))
            runs =
                MIN_OF(runs, may_succeed(hoister->fn, instr) ? RUNS_PERHAPS : RUNS_UNLESS_FAILED);
    }
    visit_operands(hoister, block->terminator);
    return runs;
}

/* The one successor that does not fail, or NO_ID. */
static block_id only_warm_successor(const struct function *fn, block_id id)
{
    block_id found = NO_ID;

    VEC_EACH (succ, &ir_block(fn, id)->succs)
        if (!is_cold(fn, *succ)) {
            if (found != NO_ID)
                return NO_ID;
            found = *succ;
        }
    return found;
}

static void survey_loop(struct hoister *hoister)
{
    block_id certain = hoister->loop->header;

    VEC_EACH (id, &hoister->loop->blocks) {
        const enum certainty if_certain =
            *id == hoister->loop->header ? RUNS_FIRST : RUNS_UNLESS_FAILED;

        if (survey_block(hoister, *id, *id == certain ? if_certain : RUNS_PERHAPS) != RUNS_PERHAPS)
            certain = only_warm_successor(hoister->fn, *id);
    }
}

/* A loop with such a hash writes memory, so nothing else that reads memory moves with it. */
static void move_chosen(const struct hoister *hoister)
{
    const block_id header = hoister->loop->header;
    const block_id preheader = hoister->loop->preheader;
    struct scratch saved = {0};

    for (uint32_t i = hoister->invariants.count; i-- > 0;) {
        const value_id *inputs;

        if (hoister->states.at[hoister->invariants.at[i]].chosen_in != header)
            continue;
        for (uint32_t k = inputs_of(hoister, hoister->invariants.at[i], &inputs); k-- > 0;)
            if (is_invariant(hoister, inputs[k]))
                hoister->states.at[inputs[k]].chosen_in = header;
    }
    VEC_EACH (each, &hoister->invariants) {
        const struct value_state *state = &hoister->states.at[*each];

        if (state->chosen_in == header && state->hash.count > 0)
            move_scratch_hash(hoister->fn, *each, &state->hash, preheader, &saved);
        else if (state->chosen_in == header)
            move_to_end(hoister->fn, *each, preheader);
    }
    restore_scratch(hoister->fn, preheader, &saved);
}

static void sum_effects(const struct hoister *hoister)
{
    const struct function *fn = hoister->fn;

    VEC_EACH (id, &hoister->loop->blocks)
        VEC_EACH (each, &ir_block(fn, *id)->body) {
            hoister->summary->writes |= instr_writes(fn, ir_instr(fn, *each));
            hoister->summary->reads_gas |= may_read_gas(fn, ir_instr(fn, *each));
            hoister->summary->recurses |= may_recurse(fn, ir_instr(fn, *each));
        }
}

/* A slot would cost a unit that is not memory-safe its relocation. */
static bool pays_in_slot(const struct hoister *hoister, value_id value)
{
    const struct function *fn = hoister->fn;
    const float gas = hoister->states.at[value].gas;

    return fn->program->memory_safe &&
           (gas - SPILLED_GAS) * block_weight(fn, ir_instr(fn, value)->block) >
               (gas + STORE_GAS) * block_weight(fn, hoister->loop->preheader) + SPILL_BYTES;
}

static bool hoist_from_loop(struct hoister *hoister)
{
    const uint32_t reach = MIN_OF(hoister->fn->program->settings->reach, 2U * EVM_REACH);
    struct loop_summary *summary = hoister->summary;
    uint32_t chosen = 0;

    sum_effects(hoister);
    if (summary->recurses)
        return false;
    hoister->candidates.count = hoister->invariants.count = 0;
    summary->words += ir_block(hoister->fn, hoister->loop->header)->phis.count;
    survey_loop(hoister);
    sort_ranked(&hoister->candidates);
    VEC_EACH (candidate, &hoister->candidates) {
        if (summary->words + WORKING_WORDS >= reach && !pays_in_slot(hoister, candidate->id))
            continue;
        hoister->states.at[candidate->id].chosen_in = hoister->loop->header;
        summary->words++;
        chosen++;
    }
    move_chosen(hoister);
    return chosen > 0;
}

static bool hoist_invariants(struct function *fn, const loop_vec *loops)
{
    struct arena *scratch = fn->program->scratch;
    struct loop_summary *summaries = ARENA_NEW(scratch, struct loop_summary, loops->count);
    struct hoister hoister = {.fn = fn};
    bool changed = false;

    for (uint32_t i = loops->count; i-- > 0;) {
        hoister.loop = &loops->at[i];
        hoister.summary = &summaries[i];
        do
            VEC_PUSH(scratch, &hoister.states, (struct value_state){0});
        while (hoister.states.count < fn->instrs.count);
        changed |= hoist_from_loop(&hoister);
        if (hoister.loop->outer == NO_ID)
            continue;
        struct loop_summary *outer = &summaries[hoister.loop->outer];
        outer->words = MAX_OF(outer->words, summaries[i].words / 2);
        outer->writes |= summaries[i].writes;
        outer->reads_gas |= summaries[i].reads_gas;
        outer->recurses |= summaries[i].recurses;
    }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

static bool hoist(struct function *fn)
{
    return rewrite_loops(fn, hoist_invariants);
}

const struct pass hoist_pass = {"hoist", .on_function = hoist, .needs = ANALYSIS_FREQUENCY,
                                .growth = GROW_LOCALLY | GROW_MANY};
