/* flow.c - walks each function from its entry, knowing only the height of the stack. A jump that is
 * no return goes to the label, or through the table, that its run pushed last. */
#include "map/flow.h"

#include "analysis/calls.h"
#include "assemble/assemble.h"

struct fork {
    uint32_t run;
    uint32_t height;
};

struct walk {
    struct flow *flow;
    const struct function *fn;
    const uint32_t *taken; /* NULL in the first walk of a function, which records the edges */
    struct walked result;
    VEC(struct fork) forks;
    uint32_t height;
    bool is_first_visit; /* to the current run */
    id_vec *waiting;     /* functions that are called and not yet walked */
};

static bool ends_run(enum op op)
{
    return op == OP_JUMP || op == OP_JUMPI || op_has(op, TRAIT_HALTS);
}

static void split_runs(struct flow *flow)
{
    const item_vec *items = &flow->code->assembly.items;

    for (uint32_t i = 0; i < items->count; i++) {
        const struct item *item = &items->at[i];

        if (i == 0 || item->op == ITEM_LABEL || ends_run(item[-1].op))
            VEC_PUSH(flow->arena, &flow->runs, (struct run){.first = i, .edges = NO_ID});
        VEC_LAST(&flow->runs).end = i + 1;
        flow->item_run[i] = flow->runs.count - 1;
        if (item->op == ITEM_LABEL)
            flow->label_run[item->arg] = flow->runs.count - 1;
    }
}

static void follow(struct walk *walk, uint32_t from, uint32_t to)
{
    struct flow *flow = walk->flow;

    if (to >= flow->runs.count)
        return; /* the end of the code stops it */
    if (walk->taken == NULL && walk->is_first_visit) {
        VEC_PUSH(flow->arena, &flow->edges, (struct flow_edge){from, flow->runs.at[to].edges});
        flow->runs.at[to].edges = flow->edges.count - 1;
    }
    VEC_PUSH(flow->arena, &walk->forks, (struct fork){to, walk->height});
}

/* Follows the successor with this index of the branch or table that ends the run `from`. */
static void follow_if_taken(struct walk *walk, uint32_t from, uint32_t succ_index, uint32_t to)
{
    const struct code *code = walk->flow->code;
    const uint32_t item = walk->flow->runs.at[from].end - 1;
    const uint32_t taken = walk->taken != NULL && code->item_function[item] == walk->fn->id
                               ? walk->taken[code->item_block[item]]
                               : NO_ID;

    if (taken == NO_ID || taken == succ_index)
        follow(walk, from, to);
}

/* Changes a height as an item does, and returns the most that it is meanwhile. */
static uint32_t step(const struct flow *flow, const struct item *item, uint32_t *height)
{
    const uint32_t peak =
        *height + (item->op == ITEM_ASSIGN_IMMUTABLE ? ASSIGN_IMMUTABLE_EXTRA_WORDS : 0);

    *height = *height - op_table[item->op].inputs + op_table[item->op].outputs;
    if (item->op == ITEM_VERBATIM) {
        const struct verbatim *verbatim = &flow->program->source.verbatims.at[item->arg];

        *height = *height - verbatim->inputs + verbatim->outputs;
    }
    return MAX_OF(peak, *height);
}

/* Runs the items of a run. Returns the last that pushes a label or picks from a table, or NULL. */
static const struct item *step_through(struct walk *walk, const struct run *run)
{
    const struct item *target = NULL;

    for (uint32_t i = run->first; i < run->end; i++) {
        const struct item *item = &walk->flow->code->assembly.items.at[i];

        if (item->op == ITEM_PUSH_LABEL || item->role == ROLE_TABLE)
            target = item;
        if (op_table[item->op].inputs > walk->height)
            ir_fail(walk->fn, "map", "item %u finds only %u words", i, walk->height);

        const uint32_t peak = step(walk->flow, item, &walk->height);

        walk->result.height = MAX_OF(walk->result.height, peak);
    }
    return target;
}

static void step_call(struct walk *walk, uint32_t from, uint32_t entry)
{
    struct flow *flow = walk->flow;
    const uint32_t item = flow->runs.at[from].end - 1;
    const function_id callee = flow->item_callee[item];

    if (callee == NO_ID)
        ir_fail(walk->fn, "map", "the call at item %u has no callee", item);

    const id_vec *passed = &flow->code->functions[callee].entry_stack;
    const bool returns = id_vec_find(passed, ENTRY_RETURN_ADDRESS) != NO_ID;

    if (flow->functions[callee].entry == NO_ID) {
        flow->functions[callee].entry = entry;
        VEC_PUSH(flow->arena, walk->waiting, callee);
    }
    walk->height -= passed->count;
    VEC_PUSH(flow->arena, &walk->result.calls,
             (struct flow_call){item, callee, walk->height, returns});
    walk->height += flow->program->functions.at[callee]->result_count;
    if (returns)
        follow(walk, from, from + 1);
}

static void walk_run(struct walk *walk, uint32_t index)
{
    struct flow *flow = walk->flow;
    const struct item *last = &flow->code->assembly.items.at[flow->runs.at[index].end - 1];
    const struct item *target = step_through(walk, &flow->runs.at[index]);

    if (op_has(last->op, TRAIT_HALTS) || (last->op == OP_JUMP && last->jump == JUMP_OUT))
        return;
    if (!ends_run(last->op)) {
        follow(walk, index, index + 1);
    } else if (target == NULL) {
        ir_fail(walk->fn, "map", "the jump at item %u has no label", flow->runs.at[index].end - 1);
    } else if (target->role == ROLE_TABLE) {
        const id_vec *labels = &flow->code->assembly.tables.at[target->arg].labels;

        for (uint32_t i = 0; i < labels->count; i++)
            follow_if_taken(walk, index, i, flow->label_run[labels->at[i]]);
    } else if (last->op == OP_JUMPI) {
        follow_if_taken(walk, index, 0, flow->label_run[target->arg]);
        follow_if_taken(walk, index, 1, index + 1);
    } else if (last->jump == JUMP_IN) {
        step_call(walk, index, flow->label_run[target->arg]);
    } else {
        follow(walk, index, flow->label_run[target->arg]);
    }
}

/* Code that never returns may be met at several heights, and is walked again for a greater one. */
static struct walked walk_function(struct flow *flow, function_id id, const uint32_t *taken,
                                   id_vec *waiting)
{
    const struct function_code *emitted = &flow->code->functions[id];
    struct walk walk = {
        .flow = flow, .fn = flow->program->functions.at[id], .taken = taken, .waiting = waiting};

    flow->walk_count++;
    if (flow->runs.count > 0)
        VEC_PUSH(flow->arena, &walk.forks,
                 (struct fork){flow->functions[id].entry, emitted->entry_stack.count});
    while (walk.forks.count > 0) {
        const struct fork fork = VEC_POP(&walk.forks);
        struct run *run = &flow->runs.at[fork.run];

        walk.is_first_visit = run->walk != flow->walk_count;
        if (!walk.is_first_visit && run->entered >= fork.height)
            continue;
        if (fork.height > emitted->height + EVM_STACK_LIMIT)
            ir_fail(walk.fn, "map", "a loop at item %u does not keep its stack", run->first);
        if (walk.is_first_visit)
            VEC_PUSH(flow->arena, &walk.result.runs, fork.run);
        run->walk = flow->walk_count;
        run->entered = walk.height = fork.height;
        walk_run(&walk, fork.run);
    }
    VEC_EACH (run, &walk.result.runs)
        VEC_PUSH(flow->arena, &walk.result.entered, flow->runs.at[*run].entered);
    return walk.result;
}

static void raise_per_level(struct height *height, uint32_t per_level)
{
    if (per_level != NO_ID && (height->per_level == NO_ID || per_level > height->per_level))
        height->per_level = per_level;
}

/* Needs the height of each callee in another component. */
static struct height height_with_calls(const struct flow *flow, function_id id,
                                       const struct walked *walked)
{
    struct function *const *functions = flow->program->functions.at;
    struct height height = {walked->height, NO_ID};

    VEC_EACH (call, &walked->calls) {
        const struct height *callee = &flow->functions[call->callee].height;

        if (summary_of(functions[call->callee])->component ==
            summary_of(functions[id])->component) {
            raise_per_level(&height, call->height);
        } else {
            height.words = MAX_OF(height.words, call->height + callee->words);
            raise_per_level(&height, callee->per_level);
        }
    }
    return height;
}

/* The functions of one component, which are adjacent in program.bottom_up. */
struct component {
    const function_id *members;
    uint32_t count;
};

static void sum_upward(struct flow *flow, struct component component)
{
    struct height worst = {0, NO_ID};

    for (uint32_t i = 0; i < component.count; i++) {
        struct flow_function *function = &flow->functions[component.members[i]];
        const struct height height =
            height_with_calls(flow, component.members[i], &function->walked);

        function->total_height = height.words;
        worst.words = MAX_OF(worst.words, height.words);
        raise_per_level(&worst, height.per_level);
    }
    for (uint32_t i = 0; i < component.count; i++)
        flow->functions[component.members[i]].height = worst;
}

static void sum_downward(struct flow *flow, struct component component)
{
    uint32_t below = 0;

    for (uint32_t i = 0; i < component.count; i++)
        below = MAX_OF(below, flow->functions[component.members[i]].below);
    for (uint32_t i = 0; i < component.count; i++)
        VEC_EACH (call, &flow->functions[component.members[i]].walked.calls) {
            struct flow_function *callee = &flow->functions[call->callee];

            callee->below = MAX_OF(callee->below, below + call->height);
        }
    for (uint32_t i = 0; i < component.count; i++)
        flow->functions[component.members[i]].below = below;
}

static void sum_heights(struct flow *flow)
{
    struct function *const *functions = flow->program->functions.at;
    VEC(struct component) components = {0};

    VEC_EACH (id, &flow->program->bottom_up) {
        if (components.count == 0 ||
            summary_of(functions[id[-1]])->component != summary_of(functions[*id])->component)
            VEC_PUSH(flow->arena, &components, (struct component){id, 0});
        VEC_LAST(&components).count++;
    }
    VEC_EACH (component, &components)
        sum_upward(flow, *component);
    while (components.count > 0)
        sum_downward(flow, VEC_POP(&components));
}

void trace_flow(struct flow *flow, const struct program *program, const struct code *code,
                struct arena *arena)
{
    const uint32_t item_count = code->assembly.items.count;
    id_vec waiting = {0};

    *flow = (struct flow){
        .program = program,
        .code = code,
        .arena = arena,
        .item_run = ARENA_NEW(arena, uint32_t, item_count),
        .label_run = arena_filled(arena, code->assembly.label_count, NO_ID),
        .item_callee = arena_filled(arena, item_count, NO_ID),
        .functions = ARENA_NEW(arena, struct flow_function, program->functions.count),
    };
    split_runs(flow);
    for (function_id id = 0; id < program->functions.count; id++) {
        flow->functions[id].entry = id == 0 ? 0 : NO_ID;
        VEC_EACH (site, &code->functions[id].calls)
            if (site->item < item_count)
                flow->item_callee[site->item] =
                    ir_instr(program->functions.at[id], site->call)->aux;
    }
    VEC_PUSH(arena, &waiting, 0);
    while (waiting.count > 0) {
        const function_id id = VEC_POP(&waiting);

        flow->functions[id].walked = walk_function(flow, id, NULL, &waiting);
    }
    sum_heights(flow);
}

struct height height_when(struct flow *flow, const uint32_t *taken)
{
    const struct arena_mark mark = arena_mark(flow->arena);
    id_vec waiting = {0};
    const struct walked walked = walk_function(flow, 0, taken, &waiting);
    const struct height height = height_with_calls(flow, 0, &walked);

    arena_release(flow->arena, mark);
    return height;
}

uint32_t *heights_by_item(const struct flow *flow)
{
    const item_vec *items = &flow->code->assembly.items;
    uint32_t *heights = ARENA_NEW(flow->arena, uint32_t, items->count);

    VEC_EACH (id, &flow->program->bottom_up) {
        const struct flow_function *function = &flow->functions[*id];

        for (uint32_t k = 0; k < function->walked.runs.count; k++) {
            const struct run *run = &flow->runs.at[function->walked.runs.at[k]];
            uint32_t height = function->below + function->walked.entered.at[k];

            for (uint32_t i = run->first; i < run->end; i++) {
                const uint32_t peak = step(flow, &items->at[i], &height);

                heights[i] = MAX_OF(heights[i], peak);
            }
        }
    }
    return heights;
}
