/* plan.h - a function's stack code before it has addresses and labels.
 *
 * The scheduler fills these in; src/place gives the slots their addresses and src/emit turns the
 * steps into items. Stacks are listed from the bottom up, as in code/code.h. */
#ifndef EVMSPILL_SCHEDULE_PLAN_H
#define EVMSPILL_SCHEDULE_PLAN_H

#include "analysis/calls.h"
#include "analysis/cost.h"
#include "code/code.h"

enum step_kind {
    STEP_DUP,  /* `arg` is the depth, as in DUPn */
    STEP_SWAP, /* `arg` is the depth, as in SWAPn */
    STEP_POP,
    STEP_PUSH,  /* a constant, a recomputed value, a return label, a table, or any word for NO_ID */
    STEP_LOAD,  /* the value `arg`, from its slot */
    STEP_STORE, /* the top word, to the slot of the value `arg` */
    STEP_MOVE,  /* the slot of `source` to that of the phi `arg`; no code if they are the same */
    STEP_RUN,   /* the instruction `arg` */
    STEP_FORGET, /* drops the word at depth `arg`; only in a round whose code is thrown away */
};

struct step {
    uint8_t kind;  /* enum step_kind */
    bool commuted; /* STEP_RUN: as op_commuted() */
    bool saving;   /* STEP_LOAD, STEP_STORE: around a recursive call */
    uint32_t arg;
    value_id source; /* STEP_MOVE; for STEP_RUN, the task's index while a trace is searched */
};

typedef VEC(struct step) step_vec;

/* Where a value is fetched from. A word on the stack whose value lives elsewhere is only a cache.
 */
enum home {
    HOME_STACK,
    HOME_SLOT,
    HOME_RECOMPUTED
};

struct edge_plan {
    block_id from;
    block_id to;
    uint32_t pred_index; /* of `from` in `to` */
    float weight;
    step_vec steps;
    float cost;
    bool hoisted; /* its code stands at the end of `from`, before the terminator */
};

struct block_plan {
    id_vec live_in;      /* without its phis */
    uint32_t first_edge; /* the edges into it are consecutive, in the order of `preds` */
    uint32_t *edges_out; /* by successor */
    bool fixed_height;   /* the exact height matters: it may return, or call into recursion */

    bool done;
    bool has_layout;
    id_vec stack; /* at its start */
    uint32_t below;
    step_vec steps; /* they end with the terminator's STEP_RUN, unless that is IR_GOTO or
                       IR_UNREACHABLE */
    id_vec stack_out;
    id_vec stack_in; /* that the steps start from; in a dirty round, `stack` may since lack words */
    block_id resume; /* the earliest block of its trace that no other block's code depends on */

    id_vec in_slots; /* set by src/place */
};

struct function_plan {
    struct function *fn;
    struct function_code *code;
    struct block_plan *blocks;
    VEC(struct edge_plan) edges;
    uint8_t *homes;         /* by value: enum home */
    uint32_t *slot_of;      /* by value, set by src/place: the index of its slot in the region */
    uint32_t slot_end;      /* set by src/place: it and its callees use only the slots below this */
    uint32_t reliefs;       /* how often it has asked for relief */
    uint32_t splits;        /* the copies that it has asked for */
    value_id first_clone;   /* the values that relief has added start here */
    float effort;           /* the share of their widths and budgets that the searches get */
    bool is_called_in_loop; /* at some depth of calls */
    byte_vec bounds;        /* for --dump=astar: a line for each loop */
    bool slots_are_dear;    /* the first one would cost the unit its relocation */
};

static inline enum home home_of(const struct function_plan *plan, value_id value)
{
    return ir_is_constant(value) ? HOME_RECOMPUTED : (enum home)plan->homes[value];
}

/* A shared tail can put a jump, and so a label, anywhere. Recursion may have no room for it. */
static inline bool may_share_tails(const struct function *fn)
{
    return fn->program->settings->level != LEVEL_O0 && !summary_of(fn)->under_recursion;
}

static inline struct edge_plan *edge_in(const struct function_plan *plan, block_id block,
                                        uint32_t index)
{
    return &plan->edges.at[plan->blocks[block].first_edge + index];
}

static inline struct edge_plan *edge_out(const struct function_plan *plan, block_id block,
                                         uint32_t index)
{
    return &plan->edges.at[plan->blocks[block].edges_out[index]];
}

/* How far a step moves the top of the stack. */
int step_effect(const struct function_plan *plans, const struct function *fn, struct step step);

/* Empty plans by function ID, in the arena of a prepared program, and each function's convention.
 */
struct function_plan *start_plans(struct program *program, struct code *code);

/* Plans a function after its callees. Returns false if it asks for relief instead, and is then to
 * be called again once that is given. */
bool schedule_function(struct function_plan *plans, struct function_plan *plan,
                       bool slots_are_dear);

#endif
