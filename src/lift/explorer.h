/* explorer.h - the state that the files behind explore() share.
 *
 * Exploring is optimistic: it takes a jump for a call, a word which differs between two paths for
 * one that is never jumped to, a recursive callee to reach no deeper than it has so far. It checks
 * each of these, and when one fails it notes what it learnt in `lore` and runs another round. Only
 * a round in which none fails counts. */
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
    bool irregular; /* it cannot start one */
    uint32_t input_count; /* of that routine */
    uint32_t return_depth;
};

/* What this round has seen of a segment. */
struct sighting {
    struct routine *routine;    /* that it starts */
    const struct routine *host; /* of its latest node */
    bool inlined;               /* a jump that might have been a call went to it */
    bool runs;                  /* some node of it finds enough stack */
    uint8_t lost;               /* of its label: enum loss */
};

/* The ways to explore, in the order that they are tried. Only STRATEGY_TYPED leaves paths out. */
enum strategy {
    STRATEGY_SHARED,  /* one routine makes every computed jump; see share_dispatch() */
    STRATEGY_TYPED,   /* takes the fork's calls through pointers to be well typed */
    STRATEGY_REGULAR, /* as the next, but copies a routine that ends in a call through a pointer */
    STRATEGY_TOLERANT,
    STRATEGY_COPYING, /* no calls */
    STRATEGY_COUNT
};

/* What a call is waiting for. */
enum patience {
    AWAIT_ALL,
    AWAIT_RETURN, /* no longer for its turn among the calls that start a hypothesis */
    AWAIT_NOTHING
};

/* That a routine gets to a segment with a stack. Those three make a situation. */
struct hypothesis {
    const struct routine *routine;
    uint32_t segment;
    struct stack stack;
    bool refuted;
    int32_t lowest;      /* the position that the paths from there have touched */
    struct probe *probe; /* that goes on if it is refuted, or NULL */
};

struct refutation {
    id_vec spelling; /* of the situation */
    int32_t lowest;  /* it holds whatever lies below this position */
};

/* The situations that are ruled out; in program.arena. */
struct refutations {
    VEC(struct refutation) all;
    struct table index;
};

/* Why an attempt fails; `reason` is NULL if it does not. */
struct refusal {
    const struct node *node; /* or NULL, for the latest */
    const char *reason;
};

#define NO_CONVENTION "the calls and returns here follow no convention"

struct explorer {
    struct segments *segments;
    struct arena *arena;
    struct lore *lore; /* by segment */
    enum strategy strategy;
    struct refutations *refutations;
    bool probing;

    struct sighting *sightings; /* by segment */
    struct routine *start;
    VEC(struct routine *) routines;
    struct table frame_index;
    node_vec nodes;
    struct table node_index;

    node_vec work;
    VEC(struct routine *) changed;
    node_vec unreturned; /* calls whose callee has not returned so far */
    node_vec deferred;   /* calls that wait to start a hypothesis */
    node_vec back_edges; /* that wait for a node to go to */
    VEC(struct probe *) probes;
    node_vec dispatches;
    id_vec escaped;         /* the segments whose labels a computed jump may reach */
    bool dispatches_behind; /* some dispatch lacks an arm */
    node_vec underflows;
    node_vec copied; /* nodes whose segment had one in the same routine already */

    struct hypothesis *hypothesis; /* what new nodes inherit */

    int64_t budget;
    bool again;               /* something taken for granted has failed */
    bool improvable;          /* another round would find more calls */
    const struct node *stray; /* a computed jump that is no call */
    struct refusal misfit;    /* why STRATEGY_TYPED does not suit the code */

    ref *window; /* by depth: the tokens that the segment being run can reach */
    VEC(struct write) buffer;
    VEC(struct write) kept;
    id_vec spelling;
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

/* The node that makes the jump which `node` makes or stands behind. */
static inline const struct node *jumper_of(const struct node *node)
{
    return node->source != NULL ? node->source : node;
}

/* Whether `node` is one of the calls that a call through a function pointer may be. */
static inline bool is_arm(const struct explorer *explorer, const struct node *node)
{
    return explorer->strategy == STRATEGY_TYPED && segment_at(explorer, node->segment)->is_arm;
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
bool has_node_at_height(const struct explorer *explorer, const struct routine *routine,
                        uint32_t segment, int32_t height);

/* routines.c */

/* With a `return_depth` other than NO_ID it is a frame, whose root leads nowhere if that depth is
 * ruled out. */
struct routine *new_routine(struct explorer *explorer, uint32_t segment, uint32_t return_depth);

/* The depth of the label after the jump that `node` makes or stands behind, or NO_ID. */
uint32_t following_depth(const struct explorer *explorer, const struct node *node);

/* Whether a jump from `node` to `target`, where no node fits, is worth trying as a call. */
bool may_be_call(const struct explorer *explorer, const struct node *node, uint32_t target);

/* Whether the computed jump of `node` is a call. */
bool is_computed_call(const struct explorer *explorer, const struct node *node);

/* Makes `node` a call of its target. settle_call() then resumes after it, or takes that back. */
void start_call(struct explorer *explorer, struct node *node);
void settle_call(struct explorer *explorer, struct node *node, enum patience patience);

/* Gives up the tokens of a call's arguments, and notes its return label. */
void pass_arguments(struct explorer *explorer, struct node *node);

/* Makes `node` a plain jump to its target. */
void copy_target(struct explorer *explorer, struct node *node);

/* Whether a jump to `token` returns from the routine; if so, `node` becomes a NODE_LEAVE. */
bool try_leave(struct explorer *explorer, struct node *node, ref token);

/* Notes that a routine touches `position`. */
void deepen(struct explorer *explorer, struct routine *routine, int32_t position);

/* Notes that a routine breaks the calling convention, so that the next round copies it instead.
 * In a frame, that refutes the hypothesis. */
void demote(struct explorer *explorer, const struct routine *routine);

/* frames.c */

/* Makes every label that may be a return address steer from the start. */
void expect_return_labels(struct explorer *explorer);

/* The depth of the return address, if `node` is a call; or NO_ID. */
uint32_t sure_return_depth(const struct explorer *explorer, const struct node *node);

/* Makes the jump of `node` to its target, unless that is to be done as in other strategies. */
bool jump_typed(struct explorer *explorer, struct node *node);

bool closes_loop(const struct explorer *explorer, const struct node *node, uint32_t target);

/* Links the back edges that can be, and returns whether there were any. The rest are refuted. */
bool close_loops(struct explorer *explorer);

/* refute.c */

/* Makes a situation the current hypothesis and returns NULL, or returns what rules it out. */
const struct refutation *suppose(struct explorer *explorer, const struct routine *routine,
                                 uint32_t segment, struct stack stack);

/* Notes that what follows from the current hypothesis may depend on the word at `position`. */
void note_touch(struct explorer *explorer, int32_t position);

/* Called on something that the fork's code never does, to rule the current hypothesis out. */
void refute(struct explorer *explorer);
void refute_at(struct explorer *explorer, struct node *node);

static inline bool is_abandoned(const struct node *node)
{
    return node->hypothesis != NULL && node->hypothesis->refuted;
}

/* probe.c */

/* Does nothing unless the round is probing, and the depth is known. */
void start_probe(struct explorer *explorer, const struct node *call, uint32_t return_depth);
void advance_probe(struct explorer *explorer, struct probe *probe);

/* sharing.c */

/* Seals copied segments from which, as the round has shown, nothing touches the stack on entry.
 * True if it seals any. */
bool seal_copies(struct explorer *explorer);

#endif
