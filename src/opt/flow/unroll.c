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

/* The same, where the start and the limit may be offsets from one unknown base. */
static uint32_t run_from_any_base(struct fold_estimate *estimate, const struct loop *loop)
{
    const struct function *fn = estimate->fn;
    word first = word_of(SOME_ADDRESS);
    word last = first;
    struct loop_test test;

    if (!read_loop_test(fn, loop->header, &test) || ir_op(fn, test.value) != IR_PHI ||
        ir_instr(fn, test.value)->block != loop->header)
        return run_loop(estimate, loop);
    const value_id start = ir_arg(fn, test.value, pred_index(fn, loop->preheader, loop->header));
    if (ir_is_constant(start) || ir_is_constant(test.limit) ||
        without_offset(fn, start, &first) != without_offset(fn, test.limit, &last))
        return run_loop(estimate, loop);
    assume_number(estimate, start, &first);
    assume_number(estimate, test.limit, &last);
    const uint32_t trips = run_loop(estimate, loop);
    assume_number(estimate, start, NULL);
    assume_number(estimate, test.limit, NULL);
    return trips;
}

static uint32_t trips_worth_peeling(struct fold_estimate *estimate, const struct loop *loop)
{
    const struct function *fn = estimate->fn;

    if (loop->height > 0 || loop->latch == NO_ID)
        return 0;
    estimate->sums = (struct folding){0};
    const uint32_t trips = run_from_any_base(estimate, loop);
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
