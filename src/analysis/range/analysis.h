/* analysis.h - value-range analysis: what is known at a point of a walk down the dominator tree.
 *
 * A walker enters each block in the order of blocks_by_dominance(), learns the definition of each
 * phi and instruction, and leaves the block. It may skip a block that cannot run, and may edit what
 * it has not yet left. What a branch shows is forgotten outside its subtree.
 *
 * A memory access shows nothing of its operands, though a huge one would run out of gas: a later
 * pass may drop or move it. The one fact that rests on gas is in induction.c. */
#ifndef EVMSPILL_ANALYSIS_RANGE_ANALYSIS_H
#define EVMSPILL_ANALYSIS_RANGE_ANALYSIS_H

#include "analysis/range/range.h"
#include "ir/hints.h"

/* The union of the ranges seen so far. */
struct range_union {
    struct range range;
    bool any;
};

/* What the callers of a function pass to it, and what it gives back. */
struct range_summary {
    struct range_union *params;
    struct range_union *results;
    struct range_union *accepted; /* the parameters, as they are known on returning */
    bool has_params;              /* `params` covers every call */
    bool has_results;
};

/* lesser + gap <= greater, in the integers, where it is listed under `lesser`. */
struct relation {
    value_id lesser;
    value_id greater;
    int64_t gap;
    uint32_t next; /* an older one of the same `lesser`, or NO_ID */
};

struct range_facts {
    struct range range;  /* unset until there is a `stamp`, or `is_gathering` */
    uint32_t stamp;      /* when the range last changed; 0 before the first definition */
    uint32_t refreshed;  /* when it last took account of its operands' ranges */
    uint32_t relations;  /* the newest, or NO_ID */
    value_id difference; /* the latest SUB that takes it away, or NO_ID */
    uint32_t returning;  /* of a loop's phi: an index into analysis.returning, or NO_ID */
    bool is_nonzero;     /* which an interval around zero cannot show */
    bool is_gathering;   /* of a phi: `range` is the union over the edges left so far */
    bool never_rises;    /* of a loop's phi: no back edge brought more than it had */
    bool never_falls;
};

struct saved_facts {
    value_id value;
    uint32_t stamp;
    bool is_nonzero;
    struct range range;
};

struct scope {
    block_id block;
    uint32_t saved_count;
    uint32_t relation_count;
};

struct range_analysis {
    struct function *fn;
    struct arena *scratch;
    struct range_summary *summaries; /* by function ID, or NULL */
    bool gathers_results;            /* into the function's own summary */
    bool gathers_arguments;          /* into its callees' */
    bool is_last_walk;               /* so what the back edges bring is of no use */

    /* It learns only from branches on LT, of their operands alone, and keeps no relations between
     * values. That is much faster. */
    bool is_hasty;
    const bool *is_walked; /* by block; NULL if all are */

    VEC(struct range_facts) values;
    VEC(struct saved_facts) saved;
    VEC(struct relation) relations;
    VEC(struct scope) scopes;
    VEC(struct range_union) returning; /* what the back edges brought in the first walk */
    uint32_t clock;
    uint32_t assumed; /* when an assumption last came or went */
    bool seen_loops;  /* a whole walk is done, so the values below a loop's header have ranges */
};

/* Allocates from program.scratch. */
struct range_analysis start_range_analysis(struct function *fn, struct range_summary *summaries);

/* Walks a function that has loops, so that the next walk knows their back edges. */
void analyse_loop_ranges(struct range_analysis *analysis);

/* Is shown the instruction ir_listed(block, index), with what is known just before it runs. */
typedef void range_visitor(void *context, struct range_analysis *analysis,
                           const struct block *block, uint32_t index);

/* A whole walk that edits nothing; `visit` may be NULL. It leaves each value with the range that it
 * has wherever it is used. */
void analyse_ranges(struct range_analysis *analysis, range_visitor *visit, void *context);

void enter_block(struct range_analysis *analysis, block_id block);
void leave_block(struct range_analysis *analysis, block_id block);

/* What is assumed between these two is forgotten again. enter_edge() supposes that an edge from the
 * present block is taken. */
void push_scope(struct range_analysis *analysis, block_id block);
void enter_edge(struct range_analysis *analysis, block_id from, block_id to);
void pop_scope(struct range_analysis *analysis);

/* Returns the number that the value must be, or NO_ID. May be repeated after an edit. */
value_id learn_definition(struct range_analysis *analysis, value_id value);

struct range known_range(struct range_analysis *analysis, value_id value);

/* The successor that a branch on `condition` must take, or NO_ID. */
uint32_t known_successor(struct range_analysis *analysis, value_id condition);

static inline struct hint range_hint(enum hint_kind kind, uint32_t subject,
                                     const struct range *range)
{
    return (struct hint){kind, subject, range->low, range->high, range->must, .may = range->may};
}

/* The rest is shared by the files that implement the above. */

void extend_facts(struct range_analysis *analysis, uint32_t count);

static inline struct range_facts *facts_of(struct range_analysis *analysis, value_id value)
{
    if (value >= analysis->values.count)
        extend_facts(analysis, value + 1);
    return &analysis->values.at[value];
}

/* A range as it was last written, which suits a value that the walk has not reached. */
struct range stored_range(struct range_analysis *analysis, value_id value);

/* The facts of a value, to be narrowed for the present scope. */
struct range_facts *save_facts(struct range_analysis *analysis, value_id value);

/* Records for the present scope that `value` lies in `range`, and what follows for its operands. */
void assume_range(struct range_analysis *analysis, value_id value, const struct range *range);
void assume_truth(struct range_analysis *analysis, value_id condition, bool truth);

/* Records, and tries to prove, that lesser + gap <= greater in the integers. */
void assume_order(struct range_analysis *analysis, value_id lesser, int64_t gap, value_id greater);
bool prove_order(struct range_analysis *analysis, value_id lesser, int64_t gap, value_id greater);

/* Sharpens the range of an arithmetic instruction by the order of its operands. */
void apply_order(struct range_analysis *analysis, value_id value, struct range *range);

/* The range of a phi at the header of a loop, which it enters with `initial`. */
struct range loop_phi_range(struct range_analysis *analysis, value_id phi,
                            const struct range *initial);

void add_to_union(struct range_union *seen, const struct range *range);

#endif
