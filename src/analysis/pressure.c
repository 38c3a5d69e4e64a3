#include "analysis/pressure.h"

#include <string.h>

#include "analysis/effects.h"

const bool *find_blocks_clear_of_recursion(const struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    bool *clear = ARENA_NEW(scratch, bool, fn->blocks.count);
    const bool reaches = summary_of(fn)->reaches_recursion;
    id_vec pending = {0};

    if (reaches && summary_of(fn)->under_recursion)
        return clear;
    memset(clear, true, fn->blocks.count);
    for (uint32_t i = 0; reaches && i < fn->order.count; i++)
        VEC_EACH (each, &ir_block(fn, fn->order.at[i])->body)
            if (may_recurse(fn, ir_instr(fn, *each)))
                VEC_PUSH(scratch, &pending, fn->order.at[i]);
    while (pending.count > 0) {
        const block_id id = VEC_POP(&pending);

        if (clear[id])
            VEC_EACH (pred, &ir_block(fn, id)->preds)
                VEC_PUSH(scratch, &pending, *pred);
        clear[id] = false;
    }
    return clear;
}
