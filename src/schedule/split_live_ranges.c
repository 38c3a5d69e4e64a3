/* Keeps a deep value in reach without a slot, by copying it upward while that is still possible, as
 * passing it to a function would have. The round that met the obstacle is replayed to find the last
 * point before it at which the word was in reach. The copy is made there, and serves every use from
 * there on. That is only worth it where a first slot would relocate the unit. */
#include "analysis/effects.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "schedule/scheduler.h"
#include "support/lists.h"

enum {
    MOST_SPLITS = 40, /* in a function: where those do not help, each round asks for more */
    SPARE_REACH = 2   /* for a first copy, since the next plan will not be quite the same */
};

/* A copy lives no longer than its operand would have. The heights that an input states are checked
 * afterwards, so only one that has none needs this. */
static bool may_cross_recursion(const struct scheduler *s, value_id value)
{
    const struct function *fn = s->fn;

    if (!fn->program->source.has_no_heights || may_extend_live_ranges(fn, GROW_ACROSS_CALLS))
        return false;
    VEC_EACH (id, &fn->order) {
        if (*id != ir_instr(fn, value)->block &&
            id_vec_find(&s->plan->blocks[*id].live_in, value) == NO_ID)
            continue;
        VEC_EACH (each, &ir_block(fn, *id)->body)
            if (may_recurse(fn, ir_instr(fn, *each)))
                return true;
    }
    return false;
}

bool ask_for_split(struct scheduler *s, value_id value, value_id user)
{
    const struct function *fn = s->fn;

    if (!s->may_split || s->plan->splits >= MOST_SPLITS || !is_stack_value(s, value) ||
        value == s->plan->code->return_address || user == NO_ID ||
        !dominates(fn, ir_instr(fn, value)->block, ir_instr(fn, user)->block) ||
        may_cross_recursion(s, value))
        return false;
    s->relief->split_points[value] = (struct point){ir_instr(fn, user)->block, user};
    s->plan->splits++;
    return s->needs_relief = true;
}

static bool is_near(const struct scheduler *s, const id_vec *stack, value_id value)
{
    const uint32_t spare = is_split(s->fn, value) ? 0 : SPARE_REACH;
    const uint32_t span = MIN_OF(stack->count, s->reach - spare);

    return id_vec_find(&(id_vec){stack->at + stack->count - span, span, 0}, value) != NO_ID;
}

/* How many instructions of the body come before a point. */
static uint32_t place_after(const struct function *fn, struct point point)
{
    const id_vec *body = &ir_block(fn, point.block)->body;
    uint32_t place = id_vec_find(body, point.after) + 1; /* 0 for a phi or a parameter */

    while (place > 0 && place < body->count && ir_op(fn, body->at[place]) == IR_RESULT)
        place++;
    return place;
}

/* Finds the last point of a block at which the value is near, and that lies between its definition
 * and `user`, both as the steps run and in the order of the body. */
static bool find_point_in(struct scheduler *s, value_id value, value_id user, struct point *point)
{
    const struct block_plan *plan = &s->plan->blocks[point->block];
    const struct block *block = ir_block(s->fn, point->block);
    const uint32_t allowed = fresh_tag(s);
    struct walk walk = {.stack = id_vec_copy(s->scratch, &plan->stack_in)};
    bool found = is_near(s, &walk.stack, value);

    for (uint32_t i = id_vec_find(&block->body, value) + 1;
         i < block->body.count && block->body.at[i] != user; i++)
        s->tags[block->body.at[i]] = allowed;
    VEC_EACH (step, &plan->steps) {
        if (step->kind == STEP_RUN && (step->arg == user || step->arg == block->terminator))
            break;
        run_step(s, &walk, *step);
        if (step->kind == STEP_RUN && s->tags[step->arg] == allowed &&
            is_near(s, &walk.stack, value)) {
            point->after = step->arg;
            found = true;
        }
    }
    return found;
}

static struct point find_point(struct scheduler *s, value_id value, value_id user)
{
    const struct function *fn = s->fn;
    struct point point = {ir_instr(fn, user)->block, NO_ID};

    while (!find_point_in(s, value, user, &point) && point.block != ir_instr(fn, value)->block)
        point.block = immediate_dominator(fn, point.block);
    if (point.after == NO_ID && point.block == ir_instr(fn, value)->block)
        point.after = value;
    return point;
}

void find_split_points(struct scheduler *s)
{
    find_dominators(s->fn);
    for (value_id value = 0; value < s->relief->count; value++) {
        const struct arena_mark mark = arena_mark(s->scratch);
        struct point *point = &s->relief->split_points[value];

        if (point->block != NO_ID)
            *point = find_point(s, value, point->after);
        arena_release(s->scratch, mark);
    }
}

static bool split_value(struct function *fn, const struct lists *users, value_id value,
                        struct point point)
{
    block_id block = point.block;
    uint32_t place = place_after(fn, point);

    /* One copy before a loop serves all of its rounds, unless that has been tried. */
    if (point.after == NO_ID && loop_of(fn, block) == block &&
        (ir_op(fn, value) != IR_COPY ||
         ir_instr(fn, value)->block != immediate_dominator(fn, block))) {
        block = immediate_dominator(fn, block);
        place = ir_block(fn, block)->body.count;
    }
    const value_id copy =
        ir_new_instr(fn, block, IR_COPY, 1, &value, ir_instr(fn, value)->location);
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
        if (relief->split_points[value].block != NO_ID)
            changed |= split_value(fn, &users, value, relief->split_points[value]);
    arena_release(fn->program->scratch, mark);
    return changed;
}

const struct pass split_live_ranges_pass = {"split-live-ranges", .on_function = split_live_ranges,
                                            .needs = ANALYSIS_LOOPS};
