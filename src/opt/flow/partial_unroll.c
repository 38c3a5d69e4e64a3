/* Partial unrolling of short innermost loops that count up to a limit and walk over bytes, and so
 * are likely to make many trips. A new loop goes first. It holds several copies of the body, and
 * runs while there is room for them all below the limit. The old loop then makes the trips that are
 * left.
 *
 * Each copy keeps its test, so the same trips are made whichever way the new branches go. It is
 * `ranges` that removes those tests. A loop of 2^64 trips still makes the new one go round a
 * twelfth as often, each time for more than 12 gas, so nobody can pay for that either. */
#include "analysis/cost.h"
#include "analysis/loop_test.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"
#include "opt/flow/loop_forest.h"

enum {
    MOST_COPIES = 12,
    MOST_BRANCHING_COPIES = 4, /* each has checks for `ranges` to remove, which is dear to prove */
    DEAREST_TRIP = 300,        /* gas; beyond it, the test is lost in the rest */
    DEAREST_BRANCHING_TRIP = 200,
    STEP_BITS = 16,
    ADDRESS_DEPTH = 3,
    BYTE_TRIPS = 256, /* the mean of a loop over bytes, which the long ones set */
    TEST_GAS = 22,    /* a comparison and its branch */
    TEST_BYTES = 8,
    NEW_TESTS = 2,
    STEP_GAS = 9 /* of a further pointer, whose steps the copies take as one */
};

struct counted_loop {
    const struct loop *loop;
    struct loop_test test;
    uint64_t step;
};

/* Whether an address moves by less than a word on each trip. */
static bool steps_by_bytes(const struct function *fn, block_id header, value_id address,
                           unsigned depth)
{
    if (ir_op(fn, address) == IR_PHI && ir_instr(fn, address)->block == header) {
        const uint64_t step = word_clamp(word_magnitude(loop_step(fn, address)));

        return step > 0 && step < WORD_BYTES;
    }
    return ir_op(fn, address) == OP_ADD && depth > 0 &&
           (steps_by_bytes(fn, header, ir_arg(fn, address, 0), depth - 1) ||
            steps_by_bytes(fn, header, ir_arg(fn, address, 1), depth - 1));
}

static bool walks_bytes(const struct function *fn, block_id header, value_id value)
{
    const enum op op = ir_op(fn, value);

    return (op == OP_MLOAD || op == OP_CALLDATALOAD || op == OP_MSTORE8) &&
           steps_by_bytes(fn, header, ir_arg(fn, value, 0), ADDRESS_DEPTH);
}

static uint32_t count_steps(const struct function *fn, block_id header)
{
    uint32_t count = 0;

    VEC_EACH (phi, &ir_block(fn, header)->phis)
        count += !word_is(loop_step(fn, *phi), 0);
    return count;
}

/* The number of copies that gains most, or 0. A call may yet be inlined, or recurse. */
static uint32_t choose_copies(const struct function *fn, const struct loop *loop)
{
    const bool branches = loop->blocks.count > 2;
    const uint32_t most = branches ? MOST_BRANCHING_COPIES : MOST_COPIES;
    const float dearest = branches ? DEAREST_BRANCHING_TRIP : DEAREST_TRIP;
    const float saved_gas = TEST_GAS + STEP_GAS * (float)(count_steps(fn, loop->header) - 1);
    float trips = 0;
    float bytes = -TEST_BYTES;
    float gas = 0;
    uint32_t best = 0;
    float best_profit = 0;

    VEC_EACH (id, &loop->blocks) {
        bytes += block_bytes(fn, *id);
        gas += instr_gas(fn, ir_block(fn, *id)->terminator);
        VEC_EACH (each, &ir_block(fn, *id)->body) {
            if (ir_op(fn, *each) == IR_CALL)
                return 0;
            gas += instr_gas(fn, *each);
            trips = walks_bytes(fn, loop->header, *each) ? BYTE_TRIPS : trips;
        }
    }
    for (uint32_t copies = 2; copies <= most && gas <= dearest; copies++) {
        const float spared_tests = (trips / (float)copies - 0.5F) * (float)(copies - 1) - NEW_TESTS;
        const float profit = spared_tests * saved_gas * block_weight(fn, loop->preheader) -
                             ((float)copies * bytes + (NEW_TESTS + 1) * TEST_BYTES);

        if (profit > best_profit) {
            best = copies;
            best_profit = profit;
        }
    }
    return best;
}

static bool find_counted_loop(const struct function *fn, const struct loop *loop,
                              struct counted_loop *counted)
{
    counted->loop = loop;
    if (loop->height > 0 || loop->latch == NO_ID ||
        !read_loop_test(fn, loop->header, &counted->test))
        return false;
    const value_id phi = counted->test.value;
    if (ir_op(fn, phi) != IR_PHI || ir_instr(fn, phi)->block != loop->header)
        return false;
    counted->step = word_clamp(loop_step(fn, phi));
    return counted->step > 0 && counted->step < 1 << STEP_BITS;
}

/* Gives the phis of `to`, on its last edge, what those of `like` get from `pred`. */
static void pass_operands(const struct function *fn, block_id to, block_id like, block_id pred)
{
    const struct block *block = ir_block(fn, to);

    for (uint32_t i = 0; i < block->phis.count; i++)
        ir_instr(fn, block->phis.at[i])->args[block->preds.count - 1] =
            ir_arg(fn, ir_block(fn, like)->phis.at[i], pred_index(fn, pred, like));
}

/* Gives the phis of `header`, on its last edge, those of `head`. */
static void pass_phis(const struct function *fn, block_id header, block_id head)
{
    const struct block *block = ir_block(fn, header);

    for (uint32_t i = 0; i < block->phis.count; i++)
        ir_instr(fn, block->phis.at[i])->args[block->preds.count - 1] =
            ir_block(fn, head)->phis.at[i];
}

/* Makes the head of the new loop. Both ways from it still lead to the old header. */
static block_id add_head(struct function *fn, const struct counted_loop *counted, uint32_t copies)
{
    const block_id header = counted->loop->header;
    const uint32_t location = ir_terminator(fn, header)->location;
    const block_id head = ir_new_block(fn, ir_block(fn, header)->location);
    const block_id body = ir_new_block(fn, ir_block(fn, header)->location);
    const block_id preheader = counted->loop->preheader;
    const value_id room = ir_small(fn->program, (copies - 1) * counted->step);
    const value_id limit = counted->test.limit;
    const value_id is_long = append_binary(fn, preheader, OP_LT, room, limit, location);
    const value_id near_limit = append_binary(fn, preheader, OP_SUB, limit, room, location);
    const id_vec phis = ir_block(fn, header)->phis;
    value_id counter = NO_ID;

    VEC_EACH (phi, &phis) {
        const value_id twin = ir_new_phi(fn, head, ir_instr(fn, *phi)->location);

        ir_instr(fn, twin)->debug = ir_instr(fn, *phi)->debug;
        counter = *phi == counted->test.value ? twin : counter;
    }
    ir_set_terminator(fn, preheader, IR_BRANCH, 1, &is_long, location);
    ir_add_edge(fn, preheader, head);
    ir_swap_successors(fn, preheader);
    pass_operands(fn, head, header, preheader);
    end_with_branch(fn, head, append_binary(fn, head, OP_LT, counter, near_limit, location), body,
                    header, location);
    pass_phis(fn, header, head);
    end_with_goto(fn, body, header, location);
    pass_phis(fn, header, head);
    return head;
}

static void unroll_partly(struct duplicator *duplicator, const struct counted_loop *counted,
                          uint32_t copies)
{
    struct function *fn = duplicator->copier.to;
    const struct loop *loop = counted->loop;
    const block_id head = add_head(fn, counted, copies);
    block_id from = ir_block(fn, head)->succs.at[0];

    for (uint32_t i = 0; i < copies; i++) {
        duplicate_blocks(duplicator, from, loop->blocks.at, loop->blocks.count);
        from = duplicator->copier.blocks[loop->latch];
    }
    const block_id latch = ir_split_edge(fn, from, succ_index(fn, from, loop->header));
    ir_add_edge(fn, latch, head);
    pass_operands(fn, head, loop->header, latch);
    ir_remove_edge(fn, latch, 0);
}

static bool unroll_loops(struct function *fn, const loop_vec *loops)
{
    struct duplicator duplicator = start_duplicator(fn);

    VEC_EACH (loop, loops) {
        struct counted_loop counted;
        const uint32_t copies = find_counted_loop(fn, loop, &counted) ? choose_copies(fn, loop) : 0;

        if (copies > 0)
            unroll_partly(&duplicator, &counted, copies);
    }
    return finish_duplicator(&duplicator);
}

static bool partial_unroll(struct function *fn)
{
    return rewrite_loops(fn, unroll_loops);
}

const struct pass partial_unroll_pass = {"partial-unroll", .on_function = partial_unroll,
                                         .needs = ANALYSIS_FREQUENCY, .growth = GROW_LOCALLY};
