/* astar.h - the cheapest stack code for a trip round a loop, and the layout at its header, by A*.
 *
 * The search follows only the loop's own words: its phis and its results. A constant, a slot or a
 * word from outside the loop costs the same to fetch at any time, and so does a DUP, so the search
 * decides no fetch before an operation wants it. It is then slipped in under words that came later.
 *
 * Each phi has a place in the layout, where the trip must leave its next value. A place lies deep,
 * in no particular order, until the stack shrinks to it and so `exposes` it.
 *
 * The cost is the waste: each SWAP and POP, and the DUP of a word that could have been consumed.
 * It is the least of all code in which words from outside stay where they are, no fetch is popped
 * or precedes a branch that may succeed, and the loop's own words pile no higher than
 * PROBLEM_DEPTH. Reach is left to the caller. */
#ifndef EVMSPILL_SCHEDULE_ASTAR_H
#define EVMSPILL_SCHEDULE_ASTAR_H

#include "support/arena.h"

enum {
    PROBLEM_DEPTH = 8,
    PROBLEM_PHIS = 6,
    PROBLEM_SYMBOLS = 32,
    PROBLEM_OPERATIONS = 31,
    PROBLEM_OPERANDS = 7,
    MOST_MOVES = 64,
    ARRIVAL = PROBLEM_OPERATIONS, /* as an operation: it takes the words for the exposed places */
    FETCHED = 0                   /* the symbol of all that is not the loop's own */
};

/* Phi n is symbol n + 1, and the results follow. A set of symbols or operations has a bit for each.
 */
struct symbol_operation {
    uint8_t operand_count;
    uint8_t operands[PROBLEM_OPERANDS]; /* from the bottom up */
    uint8_t result_count;
    uint8_t first_result;
    bool commutes;  /* its top two operands may change places */
    bool keeps;     /* it consumes only copies */
    bool forks;     /* a branch whose other way may succeed */
    uint32_t after; /* the operations that must be done first, all earlier in the list */
    uint32_t needs; /* the symbols that the other way of a branch reads */
};

struct prices {
    uint32_t shuffle; /* of a DUP or a SWAP */
    uint32_t pop;
};

struct stack_problem {
    uint32_t phi_count;
    uint8_t next[PROBLEM_PHIS]; /* what each phi becomes */
    uint32_t operation_count;
    struct symbol_operation operations[PROBLEM_OPERATIONS];
    struct prices prices[PROBLEM_OPERATIONS + 1]; /* while this operation is the first not done */
    uint32_t detour_price; /* of any step after the last operation, which is then a branch */
};

enum trip_move_kind {
    MOVE_EXPOSE, /* the place of the phi `arg`, under all words so far */
    MOVE_RUN,    /* the operation `arg`, or ARRIVAL */
    MOVE_POP,
    MOVE_SWAP,       /* with the word `arg` from the bottom */
    MOVE_SWAP_FETCH, /* with a fetch that is slipped in under that word */
    MOVE_SWAP_PLACE, /* with the word in the deep place of the phi `arg` */
};

/* A fetch that is swapped becomes whichever operand later takes it. */
struct trip_move {
    uint8_t kind; /* enum trip_move_kind */
    uint8_t arg;
    bool fetches;  /* a swap: it starts with a fetch */
    bool commuted; /* MOVE_RUN */
    uint8_t takes; /* MOVE_RUN: the operands, as they lie, that are words already there */
    uint8_t heir;  /* MOVE_RUN: 1 + the word, or PROBLEM_DEPTH + the place, that becomes: */
    uint8_t heir_symbol;
};

struct trip {
    struct trip_move at[MOST_MOVES];
    uint32_t count;  /* none if nothing was found that costs less than the bound */
    uint32_t least;  /* no trip costs less; the moves cost this */
    bool is_settled; /* the search did not run out of its budget */
};

/* Looks for the cheapest trip that costs less than `bound`, among at most `budget` stacks. */
struct trip solve_problem(const struct stack_problem *problem, uint32_t bound, uint32_t budget,
                          struct arena *arena);

#endif
