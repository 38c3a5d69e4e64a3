/* A region is 0, or is named after the instruction or the join that starts it. */
#include "opt/scalar/regions.h"

#include "analysis/calls.h"
#include "analysis/pressure.h"

/* Sets `ends` for the blocks that start a region, and returns which blocks they reach. */
static bool *find_exposed(const struct function *fn, uint32_t *ends)
{
    struct arena *scratch = fn->program->scratch;
    bool *exposed = ARENA_NEW(scratch, bool, fn->blocks.count);
    id_vec pending = {0};

    VEC_EACH (id, &fn->order) {
        VEC_EACH (each, &ir_block(fn, *id)->body)
            ends[*id] = region_after(fn, *each, ends[*id]);
        if (ends[*id] != 0)
            VEC_PUSH(scratch, &pending, *id);
    }
    while (pending.count > 0) {
        const struct block *block = ir_block(fn, VEC_POP(&pending));

        VEC_EACH (succ, &block->succs)
            if (!exposed[*succ]) {
                exposed[*succ] = true;
                VEC_PUSH(scratch, &pending, *succ);
            }
    }
    return exposed;
}

const uint32_t *find_regions(const struct function *fn)
{
    uint32_t *starts = ARENA_NEW(fn->program->scratch, uint32_t, fn->blocks.count);

    if (may_extend_live_ranges(fn, GROW_ANYWHERE))
        return starts;
    uint32_t *ends = ARENA_NEW(fn->program->scratch, uint32_t, fn->blocks.count);
    const bool *exposed = find_exposed(fn, ends);
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        if (!exposed[*id])
            continue;
        starts[*id] = ends[block->preds.at[0]];
        VEC_EACH (pred, &block->preds)
            if (ir_block(fn, *pred)->position >= block->position || ends[*pred] != starts[*id])
                starts[*id] = NO_ID - *id;
        if (ends[*id] == 0)
            ends[*id] = starts[*id];
    }
    return starts;
}
