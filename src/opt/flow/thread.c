/* Jump threading. The edge that enters a join may decide a branch soon after it: after && and ||,
 * after an inlined function that returns a flag, and where one condition is tested twice. The edge
 * then gets its own copy of the blocks up to there, without that branch. The blocks form a trace:
 * each but the first has the one before as its only predecessor. So a condition is known from the
 * phis of the first, and from the branches on the way.
 *
 * All edges are chosen first, while the function is still in SSA form. */
#include "analysis/cost.h"
#include "analysis/loops.h"
#include "analysis/range/range.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"

enum {
    LONGEST_TRACE = 10,   /* blocks */
    MOST_COPIED = 32,     /* instructions */
    LONGEST_WALK = 4,     /* branches looked at above an edge */
    DEFINITION_DEPTH = 4, /* operations looked at above a condition */
    FREE_BYTES = 2,
    MOST_SHOWN = 2 * (LONGEST_WALK + LONGEST_TRACE)
};

/* A branch that goes lets others fold, and takes a jump to the join with it. */
static const float BRANCH_GAIN = 1.5F * BRANCH_GAS;

struct thread {
    block_id pred;
    uint32_t length;
    block_id blocks[LONGEST_TRACE];
    uint32_t taken[LONGEST_TRACE]; /* the index of the only successor that can be, or NO_ID */
    uint32_t copied;               /* instructions */
    float bytes;
    float gain; /* in bytes too */
};

/* What a branch has shown, on the way to the edge or in the trace. */
struct shown {
    value_id value;
    struct range range;
};

struct threader {
    struct function *fn;
    uint32_t edge;
    struct shown shown[MOST_SHOWN];
    bool dissolves; /* the join in hand is a loop's header, which every edge is to pass by */
    uint32_t shown_count;
    uint32_t shown_on_edge; /* the rest are shown by the trace in hand */
    struct thread best;     /* for the edge in hand; of length 0 if it decides nothing */
    VEC(struct thread) threads;
};

static bool is_in_trace(const struct thread *trace, block_id block)
{
    for (uint32_t i = 0; trace != NULL && i < trace->length; i++)
        if (trace->blocks[i] == block)
            return true;
    return false;
}

static struct range range_of(const struct threader *threader, const struct thread *trace,
                             value_id value, unsigned depth);

static struct range range_by_operands(const struct threader *threader, const struct thread *trace,
                                      value_id value, unsigned depth)
{
    const struct instr *instr = ir_instr(threader->fn, value);
    struct range operands[MOST_OPERANDS];

    if (instr->op == IR_PHI && trace != NULL && instr->block == trace->blocks[0])
        return range_of(threader, NULL, instr->args[threader->edge], depth);
    if (depth == 0 || !op_has(instr->op, TRAIT_ARITHMETIC))
        return range_by_definition(threader->fn, value, 0);
    for (uint32_t i = 0; i < instr->arg_count; i++)
        operands[i] = range_of(threader, trace, instr->args[i], depth - 1);
    return range_apply(instr->op, operands);
}

/* Whether the trace computes a value again that was computed on the way to the edge. */
static bool repeats(const struct threader *threader, const struct thread *trace, value_id value,
                    value_id earlier, unsigned depth)
{
    const struct function *fn = threader->fn;

    if (ir_is_constant(value) || !is_in_trace(trace, ir_instr(fn, value)->block))
        return value == earlier;
    const struct instr *instr = ir_instr(fn, value);
    if (instr->op == IR_PHI)
        return instr->block == trace->blocks[0] && instr->args[threader->edge] == earlier;
    bool is_same =
        depth > 0 && op_has(instr->op, TRAIT_ARITHMETIC) && ir_op(fn, earlier) == instr->op;
    for (uint32_t i = 0; is_same && i < instr->arg_count; i++)
        is_same =
            repeats(threader, trace, instr->args[i], ir_instr(fn, earlier)->args[i], depth - 1);
    return is_same;
}

/* The range of a value in the trace, or with `trace` NULL, on the edge. On a back edge, that is of
 * the trip before; the trace is then one block, and has shown nothing. */
static struct range range_of(const struct threader *threader, const struct thread *trace,
                             value_id value, unsigned depth)
{
    if (ir_is_constant(value))
        return range_of_constant(threader->fn->program, value);
    if (!is_in_trace(trace, ir_instr(threader->fn, value)->block))
        trace = NULL;
    struct range range = range_by_operands(threader, trace, value, depth);

    for (uint32_t i = 0; i < threader->shown_count; i++)
        if (repeats(threader, i < threader->shown_on_edge ? trace : NULL, value,
                    threader->shown[i].value, depth))
            (void)range_meet(&range, &threader->shown[i].range);
    return range;
}

static struct range all_but(word number)
{
    return range_between(word_add(number, word_of(1)), word_sub(number, word_of(1)));
}

static void note_branch(struct threader *threader, value_id condition, bool truth)
{
    const struct function *fn = threader->fn;
    const enum op op = ir_op(fn, condition);

    threader->shown[threader->shown_count++] =
        (struct shown){condition, truth ? all_but(word_of(0)) : range_exactly(word_of(0))};
    if (op != OP_EQ && op != OP_LT)
        return;
    const value_id *args = ir_instr(fn, condition)->args;
    const bool is_first = ir_is_constant(args[1]);
    const word *number = ir_number_of(fn->program, args[is_first]);
    if (number == NULL)
        return;
    const word bound = is_first ? *number : word_add(*number, word_of(1));
    const struct range side = truth == is_first
                                  ? range_between(word_of(0), word_sub(bound, word_of(1)))
                                  : range_between(bound, word_mask(WORD_BITS));
    const struct range point = truth ? range_exactly(*number) : all_but(*number);

    threader->shown[threader->shown_count++] =
        (struct shown){args[!is_first], op == OP_LT ? side : point};
}

/* A comparison of a known flag with a condition shows the condition. */
static void note_in_trace(struct threader *threader, const struct thread *trace, value_id condition,
                          bool truth)
{
    const struct function *fn = threader->fn;

    for (uint32_t i = 0; i < 2 && ir_op(fn, condition) == OP_EQ; i++) {
        const value_id other = ir_instr(fn, condition)->args[!i];

        if (ir_op(fn, other) != OP_LT)
            continue;
        const struct range flag = range_of(threader, trace, ir_instr(fn, condition)->args[i], 1);
        if (range_is_exact(&flag) && word_clamp(flag.low) <= 1) {
            note_branch(threader, other, truth == word_is(flag.low, 1));
            return;
        }
    }
    note_branch(threader, condition, truth);
}

static void note_branches(struct threader *threader, block_id from, block_id to)
{
    threader->shown_count = 0;
    for (int steps = 0; steps < LONGEST_WALK; steps++) {
        const struct block *block = ir_block(threader->fn, from);

        if (ir_op(threader->fn, block->terminator) == IR_BRANCH)
            note_branch(threader, ir_terminator(threader->fn, from)->args[0],
                        block->succs.at[0] == to);
        if (block->preds.count != 1)
            return;
        to = from;
        from = block->preds.at[0];
    }
}

static uint32_t sole_successor(const struct threader *threader, const struct thread *trace,
                               block_id id)
{
    const struct range range =
        range_of(threader, trace, ir_terminator(threader->fn, id)->args[0], DEFINITION_DEPTH);

    return !range_has(&range, word_of(0)) ? 0 : range_is_exact(&range) ? 1 : NO_ID;
}

/* The bytes of what does not fold. */
static float copied_bytes(const struct threader *threader, const struct thread *trace)
{
    const struct function *fn = threader->fn;
    float bytes = 0;

    for (uint32_t i = 0; i < trace->length; i++) {
        const struct block *block = ir_block(fn, trace->blocks[i]);

        VEC_EACH (each, &block->body) {
            const struct range range = range_of(threader, trace, *each, DEFINITION_DEPTH - 1);

            bytes += range_is_exact(&range) ? 0 : instr_bytes(fn, *each);
        }
        bytes += trace->taken[i] == NO_ID ? instr_bytes(fn, block->terminator) : 0;
    }
    return bytes;
}

static void offer(struct threader *threader, struct thread *trace)
{
    trace->bytes = copied_bytes(threader, trace);
    if (threader->best.length == 0 ||
        trace->gain - trace->bytes > threader->best.gain - threader->best.bytes)
        threader->best = *trace;
}

/* Tries each trace that goes on from this one with a block, which has that weight on it. */
static void extend(struct threader *threader, struct thread trace, block_id id, float weight)
{
    const struct function *fn = threader->fn;
    const struct block *block = ir_block(fn, id);

    trace.copied += block->body.count;
    if (trace.length == LONGEST_TRACE || trace.copied > MOST_COPIED ||
        ir_op(fn, block->terminator) != IR_BRANCH)
        return;
    trace.blocks[trace.length++] = id;
    const uint32_t taken = trace.taken[trace.length - 1] = sole_successor(threader, &trace, id);
    /* Going past a loop's header into its body would give the loop a second entry. */
    const bool is_header = loop_of(fn, id) == id;
    if (is_header &&
        (taken == NO_ID || (!threader->dissolves && loop_holds(fn, id, block->succs.at[taken]))))
        return;
    if (taken != NO_ID) {
        trace.gain += BRANCH_GAIN * weight;
        offer(threader, &trace);
    }
    for (uint32_t i = 0; i < 2 && !is_header; i++) {
        const block_id next = block->succs.at[i];
        const uint32_t shown_count = threader->shown_count;

        if (taken == !i || ir_block(fn, next)->preds.count != 1 || is_cold(fn, next))
            continue;
        note_in_trace(threader, &trace, ir_terminator(fn, id)->args[0], i == 0);
        extend(threader, trace, next, taken == i ? weight : weight * edge_probability(fn, id, i));
        threader->shown_count = shown_count;
    }
}

/* If every edge gets a copy, the blocks themselves go. Says whether that is so. */
static bool choose_threads(struct threader *threader, block_id id)
{
    const struct function *fn = threader->fn;
    const id_vec *preds = &ir_block(fn, id)->preds;
    const uint32_t first = threader->threads.count;
    float least_bytes = 1e9F;
    float profit = 0;

    for (threader->edge = 0; threader->edge < preds->count; threader->edge++) {
        const block_id pred = preds->at[threader->edge];

        note_branches(threader, pred, id);
        threader->shown_on_edge = threader->shown_count;
        threader->best.length = 0;
        extend(threader, (struct thread){.pred = pred, .gain = FREE_BYTES}, id,
               edge_weight(fn, pred, id));
        if (threader->best.length == 0)
            continue;
        VEC_PUSH(fn->program->scratch, &threader->threads, threader->best);
        least_bytes = MIN_OF(least_bytes, threader->best.bytes);
        profit += threader->best.gain - threader->best.bytes;
    }
    if (threader->threads.count - first == preds->count && profit + least_bytes >= 0)
        return true;
    uint32_t kept = first;
    for (uint32_t i = first; i < threader->threads.count && !threader->dissolves; i++)
        if (threader->threads.at[i].bytes <= threader->threads.at[i].gain)
            threader->threads.at[kept++] = threader->threads.at[i];
    threader->threads.count = kept;
    return false;
}

/* Via-IR's do-while starts each trip by asking whether it is the first. */
static bool may_dissolve(const struct function *fn, block_id id)
{
    return loop_of(fn, id) == id && ir_block(fn, id)->preds.count == 2 &&
           ir_op(fn, ir_terminator(fn, id)->args[0]) == IR_PHI;
}

static void thread_join(struct threader *threader, block_id id)
{
    threader->dissolves = may_dissolve(threader->fn, id);
    if (threader->dissolves && choose_threads(threader, id))
        return;
    threader->dissolves = false;
    (void)choose_threads(threader, id);
}

static bool thread_jumps(struct function *fn)
{
    struct threader threader = {.fn = fn};

    VEC_EACH (id, &fn->order)
        if (ir_block(fn, *id)->preds.count > 1 && ir_terminator(fn, *id)->op == IR_BRANCH)
            thread_join(&threader, *id);
    if (threader.threads.count == 0)
        return false;
    struct duplicator duplicator = start_duplicator(fn);
    /* Later blocks first, so that a copy inherits the shortcuts of its original. */
    while (threader.threads.count > 0) {
        const struct thread *thread = &VEC_POP(&threader.threads);

        duplicate_blocks(&duplicator, thread->pred, thread->blocks, thread->length);
        for (uint32_t i = 0; i < thread->length; i++)
            if (thread->taken[i] != NO_ID)
                ir_keep_edge(fn, duplicator.copier.blocks[thread->blocks[i]], thread->taken[i]);
    }
    return finish_duplicator(&duplicator);
}

const struct pass thread_pass = {"thread", .on_function = thread_jumps, .needs = ANALYSIS_FREQUENCY,
                                 .repeats = true};
