/* Restoring a function's invariants after a pass, and renumbering it. */
#include <string.h>

#include "ir/ir.h"

/* Depth-first from the entry. Meanwhile `position` counts the successors that a block has tried. */
static void order_blocks(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    block_id *path = arena_reserve(scratch, fn->blocks.count, sizeof *path);
    block_id *finished = arena_reserve(scratch, fn->blocks.count, sizeof *finished);
    uint32_t depth = 0;
    uint32_t count = 0;

    VEC_EACH (block, &fn->blocks)
        block->position = NO_ID;
    path[depth++] = fn->entry;
    ir_block(fn, fn->entry)->position = 0;
    while (depth > 0) {
        struct block *block = ir_block(fn, path[depth - 1]);

        if (block->position == block->succs.count) {
            finished[count++] = path[--depth];
            continue;
        }
        const block_id succ = block->succs.at[block->position++];
        if (ir_block(fn, succ)->position == NO_ID) {
            ir_block(fn, succ)->position = 0;
            path[depth++] = succ;
        }
    }
    fn->order.count = 0;
    VEC_RESERVE(fn->program->arena, &fn->order, count);
    while (count > 0) {
        ir_block(fn, finished[--count])->position = fn->order.count;
        fn->order.at[fn->order.count++] = finished[count];
    }
}

static void drop_block(struct function *fn, block_id id)
{
    struct block *block = ir_block(fn, id);
    id_vec *lists[] = {&block->phis, &block->body};

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        VEC_EACH (each, lists[i])
            if (ir_instr(fn, *each)->block == id)
                ir_delete(fn, *each);
        lists[i]->count = 0;
    }
    if (ir_terminator(fn, id)->block == id)
        ir_delete(fn, block->terminator);
    block->preds.count = block->succs.count = 0;
}

static void drop_dead_preds(struct function *fn, struct block *block)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < block->preds.count; i++) {
        if (ir_block(fn, block->preds.at[i])->position == NO_ID)
            continue;
        if (kept != i) {
            block->preds.at[kept] = block->preds.at[i];
            VEC_EACH (phi, &block->phis)
                ir_instr(fn, *phi)->args[kept] = ir_instr(fn, *phi)->args[i];
        }
        kept++;
    }
    if (kept == block->preds.count)
        return;
    block->preds.count = kept;
    VEC_EACH (phi, &block->phis)
        ir_instr(fn, *phi)->arg_count = kept;
}

/* Shortens each chain of forwarding links that it follows. */
static void resolve_operands(struct function *fn, value_id value)
{
    const struct instr *instr = ir_instr(fn, value);

    for (uint32_t i = 0; i < instr->arg_count; i++) {
        value_id link = instr->args[i];
        const value_id end = ir_arg(fn, value, i);

        while (link != end) {
            value_id *forward = &ir_instr(fn, link)->forward;

            link = *forward;
            *forward = end;
        }
    }
}

/* An instruction that a pass moved is still listed in its old block. */
static void unlist_deleted(const struct function *fn, block_id block, id_vec *list)
{
    uint32_t kept = 0;

    VEC_EACH (each, list)
        if (ir_instr(fn, *each)->block == block)
            list->at[kept++] = *each;
    list->count = kept;
}

void ir_canonicalise(struct function *fn)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);

    order_blocks(fn);
    arena_release(fn->program->scratch, mark);
    for (block_id id = 0; id < fn->blocks.count; id++) {
        struct block *block = ir_block(fn, id);

        if (block->position == NO_ID) {
            drop_block(fn, id);
            continue;
        }
        unlist_deleted(fn, id, &block->phis);
        unlist_deleted(fn, id, &block->body);
        drop_dead_preds(fn, block);
        VEC_EACH (each, &block->phis)
            resolve_operands(fn, *each);
        VEC_EACH (each, &block->body)
            resolve_operands(fn, *each);
        resolve_operands(fn, block->terminator);
    }
}

struct renumbering {
    const struct function *fn;
    value_id *new_id;
    struct instr *instrs;
    uint32_t count;
};

static void renumber(struct renumbering *state, value_id *value)
{
    struct instr *moved = &state->instrs[state->count];

    *moved = *ir_instr(state->fn, *value);
    moved->block = ir_block(state->fn, moved->block)->position;
    state->new_id[*value] = state->count;
    *value = state->count++;
}

static void renumber_edges(const struct function *fn, const id_vec *edges)
{
    VEC_EACH (each, edges)
        *each = ir_block(fn, *each)->position;
}

void ir_compact(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct block *blocks = arena_reserve(scratch, fn->order.count, sizeof *blocks);
    struct renumbering state = {
        .fn = fn,
        .new_id = arena_filled(scratch, fn->instrs.count, NO_ID),
        .instrs = arena_reserve(scratch, fn->instrs.count, sizeof(struct instr)),
    };

    VEC_EACH (param, &fn->params) {
        ir_instr(fn, *param)->block = fn->entry;
        renumber(&state, param);
    }
    for (uint32_t i = 0; i < fn->order.count; i++) {
        struct block *block = &blocks[i];

        *block = *ir_block(fn, fn->order.at[i]);
        VEC_EACH (each, &block->phis)
            renumber(&state, each);
        VEC_EACH (each, &block->body)
            renumber(&state, each);
        renumber(&state, &block->terminator);
        renumber_edges(fn, &block->preds);
        renumber_edges(fn, &block->succs);
        fn->order.at[i] = i;
    }
    for (uint32_t i = 0; i < state.count; i++)
        for (uint32_t k = 0; k < state.instrs[i].arg_count; k++) {
            value_id *arg = &state.instrs[i].args[k];

            if (ir_is_constant(*arg))
                continue;
            if (state.new_id[*arg] == NO_ID)
                ir_fail(fn, "compact", "v%u is used but not listed", *arg);
            *arg = state.new_id[*arg];
        }
    memcpy(fn->instrs.at, state.instrs, state.count * sizeof *state.instrs);
    memcpy(fn->blocks.at, blocks, fn->order.count * sizeof *blocks);
    fn->instrs.count = state.count;
    fn->blocks.count = fn->order.count;
    fn->entry = 0;
    fn->analyses.valid = 0;
    fn->analyses.dominators.count = fn->analyses.loops.count = fn->analyses.estimates.count = 0;
    arena_release(scratch, mark);
}
