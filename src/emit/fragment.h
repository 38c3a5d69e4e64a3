/* fragment.h - straight runs of items, with the jumps between them still to be written. There is
 * one for each block, and one for each edge of a branch that needs code. A fragment's label is its
 * index; return labels come after those. */
#ifndef EVMSPILL_EMIT_FRAGMENT_H
#define EVMSPILL_EMIT_FRAGMENT_H

#include "schedule/plan.h"

enum {
    SHORT_LABELS = 256, /* the addresses that fit a byte */
    SCALING_BYTES = 3,  /* of the PUSH and SHL that multiply by a table's unit */
    SCALING_GAS = 6
};

/* Each is also the number of ways out. */
enum ending {
    ENDS_HERE,   /* its last item halts, or jumps for good */
    ENDS_GOTO,   /* to next[0] */
    ENDS_BRANCH, /* to next[0] if the top word is not zero, else to next[1] */
};

struct fragment {
    item_vec items;
    enum ending ending;
    uint32_t next[2];
    float weight;         /* the bytes that one gas is worth in it */
    float next_weight[2]; /* likewise, on each way out */
    function_id function;
    block_id block;
    uint32_t terminator_location;
    uint32_t table;      /* that it ends with a jump through, or NO_ID */
    bool pinned[2];      /* that way out falls through, whatever else would gain by it */
    uint32_t same_as;    /* the fragment that runs in its place: itself, unless it is dropped */
    uint32_t references; /* jumps to it */
    uint32_t follower;   /* the fragment laid out after it in its chain, or NO_ID */
};

struct emitter {
    struct program *program;
    struct function_plan *plans;
    struct code *code;
    struct arena *arena;
    bool optimising;
    uint32_t first_slot;
    VEC(struct fragment) fragments;
    uint32_t *first_fragment; /* by function: block b's fragment is this plus b */
    id_vec order;             /* the fragments that are written */
    struct table word_index;
    uint32_t return_labels;

    /* By the call_key() of a call that has lost its jump: where kept_calls names its twin. */
    struct table shared_calls;
    VEC(uint64_t) kept_calls;
};

static inline uint64_t call_key(function_id function, value_id call)
{
    return (uint64_t)function << 32 | call;
}

/* Marks the number of a return label until the fragments are all made. */
#define RETURN_LABEL_BIT 0x80000000U

struct item make_item(const struct emitter *e, enum op op, uint32_t arg, uint32_t location);
struct item word_item(struct emitter *e, word number, uint32_t location);
uint32_t fragment_of(const struct emitter *e, uint32_t index);
uint32_t item_size(const struct emitter *e, const struct item *item);

/* lower.c */
void lower_function(struct emitter *e, struct function_plan *plan);

/* share.c: skips empty fragments, and keeps one of those that are equal or end alike. */
void share_fragments(struct emitter *e);

/* dispatch.c: ends a comparison with a constant with that constant's push and the comparison. */
void straighten_test(struct fragment *fragment);

/* dispatch.c: pins the way from the entry through the tests of the selector. Returns the first
 * test, or NO_ID. */
uint32_t pin_dispatch(struct emitter *e);

bool is_selector_test(const struct emitter *e, const struct fragment *fragment);
bool has_byte_tables(const struct emitter *e);

/* dispatch.c: gives each table of bytes the least unit that reaches its labels in `order`. */
void scale_tables(struct emitter *e);

/* traces.c: takes the range from a revert without a message that is no one line's. */
void hide_shared_reverts(struct emitter *e);

/* traces.c: whether a JUMP or JUMPI between two fragments is of type JUMP_ENTER. */
bool enters_frame(const struct emitter *e, const struct fragment *from, enum op op,
                  const struct fragment *to, bool precedes_label);

/* layout.c: whether a branch's last item computes the condition, and has an opposite. */
bool ends_with_test(const struct emitter *e, const struct fragment *fragment);

/* layout.c: no less than a fragment takes, where labels fit two bytes, if `follower` comes next. */
uint32_t fragment_size(const struct emitter *e, const struct fragment *fragment, uint32_t follower);

/* layout.c: sets `order`, and inverts the branches that gain by it. */
void lay_out(struct emitter *e);

#endif
