/* Dominators, loops, frequencies and the call graph, the first two against their definitions. */
#include "../harness/unit.h"
#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "analysis/loops.h"
#include "ir/dominators.h"

enum {
    BLOCKS = 12,
    GRAPHS = 300
};

static struct program *new_program(struct arena *arena, struct arena *scratch)
{
    struct program *program = ARENA_NEW(arena, struct program, 1);

    *scratch = (struct arena){.trap = arena->trap};
    *program = (struct program){
        .arena = arena, .scratch = scratch, .settings = ARENA_NEW(arena, struct settings, 1)};
    return program;
}

static void link_blocks(struct function *fn, block_id from, block_id first, block_id second)
{
    const value_id condition = ir_small(fn->program, 1);

    ir_set_terminator(fn, from, first == second ? IR_GOTO : IR_BRANCH, first != second, &condition,
                      NO_ID);
    ir_add_edge(fn, from, first);
    if (first != second)
        ir_add_edge(fn, from, second);
}

static struct function *function_of_blocks(struct program *program, uint32_t count)
{
    struct function *fn = ir_new_function(program);

    while (fn->blocks.count < count)
        ir_new_block(fn, NO_ID);
    for (block_id id = 0; id < count; id++)
        ir_set_terminator(fn, id, IR_LEAVE, 0, NULL, NO_ID);
    return fn;
}

/* The blocks that `from` reaches without entering `avoided`, as bits. */
static uint32_t reached(const struct function *fn, block_id from, block_id avoided)
{
    uint32_t set = from == avoided ? 0 : 1U << from;

    for (int round = 0; round < BLOCKS; round++)
        for (block_id id = 0; id < BLOCKS; id++)
            VEC_EACH (succ, &ir_block(fn, id)->succs)
                set |= (uint32_t)((set >> id & 1) != 0 && *succ != avoided) << *succ;
    return set;
}

static void check_pair(const struct function *fn, block_id head, block_id block)
{
    bool in_loop = false;

    CU_ASSERT_EQUAL(dominates(fn, head, block), (reached(fn, 0, head) >> block & 1) == 0);
    CU_ASSERT(dominates(fn, common_dominator(fn, head, block), block));
    VEC_EACH (latch, &ir_block(fn, head)->preds)
        in_loop |= dominates(fn, head, *latch) &&
                   (block == head || (reached(fn, block, head) >> *latch & 1) != 0);
    CU_ASSERT_EQUAL(loop_holds(fn, head, block), in_loop);
}

static void random_graphs_meet_the_definitions(struct arena *arena)
{
    struct arena scratch;
    struct program *program = new_program(arena, &scratch);
    uint64_t seed = 1;

    for (int graph = 0; graph < GRAPHS; graph++) {
        struct function *fn = function_of_blocks(program, BLOCKS);

        for (block_id id = 0; id + 1 < BLOCKS; id++)
            link_blocks(fn, id,
                        test_random(&seed) % 4 != 0 ? id + 1
                                                    : 1 + test_random(&seed) % (BLOCKS - 1),
                        1 + test_random(&seed) % (BLOCKS - 1));
        ir_canonicalise(fn);
        find_loops(fn);
        VEC_EACH (head, &fn->order)
            VEC_EACH (block, &fn->order)
                check_pair(fn, *head, *block);
    }
    arena_free(&scratch);
}

static void loops_are_hot_and_failures_cold(struct arena *arena)
{
    struct arena scratch;
    struct function *fn = function_of_blocks(new_program(arena, &scratch), 5);

    link_blocks(fn, 0, 1, 1);
    link_blocks(fn, 1, 4, 2);
    link_blocks(fn, 2, 1, 3);
    ir_set_terminator(fn, 4, OP_INVALID, 0, NULL, NO_ID);
    ir_canonicalise(fn);
    estimate_frequency(fn);
    CU_ASSERT_DOUBLE_EQUAL(block_frequency(fn, 2), 8, 0.1);
    CU_ASSERT_DOUBLE_EQUAL(block_frequency(fn, 3), 1, 0.1);
    CU_ASSERT(is_cold(fn, 4) && block_frequency(fn, 4) < 0.1F);
    CU_ASSERT_FALSE(is_cold(fn, 1));
    arena_free(&scratch);
}

/* A search that finishes 3 from 2 first must still find that 4 lies on the cycle. */
static void crossing_cycles_are_one_component(struct arena *arena)
{
    static const function_id calls[][2] = {{0, 1}, {1, 2}, {1, 4}, {2, 3},
                                           {3, 1}, {4, 3}, {4, 5}, {0, 6}};
    struct arena scratch;
    struct program *program = new_program(arena, &scratch);

    for (int i = 0; i < 8; i++)
        ir_canonicalise(function_of_blocks(program, 1));
    struct function *const *fns = program->functions.at;
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const value_id call = ir_append(fns[calls[i][0]], 0, IR_CALL, 0, NULL, NO_ID);

        ir_instr(fns[calls[i][0]], call)->aux = calls[i][1];
    }
    ir_append(fns[5], 0, OP_SSTORE, 2, (value_id[]){ir_small(program, 0), ir_small(program, 1)},
              NO_ID);
    analyse_calls(program);
    for (int i = 1; i <= 4; i++)
        CU_ASSERT(summary_of(fns[i])->recursive &&
                  summary_of(fns[i])->component == summary_of(fns[1])->component &&
                  summary_of(fns[i])->writes == STATE_STORAGE);
    CU_ASSERT(summary_of(fns[0])->reaches_recursion && !summary_of(fns[0])->recursive);
    CU_ASSERT(!summary_of(fns[5])->reaches_recursion && !summary_of(fns[5])->removable &&
              summary_of(fns[6])->removable);
    CU_ASSERT_EQUAL(summary_of(fns[3])->call_count, 2);
    CU_ASSERT_EQUAL(program->bottom_up.count, 7);
    CU_ASSERT_EQUAL(VEC_LAST(&program->bottom_up), 0);
    arena_free(&scratch);
}

int main(void)
{
    static const struct test tests[] = {
        {"random graphs meet the definitions", random_graphs_meet_the_definitions},
        {"loops are hot and failures cold", loops_are_hot_and_failures_cold},
        {"crossing cycles are one component", crossing_cycles_are_one_component},
    };

    return run_tests("analysis", tests, COUNT_OF(tests));
}
