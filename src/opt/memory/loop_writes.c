#include "opt/memory/loop_writes.h"

#include "analysis/effects.h"
#include "analysis/loops.h"

static void add_write(struct loop_writes *loop, const struct memory_location *written)
{
    for (uint32_t i = 0; i < loop->count; i++) {
        struct memory_location *known = &loop->at[i];

        /* Slots stay apart: two hashed ones are compared by their exact offsets. */
        if (location_covers(known, written) && known->classes == written->classes) {
            widen_location(known, written);
            return;
        }
        if ((written->classes & MEMORY_CLASSES) && is_comparable(known, written) &&
            known->start <= written->end && written->start <= known->end) {
            known->start = MIN_OF(known->start, written->start);
            known->end = MAX_OF(known->end, written->end);
            widen_location(known, written);
            return;
        }
    }
    if (loop->count < MAX_LOOP_WRITES && is_comparable(written, written))
        loop->at[loop->count++] = *written;
    else
        loop->classes |= written->classes;
}

static void add_block(const struct alias_analysis *aliases, struct loop_writes *loop,
                      const struct block *block)
{
    VEC_EACH (value, &block->body) {
        struct access accesses[MAX_ACCESSES];
        const uint32_t count = list_accesses(aliases, *value, accesses);

        loop->recurses |= may_recurse(aliases->fn, ir_instr(aliases->fn, *value));
        loop->reads_gas |= may_read_gas(aliases->fn, ir_instr(aliases->fn, *value));
        for (uint32_t i = 0; i < count; i++)
            if (accesses[i].kind != USE_READ)
                add_write(loop, &accesses[i].location);
    }
}

static void add_inner_loop(struct loop_writes *outer, const struct loop_writes *inner)
{
    for (uint32_t i = 0; i < inner->count; i++)
        add_write(outer, &inner->at[i]);
    outer->classes |= inner->classes;
    outer->recurses |= inner->recurses;
    outer->reads_gas |= inner->reads_gas;
}

struct loop_writes **find_loop_writes(const struct alias_analysis *aliases)
{
    const struct function *fn = aliases->fn;
    struct arena *scratch = fn->program->scratch;
    struct loop_writes **loops = ARENA_NEW(scratch, struct loop_writes *, fn->blocks.count);

    VEC_EACH (id, &fn->order)
        if (loop_of(fn, *id) == *id)
            loops[*id] = ARENA_NEW(scratch, struct loop_writes, 1);
    /* Backwards, a loop's header comes after all that the loop holds. */
    for (uint32_t i = fn->order.count; i-- > 0;) {
        const block_id id = fn->order.at[i];
        const struct block *block = ir_block(fn, id);

        if (loop_of(fn, id) != NO_ID)
            add_block(aliases, loops[loop_of(fn, id)], block);
        if (loop_of(fn, id) == id && outer_loop_of(fn, id) != NO_ID)
            add_inner_loop(loops[outer_loop_of(fn, id)], loops[id]);
    }
    return loops;
}
