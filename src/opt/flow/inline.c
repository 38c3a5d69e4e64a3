/* Inlining. A call goes if the gas that this saves, at the call's frequency, is worth the bytes
 * that it adds; opt/flow/fold_estimate.h says what would fold, given the constant arguments
 * and whether the free pointer is a constant there. */
#include "analysis/calls.h"
#include "analysis/cost.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"
#include "opt/flow/fold_estimate.h"

enum {
    LARGEST_COPIED = 400, /* instructions; it keeps the work for each call site constant */
    RETURN_BYTES = 6,     /* the callee's jump back and its shuffles, and the label at the site */
    WORD_GAS = 6 /* for each argument and result: its place is free, and more is known of it */
};

/* The bytes that go with each gas that a copy is only likely to save. */
static const float BYTES_WITH_GAS = 0.3F;

/* Many small copies save more than one large one, so bytes cost twice as much at this many. */
static const float DOUBLY_DEAR_BYTES = 150;

/* The first sweep takes only the best calls: it knows less, and what it copies may be copied again.
 */
static const float EARLY_ZEAL = 0.5F;

struct inliner {
    struct function *fn;
    bool by_cost;     /* otherwise it takes the functions that have one call site, however large */
    float zeal;       /* scales what gas is worth */
    block_id site;    /* that held the calls in hand before any was inlined */
    block_id current; /* where its next instruction goes */
    block_id rest;    /* has its terminator, once it is split; else NO_ID */
    id_vec results;   /* of the call inlined last */
    bool knows_free_pointer; /* it is a constant where the next instruction runs */
};

static void pass_arguments(struct copier *copier, value_id call)
{
    struct function *fn = copier->to;

    for (uint32_t i = 0; i < copier->from->params.count; i++) {
        const value_id param = copier->from->params.at[i];
        const struct instr *original = ir_instr(copier->from, param);

        copier->values[param] = ir_arg(fn, call, i);
        if (original->debug != NO_ID)
            ir_replace(fn, ir_clone_instr(fn, fn->entry, original), copier->values[param]);
    }
}

/* Turns the copy of each IR_LEAVE into a jump to a new block, whose phis are the results. */
static void join_returns(struct inliner *inliner, const struct copier *copier, uint32_t location)
{
    struct function *fn = inliner->fn;
    const block_id join = ir_new_block(fn, NO_ID);

    for (uint32_t i = 0; i < inliner->results.count; i++)
        inliner->results.at[i] = ir_new_phi(fn, join, location);
    VEC_EACH (id, &copier->from->order) {
        const struct instr *leave = ir_terminator(fn, copier->blocks[*id]);

        if (leave->op != IR_LEAVE)
            continue;
        ir_add_edge(fn, copier->blocks[*id], join);
        for (uint32_t i = 0; i < inliner->results.count; i++) {
            const struct instr *phi = ir_instr(fn, inliner->results.at[i]);

            phi->args[phi->arg_count - 1] = leave->args[i];
        }
        ir_set_terminator(fn, copier->blocks[*id], IR_GOTO, 0, NULL, leave->location);
    }
    inliner->current = join;
}

static void forget_calls(const struct function *callee)
{
    VEC_EACH (id, &callee->order)
        VEC_EACH (each, &ir_block(callee, *id)->body)
            if (ir_op(callee, *each) == IR_CALL)
                edit_summary(ir_callee(callee, ir_instr(callee, *each)))->call_count--;
}

static void inline_call(struct inliner *inliner, value_id call)
{
    struct function *fn = inliner->fn;
    struct function *callee = ir_callee(fn, ir_instr(fn, call));
    const struct instr *terminator = ir_terminator(callee, callee->entry);

    VEC_RESERVE(fn->program->scratch, &inliner->results, callee->result_count);
    inliner->results.count = callee->result_count;
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct copier copier = start_copier(fn, callee);

    copier.height = ir_instr(fn, call)->height;
    copier.site = ir_instr(fn, call)->location;
    pass_arguments(&copier, call);
    if (terminator->op == IR_LEAVE) {
        copy_body(&copier, callee->entry, inliner->current);
        for (uint32_t i = 0; i < callee->result_count; i++)
            inliner->results.at[i] = copied_value(&copier, terminator->args[i]);
    } else {
        if (inliner->rest == NO_ID)
            inliner->rest =
                ir_split_block(fn, inliner->current, ir_block(fn, inliner->current)->body.count);
        copy_blocks(&copier, callee->order.at, callee->order.count, inliner->current);
        join_returns(inliner, &copier, ir_instr(fn, call)->location);
    }
    ir_delete(fn, call);
    if (--edit_summary(callee)->call_count == 0)
        forget_calls(callee);
    arena_release(fn->program->scratch, mark);
}

/* Of the callee's accesses to fixed slots, which a loop around the call could make once. */
static float repeated_slot_gas(const struct function *fn, const struct instr *call, block_id site)
{
    const struct function *callee = ir_callee(fn, call);
    float gas = 0;

    if (loop_of(fn, site) == NO_ID || (summary_of(callee)->writes & STATE_GAS))
        return 0;
    VEC_EACH (id, &callee->order)
        VEC_EACH (each, &ir_block(callee, *id)->body) {
            const struct instr *instr = ir_instr(callee, *each);

            if (instr->op != OP_SLOAD && instr->op != OP_SSTORE)
                continue;
            const uint32_t param = id_vec_find(&callee->params, instr->args[0]);
            if (ir_is_constant(param == NO_ID ? instr->args[0] : call->args[param]))
                gas += instr_gas(callee, *each) * MIN_OF(block_frequency(callee, *id), 1);
        }
    return gas;
}

static bool is_worthwhile(const struct inliner *inliner, value_id call,
                          const struct folding *folding)
{
    const struct function *fn = inliner->fn;
    const struct instr *instr = ir_instr(fn, call);
    struct function *callee = ir_callee(fn, instr);
    const float likely_gas =
        folding->likely_gas + (float)(WORD_GAS * (instr->arg_count + callee->result_count));
    const float slot_gas = repeated_slot_gas(fn, instr, inliner->site);
    const float gas =
        (instr_gas(fn, call) + folding->saved_gas + likely_gas + slot_gas) * inliner->zeal;
    const float sites = (float)summary_of(callee)->call_count;
    float growth =
        folding->kept_bytes - likely_gas * BYTES_WITH_GAS -
        (float)(summary_of(callee)->returns ? JUMP_BYTES + RETURN_BYTES : JUMP_BYTES - 1);

    /* Where all the calls are likely to go, the function goes with them. */
    if (sites * growth - folding->all_bytes <= gas * inline_worth(callee, 1))
        growth -= folding->all_bytes / sites;
    return growth * (1 + MAX_OF(growth, 0) / DOUBLY_DEAR_BYTES) <=
           gas * inline_worth(fn, block_frequency(fn, inliner->site));
}

static bool is_chosen_by_cost(struct inliner *inliner, value_id call)
{
    const struct function *fn = inliner->fn;
    const struct instr *instr = ir_instr(fn, call);
    struct function *callee = ir_callee(fn, instr);

    if (callee->instrs.count > LARGEST_COPIED)
        return false;
    if (summary_of(callee)->call_count == 1 && !inliner->knows_free_pointer)
        return true;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        (void)ir_arg(fn, call, i);
    const struct folding folding =
        estimate_folding(callee, instr->args, inliner->knows_free_pointer);

    if (summary_of(callee)->call_count > 1 && !is_worthwhile(inliner, call, &folding))
        return false;
    inliner->knows_free_pointer = folding.knows_free_pointer;
    return true;
}

static bool may_inline(const struct function *fn, const struct instr *instr)
{
    if (instr->op != IR_CALL)
        return false;
    const struct function *callee = ir_callee(fn, instr);

    return callee != fn &&
           may_extend_live_ranges(callee, GROW_LOCALLY | GROW_MANY | GROW_IN_CALLER) &&
           (!summary_of(callee)->recursive || summary_of(callee)->call_count == 1);
}

/* Is asked once of each instruction, in order. */
static bool should_inline(struct inliner *inliner, value_id value)
{
    const struct function *fn = inliner->fn;
    const struct instr *instr = ir_instr(fn, value);

    if (may_inline(fn, instr) &&
        (inliner->by_cost ? is_chosen_by_cost(inliner, value)
                          : summary_of(ir_callee(fn, instr))->call_count == 1))
        return true;
    if (moves_free_pointer(fn, instr))
        inliner->knows_free_pointer = instr->op == OP_MSTORE && ir_is_constant(instr->args[1]);
    return false;
}

/* The body is listed anew from its first inlined call on. */
static bool inline_in_block(struct inliner *inliner, block_id id)
{
    struct function *fn = inliner->fn;
    uint32_t first = 0;

    const id_vec listed = ir_block(fn, id)->body;
    inliner->site = id;
    while (first < listed.count && !should_inline(inliner, listed.at[first]))
        first++;
    if (first == listed.count)
        return false;
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    const id_vec body = id_vec_copy(fn->program->scratch, &listed);
    inliner->current = id;
    inliner->rest = NO_ID;
    inliner->results = (id_vec){0};
    ir_block(fn, id)->body.count = first;
    for (uint32_t i = first; i < body.count; i++) {
        struct instr *instr = ir_instr(fn, body.at[i]);

        if (instr->op == IR_RESULT && instr->aux < inliner->results.count &&
            ir_instr(fn, instr->args[0])->block == NO_ID) {
            ir_replace(fn, body.at[i], inliner->results.at[instr->aux]);
        } else if (i == first || should_inline(inliner, body.at[i])) {
            inline_call(inliner, body.at[i]);
        } else {
            move_to_end(fn, body.at[i], inliner->current);
        }
    }
    if (inliner->rest != NO_ID)
        end_with_goto(fn, inliner->current, inliner->rest,
                      ir_terminator(fn, inliner->rest)->location);
    arena_release(fn->program->scratch, mark);
    return true;
}

/* Considers the calls that the function has now, and none that come in with a callee. */
static bool inline_by_cost(struct function *fn, float zeal)
{
    struct inliner inliner = {fn, .by_cost = true, .zeal = zeal};
    bool *loses_free_pointer = ARENA_NEW(fn->program->scratch, bool, fn->blocks.count);
    bool changed = false;

    VEC_EACH (id, &fn->order) {
        inliner.knows_free_pointer = *id != fn->entry && !loses_free_pointer[*id];
        const id_vec succs = ir_block(fn, *id)->succs;

        changed |= inline_in_block(&inliner, *id);
        VEC_EACH (succ, &succs)
            loses_free_pointer[*succ] |= !inliner.knows_free_pointer;
    }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

static bool inline_calls(struct function *fn)
{
    return inline_by_cost(fn, 1);
}

static bool inline_best_calls(struct function *fn)
{
    return inline_by_cost(fn, EARLY_ZEAL);
}

const struct pass early_inline_pass = {"inline", .on_function = inline_best_calls,
                                       .needs = ANALYSIS_FREQUENCY,
                                       .growth = GROW_LOCALLY | GROW_MANY, .repeats = true};

const struct pass inline_pass = {"inline", .on_function = inline_calls, .needs = ANALYSIS_FREQUENCY,
                                 .growth = GROW_LOCALLY | GROW_MANY, .repeats = true};

/* Callers go first and take in the callees' callees as well, so that no code is copied twice. */
static bool inline_single_calls(struct program *program)
{
    bool changed = false;

    for (uint32_t i = program->bottom_up.count; i-- > 0;) {
        struct function *fn = program->functions.at[program->bottom_up.at[i]];
        struct inliner inliner = {fn, .by_cost = false};
        bool grew = false;

        if (!may_extend_live_ranges(fn, GROW_LOCALLY | GROW_MANY) ||
            (fn->id != 0 && summary_of(fn)->call_count == 0))
            continue;
        for (block_id id = 0; id < fn->blocks.count; id++)
            while (inline_in_block(&inliner, id))
                grew = true;
        if (grew)
            ir_canonicalise(fn);
        changed |= grew;
    }
    return changed;
}

const struct pass inline_single_calls_pass = {"inline-single-calls",
                                              .on_program = inline_single_calls};
