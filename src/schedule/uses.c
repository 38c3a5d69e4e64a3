/* The uses of each value, where it is live, and for how long. */
#include "schedule/liveness.h"
#include "schedule/scheduler.h"

static void note_use(struct scheduler *s, value_id value, struct value_use use)
{
    if (!ir_is_constant(value))
        VEC_PUSH(s->scratch, &s->uses[value], use);
}

static void note_operands(struct scheduler *s, value_id user, block_id block)
{
    const struct instr *instr = ir_instr(s->fn, user);

    if (instr->op == IR_RESULT) {
        s->next_result[user] = s->next_result[instr->args[0]];
        s->next_result[instr->args[0]] = user;
        return;
    }
    for (uint32_t i = 0; i < instr->arg_count; i++)
        note_use(s, instr->args[i], (struct value_use){user, block, NO_ID});
    if (instr->op == IR_LEAVE)
        note_use(s, s->plan->code->return_address, (struct value_use){user, block, NO_ID});
}

static void index_uses(struct scheduler *s)
{
    s->uses = ARENA_NEW(s->scratch, use_vec, s->fn->instrs.count);
    s->next_result = arena_filled(s->scratch, s->fn->instrs.count, NO_ID);
    VEC_EACH (id, &s->fn->order) {
        const struct block *block = ir_block(s->fn, *id);
        const uint32_t first_edge = s->plan->blocks[*id].first_edge;

        VEC_EACH (phi, &block->phis)
            for (uint32_t i = 0; i < block->preds.count; i++)
                note_use(s, ir_instr(s->fn, *phi)->args[i],
                         (struct value_use){*phi, block->preds.at[i], first_edge + i});
        VEC_EACH (each, &block->body)
            note_operands(s, *each, *id);
        note_operands(s, block->terminator, *id);
    }
}

/* A block that a value passes through counts whole, and its own block from the definition on. */
static void measure_lengths(struct scheduler *s)
{
    const struct function *fn = s->fn;
    uint32_t *places = ARENA_NEW(s->scratch, uint32_t, fn->instrs.count);

    s->lengths = ARENA_NEW(s->scratch, uint32_t, fn->instrs.count);
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        for (uint32_t i = 0; i < block->body.count; i++)
            places[block->body.at[i]] = i + 1;
        places[block->terminator] = block->body.count + 1;
        VEC_EACH (live, &s->plan->blocks[*id].live_in)
            s->lengths[*live] += block->body.count + 1;
    }
    for (value_id value = 0; value < fn->instrs.count; value++) {
        const block_id home = ir_instr(fn, value)->block;
        uint32_t end = places[value];

        VEC_EACH (use, &s->uses[value]) {
            const bool local = use->block == home && use->edge == NO_ID;

            end = MAX_OF(end, places[local ? use->user : ir_block(fn, home)->terminator]);
        }
        s->lengths[value] += end - places[value];
    }
}

void find_live_values(struct scheduler *s)
{
    const struct function *fn = s->fn;
    live_event_vec events = {0};

    index_uses(s);
    for (value_id value = 0; value < fn->instrs.count; value++) {
        const block_id home = ir_instr(fn, value)->block;
        const uint32_t before = events.count;

        if (home_of(s->plan, value) == HOME_RECOMPUTED)
            continue;
        VEC_EACH (use, &s->uses[value])
            if (use->block != home)
                VEC_PUSH(s->scratch, &events, (struct live_event){value, use->block, false});
        if (events.count > before)
            VEC_PUSH(s->scratch, &events, (struct live_event){value, home, true});
    }
    const id_vec *live_in = solve_liveness(s->plan, &events, s->scratch);
    VEC_EACH (id, &fn->order)
        s->plan->blocks[*id].live_in = live_in[*id];
    measure_lengths(s);
}
