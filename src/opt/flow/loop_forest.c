#include "opt/flow/loop_forest.h"

#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "ir/dominators.h"
#include "ir/edit.h"

/* Sends the edges that enter a loop through a new block, which joins their operands. */
static void gather_entries(struct function *fn, block_id header, const id_vec *entries)
{
    const block_id preheader = ir_new_block(fn, ir_block(fn, header)->location);
    const id_vec phis = ir_block(fn, header)->phis;

    end_with_goto(fn, preheader, header, ir_terminator(fn, entries->at[0])->location);
    VEC_EACH (entry, entries)
        VEC_PUSH(fn->program->arena, &ir_block(fn, preheader)->preds, *entry);
    VEC_EACH (phi, &phis) {
        const value_id joined = ir_new_phi(fn, preheader, ir_instr(fn, *phi)->location);
        const struct instr *instr = ir_instr(fn, *phi);

        for (uint32_t i = 0; i < entries->count; i++)
            ir_instr(fn, joined)->args[i] = instr->args[pred_index(fn, entries->at[i], header)];
        instr->args[instr->arg_count - 1] = joined;
    }
    VEC_EACH (entry, entries) {
        const uint32_t index = succ_index(fn, *entry, header);

        ir_remove_edge(fn, *entry, index);
        id_vec_insert(fn->program->arena, &ir_block(fn, *entry)->succs, index, preheader);
    }
}

static bool add_preheader(struct function *fn, block_id header)
{
    id_vec entries = {0};

    VEC_EACH (pred, &ir_block(fn, header)->preds)
        if (!dominates(fn, header, *pred))
            VEC_PUSH(fn->program->scratch, &entries, *pred);
    if (entries.count > 1)
        gather_entries(fn, header, &entries);
    else if (entries.count == 1 && ir_block(fn, entries.at[0])->succs.count > 1)
        (void)ir_split_edge(fn, entries.at[0], succ_index(fn, entries.at[0], header));
    else
        return false;
    return true;
}

static struct loop describe_loop(const struct function *fn, block_id header,
                                 const uint32_t *index_of)
{
    const struct block *block = ir_block(fn, header);
    struct loop loop = {
        .header = header,
        .latch = NO_ID,
        .outer = outer_loop_of(fn, header) == NO_ID ? NO_ID : index_of[outer_loop_of(fn, header)],
    };

    VEC_EACH (pred, &block->preds)
        if (!dominates(fn, header, *pred))
            loop.preheader = *pred;
        else if (block->preds.count == 2)
            loop.latch = *pred;
    return loop;
}

static loop_vec list_loops(const struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    loop_vec loops = {0};
    uint32_t *index_of = arena_reserve(scratch, fn->blocks.count, sizeof *index_of);

    VEC_EACH (id, &fn->order) {
        const block_id header = loop_of(fn, *id);

        if (header == *id) {
            index_of[header] = loops.count;
            VEC_PUSH(scratch, &loops, describe_loop(fn, header, index_of));
        }
        if (header != NO_ID)
            VEC_PUSH(scratch, &loops.at[index_of[header]].blocks, *id);
    }
    for (uint32_t i = loops.count; i-- > 0;)
        if (loops.at[i].outer != NO_ID) {
            uint32_t *height = &loops.at[loops.at[i].outer].height;

            *height = MAX_OF(*height, loops.at[i].height + 1);
        }
    return loops;
}

bool rewrite_loops(struct function *fn, bool (*rewrite)(struct function *fn, const loop_vec *loops))
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    bool changed = false;

    VEC_EACH (id, &fn->order)
        if (loop_of(fn, *id) == *id)
            changed |= add_preheader(fn, *id);
    if (changed) {
        ir_canonicalise(fn);
        estimate_frequency(fn);
    }
    const loop_vec loops = list_loops(fn);
    changed |= loops.count > 0 && rewrite(fn, &loops);
    arena_release(fn->program->scratch, mark);
    return changed;
}
