/* Keeps a deep value in reach without a slot, by copying it upward while that is still possible, as
 * passing it to a function would have. The copy is made where a word that lies nearly a full reach
 * above the value was defined, and serves every use from there on. That is only worth it where a
 * first slot would relocate the unit. */
#include "analysis/loops.h"
#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "schedule/scheduler.h"
#include "support/lists.h"

/* A point is a block and a count of its body's instructions. */
static uint32_t place_after(const struct function *fn, value_id value)
{
    const id_vec *body = &ir_block(fn, ir_instr(fn, value)->block)->body;
    uint32_t place = id_vec_find(body, value) + 1; /* 0 for a phi or a parameter */

    while (place > 0 && place < body->count && ir_op(fn, body->at[place]) == IR_RESULT)
        place++;
    return place;
}

static bool is_defined_before(const struct function *fn, value_id first, value_id second)
{
    const block_id block = ir_instr(fn, first)->block;

    if (block != ir_instr(fn, second)->block)
        return dominates(fn, block, ir_instr(fn, second)->block);
    return place_after(fn, first) < place_after(fn, second);
}

value_id find_split_point(const struct scheduler *s, const id_vec *stack, struct obstacle obstacle)
{
    const value_id value = stack->at[obstacle.position];
    const uint32_t end = MIN_OF(obstacle.position + s->reach - 2, stack->count);
    value_id point = value;

    for (uint32_t i = obstacle.position + obstacle.excess + 1; i < end; i++)
        if (is_stack_value(s, stack->at[i]) && is_defined_before(s->fn, point, stack->at[i]))
            point = stack->at[i];
    return point == value ? NO_ID : point;
}

static bool split_value(struct function *fn, const struct lists *users, value_id value,
                        value_id point)
{
    block_id block = ir_instr(fn, point)->block;
    uint32_t place = place_after(fn, point);

    /* One copy before a loop serves all of its rounds. */
    if (place == 0 && loop_of(fn, block) == block) {
        block = immediate_dominator(fn, block);
        place = ir_block(fn, block)->body.count;
    }
    const value_id copy =
        ir_new_instr(fn, block, IR_COPY, 1, &value, ir_instr(fn, point)->location);
    id_vec *body = &ir_block(fn, block)->body;
    bool used = false;
    for (uint32_t i = users->first[value]; i != NO_ID; i = users->links.at[i].next) {
        const value_id id = users->links.at[i].id;
        const struct instr *user = ir_instr(fn, id);

        for (uint32_t k = 0; k < user->arg_count; k++) {
            const block_id where = ir_use_block(fn, user, k);

            if (user->args[k] == value &&
                (where == block ? id_vec_find(body, id) >= place : dominates(fn, block, where))) {
                user->args[k] = copy;
                used = true;
            }
        }
    }
    if (used)
        id_vec_insert(fn->program->arena, body, place, copy);
    else
        ir_delete(fn, copy);
    return used;
}

static bool split_live_ranges(struct function *fn)
{
    const struct relief *relief = fn->analyses.relief;
    bool changed = false;

    if (relief == NULL)
        return false;
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct lists users = new_lists(fn->program->scratch, relief->count);
    for (value_id user = 0; user < relief->count; user++)
        for (uint32_t i = 0;
             ir_instr(fn, user)->block != NO_ID && i < ir_instr(fn, user)->arg_count; i++)
            if (!ir_is_constant(ir_instr(fn, user)->args[i]))
                add_once(&users, ir_instr(fn, user)->args[i], user);
    for (value_id value = relief->count; value-- > 0;)
        if (relief->split_points[value] != NO_ID)
            changed |= split_value(fn, &users, value, relief->split_points[value]);
    arena_release(fn->program->scratch, mark);
    return changed;
}

const struct pass split_live_ranges_pass = {"split-live-ranges", .on_function = split_live_ranges,
                                            .needs = ANALYSIS_LOOPS};
