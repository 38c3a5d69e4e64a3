/* The layout at the start of a block with several predecessors. The candidates are the stacks that
 * the likeliest of those leave, as they are and with dead words dropped; the one that is cheapest
 * for all the forward edges wins. */
#include <float.h>

#include "analysis/loops.h"
#include "schedule/scheduler.h"

enum {
    MOST_CANDIDATES = 3,
    MOST_EDGES = 8,
    HIGH_MARGIN = 4 /* a layout this near to the reach is high */
};

/* What a dead word in a layout costs, in POPs. */
static const float DEAD_IF_FIXED = 1.5F;
static const float DEAD_IF_FLOATING = 0.3F;
static const float DEAD_IF_HIGH = 2.6F;
static const float DEAD_IF_PRESSED = 100;

enum trimming {
    KEEP_ALL,
    TRIM_TOP,
    TRIM_ALL
};

bool may_float(const struct scheduler *s, block_id block)
{
    return !s->plan->blocks[block].fixed_height && s->popping != POP_EAGERLY &&
           loop_depth(s->fn, block) == (loop_of(s->fn, block) == block);
}

/* The head of a loop may float, but the way back to it must restore the height. */
bool takes_any_stack(const struct scheduler *s, block_id to)
{
    return may_float(s, to) && loop_of(s->fn, to) == NO_ID &&
           s->plan->blocks[to].live_in.count == 0 && ir_block(s->fn, to)->phis.count == 0;
}

static bool is_live_phi(const struct scheduler *s, value_id phi)
{
    return is_stack_value(s, phi) && s->uses[phi].count > 0;
}

/* Names each word by what it is in the successor. The phis that get no word go to `unplaced`. */
static id_vec rename_words(struct scheduler *s, const struct edge_plan *edge, id_vec *unplaced)
{
    const id_vec *words = &s->plan->blocks[edge->from].stack_out;
    const uint32_t wanted = fresh_tag(s);
    id_vec layout = id_vec_copy(s->scratch, words);

    VEC_EACH (live, &s->plan->blocks[edge->to].live_in)
        s->tags[*live] = wanted;
    for (uint32_t i = layout.count; i-- > 0;) {
        if (is_stack_value(s, layout.at[i]) && s->tags[layout.at[i]] == wanted)
            s->tags[layout.at[i]] = 0;
        else if (!is_forgotten(s, layout.at[i]))
            layout.at[i] = NO_ID;
    }
    VEC_EACH (phi, &ir_block(s->fn, edge->to)->phis) {
        const value_id input = edge_input(s->fn, edge, *phi);
        uint32_t i = layout.count;

        if (!is_live_phi(s, *phi))
            continue;
        while (i > 0 && (words->at[i - 1] != input || layout.at[i - 1] != NO_ID))
            i--;
        if (i > 0)
            layout.at[i - 1] = *phi;
        else
            VEC_PUSH(s->scratch, unplaced, *phi);
    }
    forget_spilled(s, &layout);
    return layout;
}

/* The top word drops into each hole that is in reach. */
static void close_holes(const struct scheduler *s, id_vec *layout)
{
    for (uint32_t hole = layout->count; hole-- > 0 && layout->count - 1 - hole <= s->reach;)
        if (layout->at[hole] == NO_ID)
            layout->at[hole] = VEC_POP(layout);
}

static id_vec candidate_layout(struct scheduler *s, const struct edge_plan *edge,
                               enum trimming trimming)
{
    id_vec unplaced = {0};
    id_vec layout = rename_words(s, edge, &unplaced);

    while (trimming != KEEP_ALL && layout.count > 0 && VEC_LAST(&layout) == NO_ID)
        layout.count--;
    while (may_float(s, edge->to) && layout.count > 0 && layout.at[0] == NO_ID)
        layout = (id_vec){layout.at + 1, layout.count - 1, layout.count - 1};
    if (trimming == TRIM_ALL)
        close_holes(s, &layout);
    VEC_EACH (phi, &unplaced)
        VEC_PUSH(s->scratch, &layout, *phi);
    return layout;
}

/* A dead word is popped in the end if the block has a fixed height, and brings the others nearer a
 * spill. */
static float dead_word_cost(const struct scheduler *s, block_id block, const id_vec *layout)
{
    const float weight =
        block_weight(s->fn, block) / (loop_of(s->fn, block) == block ? LOOP_TRIPS : 1);
    const bool is_high = layout->count + HIGH_MARGIN > s->reach;
    float each =
        pop_cost(weight) * (s->plan->blocks[block].fixed_height ? DEAD_IF_FIXED : DEAD_IF_FLOATING);
    float cost = 0;

    if (is_high)
        each = pop_cost(weight) * (s->popping == POP_LAZILY ? DEAD_IF_HIGH : DEAD_IF_PRESSED);
    if (s->popping == POP_EAGERLY)
        each = FLT_MAX / EVM_STACK_LIMIT / 16;
    VEC_EACH (word_at, layout)
        cost += *word_at == NO_ID ? each : 0;
    return cost;
}

static float layout_cost(struct scheduler *s, block_id block, const id_vec *edges, float bound)
{
    float cost = dead_word_cost(s, block, &s->plan->blocks[block].stack);

    VEC_EACH (index, edges) {
        if (cost >= bound)
            break;
        const struct edge_plan *edge = &s->plan->edges.at[*index];
        const struct arena_mark mark = arena_mark(s->scratch);
        struct walk walk = {.stack =
                                id_vec_copy(s->scratch, &s->plan->blocks[edge->from].stack_out)};
        struct obstacle obstacle;

        forget_spilled(s, &walk.stack);
        if (cross_edge(s, &walk, (struct goal){edge, edge->from, NO_ID}, &obstacle))
            cost += edge_cost(s, edge, &walk.steps);
        else
            cost += FLT_MAX / EVM_STACK_LIMIT;
        arena_release(s->scratch, mark);
    }
    return cost;
}

/* The likeliest forward edges, the likeliest first. */
static id_vec likeliest_edges(struct scheduler *s, block_id block)
{
    const struct block *at = ir_block(s->fn, block);
    const struct edge_plan *edges = s->plan->edges.at;
    id_vec best = {0};

    for (uint32_t i = 0; i < at->preds.count; i++) {
        const uint32_t index = s->plan->blocks[block].first_edge + i;
        uint32_t rank = best.count;

        if (ir_block(s->fn, at->preds.at[i])->position >= at->position)
            continue;
        const float weight = edges[index].weight;
        while (rank > 0 && edges[best.at[rank - 1]].weight < weight)
            rank--;
        id_vec_insert(s->scratch, &best, rank, index);
        best.count = MIN_OF(best.count, (uint32_t)MOST_EDGES);
    }
    return best;
}

void choose_layout(struct scheduler *s, block_id block)
{
    struct block_plan *plan = &s->plan->blocks[block];

    plan->has_layout = true;
    plan->stack = (id_vec){0};
    if (takes_any_stack(s, block))
        return;
    const struct arena_mark mark = arena_mark(s->scratch);
    const id_vec edges = likeliest_edges(s, block);
    id_vec best = {0};
    float least = FLT_MAX;

    for (uint32_t i = 0; i < MIN_OF(edges.count, (uint32_t)MOST_CANDIDATES) && least > 0; i++) {
        uint32_t previous = NO_ID;

        for (enum trimming trimming = KEEP_ALL; trimming <= TRIM_ALL; trimming++) {
            plan->stack = candidate_layout(s, &s->plan->edges.at[edges.at[i]], trimming);
            if (plan->stack.count == previous)
                continue;
            previous = plan->stack.count;
            const float cost = layout_cost(s, block, &edges, least);
            if (cost < least || least == FLT_MAX) {
                least = MIN_OF(cost, FLT_MAX / 2);
                best = plan->stack;
            }
        }
    }
    plan->stack = id_vec_copy(s->arena, &best);
    arena_release(s->scratch, mark);
}
