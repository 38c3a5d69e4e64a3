/* Natural loops, innermost first: a walk backwards from each back edge steps over the loops that
 * are already found. */
#include "analysis/loops.h"

#include "ir/dominators.h"

/* The header of the outermost loop found so far that holds `block`, or the block itself. */
static block_id outermost(block_id *merged, block_id block)
{
    while (merged[block] != block) {
        merged[block] = merged[merged[block]];
        block = merged[block];
    }
    return block;
}

static void gather_loop(const struct function *fn, block_id header, block_id *merged, id_vec *work)
{
    struct arena *scratch = fn->program->scratch;
    struct loop_membership *loops = fn->analyses.loops.at;

    VEC_EACH (pred, &ir_block(fn, header)->preds)
        if (dominates(fn, header, *pred)) {
            loops[header].loop = header;
            VEC_PUSH(scratch, work, *pred);
        }
    while (work->count > 0) {
        const block_id member = outermost(merged, VEC_POP(work));

        if (member == header)
            continue;
        merged[member] = header;
        *(loops[member].loop == member ? &loops[member].outer : &loops[member].loop) = header;
        VEC_EACH (pred, &ir_block(fn, member)->preds)
            VEC_PUSH(scratch, work, *pred);
    }
}

void find_loops(struct function *fn)
{
    if ((fn->analyses.valid & ANALYSIS_LOOPS) != 0)
        return;
    find_dominators(fn);
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    block_id *merged = arena_reserve(scratch, fn->blocks.count, sizeof *merged);
    id_vec work = {0};

    SIZE_BY_BLOCK(fn, &fn->analyses.loops);
    for (block_id id = 0; id < fn->blocks.count; id++) {
        fn->analyses.loops.at[id] = (struct loop_membership){NO_ID, NO_ID, 0};
        merged[id] = id;
    }
    for (uint32_t i = fn->order.count; i-- > 0;)
        gather_loop(fn, fn->order.at[i], merged, &work);
    VEC_EACH (each, &fn->order)
        fn->analyses.loops.at[*each].depth =
            (loop_of(fn, *each) == *each) + loop_depth(fn, loop_around(fn, *each));
    arena_release(scratch, mark);
    fn->analyses.valid |= ANALYSIS_LOOPS;
}

bool loop_holds(const struct function *fn, block_id header, block_id block)
{
    block_id loop = loop_of(fn, block);

    while (loop != NO_ID && loop_depth(fn, loop) > loop_depth(fn, header))
        loop = outer_loop_of(fn, loop);
    return loop == header;
}
