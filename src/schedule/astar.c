/* The heuristic never overestimates. Each dead word must be popped, and a swap is needed if a word
 * lies under one that will outlive it. Where several phis each lead to their own next value, all
 * but one of them stay deep, and take swaps to update. */
#include "schedule/astar.h"

#include <string.h>

#include "support/table.h"
#include "support/vec.h"

/* A word is the set of symbols that it can stand for: one if it is the loop's own, none if it is
 * dead, and for a fetch FETCHED and all that could be copied at the time. */
enum {
    ANY_FETCHED = 1 << FETCHED
};

struct pile_cell {
    uint32_t word;
    uint32_t gap; /* a fetch that is slipped in under it; 0 if there can be none */
};

/* Unused entries are 0, so that positions compare as bytes. */
struct position {
    uint32_t done;
    uint32_t fresh; /* a fetch on top */
    uint8_t count;
    uint8_t exposed;             /* the set of those phis */
    uint8_t order[PROBLEM_PHIS]; /* the exposed phis, from the top down */
    uint32_t has_detour;
    uint32_t places[PROBLEM_PHIS];
    struct pile_cell cells[PROBLEM_DEPTH];
};

struct node {
    struct position at;
    struct trip_move move; /* that led here, after any places that it exposed */
    bool superseded;
    uint32_t needed; /* the symbols that will be used yet */
    uint32_t parent;
    uint32_t cost;
};

struct solver {
    const struct stack_problem *problem;
    struct arena *arena;
    uint32_t bound;
    struct prices lowest;
    uint32_t users[PROBLEM_SYMBOLS];
    uint32_t outlives[PROBLEM_SYMBOLS];  /* what the word, or one made in its place, would cover */
    uint32_t buried_by[PROBLEM_SYMBOLS]; /* the operations whose result would cover it */
    uint32_t consumable;                 /* the symbols that are waste to copy at their last use */
    uint32_t ancestors[ARRIVAL + 1];     /* by operation: all that must be done before it */
    uint32_t sources[PROBLEM_SYMBOLS];   /* the operation that makes it, and its ancestors */
    uint32_t floor;                      /* the places that can never be exposed */
    VEC(struct node) nodes;
    VEC(uint64_t) heap;
    struct table seen;
};

static uint32_t bit(uint32_t index)
{
    return 1U << index;
}

static uint32_t lowest_bit(uint32_t set)
{
    return (uint32_t)__builtin_ctz(set);
}

static uint32_t operand_set(const struct symbol_operation *operation)
{
    uint32_t set = 0;

    for (uint32_t i = 0; i < operation->operand_count; i++)
        set |= bit(operation->operands[i]);
    return set & ~(uint32_t)ANY_FETCHED;
}

static uint32_t result_set(const struct symbol_operation *operation)
{
    return (bit(operation->result_count) - 1) << operation->first_result;
}

static void find_users(struct solver *solver)
{
    const struct stack_problem *problem = solver->problem;

    for (uint32_t i = 0; i < problem->operation_count; i++)
        for (uint32_t rest = operand_set(&problem->operations[i]) | problem->operations[i].needs;
             rest != 0; rest &= rest - 1)
            solver->users[lowest_bit(rest)] |= bit(i);
    for (uint32_t i = 0; i < problem->phi_count; i++)
        solver->users[problem->next[i]] |= bit(ARRIVAL);
    solver->users[FETCHED] = 0;
}

static void find_ancestors(struct solver *solver)
{
    const struct stack_problem *problem = solver->problem;

    solver->consumable = ~0U;
    for (uint32_t i = 0; i < problem->operation_count; i++) {
        const struct symbol_operation *operation = &problem->operations[i];

        solver->ancestors[i] = operation->after;
        for (uint32_t rest = operation->after; rest != 0; rest &= rest - 1)
            solver->ancestors[i] |= solver->ancestors[lowest_bit(rest)];
        for (uint32_t rest = result_set(operation); rest != 0; rest &= rest - 1)
            solver->sources[lowest_bit(rest)] = solver->ancestors[i] | bit(i);
        solver->consumable &= ~operation->needs & ~(operation->keeps ? operand_set(operation) : 0);
    }
    solver->ancestors[ARRIVAL] = bit(problem->operation_count) - 1;
}

/* The symbols on some way from a phi to its next value that avoids `taken`; none if there is none.
 */
static uint32_t find_chain(const struct stack_problem *problem, uint32_t phi, uint32_t taken)
{
    uint32_t chains[PROBLEM_SYMBOLS] = {0};
    uint32_t reached = chains[phi + 1] = bit(phi + 1);

    for (uint32_t i = 0; i < problem->operation_count; i++) {
        const struct symbol_operation *operation = &problem->operations[i];
        const uint32_t inputs = operand_set(operation) & reached;

        if (inputs == 0 || operation->result_count != 1 || (result_set(operation) & taken) != 0)
            continue;
        chains[operation->first_result] = chains[lowest_bit(inputs)] | result_set(operation);
        reached |= result_set(operation);
    }
    return chains[problem->next[phi]];
}

/* A word of each chain is live at all times, so the stack is never lower than they are many. */
static void find_floor(struct solver *solver)
{
    const struct stack_problem *problem = solver->problem;
    uint32_t most_results = 1;
    uint32_t chains = 0;
    uint32_t taken = 0;

    for (uint32_t i = 0; i < problem->phi_count; i++) {
        const uint32_t chain = find_chain(problem, i, taken);

        chains += chain != 0;
        taken |= chain;
    }
    for (uint32_t i = 0; i < problem->operation_count; i++)
        most_results = MAX_OF(most_results, problem->operations[i].result_count);
    solver->floor = chains - MIN_OF(chains, most_results);
}

/* What an operation's result would cover, of the words that the operation does not consume. */
static uint32_t covered_by_result(const struct solver *solver, uint32_t index)
{
    const struct symbol_operation *operation = &solver->problem->operations[index];

    return index == ARRIVAL || operation->result_count == 0
               ? 0
               : solver->outlives[operation->first_result] & ~operand_set(operation);
}

/* A word that only a branch's other way needs last is popped in any case, and needs no swap yet. */
static void find_covers(struct solver *solver)
{
    const struct stack_problem *problem = solver->problem;
    const uint32_t *ancestors = solver->ancestors;
    uint32_t finished[ARRIVAL + 1] = {0}; /* the symbols that are consumed before it */

    for (uint32_t symbol = 1; symbol < PROBLEM_SYMBOLS; symbol++)
        for (uint32_t i = 0; solver->users[symbol] != 0 && i <= ARRIVAL; i++)
            if ((i < problem->operation_count || i == ARRIVAL) &&
                (solver->users[symbol] & ~ancestors[i]) == 0)
                finished[i] |= bit(symbol) & solver->consumable;
    for (uint32_t symbol = PROBLEM_SYMBOLS; symbol-- > 1;) {
        const uint32_t users = solver->users[symbol];

        for (uint32_t rest = users; rest != 0; rest &= rest - 1)
            solver->outlives[symbol] |= finished[lowest_bit(rest)];
        if (users != 0 && (users & (users - 1)) == 0)
            solver->outlives[symbol] |= covered_by_result(solver, lowest_bit(users));
    }
    for (uint32_t i = 0; i < problem->operation_count; i++)
        for (uint32_t rest = covered_by_result(solver, i); rest != 0; rest &= rest - 1)
            for (uint32_t users = solver->users[lowest_bit(rest)]; users != 0; users &= users - 1)
                solver->buried_by[lowest_bit(rest)] |= ancestors[lowest_bit(users)] & bit(i);
}

static bool is_own(uint32_t word)
{
    return word != 0 && (word & ANY_FETCHED) == 0;
}

/* All that the fetches on the stack can stand for. */
static uint32_t fetched_symbols(const struct position *at)
{
    uint32_t all = 0;

    for (uint32_t i = 0; i < at->count; i++)
        all |= is_own(at->cells[i].word) ? 0 : at->cells[i].word;
    for (uint32_t i = 0; i < PROBLEM_PHIS; i++)
        all |= is_own(at->places[i]) ? 0 : at->places[i];
    return all;
}

static bool is_blocked(const struct solver *solver, const struct position *at, uint32_t word,
                       uint32_t covered)
{
    return word != 0 &&
           ((word & covered) != 0 || (solver->buried_by[lowest_bit(word)] & ~at->done) != 0);
}

/* A place that stays deep takes a swap to get its next value, and another, or a DUP, if that value
 * waits for every use of the word there. */
static uint32_t shuffles_for_place(const struct solver *solver, const struct position *at,
                                   uint32_t phi)
{
    const uint32_t word = at->places[phi];
    const uint32_t next = solver->problem->next[phi];

    if ((word & bit(next)) != 0)
        return 0;
    return 1 + (is_own(word) && (word & solver->consumable) != 0 &&
                (solver->users[lowest_bit(word)] & ~at->done & ~solver->sources[next]) == 0);
}

/* For the cheapest places that make up the floor. */
static uint32_t shuffles_for_floor(const struct solver *solver, const struct position *at)
{
    uint32_t places[3] = {0}; /* by their shuffles */

    for (uint32_t i = 0; solver->floor > 0 && i < solver->problem->phi_count; i++)
        if ((at->exposed & bit(i)) == 0)
            places[shuffles_for_place(solver, at, i)]++;
    const uint32_t wrong = solver->floor - MIN_OF(solver->floor, places[0]);

    return wrong + (wrong - MIN_OF(wrong, places[1]));
}

static uint32_t remaining_cost(const struct solver *solver, const struct position *at)
{
    uint32_t covered = 0;
    uint32_t dead = 0;
    bool swaps = false;

    if ((at->done & bit(ARRIVAL)) != 0)
        return 0;
    const uint32_t copied = fetched_symbols(at); /* such a word may go before its last use */
    for (uint32_t i = at->count; i-- > 0;) {
        const uint32_t word = at->cells[i].word & ~copied;

        dead += at->cells[i].word == 0;
        swaps |= is_blocked(solver, at, word, covered);
        covered |= word != 0 ? solver->outlives[lowest_bit(word)] : 0;
    }
    for (uint32_t i = 0; i < solver->problem->phi_count; i++)
        if ((at->exposed & bit(i)) == 0) {
            dead += at->places[i] == 0;
            swaps |= is_blocked(solver, at, at->places[i] & ~copied, covered);
        }
    return dead * solver->lowest.pop +
           MAX_OF(shuffles_for_floor(solver, at), swaps) * solver->lowest.shuffle;
}

/* The lowest estimate goes first, and of equal ones the latest. */
static void heap_push(struct solver *solver, uint32_t estimate, uint32_t node)
{
    const uint64_t entry = (uint64_t)estimate << 32 | ~node;
    uint32_t hole = solver->heap.count;

    VEC_PUSH(solver->arena, &solver->heap, entry);
    for (; hole > 0 && entry < solver->heap.at[(hole - 1) / 2]; hole = (hole - 1) / 2)
        solver->heap.at[hole] = solver->heap.at[(hole - 1) / 2];
    solver->heap.at[hole] = entry;
}

static uint64_t heap_pop(struct solver *solver)
{
    uint64_t *heap = solver->heap.at;
    const uint64_t first = heap[0];
    const uint64_t last = VEC_POP(&solver->heap);
    uint32_t hole = 0;

    for (uint32_t child = 1; child < solver->heap.count; hole = child, child = 2 * child + 1) {
        child += child + 1 < solver->heap.count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return first;
}

static void reach_node(struct solver *solver, const struct node *node)
{
    const uint32_t estimate = node->cost + remaining_cost(solver, &node->at);

    if (estimate >= solver->bound)
        return;
    const uint64_t hash = hash_bytes(0, &node->at, sizeof node->at);
    const uint32_t known = table_get(&solver->seen, hash);
    if (known != NO_ID && memcmp(&solver->nodes.at[known].at, &node->at, sizeof node->at) == 0) {
        if (solver->nodes.at[known].cost <= node->cost)
            return;
        solver->nodes.at[known].superseded = true;
    }
    table_set(solver->arena, &solver->seen, hash, solver->nodes.count);
    VEC_PUSH(solver->arena, &solver->nodes, *node);
    heap_push(solver, estimate, solver->nodes.count - 1);
}

static struct prices prices_at(const struct solver *solver, const struct position *at)
{
    return solver->problem->prices[lowest_bit(~at->done)];
}

static uint32_t needed_after(const struct solver *solver, uint32_t needed, uint32_t done)
{
    for (uint32_t rest = needed; rest != 0; rest &= rest - 1)
        if ((solver->users[lowest_bit(rest)] & ~done) == 0)
            needed &= ~bit(lowest_bit(rest));
    return needed;
}

/* Returns the word of the place. */
static uint32_t expose(struct position *at, uint32_t phi)
{
    const uint32_t word = at->places[phi];

    at->order[__builtin_popcount(at->exposed)] = (uint8_t)phi;
    at->exposed |= bit(phi);
    at->places[phi] = 0;
    return word;
}

/* An operation that is being given its operands, from the top down. */
struct gathering {
    const struct symbol_operation *operation;
    uint32_t dying; /* the operands that it may consume, and has not */
    uint32_t gap;   /* over the next word */
};

static void finish_operation(struct solver *solver, struct node *node, struct gathering g)
{
    const struct symbol_operation *operation = g.operation;
    struct position *at = &node->at;
    const bool is_last = node->move.arg + 1U == solver->problem->operation_count;
    const bool closes = operation->forks && !is_last;

    if (at->count + operation->result_count > PROBLEM_DEPTH ||
        (closes && fetched_symbols(at) != 0) || (node->move.arg == ARRIVAL && at->count > 0))
        return;
    node->cost += (uint32_t)__builtin_popcount(g.dying) * prices_at(solver, at).shuffle;
    at->done |= bit(node->move.arg);
    node->needed = needed_after(solver, node->needed | result_set(operation), at->done);
    for (uint32_t i = 0; i < operation->result_count; i++)
        at->cells[at->count++] =
            (struct pile_cell){bit(operation->first_result + i), i == 0 ? g.gap : 0};
    const uint32_t kept = node->needed | ANY_FETCHED;

    at->fresh = is_last && solver->problem->detour_price > 0 ? g.gap & kept : kept;
    for (uint32_t i = 0; i < at->count; i++) {
        at->cells[i].word &= kept;
        at->cells[i].gap &= closes ? 0 : kept;
    }
    for (uint32_t i = 0; i < solver->problem->phi_count; i++)
        at->places[i] &= kept;
    reach_node(solver, node);
}

/* A word can be consumed before its last use if a fetch takes over as the loop's own. Returns
 * whether one does. */
static bool name_heir(struct node *node, uint32_t word)
{
    for (uint32_t i = 0; node->move.heir == 0 && i < PROBLEM_DEPTH + PROBLEM_PHIS; i++) {
        uint32_t *other =
            i < PROBLEM_DEPTH ? &node->at.cells[i].word : &node->at.places[i - PROBLEM_DEPTH];

        if (!is_own(*other) && (*other & word) != 0) {
            *other = word;
            node->move.heir = (uint8_t)(i + 1);
            node->move.heir_symbol = (uint8_t)lowest_bit(word);
            return true;
        }
    }
    return false;
}

/* Finds the lowest `left` operands in every way. The recursion is as deep as they are many. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void gather(struct solver *solver, struct node *node, struct gathering g, uint32_t left)
{
    if (left-- == 0) {
        finish_operation(solver, node, g);
        return;
    }
    const uint32_t count = g.operation->operand_count;
    const uint32_t wanted =
        bit(g.operation
                ->operands[node->move.commuted && left + 2 >= count ? 2 * count - 3 - left : left]);
    const uint32_t choices = node->at.count > 0          ? 1
                             : node->move.arg == ARRIVAL ? 0
                                                         : solver->problem->phi_count;

    for (uint32_t i = 0; i < choices; i++) {
        const struct pile_cell cell = node->at.count > 0
                                          ? node->at.cells[node->at.count - 1]
                                          : (struct pile_cell){node->at.places[i], 0};

        if ((cell.word & wanted) == 0)
            continue;
        struct node next = *node;
        if (is_own(cell.word) && (g.dying & wanted) == 0 &&
            (g.operation->keeps || !name_heir(&next, wanted)))
            continue;
        if (next.at.count > 0)
            next.at.cells[--next.at.count] = (struct pile_cell){0};
        else
            expose(&next.at, i);
        next.move.takes |= bit(left);
        gather(
            solver, &next,
            (struct gathering){g.operation, g.dying & ~(is_own(cell.word) ? wanted : 0), cell.gap},
            left);
    }
    if ((g.gap & wanted) != 0)
        gather(solver, node, g, left);
}

static void try_operation(struct solver *solver, const struct node *from, uint32_t index,
                          const struct symbol_operation *operation)
{
    const uint32_t usable = operation->keeps ? 0 : operand_set(operation) & ~operation->needs;
    const struct gathering g = {operation,
                                usable & ~needed_after(solver, usable, from->at.done | bit(index)),
                                from->at.fresh};

    for (uint32_t commuted = 0; commuted <= operation->commutes; commuted++) {
        struct node node = *from;

        node.move = (struct trip_move){MOVE_RUN, (uint8_t)index, .commuted = commuted};
        gather(solver, &node, g, operation->operand_count);
    }
}

/* A deep place that holds its word uses it up, and the exposed places are the operands. */
static void try_arrival(struct solver *solver, const struct node *from)
{
    const struct stack_problem *problem = solver->problem;
    struct symbol_operation arrival = {.operand_count =
                                           (uint8_t)__builtin_popcount(from->at.exposed)};

    for (uint32_t i = 0; i < problem->phi_count; i++) {
        if ((from->at.exposed & bit(i)) == 0 && (from->at.places[i] & bit(problem->next[i])) == 0)
            return;
        arrival.needs |= is_own(from->at.places[i]) ? from->at.places[i] : 0;
    }
    for (uint32_t i = 0; i < arrival.operand_count; i++)
        arrival.operands[arrival.operand_count - 1 - i] = problem->next[from->at.order[i]];
    try_operation(solver, from, ARRIVAL, &arrival);
}

/* Exchanges the top word with each other in turn. */
static void try_swaps(struct solver *solver, const struct node *from)
{
    const uint32_t top = from->at.count - 1U;
    const uint32_t word = from->at.cells[top].word;

    for (uint32_t i = 0; i < top; i++) {
        struct node node = *from;

        node.move.kind = MOVE_SWAP;
        node.move.arg = (uint8_t)i;
        node.at.cells[top].word = from->at.cells[i].word;
        node.at.cells[i].word = word;
        reach_node(solver, &node);
        if (from->move.fetches || from->at.cells[i].gap == 0 || from->at.count == PROBLEM_DEPTH)
            continue;
        node.move.kind = MOVE_SWAP_FETCH;
        memcpy(&node.at.cells[i + 1], &from->at.cells[i], (top + 1 - i) * sizeof *node.at.cells);
        node.at.cells[node.at.count++].word = from->at.cells[i].gap;
        reach_node(solver, &node);
    }
    for (uint32_t i = 0; i < solver->problem->phi_count; i++) {
        struct node node = *from;

        node.move.kind = MOVE_SWAP_PLACE;
        node.move.arg = (uint8_t)i;
        node.at.cells[top].word = from->at.places[i];
        node.at.places[i] = word;
        if ((from->at.exposed & bit(i)) == 0)
            reach_node(solver, &node);
    }
}

/* Pops or swaps the top word. */
static void try_top(struct solver *solver, struct node node)
{
    const struct prices prices = prices_at(solver, &node.at);

    if (node.at.cells[node.at.count - 1].word == 0) {
        struct node popped = node;

        popped.move.kind = MOVE_POP;
        popped.at.cells[--popped.at.count] = (struct pile_cell){0};
        popped.cost += prices.pop;
        reach_node(solver, &popped);
    }
    node.cost += prices.shuffle;
    if (node.cost < solver->bound)
        try_swaps(solver, &node);
}

static void try_shuffles(struct solver *solver, struct node node)
{
    const struct stack_problem *problem = solver->problem;

    node.move = (struct trip_move){0};
    if (node.at.done == bit(problem->operation_count) - 1 && !node.at.has_detour) {
        node.cost += problem->detour_price;
        node.at.has_detour = true;
        node.at.fresh = node.needed | ANY_FETCHED;
    }
    if (node.at.count > 0)
        try_top(solver, node);
    for (uint32_t i = 0; node.at.count == 0 && i < problem->phi_count; i++) {
        struct node exposing = node;

        if ((node.at.exposed & bit(i)) != 0)
            continue;
        exposing.at.cells[0].word = expose(&exposing.at, i);
        exposing.at.count = 1;
        try_top(solver, exposing);
    }
    if (node.at.count == PROBLEM_DEPTH)
        return;
    node.move.fetches = true;
    node.at.cells[node.at.count++] = (struct pile_cell){node.at.fresh, node.at.fresh};
    try_top(solver, node);
}

/* Whether an operation only turns the top word into another. Then nothing is lost by doing it now.
 */
static bool converts_top(const struct solver *solver, const struct position *at, uint32_t index)
{
    const struct symbol_operation *operation = &solver->problem->operations[index];
    const uint32_t word = at->count > 0 ? at->cells[at->count - 1].word : 0;

    if (!is_own(word) || operand_set(operation) != word || operation->result_count != 1 ||
        operation->keeps || (solver->users[lowest_bit(word)] & ~at->done) != bit(index))
        return false;
    return bit(operation->operands[0]) == word ||
           (operation->commutes && operation->operand_count == 2);
}

static void expand(struct solver *solver, uint32_t parent)
{
    const struct stack_problem *problem = solver->problem;
    struct node node = solver->nodes.at[parent];
    uint32_t ready = 0;

    node.parent = parent;
    for (uint32_t i = 0; i < problem->operation_count; i++) {
        if ((node.at.done & bit(i)) != 0 || (problem->operations[i].after & ~node.at.done) != 0)
            continue;
        if (converts_top(solver, &node.at, i)) {
            try_operation(solver, &node, i, &problem->operations[i]);
            return;
        }
        ready |= bit(i);
    }
    try_shuffles(solver, node);
    for (uint32_t i = problem->operation_count; i-- > 0;)
        if ((ready & bit(i)) != 0)
            try_operation(solver, &node, i, &problem->operations[i]);
    if (ready == 0)
        try_arrival(solver, &node);
}

static void list_moves(const struct solver *solver, uint32_t last, struct trip *trip)
{
    id_vec path = {0};
    uint32_t exposed = 0;

    for (uint32_t at = last; at != 0; at = solver->nodes.at[at].parent)
        VEC_PUSH(solver->arena, &path, at);
    if (path.count + PROBLEM_PHIS > MOST_MOVES)
        return;
    while (path.count > 0) {
        const struct node *node = &solver->nodes.at[VEC_POP(&path)];

        for (; exposed < (uint32_t)__builtin_popcount(node->at.exposed); exposed++)
            trip->at[trip->count++] =
                (struct trip_move){.kind = MOVE_EXPOSE, .arg = node->at.order[exposed]};
        trip->at[trip->count++] = node->move;
    }
}

static void start_solver(struct solver *solver)
{
    const struct stack_problem *problem = solver->problem;
    struct node start = {0};

    solver->lowest = problem->prices[0];
    for (uint32_t i = 1; i <= problem->operation_count; i++)
        if (problem->prices[i].shuffle < solver->lowest.shuffle)
            solver->lowest = problem->prices[i];
    find_users(solver);
    find_ancestors(solver);
    find_covers(solver);
    find_floor(solver);
    start.needed = needed_after(solver, (bit(problem->phi_count) - 1) << 1, 0);
    start.at.fresh = start.needed | ANY_FETCHED;
    for (uint32_t i = 0; i < problem->phi_count; i++)
        start.at.places[i] = bit(i + 1) & start.needed;
    reach_node(solver, &start);
}

struct trip solve_problem(const struct stack_problem *problem, uint32_t bound, uint32_t budget,
                          struct arena *arena)
{
    struct solver solver = {.problem = problem, .arena = arena, .bound = bound};
    struct trip trip = {0};

    start_solver(&solver);
    while (solver.heap.count > 0) {
        const uint64_t entry = heap_pop(&solver);
        const uint32_t index = ~(uint32_t)entry;

        if (solver.nodes.at[index].superseded)
            continue;
        trip.least = MAX_OF(trip.least, (uint32_t)(entry >> 32));
        trip.is_settled = (solver.nodes.at[index].at.done & bit(ARRIVAL)) != 0;
        if (trip.is_settled)
            list_moves(&solver, index, &trip);
        if (trip.is_settled || solver.nodes.count > budget)
            return trip;
        expand(&solver, index);
    }
    return (struct trip){.least = bound, .is_settled = true};
}
