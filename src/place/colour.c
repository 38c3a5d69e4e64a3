/* Interference comes from the planned loads and stores themselves, so it holds for any order that
 * the scheduler chose. A phi is first merged with the inputs that it does not interfere with; then
 * the busiest values take the lowest slots that are free. Functions are coloured callees first, and
 * a value that lives across a call starts above the callee's slots: that overlays the frames.
 *
 * Interference is found from live ranges, since a graph would grow with the square of the values
 * that are live at once. */
#include "place/colour.h"

#include "place/live_range.h"
#include "schedule/liveness.h"
#include "support/ranking.h"

struct node {
    struct live_range range;
    uint32_t since;   /* while it is in `live`: the first store that has seen it there */
    value_id merged;  /* toward the value that stands for its group */
    uint32_t floor;   /* the lowest slot that it may have */
    uint32_t live_at; /* its index in `live`, or NO_ID */
    uint32_t seen;
    float weight;
};

struct colouring {
    const struct function_plan *plans;
    struct function_plan *plan;
    struct arena *scratch;
    struct node *nodes; /* by value */
    id_vec live;
    ranked_vec moves;
    uint32_t clock;
    uint32_t stores;                  /* scanned so far */
    VEC(struct live_range) occupancy; /* by slot, from `lowest` on */
    uint32_t lowest;
};

static step_vec *steps_at(const struct function_plan *plan, uint32_t place)
{
    const uint32_t blocks = plan->fn->blocks.count;

    return place < blocks ? &plan->blocks[place].steps : &plan->edges.at[place - blocks].steps;
}

static void find_live_slots(struct colouring *c)
{
    const struct function *fn = c->plan->fn;
    live_event_vec events = {0};

    for (uint32_t place = 0; place < fn->blocks.count + c->plan->edges.count; place++) {
        c->clock++;
        VEC_EACH (step, steps_at(c->plan, place)) {
            const value_id read = step->kind == STEP_MOVE ? step->source : step->arg;

            if ((step->kind == STEP_LOAD || step->kind == STEP_MOVE) &&
                c->nodes[read].seen != c->clock)
                VEC_PUSH(c->scratch, &events, (struct live_event){read, place, false});
            if (step->kind == STEP_STORE || step->kind == STEP_MOVE) {
                c->nodes[step->arg].seen = c->clock;
                VEC_PUSH(c->scratch, &events, (struct live_event){step->arg, place, true});
            }
        }
    }
    const id_vec *live_in = solve_liveness(c->plan, &events, c->scratch);
    VEC_EACH (id, &fn->order)
        c->plan->blocks[*id].in_slots = id_vec_copy(fn->program->arena, &live_in[*id]);
}

static void add_live(struct colouring *c, value_id value)
{
    if (c->nodes[value].live_at != NO_ID)
        return;
    c->nodes[value].live_at = c->live.count;
    c->nodes[value].since = c->stores;
    VEC_PUSH(c->scratch, &c->live, value);
}

static void remove_live(struct colouring *c, value_id value)
{
    const uint32_t index = c->nodes[value].live_at;

    if (index >= c->live.count)
        return;
    c->live.at[index] = VEC_LAST(&c->live);
    c->nodes[VEC_POP(&c->live)].live_at = index;
    c->nodes[value].live_at = NO_ID;
    point_set_add(c->scratch, &c->nodes[value].range.live,
                  (struct point_run){c->nodes[value].since, c->stores});
}

static void note_store(struct colouring *c, value_id value)
{
    remove_live(c, value);
    point_set_add(c->scratch, &c->nodes[value].range.stores,
                  (struct point_run){c->stores, c->stores + 1});
    c->stores++;
}

static void scan_backwards(struct colouring *c, step_vec *steps, float weight)
{
    const struct function *fn = c->plan->fn;

    for (uint32_t i = steps->count; i-- > 0;) {
        struct step *step = &steps->at[i];

        if (step->kind == STEP_STORE && c->nodes[step->arg].live_at == NO_ID) {
            step->kind = STEP_POP;
        } else if (step->kind == STEP_STORE) {
            note_store(c, step->arg);
            c->nodes[step->arg].weight += 1;
        } else if (step->kind == STEP_LOAD) {
            add_live(c, step->arg);
            c->nodes[step->arg].weight += 1;
        } else if (step->kind == STEP_MOVE) {
            /* The source holds the same word, so the two do not interfere on this account. */
            remove_live(c, step->source);
            note_store(c, step->arg);
            add_live(c, step->source);
            VEC_PUSH(c->scratch, &c->moves, (struct ranked){weight, step->arg, step->source});
        } else if (step->kind == STEP_RUN && ir_op(fn, step->arg) == IR_CALL) {
            const uint32_t end = c->plans[ir_instr(fn, step->arg)->aux].slot_end;

            for (uint32_t k = 0; end > 0 && k < c->live.count; k++)
                c->nodes[c->live.at[k]].floor = MAX_OF(c->nodes[c->live.at[k]].floor, end);
        }
    }
}

static void clear_live(struct colouring *c)
{
    while (c->live.count > 0)
        remove_live(c, VEC_LAST(&c->live));
}

static void find_interference(struct colouring *c, block_id id)
{
    const struct function *fn = c->plan->fn;
    struct block_plan *block = &c->plan->blocks[id];
    id_vec live_out = {0};

    for (uint32_t i = 0; i < ir_block(fn, id)->succs.count; i++) {
        struct edge_plan *edge = edge_out(c->plan, id, i);

        VEC_EACH (value, &c->plan->blocks[edge->to].in_slots)
            add_live(c, *value);
        scan_backwards(c, &edge->steps, edge->weight);
        VEC_EACH (value, &c->live)
            VEC_PUSH(c->scratch, &live_out, *value);
        clear_live(c);
    }
    VEC_EACH (value, &live_out)
        add_live(c, *value);
    scan_backwards(c, &block->steps, block_weight(fn, id));
    clear_live(c);
}

static value_id group_of(const struct colouring *c, value_id value)
{
    while (c->nodes[value].merged != value)
        value = c->nodes[value].merged = c->nodes[c->nodes[value].merged].merged;
    return value;
}

static void try_merge(struct colouring *c, value_id a, value_id b)
{
    const bool a_is_smaller =
        live_range_size(&c->nodes[a].range) < live_range_size(&c->nodes[b].range);
    const value_id kept = a_is_smaller ? b : a;
    struct node *small = &c->nodes[a_is_smaller ? a : b];
    struct node *large = &c->nodes[kept];

    if (live_ranges_interfere(&large->range, &small->range))
        return;
    live_range_join(c->scratch, &large->range, &small->range);
    small->merged = kept;
    large->floor = MAX_OF(large->floor, small->floor);
    large->weight += small->weight;
}

static uint32_t take_lowest_slot(struct colouring *c, value_id group)
{
    const struct node *node = &c->nodes[group];
    uint32_t index = node->floor - c->lowest;

    while (index < c->occupancy.count &&
           live_ranges_interfere(&c->occupancy.at[index], &node->range))
        index++;
    while (c->occupancy.count <= index)
        VEC_PUSH(c->scratch, &c->occupancy, (struct live_range){0});
    live_range_join(c->scratch, &c->occupancy.at[index], &node->range);
    return c->lowest + index;
}

/* Without `sharing`, each value takes the next slot of the whole program. */
static void assign_slots(struct colouring *c, bool sharing, uint32_t *total)
{
    struct function_plan *plan = c->plan;
    ranked_vec groups = {0};
    uint32_t kept = 0;

    sort_ranked(&c->moves);
    VEC_EACH (move, &c->moves)
        if (sharing && group_of(c, move->id) != group_of(c, move->other))
            try_merge(c, group_of(c, move->id), group_of(c, move->other));
    VEC_EACH (spill, &plan->code->spills)
        if (c->nodes[spill->value].range.stores.count > 0) {
            plan->code->spills.at[kept++] = *spill;
            if (group_of(c, spill->value) == spill->value)
                VEC_PUSH(c->scratch, &groups,
                         (struct ranked){c->nodes[spill->value].weight, spill->value, 0});
        }
    plan->code->spills.count = kept;
    sort_ranked(&groups);
    c->lowest = NO_ID;
    VEC_EACH (group, &groups)
        c->lowest = MIN_OF(c->lowest, c->nodes[group->id].floor);
    VEC_EACH (group, &groups) {
        const uint32_t slot = sharing ? take_lowest_slot(c, group->id) : *total;

        plan->slot_of[group->id] = slot;
        plan->slot_end = MAX_OF(plan->slot_end, slot + 1);
        *total = MAX_OF(*total, slot + 1);
    }
    VEC_EACH (spill, &plan->code->spills)
        plan->slot_of[spill->value] = plan->slot_of[group_of(c, spill->value)];
}

static void colour_function(const struct function_plan *plans, struct function_plan *plan,
                            uint32_t *total)
{
    const struct function *fn = plan->fn;
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct colouring c = {plans, plan, scratch,
                          .nodes = ARENA_NEW(scratch, struct node, fn->instrs.count)};

    plan->slot_of = arena_filled(fn->program->arena, fn->instrs.count, NO_ID);
    VEC_EACH (spill, &plan->code->spills)
        c.nodes[spill->value] = (struct node){.merged = spill->value, .live_at = NO_ID};
    find_live_slots(&c);
    VEC_EACH (id, &fn->order)
        find_interference(&c, *id);
    assign_slots(&c, settings_enable(fn->program->settings, "colouring"), total);
    arena_release(scratch, mark);
}

uint32_t colour_slots(struct program *program, struct function_plan *plans)
{
    const id_vec *order = &program->bottom_up;
    uint32_t total = 0;

    for (uint32_t start = 0, end = 0; start < order->count; start = end) {
        const uint32_t component = summary_of(plans[order->at[start]].fn)->component;
        uint32_t slot_end = 0;

        for (; end < order->count && summary_of(plans[order->at[end]].fn)->component == component;
             end++) {
            struct function_plan *plan = &plans[order->at[end]];

            if (plan->code->spills.count > 0)
                colour_function(plans, plan, &total);
            slot_end = MAX_OF(slot_end, plan->slot_end);
            VEC_EACH (site, &plan->code->calls)
                slot_end = MAX_OF(slot_end, plans[ir_instr(plan->fn, site->call)->aux].slot_end);
        }
        for (uint32_t i = start; i < end; i++)
            plans[order->at[i]].slot_end = slot_end;
    }
    return total;
}
