/* Frequencies flow forwards in one pass: a loop runs LOOP_TRIPS times, a path that must fail almost
 * never, and other branches go either way alike. The selector's branches split nothing. */
#include "analysis/frequency.h"

#include "analysis/dispatch.h"
#include "analysis/effects.h"
#include "analysis/loops.h"

static const float RECURSION_DEPTH = 6;
static const float COLD_SHARE = 1.0F / 256;
static const float LEAST_WARM = 1.0F / 4; /* a long chain of branches does not make code cold */
static const float MOST_FREQUENT = 1 << 15;

static bool may_succeed_in(const struct function *fn, const struct block *block)
{
    VEC_EACH (each, &block->body)
        if (may_succeed(fn, ir_instr(fn, *each)))
            return true;
    return ir_op(fn, block->terminator) == IR_LEAVE ||
           may_succeed(fn, ir_instr(fn, block->terminator));
}

static void mark_cold(const struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct block_estimate *estimates = fn->analyses.estimates.at;
    id_vec warm = {0};

    VEC_EACH (each, &fn->order) {
        estimates[*each].cold = !may_succeed_in(fn, ir_block(fn, *each));
        if (!estimates[*each].cold)
            VEC_PUSH(scratch, &warm, *each);
    }
    while (warm.count > 0) {
        const struct block *block = ir_block(fn, VEC_POP(&warm));

        VEC_EACH (pred, &block->preds)
            if (estimates[*pred].cold) {
                estimates[*pred].cold = false;
                VEC_PUSH(scratch, &warm, *pred);
            }
    }
    arena_release(scratch, mark);
}

/* Whether a value comes from the first word of the call data, or its size, and constants alone. */
static bool tests_selector(const struct function *fn, value_id value)
{
    enum {
        LONGEST_TEST = 6
    };

    for (int steps = 0; steps < LONGEST_TEST && !ir_is_constant(value); steps++) {
        const struct instr *instr = ir_instr(fn, selector_behind(fn, value));

        if (instr->op == OP_CALLDATALOAD)
            return ir_is_number(fn, instr->args[0], 0);
        if (!op_has(instr->op, TRAIT_ARITHMETIC) && instr->op != IR_COPY)
            return instr->op == OP_CALLDATASIZE;
        value = instr->args[ir_is_constant(instr->args[0]) ? instr->arg_count - 1 : 0];
    }
    return false;
}

float edge_probability(const struct function *fn, block_id from, uint32_t succ_index)
{
    const struct block *block = ir_block(fn, from);
    const block_id to = block->succs.at[succ_index];

    if (block->succs.count == 1)
        return 1;
    if (is_cold(fn, to) && !is_cold(fn, from))
        return COLD_SHARE;
    if (block->succs.count != 2)
        return 1.0F / (float)block->succs.count;
    const block_id other = block->succs.at[1 - succ_index];
    if (is_cold(fn, other) && !is_cold(fn, from))
        return 1;
    const uint32_t depth = MIN_OF(loop_depth(fn, to), loop_depth(fn, from));
    const uint32_t other_depth = MIN_OF(loop_depth(fn, other), loop_depth(fn, from));
    if (depth != other_depth)
        return depth < other_depth ? 1 / LOOP_TRIPS : 1 - 1 / LOOP_TRIPS;
    return 0.5F;
}

/* Adds a block's runs to its successors' along the forward edges. */
static void spread(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);
    const bool dispatches = fn->id == 0 && block->succs.count > 1 && loop_of(fn, id) == NO_ID &&
                            tests_selector(fn, ir_terminator(fn, id)->args[0]);

    for (uint32_t i = 0; i < block->succs.count; i++) {
        const block_id succ = block->succs.at[i];

        if (ir_block(fn, succ)->position > block->position)
            fn->analyses.estimates.at[succ].frequency +=
                block_frequency(fn, id) *
                (dispatches && !is_cold(fn, succ) ? 1 : edge_probability(fn, id, i));
    }
}

void estimate_frequency(struct function *fn)
{
    if ((fn->analyses.valid & ANALYSIS_FREQUENCY) != 0)
        return;
    find_loops(fn);
    SIZE_BY_BLOCK(fn, &fn->analyses.estimates);
    for (block_id id = 0; id < fn->blocks.count; id++)
        fn->analyses.estimates.at[id] =
            (struct block_estimate){.frequency = id == fn->entry ? 1 : 0};
    mark_cold(fn);
    VEC_EACH (each, &fn->order) {
        float *frequency = &fn->analyses.estimates.at[*each].frequency;
        const float most = block_frequency(fn, loop_around(fn, *each));
        const float least = most * LEAST_WARM * (is_cold(fn, *each) ? COLD_SHARE : 1);

        *frequency = MIN_OF(MAX_OF(*frequency, least), most);
        if (loop_of(fn, *each) == *each)
            *frequency = MIN_OF(*frequency * LOOP_TRIPS, MOST_FREQUENT);
        spread(fn, *each);
    }
    fn->analyses.valid |= ANALYSIS_FREQUENCY;
}

/* Adds a function's calls to its callees in other components. */
static void spread_calls(struct function *fn)
{
    estimate_frequency(fn);
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        VEC_EACH (each, &block->body) {
            if (ir_op(fn, *each) != IR_CALL)
                continue;
            struct function *callee = ir_callee(fn, ir_instr(fn, *each));
            if (summary_of(callee)->component != summary_of(fn)->component)
                edit_summary(callee)->frequency +=
                    summary_of(fn)->frequency * block_frequency(fn, *id);
        }
    }
}

void estimate_calls(struct program *program)
{
    const id_vec *order = &program->bottom_up;
    struct function *const *functions = program->functions.at;

    VEC_EACH (id, order)
        edit_summary(functions[*id])->frequency = *id == 0 ? 1 : 0;
    for (uint32_t end = order->count; end > 0;) {
        const struct function *last = functions[order->at[end - 1]];
        uint32_t start = end;
        float entries = 0;

        while (start > 0 && summary_of(functions[order->at[start - 1]])->component ==
                                summary_of(last)->component)
            entries += summary_of(functions[order->at[--start]])->frequency;
        entries = MIN_OF(summary_of(last)->recursive ? entries * RECURSION_DEPTH : entries,
                         MOST_FREQUENT);
        for (; end > start; end--) {
            edit_summary(functions[order->at[end - 1]])->frequency = entries;
            spread_calls(functions[order->at[end - 1]]);
        }
    }
}
