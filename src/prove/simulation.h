/* simulation.h - runs a function before and after a step side by side, on symbolic words.
 *
 * A path stands for every pair of runs that some values of its variables give, where its facts
 * hold. Each side runs alone up to an event, a branch or a join. Events must match, in order. Paths
 * meet at nodes, which are pairs of joins or of branches: a node is one path that covers all that
 * arrive there, so each node is run once and that is an induction over any number of trips.
 *
 * Arithmetic and control are the simulation's. All other state is left to a theory. */
#ifndef EVMSPILL_PROVE_SIMULATION_H
#define EVMSPILL_PROVE_SIMULATION_H

#include "prove/step.h"

enum side {
    BEFORE,
    AFTER,
    SIDES
};

/* A theory may keep these terms for each side, and nodes then merge them as they do values. */
enum store {
    STORE_MEMORY,
    STORE_STORAGE,
    STORE_TRANSIENT,
    STORE_WORLD,
    STORE_RETURNDATA,
    STORES
};

/* The next instruction to run, as ir_listed() counts. The block's phis have their values. */
struct point {
    block_id block;
    uint32_t index;
};

struct path {
    struct point at[SIDES];
    const struct fact *facts;
    term stores[SIDES][STORES];
    const void *memo;   /* the theory's own. Paths share it, so it is replaced, never changed */
    const term *values; /* of a path that waits: those live before, then those live after */
    bool moved[SIDES];  /* it has passed an edge since the last node */
    bool forked[SIDES]; /* it has taken a branch alone since then, without knowing which way */
    bool waits[SIDES];  /* at a join, for the other side to come to its twin */
    bool has_joined;    /* it has passed a join since the last node, so others may be like it */
    const struct node *from; /* that node, or NULL */
};

enum meeting {
    AT_JOINS,
    AT_BRANCHES, /* which go the same way */
    AT_OPPOSITE_BRANCHES
};

struct node {
    uint32_t id;
    struct point at[SIDES];
    VEC(struct path) arrivals; /* those that came before it ran */
    struct path path;          /* covers them, and each that comes late */
    bool has_run;
    bool is_reentered; /* a path has come late, now or in an attempt that was taken back */
    void *notes;       /* the theory's own, and kept when an attempt is taken back */

    /* The rest is node.c's. A slot is a live value, or a store. */
    enum meeting meeting;
    uint64_t rank;
    uint32_t slot_count;
    uint64_t *classes;  /* by slot: 0 if no late path changes it, else equal where they agree */
    term_vec variables; /* made for it; the first counts its trips */
    id_vec leaders;     /* by variable: a slot that holds it */
    term_vec claims;    /* NULL where one has failed */
    id_vec failed_claims;
    uint32_t most_facts;
    const struct fact *inherited;
    uint32_t edges_before; /* how many there were when it ran */
};

/* An instruction, with the terms of its operands. */
struct action {
    const struct function *fn;
    value_id id;
    const struct instr *instr;
    const term *args;
};

/* What a call may do, by its callee's code. */
struct effects {
    unsigned reads; /* enum state */
    unsigned writes;
    bool returns;
    bool is_shallow; /* it leads to no recursion */
    bool harmless;   /* it always returns, and has no event and writes nothing on the way */
};

#define ANY_EFFECTS ((struct effects){STATE_ALL, STATE_ALL, .returns = true})

struct simulation;

/* The two sides' states are related as the theory likes, but in one way at the entry of every
 * function, at each call and at each return. For a step on one function, that way is equality.
 * A hook that returns false loses the proof. */
struct theory {
    void (*start)(struct simulation *sim, struct path *path);

    /* Runs one side's instruction that is neither pure nor an event. `*result` is for its value. */
    bool (*execute)(struct simulation *sim, struct path *path, enum side side,
                    const struct action *action, term *result);

    /* Both sides are at the same kind of event. Shows that all it can observe is the same, and
     * applies what it writes. The operands of IR_CALL and IR_LEAVE are the simulation's to compare,
     * and so are the results of all events to make. */
    bool (*match)(struct simulation *sim, struct path *path, const struct action actions[SIDES]);

    /* Optional. Sets node->path.memo to cover the arrivals; the rest of node->path is ready. */
    void (*merge)(struct simulation *sim, struct node *node);

    /* Optional. Whether node->path.memo covers a late path. If not, it must have weakened
     * node->notes: all from the node on is then taken back, and runs again. */
    bool (*covers)(struct simulation *sim, struct node *node, const struct path *late);

    /* Optional. The events that were matched last are over, and their results have terms. */
    void (*returned)(struct simulation *sim, struct path *path, const struct action *before);

    /* The output's memory lies K above the input's. Then no other theory serves in the step. */
    bool relocates;
};

/* Holds that each store is the same on both sides whenever an event could see it. */
extern const struct theory plain_theory;

/* Follows the contents of memory and of the slots, in a step on one function. */
extern const struct theory memory_theory;
extern const struct theory relocation_theory;

/* How a call of one function corresponds to a call of another. Each term is a variable, which
 * stands for what is passed where it first appears, or else a term of those that have appeared. */
struct contract {
    function_id functions[SIDES];
    term_vec params[SIDES];
    term_vec results[SIDES];
    term_vec requires; /* truths about the parameters */
    term_vec ensures;  /* and about those and the results, at a return */
};

struct step;
struct guide;
struct walk;

struct simulation {
    struct arena *arena; /* lives as long as the step */
    struct terms *terms;
    struct solver *solver;
    struct step *step;
    const struct function *fn[SIDES];
    const struct contract *contract;
    const struct theory *theory;
    void *theory_data;
    struct table overruns; /* plain_theory's: the output's accesses with INSTR_OVERRUNS */
    struct guide *guide;
    struct walk *walk;
    enum effort most_effort; /* what EFFORT_FULL stands for in this attempt */
    bool reads_msize;        /* either side may, so that a read of memory has an effect */
    unsigned premises;       /* enum premise: whoever uses one adds it */
    bool is_lost;            /* where no hook could say so */
    const char *reason;
    uint32_t location;
};

/* Whether the contract holds of the two functions, if those of their calls do. */
bool simulate(struct simulation *sim);

/* Notes why the proof is lost, and returns false. */
static inline bool give_up(struct simulation *sim, const char *reason)
{
    sim->reason = reason;
    return false;
}

static inline enum effort effort_for(const struct simulation *sim, enum effort effort)
{
    return effort == EFFORT_FULL ? MAX_OF(effort, sim->most_effort) : effort;
}

static inline bool path_shows(struct simulation *sim, const struct path *path, term truth,
                              enum effort effort)
{
    return solver_shows(sim->solver, sim->terms, path->facts, truth, effort_for(sim, effort));
}

static inline bool path_equates(struct simulation *sim, const struct path *path, term first,
                                term second, enum effort effort)
{
    return solver_equates(sim->solver, sim->terms, path->facts, first, second,
                          effort_for(sim, effort));
}

/* What a term of a node's variables is on a path that arrives there, or NULL. */
term term_on_arrival(struct simulation *sim, const struct node *node, const struct path *arrival,
                     term value);

/* The same for one of those variables but the first, by its index. */
term variable_on_arrival(const struct node *node, const struct path *arrival, uint32_t index);

/* On the path that is running: the term that a value has, or NULL. */
term current_value(struct simulation *sim, enum side side, value_id value);

struct effects callee_effects(const struct simulation *sim, enum side side, function_id callee);

/* meaning.c: all that an operation means, beside arithmetic and state. */

/* What the outside can see happen, what may end the run, and calls and returns. */
bool is_event(enum op op);

/* The bits that an operation's result can have. */
unsigned result_bits(struct simulation *sim, enum op op);

term constant_term(struct simulation *sim, const struct program *program, value_id constant);

/* CONSTANT_HEAP_SHIFT or CONSTANT_RELOCATION, with the number 0. */
term shift_term(struct simulation *sim, enum constant_kind kind);

/* Whether a halt looks from outside just as running out of gas does. */
bool looks_like_exhaustion(const struct action *halt);

/* Of an operation for which op_is_pure() holds. An application's tag is its opcode. */
term pure_term(struct simulation *sim, enum op op, const term *args);

/* An operand without the bits that the EVM ignores. An action's operands have been through this. */
term seen_bits(struct simulation *sim, enum op op, uint32_t index, term operand);

#endif
