#include "map/nearby.h"

struct search {
    const struct function *fn;
    struct nearby result;
    struct table spills; /* by the location of the operation and the blocked value */
    uint32_t last;
};

static void meet(struct search *search, value_id value)
{
    const struct instr *instr = ir_instr(search->fn, value);
    const bool is_users = is_shown_location(search->fn->program, instr->location);

    if (is_users)
        search->last = instr->location;
    search->result.values[value] = search->last;
    for (uint32_t i = 0; !is_users && i < instr->arg_count; i++) {
        const uint64_t key = (uint64_t)instr->location << 32 | instr->args[i];
        uint32_t cursor = 0;

        for (uint32_t spill = table_probe(&search->spills, key, &cursor); spill != NO_ID;
             spill = table_probe(&search->spills, key, &cursor))
            if (search->result.spills[spill] == NO_ID)
                search->result.spills[spill] = search->last;
    }
}

struct nearby find_nearby(const struct function *fn, const struct function_code *emitted,
                          struct arena *arena)
{
    struct search search = {
        .fn = fn,
        .result = {arena_filled(arena, fn->instrs.count, NO_ID),
                   arena_filled(arena, emitted->spills.count, NO_ID)},
    };

    for (uint32_t i = 0; i < emitted->spills.count; i++) {
        const struct spill *spill = &emitted->spills.at[i];

        if (spill->cause == SPILL_REACH)
            table_add(arena, &search.spills,
                      (uint64_t)spill->blocked_location << 32 | spill->blocked, i);
    }
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        search.last = NO_ID;
        for (uint32_t i = 0; i < block->preds.count && search.last == NO_ID; i++)
            search.last = search.result.values[ir_block(fn, block->preds.at[i])->terminator];
        VEC_EACH (phi, &block->phis)
            meet(&search, *phi);
        VEC_EACH (value, &block->body)
            meet(&search, *value);
        meet(&search, block->terminator);
    }
    return search.result;
}
