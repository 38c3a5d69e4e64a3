/* Undoes value numbering and hoisting where they crowd the stack: a cheap operation on words that
 * are live anyway is done again at each use, and so needs neither a word nor a slot. */
#include "schedule/scheduler.h"

enum {
    DEAREST_GAS = 5
};

bool may_rebuild(const struct scheduler *s, value_id value, const id_vec *stack)
{
    const struct instr *instr = ir_instr(s->fn, value);
    const bool has_twin =
        instr->arg_count == 2 && !ir_is_constant(instr->args[0]) && !ir_is_constant(instr->args[1]);

    if (!s->may_rewrite || value >= s->first_rebuilt || !op_is_pure(instr->op) ||
        op_table[instr->op].gas > DEAREST_GAS || (has_twin && !s->plan->slots_are_dear))
        return false;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (home_of(s->plan, instr->args[i]) != HOME_RECOMPUTED &&
            (!is_stack_value(s, instr->args[i]) || id_vec_find(stack, instr->args[i]) == NO_ID))
            return false;
    return true;
}

float rebuild_cost(const struct scheduler *s, value_id value)
{
    const struct instr *instr = ir_instr(s->fn, value);
    const struct step copy = {.kind = STEP_DUP};
    float cost = 0;

    for (uint32_t i = s->first_use[value]; i <= s->first_use[value + 1]; i++) {
        const bool is_use = i < s->first_use[value + 1];
        const float weight = gas_weight(s->fn, is_use ? s->uses[i].block : instr->block);
        float once = (float)op_table[instr->op].gas * weight + 1 - step_cost(s, copy, weight);

        for (uint32_t k = 0; k < instr->arg_count; k++)
            once += step_cost(
                s, ir_is_constant(instr->args[k]) ? fetch_step(s, instr->args[k]) : copy, weight);
        cost += is_use ? once : -once;
    }
    return cost;
}

struct rebuilder {
    struct function *fn;
    const bool *chosen; /* by value, for those that existed before */
    uint32_t count;
    id_vec body;
};

static void rebuild_operand(struct rebuilder *r, block_id block, value_id user, uint32_t index)
{
    const value_id value = ir_instr(r->fn, user)->args[index];

    if (ir_is_constant(value) || value >= r->count || !r->chosen[value])
        return;
    const value_id clone = ir_clone_instr(r->fn, block, ir_instr(r->fn, value));
    ir_instr(r->fn, user)->args[index] = clone;
    VEC_PUSH(r->fn->program->arena, &r->body, clone);
}

static void rebuild_operands(struct rebuilder *r, block_id block, value_id user)
{
    for (uint32_t i = 0; i < ir_instr(r->fn, user)->arg_count; i++)
        rebuild_operand(r, block, user, i);
}

/* An operand of a value that is rebuilt waits for the next round. */
void rebuild_values(struct scheduler *s)
{
    struct function *fn = s->fn;
    bool *chosen = ARENA_NEW(s->scratch, bool, fn->instrs.count);
    struct rebuilder r = {fn, chosen, fn->instrs.count, {0}};

    for (uint32_t i = 0; i < s->value_count; i++)
        chosen[i] = s->rebuilt[i];
    for (uint32_t i = 0; i < s->value_count; i++)
        for (uint32_t k = 0; s->rebuilt[i] && k < ir_instr(fn, i)->arg_count; k++)
            if (!ir_is_constant(ir_instr(fn, i)->args[k]))
                chosen[ir_instr(fn, i)->args[k]] = false;
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        r.body = (id_vec){0};
        VEC_EACH (each, &block->body) {
            if (chosen[*each]) {
                ir_delete(fn, *each);
                continue;
            }
            rebuild_operands(&r, *id, *each);
            VEC_PUSH(fn->program->arena, &r.body, *each);
        }
        for (uint32_t i = 0; i < block->succs.count; i++) {
            const struct edge_plan *edge = &s->plan->edges.at[s->plan->blocks[*id].edges_out[i]];

            VEC_EACH (phi, &ir_block(fn, edge->to)->phis)
                rebuild_operand(&r, *id, *phi, edge->pred_index);
        }
        rebuild_operands(&r, *id, block->terminator);
        ir_block(fn, *id)->body = r.body;
    }
}
