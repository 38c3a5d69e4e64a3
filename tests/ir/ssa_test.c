/* The SSA builder, on random graphs: along any walk, each read sees the latest definition. */
#include "../harness/unit.h"
#include "ir/edit.h"
#include "ir/ssa.h"
#include "ir/verify.h"

enum {
    GRAPHS = 2000,
    BLOCKS = 12,
    VARIABLES = 4,
    ACTIONS = 3,
    STEPS = 60,
    MOST_VALUES = 512
};

/* It gives `variable` a fresh number, or the value of `source`; or `store` reads it. */
struct action {
    uint32_t variable;
    uint32_t source; /* or NO_ID */
    uint64_t number;
    value_id store; /* or NO_ID */
};

struct graph {
    struct function *fn;
    uint64_t seed;
    struct action actions[BLOCKS][ACTIONS];
};

static uint32_t below(struct graph *graph, uint32_t limit)
{
    return (uint32_t)(test_random(&graph->seed) % limit);
}

static void fill_block(struct graph *graph, struct ssa *ssa, block_id block)
{
    struct function *fn = graph->fn;

    for (uint32_t i = 0; i < ACTIONS; i++) {
        struct action *action = &graph->actions[block][i];
        const uint32_t kind = below(graph, 4);

        *action = (struct action){below(graph, VARIABLES), NO_ID, 1 + block * ACTIONS + i, NO_ID};
        if (kind == 0) {
            ssa_define(ssa, block, action->variable, ir_small(fn->program, action->number));
        } else if (kind == 1) {
            action->source = below(graph, VARIABLES);
            ssa_define(ssa, block, action->variable, ssa_read(ssa, block, action->source));
        } else {
            action->store = append_binary(fn, block, OP_SSTORE, ir_small(fn->program, 0),
                                          ssa_read(ssa, block, action->variable), NO_ID);
        }
    }
}

/* Its cycles may be irreducible, and some blocks unreachable. */
static void build(struct graph *graph)
{
    struct function *fn = graph->fn;
    struct ssa *ssa = ssa_begin(fn, VARIABLES);

    while (fn->blocks.count < BLOCKS)
        (void)ir_new_block(fn, NO_ID);
    for (uint32_t variable = 0; variable < VARIABLES; variable++)
        ssa_define(ssa, fn->entry, variable, ir_small(fn->program, 0));
    for (block_id block = 0; block < BLOCKS; block++) {
        const block_id first = 1 + below(graph, BLOCKS - 1);
        const block_id second = 1 + below(graph, BLOCKS - 1);

        fill_block(graph, ssa, block);
        if (first == second)
            end_with_goto(fn, block, first, NO_ID);
        else
            end_with_branch(fn, block, ir_small(fn->program, 1), first, second, NO_ID);
    }
    ssa_finish(ssa);
}

static uint64_t number_of(const struct function *fn, const uint64_t *phis, value_id value)
{
    return ir_is_constant(value) ? word_clamp(*ir_number_of(fn->program, value)) : phis[value];
}

static void cross(const struct function *fn, uint64_t *phis, block_id from, block_id to)
{
    const id_vec *list = &ir_block(fn, to)->phis;
    uint64_t incoming[VARIABLES];

    CU_ASSERT_FATAL(list->count <= VARIABLES);
    for (uint32_t i = 0; i < list->count; i++)
        incoming[i] = number_of(fn, phis, ir_arg(fn, list->at[i], pred_index(fn, from, to)));
    for (uint32_t i = 0; i < list->count; i++)
        phis[list->at[i]] = incoming[i];
}

static void walk(struct graph *graph)
{
    const struct function *fn = graph->fn;
    uint64_t variables[VARIABLES] = {0};
    uint64_t phis[MOST_VALUES] = {0};
    block_id block = fn->entry;

    CU_ASSERT_FATAL(fn->instrs.count <= MOST_VALUES);
    for (uint32_t step = 0; step < STEPS; step++) {
        const id_vec *succs = &ir_block(fn, block)->succs;
        const block_id next = succs->at[below(graph, succs->count)];

        for (uint32_t i = 0; i < ACTIONS; i++) {
            const struct action *action = &graph->actions[block][i];

            if (action->store != NO_ID) {
                CU_ASSERT_EQUAL_FATAL(number_of(fn, phis, ir_arg(fn, action->store, 1)),
                                      variables[action->variable]);
            } else {
                variables[action->variable] =
                    action->source != NO_ID ? variables[action->source] : action->number;
            }
        }
        cross(fn, phis, block, next);
        block = next;
    }
}

static void reads_see_the_latest_definition(struct arena *arena)
{
    static const struct unit unit = {.contract = "random"};
    struct arena scratch = {.trap = arena->trap};

    for (uint64_t seed = 0; seed < GRAPHS; seed++) {
        struct program program = {.arena = arena, .scratch = &scratch, .unit = &unit};
        struct graph graph = {.fn = ir_new_function(&program), .seed = seed};

        build(&graph);
        ir_verify(&program, "ssa");
        walk(&graph);
        arena_free(&scratch);
    }
}

int main(void)
{
    static const struct test tests[] = {
        {"reads see the latest definition", reads_see_the_latest_definition},
    };

    return run_tests("ssa", tests, COUNT_OF(tests));
}
