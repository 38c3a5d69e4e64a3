/* scheduler.h - what the parts of the scheduler share while they work on one function.
 *
 * A round plans each block once, in reverse post-order. Where a word is out of reach it spills a
 * value, pretends that the value was never on the stack, and goes on; such a round is `dirty`, and
 * is run again. Every dirty round spills more or pops sooner, so the rounds end.
 *
 * All costs are in bytes of code, with gas converted as analysis/cost.h says. */
#ifndef EVMSPILL_SCHEDULE_SCHEDULER_H
#define EVMSPILL_SCHEDULE_SCHEDULER_H

#include "analysis/loops.h"
#include "schedule/plan.h"

/* How hard dead words are dropped. */
enum pop_policy {
    POP_LAZILY,      /* only where that pays, or to reach a word */
    POP_BEFORE_DEEP, /* before they sink out of reach */
    POP_EAGERLY,     /* at once */
};

struct value_use {
    value_id user;
    block_id block; /* where it is read: for a phi, the predecessor */
    uint32_t edge;  /* for a phi; else NO_ID */
};

typedef VEC(struct value_use) use_vec;

/* What the trace being planned does with a value. Stale unless `stamp` is the scheduler's. */
struct trace_value {
    uint32_t stamp;
    uint32_t last;    /* the last task that needs it; LIVES_ON if it outlives the trace */
    uint32_t users;   /* bit 31 - n: the task n before `last` needs it */
    uint32_t rank;    /* orders values by when they are consumed */
    uint32_t defined; /* 1 + the task that defines it, or 0 */
};

#define LIVES_ON UINT32_MAX

struct point {
    block_id block;
    value_id after; /* NO_ID at the start of the block */
};

/* What the scheduler asks of the passes `split-live-ranges` and `rematerialise`, by value. */
struct relief {
    uint32_t count;
    struct point *split_points; /* where it is to be copied; no block if it is not */
    bool *rematerialised;
};

struct scheduler {
    struct function *fn;
    struct function_plan *plan;
    const struct function_plan *plans; /* by function ID */
    struct arena *arena;               /* holds the plan */
    struct arena *scratch;             /* lasts for the function; released to marks */
    uint32_t reach;
    bool optimising;
    bool searching; /* look beyond the greedy plan */
    bool weighing;  /* choose what to spill by weight */

    use_vec *uses;         /* by value */
    uint32_t *lengths;     /* by value: the instructions that it lives across */
    uint32_t *spilled_in;  /* by value: the round that took it off the stack, or 0 */
    value_id *next_result; /* by call or result: the next result of that call, or NO_ID */
    id_vec *tree_orders;   /* by block: its body with each expression's operands in their order */

    uint32_t round;
    uint32_t high_spills; /* single spills from a very high stack */
    bool dirty;
    enum pop_policy popping;
    bool pops_sooner; /* in this round */
    bool trial;       /* a layout is being tried: an obstacle only sets `trial_failed` */
    bool trial_failed;
    struct known_trip **trips; /* by header: what A* has found, in any round */
    block_id exact_header;     /* of the loop that is about to be planned with that, or NO_ID */
    bool revising;             /* a spill is being done without: a dirty round stops short */

    const bool *is_clear; /* by block: of recursion */
    bool may_rematerialise;
    bool may_split;
    bool needs_relief;
    struct relief *relief;

    struct trace_value *values;
    uint32_t *tags;         /* by value, for short-lived sets: see fresh_tag() */
    uint32_t *highest_word; /* by value, private to shuffle.c */
    uint32_t stamp;
    uint32_t tag;
};

/* A number that no entry of `tags` has yet. */
static inline uint32_t fresh_tag(struct scheduler *s)
{
    return ++s->tag;
}

/* Whether a stack word is the only place that its value, if it is live, can come from. */
static inline bool is_stack_value(const struct scheduler *s, value_id value)
{
    return !ir_is_constant(value) && s->plan->homes[value] == HOME_STACK;
}

/* A copy that splits a live range has to be made while its operand is in reach. */
static inline bool is_split(const struct function *fn, value_id value)
{
    return ir_op(fn, value) == IR_COPY && !ir_is_constant(ir_instr(fn, value)->args[0]);
}

/* Whether a block may run many times in one transaction, however many branches lie above it. */
static inline bool repeats(const struct function_plan *plan, block_id block)
{
    return !is_cold(plan->fn, block) &&
           (plan->is_called_in_loop || loop_of(plan->fn, block) != NO_ID);
}

static inline bool is_phi_of(const struct function *fn, value_id value, block_id block)
{
    return ir_op(fn, value) == IR_PHI && ir_instr(fn, value)->block == block;
}

static inline value_id edge_input(const struct function *fn, const struct edge_plan *edge,
                                  value_id phi)
{
    return ir_instr(fn, phi)->args[edge->pred_index];
}

/* A stack and the steps that led to it. */
struct walk {
    id_vec stack;
    step_vec steps;
};

/* Why a word could not be had. */
struct obstacle {
    enum {
        OBSTACLE_REACH,
        OBSTACLE_HEIGHT,
        OBSTACLE_RECURSION
    } kind;
    uint32_t position; /* for OBSTACLE_REACH: of the word */
    uint32_t excess;   /* the words too many */
    value_id user;     /* the instruction that needed it */
};

/* convention.c: sets `entry_stack`, and `return_address` if the function returns. */
void choose_convention(struct function *fn, struct function_code *code);

/* uses.c */
void find_live_values(struct scheduler *s);

/* steps.c. run_step() takes a STEP_RUN too. */
void walk_step(struct arena *arena, struct walk *walk, struct step step);
void run_step(const struct scheduler *s, struct walk *walk, struct step step);
step_vec keep_steps(const struct scheduler *s, const step_vec *steps); /* a copy for the plan */
float step_cost(const struct scheduler *s, struct step step, float weight);
float steps_cost(const struct scheduler *s, const struct step *steps, uint32_t count, float weight);
struct step fetch_step(const struct scheduler *s, value_id value);

/* spill.c. `stack` has NO_ID for each dead word. remove_obstacle() spills or pops sooner; its
 * caller then forgets the dead words, and those for which is_forgotten(), and tries again. */
void remove_obstacle(struct scheduler *s, const id_vec *stack, struct obstacle obstacle,
                     bool may_pop_sooner);
void blame_high_stack(struct scheduler *s, const id_vec *stack); /* after each spill from it */
float spill_cost(const struct scheduler *s, value_id value);
bool pop_sooner(struct scheduler *s, enum pop_policy least);
bool is_forgotten(const struct scheduler *s, value_id value);
void forget_spilled(const struct scheduler *s, id_vec *stack);

/* rematerialise.c */
bool may_rematerialise(const struct scheduler *s, value_id value, const id_vec *stack);
float rematerialising_cost(const struct scheduler *s, value_id value);

/* split_live_ranges.c. ask_for_split() notes the user as the point, and find_split_points() moves
 * each point up to its place once the round is over. */
bool ask_for_split(struct scheduler *s, value_id value, value_id user);
void find_split_points(struct scheduler *s);

/* shuffle.c. A target has NO_ID where any word will do. */
bool shuffle(struct scheduler *s, struct walk *walk, const id_vec *target,
             struct obstacle *obstacle);

/* edge.c: the code that takes a stack to the start of a block, or to a return. With a `condition`,
 * that ends up on top. cross_edge() reports an obstacle, and force_edge() removes it. */
struct goal {
    const struct edge_plan *edge; /* NULL for a return */
    block_id block;               /* that it leaves */
    value_id condition;           /* or NO_ID */
};

id_vec goal_target(struct scheduler *s, struct arena *arena, struct goal goal);
bool cross_edge(struct scheduler *s, struct walk *walk, struct goal goal,
                struct obstacle *obstacle);
void force_edge(struct scheduler *s, struct walk *walk, struct goal goal);
void clear_edge(struct edge_plan *edge);
void plan_edge(struct scheduler *s, struct edge_plan *edge);
float detour_cost(const struct scheduler *s, const struct edge_plan *edge); /* of having code */
float edge_cost(const struct scheduler *s, const struct edge_plan *edge, const step_vec *steps);

/* join.c. A block may float if any number of unread words may lie under its layout. */
bool may_float(const struct scheduler *s, block_id block);
bool takes_any_stack(const struct scheduler *s, block_id to);
void choose_layout(struct scheduler *s, block_id block);

/* order.c. Two instructions keep their order if one writes what the other reads or writes. */
struct ordering {
    unsigned reads;
    unsigned writes;
    bool pinned; /* nothing at all moves across it */
};

struct ordering ordering_effects(const struct function *fn, const struct instr *instr);
static inline bool effects_conflict(struct ordering a, struct ordering b)
{
    return a.pinned || b.pinned || (a.writes & (b.reads | b.writes)) != 0 ||
           (a.reads & b.writes) != 0;
}

void find_tree_orders(struct scheduler *s);

/* trace.c: plans from a block whose stack is set, through its likeliest successors. */
void plan_trace(struct scheduler *s, block_id head);
void replan_toward(struct scheduler *s, struct edge_plan *edge);

/* loop_layout.c */
void improve_loop_layout(struct scheduler *s, block_id head);
void report_bounds(struct scheduler *s);

/* revise.c */
void revise_spills(struct scheduler *s);

/* schedule.c. drop_round() frees the code that has been planned since start_round(). */
struct round_start {
    struct arena_mark mark;
    uint32_t room; /* in the lists that outlast a round */
};

struct round_start start_round(const struct scheduler *s);
void drop_round(struct scheduler *s, struct round_start start);
void plan_round(struct scheduler *s);
void plan_block(struct scheduler *s, block_id id);

/* height.c */
void measure_heights(const struct function_plan *plans, struct function_plan *plan);

#endif
