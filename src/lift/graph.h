/* graph.h - the control flow that exploring finds: routines, which become functions, and nodes.
 *
 * A node is one segment in one routine, entered at one stack height with one set of pending return
 * labels. Positions on the stack count from the height at which the routine is entered, so its
 * arguments and return address lie at negative positions. */
#ifndef EVMSPILL_LIFT_GRAPH_H
#define EVMSPILL_LIFT_GRAPH_H

#include "lift/segment.h"

/* Exploring follows only the words that may steer a jump. A token is a REF_LABEL, a REF_ENTRY for
 * a word that the routine was entered with, or PLAIN. */
#define PLAIN REF_RESULT

/* The positions whose tokens are not those on entry to the routine, from the top down. Stacks share
 * their cells, which never change. */
struct cell {
    int32_t position;
    ref token;
    uint32_t length; /* of the list from here down */
    uint32_t labels; /* among those */
    const struct cell *below;
};

struct stack {
    int32_t height;
    const struct cell *top;
};

enum node_kind {
    NODE_HALT,
    NODE_GOTO,     /* to succs[0] */
    NODE_BRANCH,   /* to succs[0] or succs[1], as IR_BRANCH */
    NODE_CALL,     /* of `callee`, and then to succs[0] if it returns */
    NODE_LEAVE,    /* jumps to the routine's return address */
    NODE_DISPATCH, /* jumps to a computed value: to one of `arms`, or nowhere */
    NODE_INVALID,  /* runs out of stack, or is an arm that no well-typed call takes */
};

struct node {
    uint32_t segment;
    struct routine *routine;
    struct stack in;
    struct stack out;
    enum node_kind kind;
    struct node *succs[2];

    /* A node on SEGMENT_EMPTY stands on an edge, or before the first segment of a routine. */
    struct node *source; /* the node that the edge leaves */

    struct hypothesis *hypothesis; /* the last on the path that made the node; see refute.c */
    uint32_t searched;             /* see sharing.c */

    uint32_t target; /* the segment that it jumps to */
    struct routine *callee;
    uint32_t return_label;
    uint32_t resumed_inputs; /* the callee's, when succs[0] was made */
    VEC(struct node *) arms;

    uint32_t pred_count; /* the rest is the lifter's */
    block_id block;
};

typedef VEC(struct node *) node_vec;

struct routine {
    uint32_t id;
    uint32_t segment;
    struct node *root;
    uint32_t input_count;  /* how many words of its caller's stack it touches */
    uint32_t return_depth; /* of its return address among them, 0 being the top; or NO_ID */
    bool is_frame;         /* those two are given by its callers; see frames.c */

    bool returns;
    bool exit_is_exact; /* it returns on a path with no call through a pointer */
    int32_t exit_height;
    id_vec leftovers; /* where it leaves copies of its return address, as depths from exit_height */

    uint32_t likely_depth; /* the return depth that its first caller suggests */
    bool likely_follows;   /* the label there follows that caller's jump */
    byte_vec lost;         /* by depth on entry: enum loss */
    node_vec sites;        /* the calls to it */
    bool changed;          /* since its sites were last settled */

    struct function *fn; /* the lifter's */
};

/* The results of a call are the words that it leaves where its arguments were, and above. */
static inline uint32_t words_left_by(const struct routine *routine)
{
    return (uint32_t)(routine->exit_height + (int32_t)routine->input_count);
}

/* Whether the word at `depth` of what a routine leaves is its return address. Depths must descend,
 * and `*remaining` starts as the number of such words. */
static inline bool is_leftover(const struct routine *routine, uint32_t depth, uint32_t *remaining)
{
    const bool found = *remaining > 0 && routine->leftovers.at[*remaining - 1] == depth;

    *remaining -= found;
    return found;
}

/* Returns the routine where the code starts; all that it leads to is in program.scratch. Raises
 * FAULT_INPUT or FAULT_UNLIFTABLE. */
struct routine *explore(struct segments *segments);

#endif
