/* guide.h - the search for a proof. Nothing in this folder need be trusted: whatever it answers,
 * the simulation is sound, and a bad answer only loses the proof.
 *
 * Most of its guesses come from IDs. A pass keeps those of the blocks and values that it does not
 * remove, and leaves a link from each value that it replaces. */
#ifndef EVMSPILL_PROVE_GUESS_GUIDE_H
#define EVMSPILL_PROVE_GUESS_GUIDE_H

#include "prove/walk.h"

/* What a pass may do. */
enum habit {
    RENUMBERS = 1 << 0,   /* IDs mean nothing */
    REWRITES = 1 << 1,    /* a value that keeps its ID, or has a link, keeps its word */
    KEEPS_PHIS = 1 << 2,  /* it makes no phi for an old value */
    DECIDES = 1 << 3,     /* it removes branches that go one way only */
    RESHAPES = 1 << 4,    /* it tests other conditions */
    INLINES = 1 << 5,     /* the calls that are gone */
    ABSORBS = 1 << 6,     /* it inlines the functions that are gone */
    OUTLINES = 1 << 7,    /* the functions that are new */
    TRIMS = 1 << 8,       /* signatures */
    SPECIALISES = 1 << 9, /* it gives calls a copy of their callee, with constants in place */
    CHANGES_HIGH_BITS = 1 << 10, /* of values whose low bits alone matter */
    LEAPS = 1 << 11,             /* it puts a shortcut beside a loop */
    RESCALES = 1 << 12,          /* a loop's counter */
    DELAYS_STORES = 1 << 13,     /* so it matters what the input has where the two differ */
    SELDOM_COUNTS = 1 << 14,     /* on the ranges that it hints at */
    FUSES = 1 << 16,             /* checks, and their one branch fails to its first successor */
    GUARDS = 1 << 15,            /* a loop by a branch, which leads to a copy or else to the loop */
    COUNTS_ON_PRICES = 1 << 24,  /* of writes, to bound the free pointer */
    SCANS = 1 << 22,             /* words by CLZ */
    PLACES_OBJECTS = 1 << 25,    /* at constant addresses */
};

enum {
    MOST_THEORIES = 3
};

struct method {
    const char *name;
    unsigned habits;                                  /* enum habit */
    const struct theory *theories[MOST_THEORIES + 1]; /* to try in turn, up to a NULL */
};

const struct method *method_for(const char *name);

/* In this order, for each pair of functions. Those two may have calls expanded in between. */
void guide_start(struct simulation *sim);
bool guide_expands(const struct simulation *sim, enum side side);
bool guide_expands_call(void *sim, value_id id, function_id callee);
void guide_survey(struct simulation *sim);

/* The theory for the next attempt on those two, or NULL. */
const struct theory *guide_attempt(struct simulation *sim);

/* What it may spend on Z3. */
int64_t guide_allowance(const struct simulation *sim);

/* A new list of the values that a path should keep at a point. */
id_vec guide_live(struct simulation *sim, enum side side, struct point at);

/* Whether a side should wait on entering a block, and whether two that wait make a node. */
bool guide_waits(const struct simulation *sim, enum side side, block_id block);
bool guide_meets(const struct simulation *sim, const struct point at[SIDES]);

/* Nodes of low rank run first. */
uint64_t guide_rank(const struct simulation *sim, const struct point at[SIDES]);

/* Sets a first class for each live value of a node that is likely to change round a loop. */
void guide_classes(struct simulation *sim, const struct node *node, uint64_t *classes);

/* Truths that may hold at a node, whose values are the current ones. A claim keeps its index. */
term_vec guide_claims(struct simulation *sim, const struct node *node);

/* Edits the contract of a pair of functions, on their first pair of calls. */
void guide_contract(struct simulation *sim, const struct action calls[SIDES],
                    struct contract *contract);

/* What the other side has for a value of the function before, or for its operand; or NULL. */
term guide_result(struct simulation *sim, value_id value);
term guide_operand(struct simulation *sim, value_id value, uint32_t index);

/* Whether the result of a value should stay whole in the sums and slices that it enters. */
bool guide_closes(const struct simulation *sim, value_id value, term result);

/* A truth about a result that may serve later, or NULL. */
term guide_remark(struct simulation *sim, const struct path *path, value_id value, term result);

/* A better term for a phi of either side, at the start of its block; or NULL. */
term guide_phi(struct simulation *sim, const struct path *path, enum side side, value_id phi);

/* Whether an instruction of the function before is gone, and whether an event has no twin. */
bool guide_drops(const struct simulation *sim, value_id value);
bool guide_skips(const struct simulation *sim, value_id event);

/* The successor to try first, for a branch that may go one way only. */
uint32_t guide_successor(const struct simulation *sim, enum side side, block_id block);

/* Whether the side before, which waits, should now make many trips at once. */
bool guide_leap(struct simulation *sim, const struct path *path, struct leap *leap);

enum move_kind {
    MOVE_TOGETHER, /* take both branches as one, if they agree */
    MOVE_DECIDE,   /* take one side's branch, if it can go one way only */
    MOVE_FORK,     /* take it each way */
    MOVE_PASS,     /* stop waiting at a join */
    MOVE_ABANDON   /* end the path, if no run takes it */
};

struct move {
    enum move_kind kind;
    enum side side;
    enum effort effort;
    enum meeting meeting;
};

enum {
    MOST_MOVES = 16
};

/* What to try in turn, where the sides have stopped at no pair of events or of joins. */
uint32_t guide_moves(const struct simulation *sim, const struct path *path,
                     struct move moves[MOST_MOVES]);

#endif
