/* A* against an exhaustive search, which tries every layout and every sequence of steps up to a
 * cost, with each fetch in its own time. */
#include <string.h>

#include "../harness/unit.h"
#include "schedule/astar.h"
#include "support/table.h"
#include "support/vec.h"

enum {
    PROBLEMS = 240,
    MOST_PHIS = 3,
    MOST_OPERATIONS = 4,
    MOST_WORDS = 7,
    SHUFFLE = 3,
    POP = 2,
    MOST_WASTE = 13
};

struct place {
    uint8_t words[MOST_WORDS];
    uint8_t count;
    uint8_t goal[MOST_PHIS];
    uint8_t done;
};

struct enumeration {
    const struct stack_problem *problem;
    struct arena *arena;
    VEC(struct place) by_waste[MOST_WASTE];
    struct table seen;
};

/* How many more words of a symbol the rest of the trip takes than there are or will be. */
static int shortage(const struct stack_problem *problem, const struct place *place, uint8_t symbol)
{
    int count = 0;

    for (uint32_t i = 0; i < problem->operation_count; i++) {
        const struct symbol_operation *operation = &problem->operations[i];

        if ((place->done >> i & 1) == 0)
            count += (operation->operands[0] == symbol) + (operation->operands[1] == symbol) -
                     (operation->result_count > 0 && operation->first_result == symbol);
    }
    for (uint32_t i = 0; i < problem->phi_count; i++)
        count += problem->next[i] == symbol;
    for (uint32_t i = 0; i < place->count; i++)
        count -= place->words[i] == symbol;
    return count;
}

static void offer(struct enumeration *e, struct place place, uint32_t waste)
{
    if (waste < MOST_WASTE)
        VEC_PUSH(e->arena, &e->by_waste[waste], place);
}

static void offer_fetch(struct enumeration *e, struct place place, uint32_t waste, uint8_t symbol)
{
    const bool is_needed = shortage(e->problem, &place, symbol) > 0;

    if (place.count == MOST_WORDS || (!is_needed && symbol == FETCHED))
        return;
    place.words[place.count++] = symbol;
    offer(e, place, waste + (is_needed ? 0 : SHUFFLE));
}

static void offer_run(struct enumeration *e, struct place place, uint32_t waste, uint32_t index)
{
    const struct symbol_operation *operation = &e->problem->operations[index];

    if ((place.done >> index & 1) != 0 || (operation->after & ~place.done) != 0 || place.count < 2)
        return;
    uint8_t *operands = &place.words[place.count - 2];
    if (memcmp(operands, operation->operands, 2) != 0 &&
        !(operation->commutes && operands[0] == operation->operands[1] &&
          operands[1] == operation->operands[0]))
        return;
    operands[0] = operation->result_count > 0 ? operation->first_result : 0;
    operands[1] = 0;
    place.count -= 2 - operation->result_count;
    place.done |= 1U << index;
    offer(e, place, waste);
}

static void offer_steps(struct enumeration *e, struct place place, uint32_t waste)
{
    offer_fetch(e, place, waste, FETCHED);
    for (uint32_t i = 0; i < e->problem->operation_count; i++)
        offer_run(e, place, waste, i);
    for (uint32_t i = 0; i < place.count; i++) {
        struct place swapped = place;

        offer_fetch(e, place, waste, place.words[i]);
        swapped.words[i] = place.words[place.count - 1];
        swapped.words[place.count - 1] = place.words[i];
        offer(e, swapped, waste + SHUFFLE);
    }
    if (place.count > 0 && shortage(e->problem, &place, place.words[place.count - 1]) < 0) {
        place.words[--place.count] = 0;
        offer(e, place, waste + POP);
    }
}

static void offer_layouts(struct enumeration *e)
{
    const uint32_t count = e->problem->phi_count;

    for (uint32_t turn = 0; turn < 2 * count; turn++) {
        struct place place = {.count = (uint8_t)count};

        for (uint32_t i = 0; i < count; i++) {
            const uint32_t phi = (turn < count ? turn + i : turn + count - i) % count;

            place.words[i] = (uint8_t)(phi + 1);
            place.goal[i] = e->problem->next[phi];
        }
        offer(e, place, 0);
    }
}

/* Dijkstra's search, with a list of places for each cost. */
static uint32_t least_waste(const struct stack_problem *problem, struct arena *arena)
{
    struct enumeration e = {.problem = problem, .arena = arena};

    offer_layouts(&e);
    for (uint32_t waste = 0; waste < MOST_WASTE; waste++)
        for (uint32_t i = 0; i < e.by_waste[waste].count; i++) {
            const struct place place = e.by_waste[waste].at[i];
            const uint64_t key = hash_bytes(0, &place, sizeof place);

            if (place.done == (1U << problem->operation_count) - 1 &&
                place.count == problem->phi_count &&
                memcmp(place.words, place.goal, place.count) == 0)
                return waste;
            if (table_get(&e.seen, key) != NO_ID)
                continue;
            table_add(arena, &e.seen, key, 0);
            offer_steps(&e, place, waste);
        }
    return MOST_WASTE;
}

static struct stack_problem new_problem(uint32_t phis)
{
    struct stack_problem problem = {.phi_count = phis};

    for (size_t i = 0; i < COUNT_OF(problem.prices); i++)
        problem.prices[i] = (struct prices){SHUFFLE, POP};
    return problem;
}

/* Its result, which a store lacks, is the next symbol. Stores keep their order. */
static uint8_t add_operation(struct stack_problem *problem, uint8_t under, uint8_t top,
                             bool commutes, bool stores)
{
    struct symbol_operation operation = {
        2, {under, top}, !stores, (uint8_t)(problem->phi_count + 1), .commutes = commutes};

    for (uint32_t i = 0; i < problem->operation_count; i++) {
        const struct symbol_operation *earlier = &problem->operations[i];
        const bool feeds = earlier->first_result == under || earlier->first_result == top;

        operation.first_result += earlier->result_count;
        operation.after |= (uint32_t)(earlier->result_count > 0 ? feeds : stores) << i;
    }
    problem->operations[problem->operation_count++] = operation;
    return operation.first_result;
}

static struct stack_problem random_loop(uint64_t *seed)
{
    struct stack_problem problem = new_problem(1 + test_random(seed) % MOST_PHIS);
    uint32_t symbols = problem.phi_count + 1;

    for (uint64_t left = 1 + test_random(seed) % MOST_OPERATIONS; left > 0; left--) {
        const uint8_t under = test_random(seed) % symbols;
        const uint8_t top = test_random(seed) % symbols;
        const uint64_t kind = test_random(seed) % 4;

        add_operation(&problem, under, top, kind > 1, kind == 0);
        symbols += kind != 0;
    }
    for (uint32_t i = 0; i < problem.phi_count; i++) {
        const uint32_t back = test_random(seed) % 4;

        problem.next[i] = symbols - 1 - MIN_OF(symbols - 1, back);
    }
    return problem;
}

static void finds_the_cost_of_exhaustive_search(struct arena *arena)
{
    uint64_t seed = 7;
    uint32_t solved = 0;

    for (int i = 0; i < PROBLEMS; i++) {
        const struct arena_mark mark = arena_mark(arena);
        const struct stack_problem problem = random_loop(&seed);
        const struct trip trip = solve_problem(&problem, MOST_WASTE, UINT32_MAX, arena);

        CU_ASSERT(trip.is_settled);
        CU_ASSERT_EQUAL(trip.least, least_waste(&problem, arena));
        CU_ASSERT_EQUAL(trip.count > 0, trip.least < MOST_WASTE);
        solved += trip.count > 0;
        arena_release(arena, mark);
    }
    CU_ASSERT(solved > PROBLEMS / 2);
}

/* Two of three counters lie deep, and each takes two swaps to step. */
static void gives_a_bound_at_its_budget(struct arena *arena)
{
    struct stack_problem problem = new_problem(3);

    for (uint8_t i = 0; i < 3; i++)
        problem.next[i] = add_operation(&problem, i + 1, FETCHED, true, false);
    const struct trip hasty = solve_problem(&problem, 100, 0, arena);
    const struct trip best = solve_problem(&problem, 100, 1000, arena);

    CU_ASSERT(!hasty.is_settled && hasty.count == 0 && hasty.least == 4 * SHUFFLE);
    CU_ASSERT(best.is_settled && best.count > 0 && best.least == 4 * SHUFFLE);
}

int main(void)
{
    static const struct test tests[] = {
        {"finds the cost of exhaustive search", finds_the_cost_of_exhaustive_search},
        {"gives a bound at its budget", gives_a_bound_at_its_budget},
    };

    return run_tests("astar", tests, COUNT_OF(tests));
}
