/* Loops, an order of blocks, and liveness. The prover shares no analysis with the passes. */
#include "prove/guess/survey.h"

static block_id outermost(const struct survey *survey, block_id block)
{
    if (survey->loop[block] == NO_ID)
        return block;
    block = survey->loop[block];
    while (survey->outer[block] != NO_ID)
        block = survey->outer[block];
    return block;
}

/* Walks back from the edges that retreat to a head. Inner loops have been found already. */
static void find_loop(struct survey *survey, block_id head, id_vec *pending)
{
    const struct function *fn = survey->fn;
    const uint32_t first = ir_block(fn, head)->position;

    VEC_EACH (pred, &ir_block(fn, head)->preds)
        if (ir_block(fn, *pred)->position >= first) {
            survey->loop[head] = head;
            VEC_PUSH(survey->arena, pending, *pred);
        }
    while (pending->count > 0) {
        const block_id block = outermost(survey, VEC_POP(pending));

        if (ir_block(fn, block)->position <= first)
            continue;
        *(survey->loop[block] == NO_ID ? &survey->loop[block] : &survey->outer[block]) = head;
        VEC_EACH (pred, &ir_block(fn, block)->preds)
            VEC_PUSH(survey->arena, pending, *pred);
    }
}

static block_id enclosing(const struct survey *survey, block_id block)
{
    return survey->loop[block] == block ? survey->outer[block] : survey->loop[block];
}

/* A head takes a stretch of ranks as long as its loop, and hands them out. */
static void rank_blocks(struct survey *survey)
{
    const struct function *fn = survey->fn;
    uint32_t *size = ARENA_NEW(survey->arena, uint32_t, fn->blocks.count);
    uint32_t *next = ARENA_NEW(survey->arena, uint32_t, fn->blocks.count);
    uint32_t next_outside = 0;
    id_vec pending = {0};

    for (uint32_t i = fn->order.count; i-- > 0;)
        find_loop(survey, fn->order.at[i], &pending);
    for (uint32_t i = fn->order.count; i-- > 0;) {
        const block_id block = fn->order.at[i];

        size[block]++;
        if (enclosing(survey, block) != NO_ID)
            size[enclosing(survey, block)] += size[block];
    }
    VEC_EACH (block, &fn->order) {
        const block_id head = enclosing(survey, *block);
        uint32_t *from = head == NO_ID ? &next_outside : &next[head];

        survey->rank[*block] = *from;
        next[*block] = *from + 1;
        *from += size[*block];
    }
}

/* For each value, the blocks at whose end it is needed. */
static id_vec *find_needs(const struct survey *survey)
{
    const struct function *fn = survey->fn;
    id_vec *needs = ARENA_NEW(survey->arena, id_vec, fn->instrs.count);

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        VEC_EACH (each, &block->phis) {
            const struct instr *phi = ir_instr(fn, *each);

            for (uint32_t k = 0; k < MIN_OF(phi->arg_count, block->preds.count); k++)
                if (!ir_is_constant(phi->args[k]))
                    VEC_PUSH(survey->arena, &needs[phi->args[k]], block->preds.at[k]);
        }
        for (uint32_t i = 0; i <= block->body.count; i++) {
            const struct instr *instr = ir_instr(fn, ir_listed(block, i));

            for (uint32_t k = 0; k < instr->arg_count; k++)
                if (!ir_is_constant(instr->args[k]) && ir_instr(fn, instr->args[k])->block != *id)
                    VEC_EACH (pred, &block->preds)
                        VEC_PUSH(survey->arena, &needs[instr->args[k]], *pred);
        }
    }
    return needs;
}

static void find_liveness(const struct survey *survey)
{
    const struct function *fn = survey->fn;
    id_vec *needs = find_needs(survey);
    id_vec pending = {0};

    for (value_id value = 0; value < fn->instrs.count; value++) {
        VEC_EACH (block, &needs[value])
            VEC_PUSH(survey->arena, &pending, *block);
        while (pending.count > 0) {
            const block_id block = VEC_POP(&pending);
            id_vec *live = &survey->live_out[block];

            if (live->count > 0 && VEC_LAST(live) == value)
                continue;
            VEC_PUSH(survey->arena, live, value);
            if (ir_instr(fn, value)->block != block)
                VEC_EACH (pred, &ir_block(fn, block)->preds)
                    VEC_PUSH(survey->arena, &pending, *pred);
        }
    }
}

struct survey survey_function_for_proof(const struct function *fn, struct arena *arena)
{
    struct survey survey = {
        .fn = fn,
        .arena = arena,
        .loop = arena_filled(arena, fn->blocks.count, NO_ID),
        .outer = arena_filled(arena, fn->blocks.count, NO_ID),
        .rank = ARENA_NEW(arena, uint32_t, fn->blocks.count),
        .live_out = ARENA_NEW(arena, id_vec, fn->blocks.count),
        .marks = ARENA_NEW(arena, bool, fn->instrs.count),
    };

    rank_blocks(&survey);
    find_liveness(&survey);
    return survey;
}

static void add_live(struct survey *survey, id_vec *live, value_id value)
{
    if (ir_is_constant(value) || survey->marks[value])
        return;
    survey->marks[value] = true;
    VEC_PUSH(survey->arena, live, value);
}

id_vec live_values(struct survey *survey, struct point at)
{
    const struct block *block = ir_block(survey->fn, at.block);
    id_vec live = {0};

    for (uint32_t i = at.index; i < block->body.count; i++)
        survey->marks[block->body.at[i]] = true;
    VEC_EACH (value, &survey->live_out[at.block])
        add_live(survey, &live, *value);
    for (uint32_t i = at.index; i <= block->body.count; i++) {
        const struct instr *instr = ir_instr(survey->fn, ir_listed(block, i));

        for (uint32_t k = 0; k < instr->arg_count; k++)
            add_live(survey, &live, instr->args[k]);
    }
    for (uint32_t i = at.index; i < block->body.count; i++)
        survey->marks[block->body.at[i]] = false;
    VEC_EACH (value, &live)
        survey->marks[*value] = false;
    return live;
}
