/* walk.h - what the files of the simulation share. */
#ifndef EVMSPILL_PROVE_WALK_H
#define EVMSPILL_PROVE_WALK_H

#include "prove/version.h"

struct method;

struct step {
    struct arena *arena;
    struct terms terms;
    const struct method *method;
    const struct program *program; /* as it now is, for its hints */
    const struct version *versions[SIDES];
    uint64_t number; /* from 1 up */
    enum lane lane;
    bool is_whole;
    bool has_unmatched_call;
    bool is_thorough;   /* a quicker attempt has failed */
    bool relocates;     /* as its first theory does */
    bool was_relocated; /* by an earlier step */
    bool is_weakened;   /* a contract has lost a truth, on which a proof may have relied */
    VEC(const struct contract *) contracts; /* each that a call has relied on */
    struct table contract_index;            /* by both functions */
    void *notes;                            /* the guide's */
};

/* A path that is yet to run, and the successor that each side takes first, or NO_ID. */
struct pending {
    struct path path;
    uint32_t succ[SIDES];
};

struct edge {
    const struct node *from; /* or NULL */
    struct node *to;
    bool moved[SIDES];
    bool is_late;
};

struct binding {
    term_vec from;
    term_vec to;
};

struct walk {
    /* By value. It has its term on the running path only while its stamp is the current one. */
    term *values[SIDES];
    uint32_t *stamps[SIDES];
    uint32_t stamp;
    term_vec operands[SIDES];

    uint64_t fuel;
    struct binding entry; /* the contract's parameters, each to itself */
    VEC(struct pending) pending;
    VEC(struct node *) nodes;
    struct table node_index;
    VEC(struct node *) waiting; /* the next to run is the last */
    VEC(struct node *) ran;
    VEC(struct edge) edges;

    VEC(id_vec *) live_lists;
    struct table live_index[SIDES]; /* by point */

    struct table powers[SIDES]; /* fence.c's: each alone, and with each stretch that computes it */
    VEC(uint64_t) placed_powers;
};

/* simulate.c */
void set_value(struct simulation *sim, enum side side, value_id value, term known);

/* The values that a path keeps at a point: the guide's first answer. */
const id_vec *kept_values(struct simulation *sim, enum side side, struct point at);
void save_values(struct simulation *sim, struct path *path);
void load_values(struct simulation *sim, const struct path *path);

/* Moves a side past its event, and gives their terms to the IR_RESULTs that follow. */
void pass_event(struct simulation *sim, struct path *path, enum side side, const term_vec *results);

/* fence.c */
void note_power(struct simulation *sim, const struct path *path, enum side side, term power);
bool powers_stay(struct simulation *sim);

/* leap.c */

/* That many trips of a loop do what one copy does, or only move its phis on. */
struct leap {
    enum op op; /* OP_MCOPY, OP_CALLDATACOPY, or OP_COUNT for no copy */
    term target;
    term source;
    term trips;
    const term *strides; /* by phi */
};

/* Shows that of the loop at whose head the side before stands, and makes those trips. */
bool leap_over_trips(struct simulation *sim, struct path *path, const struct leap *leap);

/* node.c */

/* Ends the running path at a node. If that has run, and does not cover the path, it is widened and
 * all since is taken back. */
bool arrive(struct simulation *sim, struct path *path, enum meeting meeting);

/* Builds the path of the next node, or returns NULL if none waits. */
struct node *next_node(struct simulation *sim);

/* Whether each cycle of nodes moves both sides, so that one ends if the other does. */
bool cycles_move_both(struct simulation *sim);

/* conduct.c */

/* Of the functions before the step. Returns the premises that it has used. */
unsigned learn_conducts(struct step *step, struct solver *solver);

/* To the functions that are held once a step is proved. */
void pass_conducts_on(const struct step *step);

/* The main lane passes them on unchanged over a step of another, which must therefore match each
 * call with one of the same function. */
void keep_conducts(const struct step *step);
bool keeps_callees(const struct step *step);

/* contract.c */
term_vec new_variables(struct step *step, uint32_t count);

/* The contract that a function, given the same arguments, gives the same results. */
struct contract *same_call(struct step *step, const struct function *fn);
bool enter_contract(struct simulation *sim, struct path *path);
bool match_calls(struct simulation *sim, struct path *path, const struct action calls[SIDES]);
bool match_returns(struct simulation *sim, const struct path *path,
                   const struct action leaves[SIDES]);

#endif
