/* Loop rotation: the test at a loop's header is copied to its entry, so that each trip ends with
 * the test and needs no jump. That hides the test from the body, so `ranges` should run first. */
#include "analysis/cost.h"
#include "analysis/loops.h"
#include "ir/pass.h"
#include "opt/flow/copier.h"
#include "opt/flow/loop_forest.h"

enum {
    HIGHEST_ROTATED = 2, /* above more levels of loops, one jump is lost in the rest */
    LONGEST_TEST = 4,    /* blocks */
};

static bool has_exit(const struct function *fn, block_id header, block_id id)
{
    VEC_EACH (succ, &ir_block(fn, id)->succs)
        if (!is_cold(fn, *succ) && !loop_holds(fn, header, *succ))
            return true;
    return false;
}

/* The blocks from the header to the first branch that can leave without failing; none if the loop
 * forks before that, or already ends with such a branch. */
static id_vec find_test(const struct function *fn, const struct loop *loop)
{
    id_vec test = {0};

    VEC_EACH (pred, &ir_block(fn, loop->header)->preds)
        if (*pred != loop->preheader && has_exit(fn, loop->header, *pred))
            return test;
    for (block_id id = loop->header; test.count < LONGEST_TEST;) {
        const struct block *block = ir_block(fn, id);

        if (loop_of(fn, id) != loop->header || ir_op(fn, block->terminator) != IR_BRANCH ||
            (id != loop->header && block->preds.count > 1))
            break;
        VEC_PUSH(fn->program->scratch, &test, id);
        const bool first_stays = loop_holds(fn, loop->header, block->succs.at[0]);
        if (first_stays && loop_holds(fn, loop->header, block->succs.at[1]))
            break;
        if (has_exit(fn, loop->header, id))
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
           bytes <= JUMP_GAS * gas_worth(fn, block_frequency(fn, loop->header) / 2);
}

static bool rotate_loops(struct function *fn, const loop_vec *loops)
{
    struct duplicator duplicator = start_duplicator(fn);

    VEC_EACH (loop, loops) {
        const id_vec test = find_test(fn, loop);

        if (rotation_pays(fn, loop, &test))
            duplicate_blocks(&duplicator, loop->preheader, test.at, test.count);
    }
    return finish_duplicator(&duplicator);
}

static bool rotate(struct function *fn)
{
    return rewrite_loops(fn, rotate_loops);
}

const struct pass rotate_pass = {"rotate", .on_function = rotate, .needs = ANALYSIS_FREQUENCY};
