/* The uses of each value, where it is live, and for how long. */
#include "schedule/liveness.h"
#include "schedule/scheduler.h"

/* The first sweep counts; the second, with `uses` allocated, fills each value's run backwards. */
static void note_use(struct scheduler *s, value_id value, struct value_use use)
{
    if (ir_is_constant(value))
        return;
    if (s->uses == NULL)
        s->first_use[value]++;
    else
        s->uses[--s->first_use[value]] = use;
}

static void note_operands(struct scheduler *s, value_id user, block_id block)
{
    const struct instr *instr = ir_instr(s->fn, user);

    if (instr->op == IR_RESULT) {
        if (s->uses != NULL) {
            s->next_result[user] = s->next_result[instr->args[0]];
            s->next_result[instr->args[0]] = user;
        }
        return;
    }
    for (uint32_t i = 0; i < instr->arg_count; i++)
        note_use(s, instr->args[i], (struct value_use){user, block, NO_ID});
    if (instr->op == IR_LEAVE)
        note_use(s, s->plan->code->return_address, (struct value_use){user, block, NO_ID});
}

static void sweep_uses(struct scheduler *s)
{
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

void index_uses(struct scheduler *s)
{
    const uint32_t count = s->fn->instrs.count;

    s->first_use = ARENA_NEW(s->scratch, uint32_t, count + 1);
    s->next_result = arena_filled(s->scratch, count, NO_ID);
    s->uses = NULL;
    sweep_uses(s);
    for (uint32_t i = 1; i <= count; i++)
        s->first_use[i] += s->first_use[i - 1];
    s->uses = ARENA_NEW(s->scratch, struct value_use, s->first_use[count]);
    sweep_uses(s);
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

        for (uint32_t i = s->first_use[value]; i < s->first_use[value + 1]; i++) {
            const bool local = s->uses[i].block == home && s->uses[i].edge == NO_ID;

            end = MAX_OF(end, places[local ? s->uses[i].user : ir_block(fn, home)->terminator]);
        }
        s->lengths[value] += end - places[value];
    }
}

void find_live_values(struct scheduler *s)
{
    const struct function *fn = s->fn;
    live_event_vec events = {0};

    for (value_id value = 0; value < fn->instrs.count; value++) {
        const block_id home = ir_instr(fn, value)->block;
        const uint32_t before = events.count;

        if (home_of(s->plan, value) == HOME_RECOMPUTED)
            continue;
        for (uint32_t i = s->first_use[value]; i < s->first_use[value + 1]; i++)
            if (s->uses[i].block != home)
                VEC_PUSH(s->scratch, &events, (struct live_event){value, s->uses[i].block, false});
        if (events.count > before)
            VEC_PUSH(s->scratch, &events, (struct live_event){value, home, true});
    }
    const id_vec *live_in = solve_liveness(s->plan, &events, s->scratch);
    VEC_EACH (id, &fn->order)
        s->plan->blocks[*id].live_in = live_in[*id];
    measure_lengths(s);
}
