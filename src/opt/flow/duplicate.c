/* Two ways to trade a jump for a copy of the code that it leads to: the test at the head of a loop,
 * and a short block at a join. */
#include "analysis/cost.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/copy.h"
#include "opt/flow/nest.h"

enum {
    HIGHEST_ROTATED = 2, /* above more levels of loops, one jump is lost in the rest */
    LONGEST_TEST = 4,    /* blocks */
    LONGEST_TAIL = 16    /* instructions */
};

static bool leaves_loop(const struct function *fn, block_id head, block_id succ)
{
    return !is_cold(fn, succ) && !loop_holds(fn, head, succ);
}

static bool has_way_out(const struct function *fn, block_id head, block_id id)
{
    VEC_EACH (succ, &ir_block(fn, id)->succs)
        if (leaves_loop(fn, head, *succ))
            return true;
    return false;
}

/* The blocks from the head to the first branch that can leave without failing; none if the loop
 * forks before that, or already ends with such a branch. */
static id_vec find_test(const struct function *fn, const struct loop *loop)
{
    id_vec test = {0};

    VEC_EACH (pred, &ir_block(fn, loop->head)->preds)
        if (*pred != loop->before && has_way_out(fn, loop->head, *pred))
            return test;
    for (block_id id = loop->head; test.count < LONGEST_TEST;) {
        const struct block *block = ir_block(fn, id);

        if (loop_of(fn, id) != loop->head || ir_op(fn, block->terminator) != IR_BRANCH ||
            (id != loop->head && block->preds.count > 1))
            break;
        VEC_PUSH(fn->program->scratch, &test, id);
        const bool first_stays = loop_holds(fn, loop->head, block->succs.at[0]);
        if (first_stays && loop_holds(fn, loop->head, block->succs.at[1]))
            break;
        if (has_way_out(fn, loop->head, id))
            return test;
        id = block->succs.at[!first_stays];
    }
    return (id_vec){0};
}

static bool rotation_pays(const struct function *fn, const struct loop *loop, const id_vec *test)
{
    float bytes = -JUMP_BYTES;

    VEC_EACH (id, test)
        bytes += block_bytes(fn, *id);
    return test->count > 0 && loop->height <= HIGHEST_ROTATED &&
           bytes <= JUMP_GAS * gas_worth(fn, block_frequency(fn, loop->head) / 2);
}

/* Copies a loop's test to its entry, so that each trip ends with the test and needs no jump. This
 * hides the test from the body, so ranges should have been propagated first. */
static bool rotate_loops(struct function *fn)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    bool changed = false;
    const loop_vec loops = find_nest(fn, &changed);

    if (loops.count > 0) {
        struct duplicator duplicator = start_duplicator(fn);
        id_vec *tests = ARENA_NEW(fn->program->scratch, id_vec, loops.count);

        for (uint32_t i = 0; i < loops.count; i++) {
            tests[i] = find_test(fn, &loops.at[i]);
            if (!rotation_pays(fn, &loops.at[i], &tests[i]))
                tests[i].count = 0;
        }
        for (uint32_t i = 0; i < loops.count; i++)
            if (tests[i].count > 0)
                duplicate_blocks(&duplicator, loops.at[i].before, tests[i].at, tests[i].count);
        changed |= finish_duplicator(&duplicator);
    }
    arena_release(fn->program->scratch, mark);
    return changed;
}

const struct pass rotate_pass = {"rotate", .on_function = rotate_loops};

/* Whether a block ends with a jump wherever it is placed, so that its copy needs no other. */
static bool ends_in_jump(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    if (block->succs.count == 1)
        return ir_block(fn, block->succs.at[0])->preds.count > 1;
    VEC_EACH (succ, &block->succs)
        if (*succ == loop_of(fn, id))
            return true;
    return block->succs.count == 0;
}

/* The most frequent predecessor that ends in IR_GOTO is taken to fall through. */
static void choose_tail_edges(const struct function *fn, block_id id, id_vec *edges)
{
    const struct block *block = ir_block(fn, id);
    const float bytes = block_bytes(fn, id) - JUMP_BYTES;
    block_id falls = NO_ID;

    VEC_EACH (pred, &block->preds) {
        block_id jumps = *pred;

        if (ir_terminator(fn, jumps)->op != IR_GOTO)
            continue;
        if (falls == NO_ID || block_frequency(fn, jumps) > block_frequency(fn, falls)) {
            jumps = falls;
            falls = *pred;
        }
        if (jumps != NO_ID && bytes <= JUMP_GAS * gas_worth(fn, block_frequency(fn, jumps))) {
            VEC_PUSH(fn->program->scratch, edges, jumps);
            VEC_PUSH(fn->program->scratch, edges, id);
        }
    }
}

/* Replaces a jump to a short block by a copy of the block. */
static bool duplicate_tails(struct function *fn)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    id_vec edges = {0}; /* pairs of blocks */
    bool changed = false;

    estimate_frequency(fn);
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        if (block->preds.count > 1 && loop_of(fn, *id) != *id && !is_cold(fn, *id) &&
            block->body.count <= LONGEST_TAIL && ends_in_jump(fn, *id))
            choose_tail_edges(fn, *id, &edges);
    }
    if (edges.count > 0) {
        struct duplicator duplicator = start_duplicator(fn);

        while (edges.count > 0) {
            const block_id tail = VEC_POP(&edges);

            duplicate_blocks(&duplicator, VEC_POP(&edges), &tail, 1);
        }
        changed = finish_duplicator(&duplicator);
    }
    arena_release(fn->program->scratch, mark);
    return changed;
}

const struct pass tail_duplication_pass = {"tail-duplication", .on_function = duplicate_tails};
