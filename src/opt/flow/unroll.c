/* Whole unrolling of innermost loops. An estimate runs the loop trip by trip from its constant
 * start; if that ends, and what folds is worth the bytes, every trip is peeled off. Simplifying
 * then folds the tests, and drops the loop itself.
 *
 * A pointer that runs to a fixed distance from its start, as over a static array, counts as
 * constant too. */
#include "analysis/cost.h"
#include "analysis/loop_test.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"
#include "opt/flow/fold_estimate.h"
#include "opt/flow/loop_forest.h"

enum {
    MOST_TRIPS = 64,
    MOST_COPIED = 2000, /* instructions, for one loop */
    TRIP_SHUFFLE_GAS = 6,
    SOME_ADDRESS = 0x100
};

/* Constant addresses go on to fold loads and stores, which the estimate does not see. */
static const float LATER_GAINS = 3;

/* Bytes cost more as one loop takes more of them, and twice as much at this many. */
static const float DOUBLY_DEAR_BYTES = 2000;

/* Gives the header's phis, all at once, what they get from `pred`. Says whether any is a number. */
static bool enter_from(struct fold_estimate *estimate, const struct loop *loop, block_id pred)
{
    const struct function *fn = estimate->fn;
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    const id_vec *phis = &ir_block(fn, loop->header)->phis;
    const uint32_t edge = pred_index(fn, pred, loop->header);
    const word **numbers = arena_reserve(fn->program->scratch, phis->count, sizeof(const word *));
    bool any = false;

    for (uint32_t i = 0; i < phis->count; i++) {
        const word *number = known_number(estimate, ir_instr(fn, phis->at[i])->args[edge]);

        numbers[i] = number ? arena_copy(fn->program->scratch, number, 1, sizeof *number) : NULL;
        any |= number != NULL;
    }
    for (uint32_t i = 0; i < phis->count; i++)
        assume_number(estimate, phis->at[i], numbers[i]);
    arena_release(fn->program->scratch, mark);
    return any;
}

/* The times that the header runs, or 0 if that is unknown or too many. */
static uint32_t run_loop(struct fold_estimate *estimate, const struct loop *loop)
{
    uint32_t length = 0;
    block_id from = loop->preheader;

    VEC_EACH (id, &loop->blocks)
        length += block_length(ir_block(estimate->fn, *id));
    for (uint32_t trips = 1; trips <= MOST_TRIPS + 1 && trips * length <= MOST_COPIED; trips++) {
        if (!enter_from(estimate, loop, from))
            return 0;
        estimate_blocks(estimate, loop->blocks.at, loop->blocks.count);
        if (!may_take_edge(estimate, loop->latch, loop->header))
            return trips;
        from = loop->latch;
    }
    return 0;
}

/* Takes a constant off a sum, and adds it to `offset`. */
static value_id without_offset(const struct function *fn, value_id value, word *offset)
{
    const word *number =
        ir_op(fn, value) == OP_ADD ? ir_number_of(fn->program, ir_arg(fn, value, 1)) : NULL;

    if (number == NULL)
        return value;
    *offset = word_add(*offset, *number);
    return ir_arg(fn, value, 0);
}

/* What a pointer starts at and runs to, with their offsets from one base added to some address. */
struct pointer_span {
    value_id start;
    value_id limit;
    word first;
    word last;
};

/* Whether a block's branch compares such a pointer, before or after its step, with its limit. */
static bool read_span(const struct function *fn, const struct loop *loop, block_id id,
                      struct pointer_span *span)
{
    const struct instr *branch = ir_terminator(fn, id);
    word step = word_of(0);

    if (branch->op != IR_BRANCH || ir_op(fn, branch->args[0]) != OP_LT)
        return false;
    const value_id phi = without_offset(fn, ir_arg(fn, branch->args[0], 0), &step);
    if (ir_op(fn, phi) != IR_PHI || ir_instr(fn, phi)->block != loop->header)
        return false;
    *span = (struct pointer_span){ir_arg(fn, phi, pred_index(fn, loop->preheader, loop->header)),
                                  ir_arg(fn, branch->args[0], 1), word_of(SOME_ADDRESS),
                                  word_of(SOME_ADDRESS)};
    return !ir_is_constant(span->start) && !ir_is_constant(span->limit) &&
           is_loop_invariant(fn, loop->header, span->limit) &&
           without_offset(fn, span->start, &span->first) ==
               without_offset(fn, span->limit, &span->last);
}

/* As run_loop(), with numbers for the first such span. */
static uint32_t run_from_any_base(struct fold_estimate *estimate, const struct loop *loop)
{
    struct pointer_span span;

    VEC_EACH (id, &loop->blocks) {
        if (!read_span(estimate->fn, loop, *id, &span))
            continue;
        assume_number(estimate, span.start, &span.first);
        assume_number(estimate, span.limit, &span.last);
        const uint32_t trips = run_loop(estimate, loop);
        assume_number(estimate, span.start, NULL);
        assume_number(estimate, span.limit, NULL);
        return trips;
    }
    return run_loop(estimate, loop);
}

/* A check of a known index against a length in memory. The copies write at fixed offsets, which
 * are seen to spare the length, so that it is read once and few checks are left. */
static void count_bounds_check(struct fold_estimate *estimate, const struct loop *loop, block_id id,
                               uint32_t trips)
{
    const struct function *fn = estimate->fn;
    const struct block *block = ir_block(fn, id);

    if (ir_op(fn, block->terminator) != IR_BRANCH || !is_cold(fn, block->succs.at[1]))
        return;
    const value_id test = ir_arg(fn, block->terminator, 0);
    if (ir_op(fn, test) != OP_LT || known_number(estimate, ir_arg(fn, test, 0)) == NULL)
        return;
    const value_id length = ir_arg(fn, test, 1);
    if (ir_op(fn, length) != OP_MLOAD || is_loop_invariant(fn, loop->header, length) ||
        !is_loop_invariant(fn, loop->header, ir_arg(fn, length, 0)))
        return;
    const value_id parts[] = {length, test, block->terminator};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        estimate->sums.kept_bytes -= (float)(trips - 1) * instr_bytes(fn, parts[i]);
        estimate->sums.saved_gas +=
            (float)(trips - 1) * instr_gas(fn, parts[i]) * block_frequency(fn, id);
    }
}

static uint32_t trips_worth_peeling(struct fold_estimate *estimate, const struct loop *loop)
{
    const struct function *fn = estimate->fn;

    if (loop->height > 0 || loop->latch == NO_ID)
        return 0;
    estimate->sums = (struct folding){0};
    const uint32_t trips = run_from_any_base(estimate, loop);
    for (uint32_t i = 0; trips > 0 && i < loop->blocks.count; i++)
        count_bounds_check(estimate, loop, loop->blocks.at[i], trips);
    VEC_EACH (id, &loop->blocks)
        for (uint32_t i = 0; i < block_length(ir_block(fn, *id)); i++)
            assume_number(estimate, block_value(ir_block(fn, *id), i), NULL);
    if (trips == 0)
        return 0;
    const float growth = estimate->sums.kept_bytes - estimate->sums.all_bytes / (float)trips;
    const float gas = estimate->sums.saved_gas / block_frequency(fn, loop->header) +
                      (float)(trips * TRIP_SHUFFLE_GAS);
    const float worth = LATER_GAINS * gas * copy_worth(fn, block_frequency(fn, loop->preheader));

    return growth * (1 + MAX_OF(growth, 0) / DOUBLY_DEAR_BYTES) <= worth ? trips : 0;
}

static bool unroll_loops(struct function *fn, const loop_vec *loops)
{
    struct fold_estimate estimate = start_fold_estimate(fn);
    struct duplicator duplicator = start_duplicator(fn);

    VEC_EACH (loop, loops) {
        block_id from = loop->preheader;

        for (uint32_t trips = trips_worth_peeling(&estimate, loop); trips > 0; trips--) {
            duplicate_blocks(&duplicator, from, loop->blocks.at, loop->blocks.count);
            from = duplicator.copier.blocks[loop->latch];
        }
    }
    return finish_duplicator(&duplicator);
}

static bool unroll(struct function *fn)
{
    return rewrite_loops(fn, unroll_loops);
}

const struct pass unroll_pass = {"unroll", .on_function = unroll, .needs = ANALYSIS_FREQUENCY,
                                 .repeats = true};
