/* Undoes value numbering and hoisting where they crowd the stack: a cheap operation on words that
 * are live anyway is done again at each use, and so needs neither a word nor a slot. */
#include "ir/edit.h"
#include "ir/pass.h"
#include "schedule/scheduler.h"

enum {
    DEAREST_GAS = 5
};

bool may_rematerialise(const struct scheduler *s, value_id value, const id_vec *stack)
{
    const struct instr *instr = ir_instr(s->fn, value);
    const bool has_two_variables =
        instr->arg_count == 2 && !ir_is_constant(instr->args[0]) && !ir_is_constant(instr->args[1]);

    if (!s->may_rematerialise || !s->is_clear[instr->block] || value >= s->plan->first_clone ||
        !op_is_pure(instr->op) || op_table[instr->op].gas > DEAREST_GAS ||
        (has_two_variables && !s->plan->slots_are_dear))
        return false;
    for (uint32_t i = 0; i < instr->arg_count; i++)
        if (home_of(s->plan, instr->args[i]) != HOME_RECOMPUTED &&
            (!is_stack_value(s, instr->args[i]) || id_vec_find(stack, instr->args[i]) == NO_ID))
            return false;
    return true;
}

/* What doing the operation costs in a block, beyond a DUP of its result. */
static float extra_cost(const struct scheduler *s, const struct instr *instr, block_id block)
{
    const float weight = block_weight(s->fn, block);
    float cost = (float)op_table[instr->op].gas * weight + 1 - shuffle_cost(weight);

    for (uint32_t i = 0; i < instr->arg_count; i++)
        cost += ir_is_constant(instr->args[i]) ? step_cost(s, fetch_step(s, instr->args[i]), weight)
                                               : shuffle_cost(weight);
    return cost;
}

float rematerialising_cost(const struct scheduler *s, value_id value)
{
    const struct instr *instr = ir_instr(s->fn, value);
    float cost = -extra_cost(s, instr, instr->block);

    VEC_EACH (use, &s->uses[value])
        cost += extra_cost(s, instr, use->block);
    return cost;
}

struct cloner {
    struct function *fn;
    const bool *chosen; /* by value, for those that existed before */
    uint32_t count;
    id_vec body;
};

static void clone_operand(struct cloner *cloner, block_id block, value_id user, uint32_t index)
{
    const value_id value = ir_instr(cloner->fn, user)->args[index];

    if (ir_is_constant(value) || value >= cloner->count || !cloner->chosen[value])
        return;
    const value_id clone = ir_clone_instr(cloner->fn, block, ir_instr(cloner->fn, value));
    ir_instr(cloner->fn, user)->args[index] = clone;
    VEC_PUSH(cloner->fn->program->arena, &cloner->body, clone);
}

static void clone_operands(struct cloner *cloner, block_id block, value_id user)
{
    for (uint32_t i = 0; i < ir_instr(cloner->fn, user)->arg_count; i++)
        clone_operand(cloner, block, user, i);
}

/* An operand of a value that is rematerialised waits for the next round. */
static bool rematerialise(struct function *fn)
{
    const struct relief *relief = fn->analyses.relief;

    if (relief == NULL)
        return false;
    bool *chosen = ARENA_NEW(fn->program->arena, bool, fn->instrs.count);
    struct cloner cloner = {fn, chosen, fn->instrs.count, {0}};

    for (uint32_t i = 0; i < relief->count; i++)
        chosen[i] = relief->rematerialised[i];
    for (uint32_t i = 0; i < relief->count; i++)
        for (uint32_t k = 0; relief->rematerialised[i] && k < ir_instr(fn, i)->arg_count; k++)
            if (!ir_is_constant(ir_instr(fn, i)->args[k]))
                chosen[ir_instr(fn, i)->args[k]] = false;
    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);

        cloner.body = (id_vec){0};
        VEC_EACH (each, &block->body) {
            if (chosen[*each]) {
                ir_delete(fn, *each);
                continue;
            }
            clone_operands(&cloner, *id, *each);
            VEC_PUSH(fn->program->arena, &cloner.body, *each);
        }
        VEC_EACH (succ, &block->succs) {
            const id_vec *phis = &ir_block(fn, *succ)->phis;
            const uint32_t edge = phis->count > 0 ? pred_index(fn, *id, *succ) : 0;

            VEC_EACH (phi, phis)
                clone_operand(&cloner, *id, *phi, edge);
        }
        clone_operands(&cloner, *id, block->terminator);
        ir_block(fn, *id)->body = cloner.body;
    }
    return fn->instrs.count > cloner.count;
}

const struct pass rematerialise_pass = {"rematerialise", .on_function = rematerialise};
