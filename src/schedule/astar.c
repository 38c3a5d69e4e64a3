/* The heuristic never overestimates. Each word that is wanted more often than it is there must be
 * fetched, and each that is there more often must be popped. A word of the goal that is out of
 * place under one that is in place, and cannot be made again, needs a swap as well. */
#include "schedule/astar.h"

#include <string.h>

struct position {
    struct symbol_stack stack; /* unused entries are 0, so that positions compare as bytes */
    uint8_t done;
};

struct node {
    struct position position;
    struct step step; /* that led here */
    uint32_t parent;
    uint32_t cost;
    uint32_t estimate;
    bool superseded;
};

struct solver {
    const struct stack_problem *problem;
    struct arena *arena;
    uint32_t bound;
    VEC(struct node) nodes;
    id_vec heap;
    struct table seen;
    uint32_t unordered_cost; /* of the node in hand: the remaining cost that no swap changes */
};

/* By symbol: how many more are wanted than there are or will be. */
static void find_shortage(const struct stack_problem *problem, const struct position *position,
                          int8_t *shortage)
{
    memset(shortage, 0, PROBLEM_SYMBOLS);
    for (uint32_t i = 0; i < problem->goal.count; i++)
        shortage[problem->goal.at[i]]++;
    for (uint32_t i = 0; i < position->stack.count; i++)
        shortage[position->stack.at[i]]--;
    for (uint32_t i = 0; i < problem->operation_count; i++) {
        const struct symbol_operation *operation = &problem->operations[i];

        if ((position->done >> i & 1) != 0)
            continue;
        for (uint32_t k = 0; k < operation->operand_count; k++)
            shortage[operation->operands[k]]++;
        if (operation->has_result)
            shortage[operation->result]--;
    }
}

static uint32_t least_swaps(const struct stack_problem *problem, const struct position *position)
{
    bool covered = false;

    for (uint32_t i = MIN_OF(position->stack.count, problem->goal.count); i-- > 0;) {
        const uint8_t symbol = position->stack.at[i];

        if (symbol != problem->goal.at[i] && covered)
            return 1;
        covered |= symbol == problem->goal.at[i] && problem->fetch_cost[symbol] == 0 &&
                   memchr(position->stack.at, symbol, i) == NULL;
    }
    return 0;
}

static uint32_t remaining_cost(const struct stack_problem *problem, const struct position *position)
{
    uint32_t cost = least_swaps(problem, position) * problem->shuffle_cost;
    uint32_t available = 0;
    int8_t shortage[PROBLEM_SYMBOLS];

    find_shortage(problem, position, shortage);
    for (uint32_t i = 0; i < position->stack.count; i++)
        available |= 1U << position->stack.at[i];
    for (uint32_t symbol = 0; symbol < PROBLEM_SYMBOLS; symbol++) {
        const uint32_t fetch = problem->fetch_cost[symbol];
        const uint32_t copy =
            fetch == 0 ? problem->shuffle_cost : MIN_OF(fetch, problem->shuffle_cost);

        if (shortage[symbol] < 0)
            cost += (uint32_t)-shortage[symbol] * problem->pop_cost;
        else if (shortage[symbol] > 0)
            cost += (uint32_t)shortage[symbol] * copy +
                    (fetch != 0 && (available >> symbol & 1) == 0 ? fetch - copy : 0);
    }
    return cost;
}

/* Of equal estimates, the one that has come furthest goes first. */
static bool goes_first(const struct solver *solver, uint32_t a, uint32_t b)
{
    const struct node *left = &solver->nodes.at[a];
    const struct node *right = &solver->nodes.at[b];

    if (left->estimate != right->estimate)
        return left->estimate < right->estimate;
    return left->cost != right->cost ? left->cost > right->cost : a < b;
}

static void heap_push(struct solver *solver, uint32_t node)
{
    uint32_t hole = solver->heap.count;

    VEC_PUSH(solver->arena, &solver->heap, node);
    for (; hole > 0 && goes_first(solver, node, solver->heap.at[(hole - 1) / 2]);
         hole = (hole - 1) / 2)
        solver->heap.at[hole] = solver->heap.at[(hole - 1) / 2];
    solver->heap.at[hole] = node;
}

static uint32_t heap_pop(struct solver *solver)
{
    uint32_t *heap = solver->heap.at;
    const uint32_t first = heap[0];
    const uint32_t last = VEC_POP(&solver->heap);
    uint32_t hole = 0;

    for (uint32_t child = 1; child < solver->heap.count; hole = child, child = 2 * child + 1) {
        child += child + 1 < solver->heap.count && goes_first(solver, heap[child + 1], heap[child]);
        if (!goes_first(solver, heap[child], last))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return first;
}

static void reach_position(struct solver *solver, struct node node, uint32_t remaining)
{
    node.estimate = node.cost + remaining;
    if (node.estimate >= solver->bound)
        return;
    const uint64_t hash = hash_bytes(0, &node.position, sizeof node.position);
    const uint32_t known = table_get(&solver->seen, hash);
    if (known != NO_ID &&
        memcmp(&solver->nodes.at[known].position, &node.position, sizeof node.position) == 0) {
        if (solver->nodes.at[known].cost <= node.cost)
            return;
        solver->nodes.at[known].superseded = true;
    }
    table_set(solver->arena, &solver->seen, hash, solver->nodes.count);
    VEC_PUSH(solver->arena, &solver->nodes, node);
    heap_push(solver, solver->nodes.count - 1);
}

static void take_step(struct solver *solver, uint32_t parent, struct step step, uint32_t cost)
{
    const struct stack_problem *problem = solver->problem;
    struct node node = {solver->nodes.at[parent].position,    step, parent,
                        solver->nodes.at[parent].cost + cost, 0,    false};
    struct symbol_stack *stack = &node.position.stack;

    if (step.kind == STEP_SWAP) {
        const uint8_t top = stack->at[stack->count - 1];

        stack->at[stack->count - 1] = stack->at[stack->count - 1 - step.arg];
        stack->at[stack->count - 1 - step.arg] = top;
        reach_position(solver, node,
                       solver->unordered_cost +
                           least_swaps(problem, &node.position) * problem->shuffle_cost);
        return;
    }
    if (step.kind == STEP_POP) {
        stack->at[--stack->count] = 0;
    } else if (step.kind == STEP_RUN) {
        const struct symbol_operation *operation = &problem->operations[step.arg];

        stack->count -= operation->operand_count;
        memset(&stack->at[stack->count], 0, operation->operand_count);
        if (operation->has_result)
            stack->at[stack->count++] = operation->result;
        node.position.done |= 1U << step.arg;
    } else {
        stack->at[stack->count] =
            step.kind == STEP_DUP ? stack->at[stack->count - step.arg] : (uint8_t)step.arg;
        stack->count++;
    }
    reach_position(solver, node, remaining_cost(problem, &node.position));
}

static void try_operation(struct solver *solver, uint32_t parent, const struct position *position,
                          uint32_t index)
{
    const struct symbol_operation *operation = &solver->problem->operations[index];
    const uint32_t count = operation->operand_count;

    if ((position->done >> index & 1) != 0 || (operation->after & ~position->done) != 0 ||
        position->stack.count < count || position->stack.count - count == PROBLEM_DEPTH)
        return;
    const uint8_t *words = &position->stack.at[position->stack.count - count];
    if (memcmp(words, operation->operands, count) == 0)
        take_step(solver, parent, (struct step){.kind = STEP_RUN, .arg = index}, 0);
    else if (operation->commutes && memcmp(words, operation->operands, count - 2) == 0 &&
             words[count - 1] == operation->operands[count - 2] &&
             words[count - 2] == operation->operands[count - 1])
        take_step(solver, parent, (struct step){.kind = STEP_RUN, .commuted = true, .arg = index},
                  0);
}

/* `slack` is what a step may cost beyond those that the heuristic already counts. */
static void expand(struct solver *solver, uint32_t parent)
{
    const struct stack_problem *problem = solver->problem;
    const struct node node = solver->nodes.at[parent];
    const struct symbol_stack *stack = &node.position.stack;
    const uint32_t swaps_cost = least_swaps(problem, &node.position) * problem->shuffle_cost;
    const uint32_t slack = solver->bound - node.estimate + swaps_cost;
    int8_t shortage[PROBLEM_SYMBOLS];

    solver->unordered_cost = node.estimate - node.cost - swaps_cost;
    find_shortage(problem, &node.position, shortage);
    for (uint32_t i = 0; i < problem->operation_count; i++)
        try_operation(solver, parent, &node.position, i);
    for (uint32_t depth = 1; depth <= MIN_OF(problem->reach, stack->count); depth++) {
        const uint8_t symbol = stack->at[stack->count - depth];

        if (stack->count < PROBLEM_DEPTH &&
            (shortage[symbol] > 0 || slack > problem->shuffle_cost + problem->pop_cost))
            take_step(solver, parent, (struct step){.kind = STEP_DUP, .arg = depth},
                      problem->shuffle_cost);
        if (depth < stack->count && slack > problem->shuffle_cost)
            take_step(solver, parent, (struct step){.kind = STEP_SWAP, .arg = depth},
                      problem->shuffle_cost);
    }
    for (uint32_t symbol = 0; symbol < PROBLEM_SYMBOLS && stack->count < PROBLEM_DEPTH; symbol++)
        if (problem->fetch_cost[symbol] != 0 &&
            (shortage[symbol] > 0 || slack > problem->fetch_cost[symbol] + problem->pop_cost))
            take_step(solver, parent, (struct step){.kind = STEP_PUSH, .arg = symbol},
                      problem->fetch_cost[symbol]);
    if (stack->count > 0)
        take_step(solver, parent, (struct step){.kind = STEP_POP}, problem->pop_cost);
}

static void list_steps(const struct solver *solver, uint32_t last, step_vec *steps)
{
    steps->count = 0;
    for (uint32_t at = last; at != 0; at = solver->nodes.at[at].parent)
        VEC_PUSH(solver->arena, steps, (struct step){0});
    for (uint32_t at = last, i = steps->count; at != 0; at = solver->nodes.at[at].parent)
        steps->at[--i] = solver->nodes.at[at].step;
}

uint32_t solve_problem(const struct stack_problem *problem, uint32_t bound, uint32_t budget,
                       struct arena *arena, step_vec *steps)
{
    struct solver solver = {.problem = problem, .arena = arena, .bound = bound};
    struct node start = {.position.stack.count = problem->start.count};

    VEC_RESERVE(arena, &solver.nodes, EVM_REACH);
    memcpy(start.position.stack.at, problem->start.at, problem->start.count);
    reach_position(&solver, start, remaining_cost(problem, &start.position));
    while (solver.heap.count > 0 && budget > 0) {
        const uint32_t index = heap_pop(&solver);
        const struct node *node = &solver.nodes.at[index];
        const struct symbol_stack *stack = &node->position.stack;

        if (node->superseded)
            continue;
        if (node->position.done == (1U << problem->operation_count) - 1 &&
            stack->count == problem->goal.count &&
            memcmp(stack->at, problem->goal.at, stack->count) == 0) {
            list_steps(&solver, index, steps);
            return node->cost;
        }
        expand(&solver, index);
        budget--;
    }
    return bound;
}
