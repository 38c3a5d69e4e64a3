#include "opt/flow/nest.h"

#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "ir/dominators.h"
#include "ir/edit.h"

/* Sends the edges that enter a loop through a new block, which joins their operands. */
static void gather_entries(struct function *fn, block_id head, const id_vec *entries)
{
    const block_id before = ir_new_block(fn, ir_block(fn, head)->location);
    const id_vec phis = ir_block(fn, head)->phis;

    end_with_goto(fn, before, head, ir_terminator(fn, entries->at[0])->location);
    VEC_EACH (entry, entries)
        VEC_PUSH(fn->program->arena, &ir_block(fn, before)->preds, *entry);
    VEC_EACH (phi, &phis) {
        const value_id joined = ir_new_phi(fn, before, ir_instr(fn, *phi)->location);
        const struct instr *instr = ir_instr(fn, *phi);

        for (uint32_t i = 0; i < entries->count; i++)
            ir_instr(fn, joined)->args[i] = instr->args[pred_index(fn, entries->at[i], head)];
        instr->args[instr->arg_count - 1] = joined;
    }
    VEC_EACH (entry, entries) {
        const uint32_t index = succ_index(fn, *entry, head);

        ir_remove_edge(fn, *entry, index);
        id_vec_insert(fn->program->arena, &ir_block(fn, *entry)->succs, index, before);
    }
}

static bool add_entry_block(struct function *fn, block_id head)
{
    id_vec entries = {0};

    VEC_EACH (pred, &ir_block(fn, head)->preds)
        if (!dominates(fn, head, *pred))
            VEC_PUSH(fn->program->scratch, &entries, *pred);
    if (entries.count > 1)
        gather_entries(fn, head, &entries);
    else if (entries.count == 1 && ir_block(fn, entries.at[0])->succs.count > 1)
        (void)ir_split_edge(fn, entries.at[0], succ_index(fn, entries.at[0], head));
    else
        return false;
    return true;
}

static struct loop describe_loop(const struct function *fn, block_id head, const uint32_t *index_of)
{
    const struct block *block = ir_block(fn, head);
    struct loop loop = {
        .head = head,
        .latch = NO_ID,
        .outer = outer_loop_of(fn, head) == NO_ID ? NO_ID : index_of[outer_loop_of(fn, head)],
    };

    VEC_EACH (pred, &block->preds)
        if (!dominates(fn, head, *pred))
            loop.before = *pred;
        else if (block->preds.count == 2)
            loop.latch = *pred;
    return loop;
}

loop_vec find_nest(struct function *fn, bool *changed)
{
    struct arena *scratch = fn->program->scratch;
    loop_vec loops = {0};
    bool added = false;

    estimate_frequency(fn);
    VEC_EACH (id, &fn->order)
        if (loop_of(fn, *id) == *id)
            added |= add_entry_block(fn, *id);
    if (added) {
        ir_canonicalise(fn);
        estimate_frequency(fn);
        *changed = true;
    }
    uint32_t *index_of = arena_reserve(scratch, fn->blocks.count, sizeof *index_of);
    VEC_EACH (id, &fn->order) {
        const block_id head = loop_of(fn, *id);

        if (head == *id) {
            index_of[head] = loops.count;
            VEC_PUSH(scratch, &loops, describe_loop(fn, head, index_of));
        }
        if (head != NO_ID)
            VEC_PUSH(scratch, &loops.at[index_of[head]].blocks, *id);
    }
    for (uint32_t i = loops.count; i-- > 0;)
        if (loops.at[i].outer != NO_ID) {
            uint32_t *height = &loops.at[loops.at[i].outer].height;

            *height = MAX_OF(*height, loops.at[i].height + 1);
        }
    return loops;
}
