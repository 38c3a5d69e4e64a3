/* explorer.h - the state that the files behind explore() share.
 *
 * Exploring guesses: that a jump is a call, that a word which differs between two paths will never
 * be jumped to, that a recursive callee reaches no deeper than it has so far. When a guess fails,
 * it notes what it learnt in `lore` and runs another round. Only a round without a failed guess
 * counts, so no guess can make the result wrong. */
#ifndef EVMSPILL_LIFT_EXPLORER_H
#define EVMSPILL_LIFT_EXPLORER_H

#include "lift/graph.h"

/* How a token ceased to be followed. */
enum loss {
    LOSS_BLURRED = 1 << 0,  /* at a join, as an argument or as a result */
    LOSS_CONSUMED = 1 << 1, /* as an operand */
};

/* What earlier rounds learnt of a segment. */
struct lore {
    bool steers;    /* its label travels on the stack to a jump, so joins must keep it apart */
    bool called;    /* it starts a routine */
    bool varies;    /* calls through pointers go to a variant of it; see doubts.c */
    bool irregular; /* it cannot start one */
    uint32_t reach; /* of that routine */
    uint32_t return_depth;
};

/* What this round has seen of a segment. */
struct sighting {
    struct routine *routine;    /* that it starts */
    const struct routine *host; /* of its latest node */
    bool inlined;               /* a jump that might have been a call went to it */
    bool varied;                /* lore.varies was set in this round */
    bool runs;                  /* some node of it finds enough stack */
    uint8_t lost;               /* of its label: enum loss */
};

/* The ways to explore, in the order that they are tried. */
enum strategy {
    STRATEGY_REGULAR,  /* as the next but one, giving up where the next may do better */
    STRATEGY_DOUBTING, /* rules out targets of function pointers by what follows the call */
    STRATEGY_TOLERANT,
    STRATEGY_COPYING, /* no calls */
    STRATEGY_COUNT
};

/* What a call is waiting for. */
enum patience {
    AWAIT_ALL,
    AWAIT_RETURN, /* no longer for its turn among the doubted calls */
    AWAIT_NOTHING
};

struct explorer {
    struct segments *segments;
    struct arena *arena;
    struct lore *lore; /* by segment */
    enum strategy strategy;
    uint32_t segment_limit;
    struct table refuted; /* both in program.arena; see doubts.c */
    struct table variants;

    struct sighting *sightings; /* by segment */
    struct routine *start;
    uint32_t routine_count;
    node_vec nodes;
    struct table node_index;

    node_vec work;
    VEC(struct routine *) changed;
    node_vec unreturned; /* calls whose callee has not returned so far */
    node_vec doubted;    /* calls through pointers that wait to be resumed */
    node_vec dispatches;
    id_vec escaped;         /* the segments whose labels a computed jump may reach */
    bool dispatches_behind; /* some dispatch lacks an arm */
    node_vec underflows;
    node_vec copied; /* nodes whose segment had one in the same routine already */

    struct node *doubt; /* what new nodes inherit */
    VEC(uint64_t) refutations;
    const struct routine *pointer_target; /* the first to return from a call through a pointer */
    bool arities_differ;                  /* among such targets, or the calls are the fork's */

    int64_t budget;
    bool again;                  /* a guess has failed */
    bool improvable;             /* another round would find more calls */
    const struct node *stray;    /* a computed jump that is no call */
    const struct node *narrowed; /* a computed call that lacks an arm because of its arity */

    ref *window; /* by depth: the tokens that the segment being run can reach */
    VEC(struct write) buffer;
    VEC(struct write) kept;
};

static inline const struct segment *segment_at(const struct explorer *explorer, uint32_t segment)
{
    return &explorer->segments->all.at[segment];
}

static inline uint32_t segment_of(const struct explorer *explorer, ref label)
{
    return explorer->segments->of_label[ref_index(label)];
}

static inline bool holds_label(struct stack stack)
{
    return stack.top != NULL && stack.top->labels > 0;
}

/* tokens.c */

/* The token at `position`. `*cursor` starts at the top of a stack, and positions must descend. */
ref next_token(const struct routine *routine, const struct cell **cursor, int32_t position);

/* The depth of the topmost word that holds `label`, or any label if that is NO_ID; or NO_ID. */
uint32_t find_label(struct stack stack, uint32_t label);

/* Pops to `height`, and stores the tokens of explorer.buffer, whose positions ascend. */
struct stack store_tokens(struct explorer *explorer, const struct routine *routine,
                          struct stack stack, int32_t height);

/* Sets node.out, and returns the token that the segment jumps to. */
ref run_segment(struct explorer *explorer, struct node *node);

/* Whether a jump has gone to the token, in this round or an earlier one. */
bool token_steers(const struct explorer *explorer, const struct routine *routine, ref token);
void note_steering(struct explorer *explorer, struct routine *routine, ref token);
void lose_token(struct explorer *explorer, struct routine *routine, ref token, enum loss loss);

/* Gives up the tokens in which two stacks of one height differ, unless one of them steers. */
bool join_stacks(struct explorer *explorer, struct routine *routine, struct stack a,
                 struct stack b);

/* explore.c */

/* Runs a round, until nothing is left to do or the budget is spent. */
void explore_once(struct explorer *explorer);

/* The node of `segment` that fits `stack`, made and queued if there is none. */
struct node *enter_segment(struct explorer *explorer, struct routine *routine, uint32_t segment,
                           struct stack stack);
struct node *new_node(struct explorer *explorer, struct routine *routine, uint32_t segment,
                      struct stack stack);

/* routines.c */

struct routine *new_routine(struct explorer *explorer, uint32_t segment);

/* Whether a jump from `node` to `target`, where no node fits, is worth trying as a call. */
bool may_be_call(const struct explorer *explorer, const struct node *node, uint32_t target);

/* Whether the computed jump of `node` is a call. */
bool is_computed_call(const struct explorer *explorer, const struct node *node);

/* Whether `node` is one of the calls that a call through a function pointer may be. */
bool is_arm_of_call(const struct explorer *explorer, const struct node *node);

/* Makes `node` a call of its target. settle_call() then resumes after it, or takes that back. */
void start_call(struct explorer *explorer, struct node *node);
void settle_call(struct explorer *explorer, struct node *node, enum patience patience);

/* Makes `node` a plain jump to its target. */
void copy_target(struct explorer *explorer, struct node *node);

/* Whether a jump to `token` returns from the routine; if so, `node` becomes a NODE_LEAVE. */
bool try_leave(struct explorer *explorer, struct node *node, ref token);

/* Notes that a routine touches `position`. */
void deepen(struct explorer *explorer, struct routine *routine, int32_t position);

/* Notes that a routine breaks the calling convention, so that the next round copies it instead. */
void demote(struct explorer *explorer, const struct routine *routine);

/* doubts.c */

/* Whether `call` is an arm whose outcome is in doubt. Notes its callee's arity, if that returns. */
bool is_doubted(struct explorer *explorer, const struct node *call);

/* Whether to go on from a doubted call, to `label` with the stack `after`. */
bool admit_doubted(struct explorer *explorer, struct node *call, uint32_t label,
                   struct stack after);

/* The segment that an arm calls, where its return address lies at `depth`. */
uint32_t choose_variant(struct explorer *explorer, const struct node *arm, uint32_t depth);

/* Whether to explore a new routine from its root. A variant is in doubt from the start. */
bool admit_routine(struct explorer *explorer, struct routine *routine);

/* Called on something that solc's code never does. True if a doubted call takes the blame. */
bool blame_doubt(struct explorer *explorer);

/* Keeps the round's refutations for the next; false if there are none to keep. */
bool keep_refutations(struct explorer *explorer);

/* sharing.c */

/* Seals copied segments from which, as the round has shown, nothing touches the stack on entry.
 * True if it seals any. */
bool seal_copies(struct explorer *explorer);

#endif
