/* Moves arithmetic down to just before its first use, through checks and joins, where that keeps no
 * more words alive. A word that is made late lies on top when it is wanted, and is in nobody's way
 * until then. The scheduler orders each block, but moves nothing from one to another.
 *
 * Only an instruction that gives the same word anywhere moves, and only to a place in the same loop
 * that its own dominates and that dominates its uses, so it runs on no new path. The walk goes
 * backwards, so that the place of a value's users is settled before its own.
 *
 * That an operand lives on is judged by the order of the blocks. Where recursion lies ahead, it
 * must be sure: a call then never has more words under it, and often has fewer, as in via-IR's
 * code. */
#include "analysis/dispatch.h"
#include "analysis/effects.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "schedule/scheduler.h"
#include "support/lists.h"

enum {
    MOST_NEEDS_TRIED = 16, /* of one value */
    DEEPEST_TREE = 4
};

struct delayed_value {
    uint32_t time;  /* of the instruction that it stands before, or its own */
    value_id first; /* the instruction before which it is needed; NO_ID until a use is seen */
    uint32_t last;  /* the time of its last use on a path that may succeed */
    value_id ahead; /* the first of the instructions that have moved to stand before it */
    value_id next;  /* the one that follows it there */
    bool moved;
};

struct delay {
    struct function *fn;
    struct delayed_value *values;
    struct lists *needs;  /* by value: the anchors of its uses so far */
    const uint32_t *uses; /* by value: all of them */
    const bool *is_clear; /* by block: of recursion */
    uint32_t *warm_until; /* by cold block: the time of the branch that leads to it */
};

static void set_times(const struct delay *delay)
{
    const struct function *fn = delay->fn;
    uint32_t time = 0;

    for (value_id value = 0; value < fn->instrs.count; value++)
        delay->values[value] =
            (struct delayed_value){.first = NO_ID, .ahead = NO_ID, .next = NO_ID};
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        const block_id above = immediate_dominator(fn, *id);

        for (uint32_t i = 0; i <= block->body.count; i++)
            delay->values[ir_listed(block, i)].time = ++time;
        delay->warm_until[*id] =
            is_cold(fn, *id) && !is_cold(fn, fn->entry) ? delay->warm_until[above] : time;
    }
}

/* The last instruction that comes before both on every path. */
static value_id before_both(const struct delay *delay, value_id a, value_id b)
{
    const struct function *fn = delay->fn;
    const block_id block = common_dominator(fn, ir_instr(fn, a)->block, ir_instr(fn, b)->block);

    a = ir_instr(fn, a)->block == block ? a : ir_block(fn, block)->terminator;
    b = ir_instr(fn, b)->block == block ? b : ir_block(fn, block)->terminator;
    return delay->values[a].time <= delay->values[b].time ? a : b;
}

/* `anchor` has not moved, and the use stands at it or just before. */
static void note_need(const struct delay *delay, value_id value, value_id anchor)
{
    if (ir_is_constant(value))
        return;
    struct delayed_value *known = &delay->values[value];
    const uint32_t time =
        MIN_OF(delay->values[anchor].time, delay->warm_until[ir_instr(delay->fn, anchor)->block]);

    known->first = known->first == NO_ID ? anchor : before_both(delay, known->first, anchor);
    known->last = MAX_OF(known->last, time);
    add_once(delay->needs, value, anchor);
}

static void note_operands(const struct delay *delay, value_id user, value_id anchor)
{
    const struct function *fn = delay->fn;
    const struct instr *instr = ir_instr(fn, user);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        note_need(delay, instr->args[i],
                  instr->op == IR_PHI ? ir_block(fn, ir_use_block(fn, instr, i))->terminator
                                      : anchor);
}

static bool is_surely_needed(const struct delay *delay, value_id value, value_id anchor)
{
    const struct lists *needs = delay->needs;
    uint32_t link = needs->first[value];

    for (int tried = 0; link != NO_ID && tried < MOST_NEEDS_TRIED; tried++) {
        if (before_both(delay, anchor, needs->links.at[link].id) == anchor)
            return true;
        link = needs->links.at[link].next;
    }
    return false;
}

static bool lives_until(const struct delay *delay, value_id operand, block_id home, value_id anchor)
{
    const struct function *fn = delay->fn;

    if (is_always_pushed(fn, operand) ||
        !loop_holds(fn, loop_of(fn, home), ir_instr(fn, operand)->block))
        return true;
    return delay->is_clear[home] ? delay->values[operand].last >= delay->values[anchor].time
                                 : is_surely_needed(delay, operand, anchor);
}

/* Such as TIMESTAMP, in a function that calls no other contract. */
static bool reads_fixed_field(const struct function *fn, const struct instr *instr)
{
    return instr->arg_count == 0 && instr_reads(fn, instr) == STATE_WORLD &&
           (summary_of(fn)->writes & STATE_WORLD) == 0;
}

static bool may_move(const struct delay *delay, const struct instr *instr, value_id anchor)
{
    const struct function *fn = delay->fn;
    const block_id block = ir_instr(fn, anchor)->block;

    return (is_movable(fn, instr) ||
            (!delay->is_clear[instr->block] && reads_fixed_field(fn, instr))) &&
           !is_read_by_tools(fn, block) && loop_of(fn, block) == loop_of(fn, instr->block);
}

static uint32_t operands_extended(const struct delay *delay, const struct instr *instr,
                                  value_id anchor, unsigned depth);

/* Whether an operand would follow its only user past recursion, and leave no word behind. */
static bool follows_freely(const struct delay *delay, value_id operand, value_id anchor,
                           unsigned depth)
{
    const struct instr *instr = ir_instr(delay->fn, operand);

    return depth > 0 && !delay->is_clear[instr->block] && delay->uses[operand] == 1 &&
           may_move(delay, instr, anchor) &&
           operands_extended(delay, instr, anchor, depth - 1) == 0;
}

/* The operands that would live longer if the instruction stood before `anchor`. */
static uint32_t operands_extended(const struct delay *delay, const struct instr *instr,
                                  value_id anchor, unsigned depth)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const value_id arg = instr->args[i];

        count += (i == 0 || arg != instr->args[0]) &&
                 !lives_until(delay, arg, instr->block, anchor) &&
                 !follows_freely(delay, arg, anchor, depth);
    }
    return count;
}

/* The instruction before which a value goes, or the value itself. */
static value_id best_anchor(const struct delay *delay, value_id value)
{
    const struct instr *instr = ir_instr(delay->fn, value);
    const value_id anchor = delay->values[value].first;

    if (anchor == NO_ID || !may_move(delay, instr, anchor))
        return value;
    /* At its only use, the word that a value is made from serves as well as the value. */
    const uint32_t allowed = delay->uses[value] == 1;
    return operands_extended(delay, instr, anchor, DEEPEST_TREE) <= allowed ? anchor : value;
}

static bool delay_block(const struct delay *delay, const struct block *block)
{
    bool changed = false;

    note_operands(delay, block->terminator, block->terminator);
    for (uint32_t i = block->body.count; i-- > 0;) {
        const value_id value = block->body.at[i];
        const value_id anchor = best_anchor(delay, value);

        if (anchor != value) {
            changed = delay->values[value].moved = true;
            delay->values[value].next = delay->values[anchor].ahead;
            delay->values[anchor].ahead = value;
        }
        note_operands(delay, value, anchor);
    }
    return changed;
}

static void list_body(const struct delay *delay, block_id id)
{
    struct function *fn = delay->fn;
    struct block *block = ir_block(fn, id);
    id_vec body = {0};

    VEC_RESERVE(fn->program->arena, &body, block->body.count);
    for (uint32_t i = 0; i <= block->body.count; i++) {
        const value_id anchor = ir_listed(block, i);

        for (value_id each = delay->values[anchor].ahead; each != NO_ID;
             each = delay->values[each].next) {
            ir_instr(fn, each)->block = id;
            VEC_PUSH(fn->program->arena, &body, each);
        }
        if (anchor != block->terminator && !delay->values[anchor].moved)
            VEC_PUSH(fn->program->arena, &body, anchor);
    }
    block->body = body;
}

static bool delay_values(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    struct lists needs = new_lists(scratch, fn->instrs.count);
    const struct delay delay = {
        fn,
        arena_reserve(scratch, fn->instrs.count, sizeof *delay.values),
        &needs,
        count_uses(fn),
        find_blocks_clear_of_recursion(fn),
        arena_reserve(scratch, fn->blocks.count, sizeof *delay.warm_until),
    };
    bool changed = false;

    find_dominators(fn);
    set_times(&delay);
    VEC_EACH (id, &fn->order)
        VEC_EACH (phi, &ir_block(fn, *id)->phis)
            note_operands(&delay, *phi, NO_ID);
    for (uint32_t i = fn->order.count; i-- > 0;)
        changed |= delay_block(&delay, ir_block(fn, fn->order.at[i]));
    for (uint32_t i = 0; changed && i < fn->order.count; i++)
        list_body(&delay, fn->order.at[i]);
    return changed;
}

const struct pass delay_pass = {"delay", .on_function = delay_values, .needs = ANALYSIS_FREQUENCY,
                                .growth = GROW_LOCALLY};
