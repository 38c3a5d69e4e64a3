/* Sinking: a computation moves down to the less frequent path that alone uses it. The walk goes
 * backwards, so that the place of a value's users is settled before its own. A load or a hash moves
 * too, past branches but no join, if nothing on the way changes what it reads or reads the gas. */
#include "analysis/effects.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/exit_values.h"

enum {
    LONGEST_CLIMB = 32 /* out of the loops that hold the uses */
};

static const float RARE_ENOUGH = 0.75F;

struct sinker {
    struct function *fn;
    block_id *needed_in; /* by value: the common dominator of its uses so far, or NO_ID */
    id_vec *arrivals;    /* by block: what sinks into it, last first */
    unsigned *writes;    /* by block: enum state, from its end back to where the walk has got */
};

static void need_in(const struct sinker *sinker, value_id value, block_id block)
{
    if (ir_is_constant(value))
        return;
    block_id *needed = &sinker->needed_in[value];
    if (*needed != ir_instr(sinker->fn, value)->block)
        *needed = *needed == NO_ID ? block : common_dominator(sinker->fn, *needed, block);
}

static void need_operands(const struct sinker *sinker, value_id value)
{
    const struct instr *instr = ir_instr(sinker->fn, value);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        need_in(sinker, instr->args[i], ir_use_block(sinker->fn, instr, i));
}

/* Sinking a function of two values keeps both alive in place of one. That is not worth it on the
 * way to a failure, which the path that matters would then pay for in words of the stack. */
static bool may_extend_operands(const struct instr *instr)
{
    uint32_t variables = 0;

    for (uint32_t i = 0; i < instr->arg_count; i++)
        variables += !ir_is_constant(instr->args[i]);
    return variables > 1;
}

/* Estimates stop falling after a few branches, so the branches on the way are looked at too. */
static bool is_rarer(const struct function *fn, block_id place, block_id home)
{
    if (block_frequency(fn, place) < RARE_ENOUGH * block_frequency(fn, home))
        return true;
    for (int steps = 0; place != home && steps < LONGEST_CLIMB; steps++) {
        const block_id above = immediate_dominator(fn, place);

        if (ir_block(fn, place)->preds.count == 1 && loop_of(fn, above) == loop_of(fn, home) &&
            edge_probability(fn, above, succ_index(fn, above, place)) < RARE_ENOUGH)
            return true;
        place = above;
    }
    return false;
}

/* Whether operands may live on from their block to the start of `place`. */
static bool is_near(const struct function *fn, block_id place, block_id home,
                    bool recursion_follows)
{
    const bool is_next = ir_block(fn, place)->preds.count == 1 && !recursion_follows;

    return immediate_dominator(fn, place) == home &&
           may_extend_live_ranges(fn, is_next ? GROW_LOCALLY : GROW_ANYWHERE);
}

static bool is_plain_read(const struct function *fn, const struct instr *instr)
{
    return (instr->op == OP_MLOAD || instr->op == OP_KECCAK256 || instr->op == OP_SLOAD ||
            instr->op == OP_TLOAD) &&
           instr->flags == 0 && is_removable(fn, instr);
}

static bool may_read_at(const struct sinker *sinker, const struct instr *read, block_id place)
{
    for (int steps = 0; place != read->block; steps++) {
        const id_vec *preds = &ir_block(sinker->fn, place)->preds;

        if (preds->count != 1 || steps == LONGEST_CLIMB ||
            (sinker->writes[preds->at[0]] & (op_table[read->op].reads | STATE_GAS)) != 0)
            return false;
        place = preds->at[0];
    }
    return true;
}

static block_id best_place(const struct sinker *sinker, value_id value, bool recursion_follows)
{
    const struct function *fn = sinker->fn;
    const struct instr *instr = ir_instr(fn, value);
    const bool is_read = is_plain_read(fn, instr);
    block_id place = sinker->needed_in[value];

    if ((!is_read && !is_movable(fn, instr)) || place == NO_ID)
        return instr->block;
    for (int steps = 0; place != instr->block && steps < LONGEST_CLIMB; steps++) {
        if ((loop_of(fn, place) == loop_of(fn, instr->block) ||
             loop_depth(fn, place) < loop_depth(fn, instr->block)) &&
            (!may_extend_operands(instr) || is_near(fn, place, instr->block, recursion_follows)) &&
            (!is_read || may_read_at(sinker, instr, place)) && is_rarer(fn, place, instr->block))
            return place;
        place = immediate_dominator(fn, place);
    }
    return instr->block;
}

static bool sink_from(const struct sinker *sinker, const struct block *block)
{
    bool changed = false;
    bool recursion_follows = false;

    need_operands(sinker, block->terminator);
    for (uint32_t i = block->body.count; i-- > 0;) {
        const value_id value = block->body.at[i];
        struct instr *instr = ir_instr(sinker->fn, value);
        const block_id place = best_place(sinker, value, recursion_follows);

        sinker->writes[instr->block] |= instr_writes(sinker->fn, instr);
        recursion_follows |= may_recurse(sinker->fn, instr);
        if (place != instr->block) {
            instr->block = place;
            VEC_PUSH(sinker->fn->program->scratch, &sinker->arrivals[place], value);
            changed = true;
        }
        need_operands(sinker, value);
    }
    return changed;
}

static void list_arrivals(struct function *fn, struct block *block, const id_vec *arrivals)
{
    id_vec body = {0};

    if (arrivals->count == 0)
        return;
    VEC_RESERVE(fn->program->arena, &body, arrivals->count + block->body.count);
    for (uint32_t i = arrivals->count; i-- > 0;)
        VEC_PUSH(fn->program->arena, &body, arrivals->at[i]);
    VEC_EACH (each, &block->body)
        VEC_PUSH(fn->program->arena, &body, *each);
    block->body = body;
}

static bool sink_values(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const struct sinker sinker = {
        .fn = fn,
        .needed_in = arena_filled(scratch, fn->instrs.count, NO_ID),
        .arrivals = ARENA_NEW(scratch, id_vec, fn->blocks.count),
        .writes = ARENA_NEW(scratch, unsigned, fn->blocks.count),
    };
    bool changed = false;

    VEC_EACH (id, &fn->order)
        VEC_EACH (phi, &ir_block(fn, *id)->phis)
            need_operands(&sinker, *phi);
    for (uint32_t i = fn->order.count; i-- > 0;)
        changed |= sink_from(&sinker, ir_block(fn, fn->order.at[i]));
    VEC_EACH (id, &fn->order)
        list_arrivals(fn, ir_block(fn, *id), &sinker.arrivals[*id]);
    arena_release(scratch, mark);
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

static bool sink(struct function *fn)
{
    const bool has_sunk = sink_values(fn);

    return repeat_at_exits(fn) || has_sunk;
}

const struct pass sink_pass = {"sink", .on_function = sink, .needs = ANALYSIS_FREQUENCY,
                               .growth = GROW_LOCALLY};
