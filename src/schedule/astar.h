/* astar.h - the cheapest stack code for a few operations, by A* over stacks. */
#ifndef EVMSPILL_SCHEDULE_ASTAR_H
#define EVMSPILL_SCHEDULE_ASTAR_H

#include "schedule/plan.h"

enum {
    PROBLEM_DEPTH = 24,
    PROBLEM_SYMBOLS = 32,
    PROBLEM_OPERATIONS = 4,
    PROBLEM_OPERANDS = 4
};

/* Words are symbols, below PROBLEM_SYMBOLS. Lists run from the bottom up. */
struct symbol_stack {
    uint8_t count;
    uint8_t at[PROBLEM_DEPTH];
};

struct symbol_operation {
    uint8_t operand_count;
    uint8_t operands[PROBLEM_OPERANDS];
    bool commutes; /* its top two operands may change places */
    bool has_result;
    uint8_t result;
    uint8_t after; /* bit n: operation n must be done first */
};

struct stack_problem {
    struct symbol_stack start;
    struct symbol_stack goal;
    struct symbol_operation operations[PROBLEM_OPERATIONS];
    uint32_t operation_count;
    uint32_t reach;
    uint32_t shuffle_cost; /* of a DUP or a SWAP */
    uint32_t pop_cost;
    uint32_t fetch_cost[PROBLEM_SYMBOLS]; /* 0 for a word that can only be copied */
};

/* Finds the cheapest steps that cost less than `bound`, expanding at most `budget` stacks.
 * STEP_PUSH has a symbol and STEP_RUN an operation's index. Returns their cost, or `bound` if it
 * finds none. */
uint32_t solve_problem(const struct stack_problem *problem, uint32_t bound, uint32_t budget,
                       struct arena *arena, step_vec *steps);

#endif
