/* Natural loops, innermost first: a walk backwards from each back edge steps over the loops that
 * are already found. */
#include "analysis/loops.h"

#include "ir/dominators.h"

/* The head of the outermost loop found so far that holds `block`, or the block itself. */
static block_id outermost(block_id *merged, block_id block)
{
    while (merged[block] != block) {
        merged[block] = merged[merged[block]];
        block = merged[block];
    }
    return block;
}

static void gather_loop(const struct function *fn, block_id head, block_id *merged, id_vec *work)
{
    struct arena *scratch = fn->program->scratch;

    VEC_EACH (pred, &ir_block(fn, head)->preds)
        if (dominates(fn, head, *pred)) {
            ir_block(fn, head)->loop = head;
            VEC_PUSH(scratch, work, *pred);
        }
    while (work->count > 0) {
        const block_id member = outermost(merged, VEC_POP(work));
        struct block *block = ir_block(fn, member);

        if (member == head)
            continue;
        merged[member] = head;
        *(block->loop == member ? &block->outer_loop : &block->loop) = head;
        VEC_EACH (pred, &block->preds)
            VEC_PUSH(scratch, work, *pred);
    }
}

void find_loops(struct function *fn)
{
    if ((fn->facts & FACT_LOOPS) != 0)
        return;
    find_dominators(fn);
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    block_id *merged = arena_reserve(scratch, fn->blocks.count, sizeof *merged);
    id_vec work = {0};

    VEC_EACH (each, &fn->order) {
        ir_block(fn, *each)->loop = ir_block(fn, *each)->outer_loop = NO_ID;
        merged[*each] = *each;
    }
    for (uint32_t i = fn->order.count; i-- > 0;)
        gather_loop(fn, fn->order.at[i], merged, &work);
    VEC_EACH (each, &fn->order) {
        struct block *block = ir_block(fn, *each);
        const bool is_head = block->loop == *each;
        const block_id around = is_head ? block->outer_loop : block->loop;

        block->loop_depth = is_head + (around == NO_ID ? 0 : ir_block(fn, around)->loop_depth);
    }
    arena_release(scratch, mark);
    fn->facts |= FACT_LOOPS;
}

bool loop_holds(const struct function *fn, block_id head, block_id block)
{
    block_id loop = ir_block(fn, block)->loop;

    while (loop != NO_ID && ir_block(fn, loop)->loop_depth > ir_block(fn, head)->loop_depth)
        loop = ir_block(fn, loop)->outer_loop;
    return loop == head;
}
