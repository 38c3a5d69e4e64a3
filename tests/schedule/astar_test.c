/* A* against an exhaustive search, which tries every sequence of steps up to a cost. */
#include <string.h>

#include "../harness/unit.h"
#include "schedule/astar.h"
#include "support/table.h"

enum {
    PROBLEMS = 150,
    VALUES = 3,
    CONSTANT = VALUES,
    FIRST_RESULT,
    MOST_WORDS = 7,
    MOST_COST = 21
};

struct place {
    struct symbol_stack stack;
    uint8_t done;
};

static bool run_operation(const struct stack_problem *problem, struct place *place,
                          struct step step)
{
    const struct symbol_operation *operation = &problem->operations[step.arg];
    struct symbol_stack *stack = &place->stack;

    if ((place->done >> step.arg & 1) != 0 || (operation->after & ~place->done) != 0 ||
        stack->count < 2 || (step.commuted && !operation->commutes) ||
        stack->at[stack->count - 2] != operation->operands[step.commuted] ||
        stack->at[stack->count - 1] != operation->operands[!step.commuted])
        return false;
    stack->at[--stack->count] = 0;
    stack->at[stack->count - 1] = operation->result;
    place->done |= 1U << step.arg;
    return true;
}

/* Returns the step's cost, or NO_ID if it cannot be taken. */
static uint32_t take(const struct stack_problem *problem, struct place *place, struct step step)
{
    struct symbol_stack *stack = &place->stack;
    const uint32_t count = stack->count;

    if (step.kind == STEP_RUN)
        return step.arg < problem->operation_count && run_operation(problem, place, step) ? 0
                                                                                          : NO_ID;
    if (step.kind == STEP_PUSH && problem->fetch_cost[step.arg] != 0) {
        stack->at[stack->count++] = (uint8_t)step.arg;
        return problem->fetch_cost[step.arg];
    }
    if (step.kind == STEP_POP && count > 0) {
        stack->at[--stack->count] = 0;
        return problem->pop_cost;
    }
    if (step.kind > STEP_SWAP || step.arg == 0 || step.arg > problem->reach ||
        step.arg + (step.kind == STEP_SWAP) > count)
        return NO_ID;
    if (step.kind == STEP_DUP) {
        stack->at[stack->count++] = stack->at[count - step.arg];
    } else {
        const uint8_t top = stack->at[count - 1];

        stack->at[count - 1] = stack->at[count - 1 - step.arg];
        stack->at[count - 1 - step.arg] = top;
    }
    return problem->shuffle_cost;
}

static bool is_solved(const struct stack_problem *problem, const struct place *place)
{
    return place->done == (1U << problem->operation_count) - 1 &&
           memcmp(&place->stack, &problem->goal, sizeof problem->goal) == 0;
}

/* Dijkstra's search with a list of places for each cost. */
static uint32_t least_cost(const struct stack_problem *problem, struct arena *arena)
{
    VEC(struct place) by_cost[MOST_COST] = {0};
    struct table seen = {0};

    VEC_PUSH(arena, &by_cost[0], (struct place){problem->start, 0});
    for (uint32_t cost = 0; cost < MOST_COST; cost++)
        for (uint32_t i = 0; i < by_cost[cost].count; i++) {
            const struct place place = by_cost[cost].at[i];
            const uint64_t key = hash_bytes(0, &place, sizeof place);

            if (is_solved(problem, &place))
                return cost;
            if (table_get(&seen, key) != NO_ID || place.stack.count > MOST_WORDS)
                continue;
            table_add(arena, &seen, key, 0);
            for (uint32_t choice = 0; choice < 5 * 6; choice++) {
                static const uint8_t kinds[] = {STEP_DUP,  STEP_SWAP, STEP_POP,
                                                STEP_PUSH, STEP_RUN,  STEP_RUN};
                struct place next = place;
                const uint32_t price = take(problem, &next,
                                            (struct step){.kind = kinds[choice / 5],
                                                          .commuted = choice / 5 == 5,
                                                          .arg = choice % 5});

                if (price < MOST_COST - cost)
                    VEC_PUSH(arena, &by_cost[cost + price], next);
            }
        }
    return MOST_COST;
}

static struct stack_problem random_puzzle(uint64_t *seed)
{
    struct stack_problem problem = {.operation_count = test_random(seed) % 3,
                                    .reach = 3 + test_random(seed) % 2,
                                    .shuffle_cost = 3,
                                    .pop_cost = 2};

    problem.fetch_cost[CONSTANT] = 2 + test_random(seed) % 4;
    for (; problem.start.count < VALUES; problem.start.count++)
        problem.start.at[problem.start.count] = problem.start.count;
    if (test_random(seed) % 2 == 0)
        problem.start.at[problem.start.count++] = test_random(seed) % FIRST_RESULT;
    for (uint32_t i = 0; i < problem.operation_count; i++)
        problem.operations[i] = (struct symbol_operation){
            .operand_count = 2,
            .operands = {test_random(seed) % (FIRST_RESULT + i),
                         test_random(seed) % (FIRST_RESULT + i)},
            .commutes = test_random(seed) % 2 == 0,
            .has_result = true,
            .result = FIRST_RESULT + i,
            .after = test_random(seed) % (i + 1),
        };
    for (uint32_t words = 1 + test_random(seed) % 4; problem.goal.count < words;)
        problem.goal.at[problem.goal.count++] =
            test_random(seed) % (FIRST_RESULT + problem.operation_count);
    return problem;
}

static void finds_the_cost_of_exhaustive_search(struct arena *arena)
{
    uint64_t seed = 7;
    uint32_t solved = 0;

    for (int i = 0; i < PROBLEMS; i++) {
        const struct arena_mark mark = arena_mark(arena);
        const struct stack_problem problem = random_puzzle(&seed);
        struct place place = {problem.start, 0};
        step_vec steps = {0};
        const uint32_t cost = solve_problem(&problem, MOST_COST, UINT32_MAX, arena, &steps);
        uint32_t replayed = 0;

        CU_ASSERT_EQUAL(cost, least_cost(&problem, arena));
        VEC_EACH (step, &steps)
            replayed += take(&problem, &place, *step);
        CU_ASSERT(cost == MOST_COST || (replayed == cost && is_solved(&problem, &place)));
        solved += cost < MOST_COST;
        arena_release(arena, mark);
    }
    CU_ASSERT(solved > PROBLEMS / 2);
}

static void gives_up_at_its_budget(struct arena *arena)
{
    const struct stack_problem problem = {.start = {4, {0, 1, 2, 3}},
                                          .goal = {4, {1, 0, 2, 3}},
                                          .reach = 4,
                                          .shuffle_cost = 3,
                                          .pop_cost = 2};
    step_vec steps = {0};

    CU_ASSERT_EQUAL(solve_problem(&problem, 100, 2, arena, &steps), 100);
    CU_ASSERT_EQUAL(solve_problem(&problem, 100, 1000, arena, &steps), 9);
}

int main(void)
{
    static const struct test tests[] = {
        {"finds the cost of exhaustive search", finds_the_cost_of_exhaustive_search},
        {"gives up at its budget", gives_up_at_its_budget},
    };

    return run_tests("astar", tests, COUNT_OF(tests));
}
