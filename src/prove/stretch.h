/* stretch.h - the input's stack code and the first IR, cut into stretches that run side by side.
 *
 * A stretch starts at a block or after a call, and ends at an edge, a call, a return or a halt. It
 * is replayed once, on words of which it knows only their depth on entry. Whatever it needs of such
 * a word is a *claim*, which stretch.c carries back over every edge until some stretch meets it. */
#ifndef EVMSPILL_PROVE_STRETCH_H
#define EVMSPILL_PROVE_STRETCH_H

#include "prove/links.h"

/* A word of the stack: a value_id, ENTRY_WORD plus a depth on entry, or WORD_UNKNOWN. The
 * others are only ever claimed. */
typedef uint32_t stack_word;

enum {
    ENTRY_WORD = 0x40000000,
    WORD_UNKNOWN = ENTRY_WORD - 1,
    WORD_PRESENT = ENTRY_WORD - 2, /* any word at all */
    WORD_RETURN = ENTRY_WORD - 3,  /* the address to which this call returns */
    WORD_DATA = ENTRY_WORD - 4,    /* 0, or the result of an instruction */
    WORD_PLAIN = ENTRY_WORD - 5,   /* none of claims.return_labels, or else an argument */
    WORD_OWN = ENTRY_WORD - 6,     /* any word of the function's frame */
    WORD_CALLERS = ENTRY_WORD - 7  /* from here down lies, untouched, what was under the frame */
};

#define NOWHERE NO_ID /* the item of a jump that fails */

/* The item to run next or, if `jumping`, the one that has still to jump to the top word. */
struct point {
    uint32_t item;
    bool jumping;
};

struct way_in {
    struct stretch *from;
    uint32_t popped; /* words that it takes off the stack with which `from` ends */
    uint32_t pred;   /* its index among the block's predecessors, or NO_ID after a call */
    value_id call;   /* into a function: the call. Otherwise NO_ID */
    stack_word zero; /* of `from`: a word that is 0 on this way, or WORD_UNKNOWN */
};

typedef VEC(struct way_in) way_vec;

struct stretch {
    uint32_t id;
    struct frame *frame;
    block_id block;
    uint32_t next; /* the IR's instruction, as for ir_listed() */
    struct point start;
    struct point point;
    uint32_t last;    /* the item that ran last, or NO_ID. It only guides */
    uint32_t room;    /* the words of the frame on the first way in. It only bounds the search */
    value_id resumed; /* the call after which it starts, or NO_ID */
    bool has_run;     /* some item of the input, or a jump that was due */
    uint32_t jump;    /* the item that has just jumped to `point`, or NO_ID */
    way_vec ways;

    /* The stack, by position. 0 is just above the top on entry. */
    int32_t height;
    id_vec above;
    id_vec below; /* from position -1 down, as far as it is touched */
};

/* A function, with the convention that its first return suggests and every return must keep. */
struct frame {
    const struct function *fn;
    struct stretch **at_block;
    struct stretch **definer;      /* by value */
    value_id *known;               /* by value: the number that it always is, or NO_ID */
    uint32_t return_depth;         /* on entry; NO_ID until it is seen to return */
    id_vec left;                   /* deepest first: the index of a result, or WORD_RETURN */
    VEC(struct stretch *) waiting; /* to resume when it does */
};

struct claim {
    struct stretch *stretch;
    uint32_t depth; /* on entry */
    stack_word wanted;
};

struct claims {
    struct arena *arena;
    VEC(struct claim) all;
    struct table index;
    struct table return_labels; /* has the constants that may be return addresses */

    struct trap failure;
    struct finding finding;
};

static inline bool is_entry_word(stack_word held)
{
    return !ir_is_constant(held) && held >= ENTRY_WORD;
}

/* A call gives a function that returns its arguments and a return address. */
static inline uint32_t frame_words(const struct function *fn)
{
    return fn->id == 0 ? 0 : fn->params.count + 1;
}

static inline const way_vec *calls_of(const struct frame *frame)
{
    static const way_vec none = {0};
    const struct stretch *entry = frame->at_block[frame->fn->entry];

    return entry != NULL ? &entry->ways : &none;
}

/* The words of the frame, if the stretch is always entered as it first was. */
static inline uint32_t height_of(const struct stretch *stretch)
{
    return stretch->room + (uint32_t)stretch->height;
}

/* Unless `holds`, notes the finding and raises a fault on claims.failure. */
void require_of(struct claims *claims, const struct stretch *stretch, bool holds,
                const char *reason);

/* The word at a depth of the stretch's stack as it now stands, 0 being the top. */
stack_word word_at_depth(const struct stretch *stretch, uint32_t depth);

/* Claims that a word of the stretch is what is `wanted` at the stretch's present instruction. */
void claim_word(struct claims *claims, struct stretch *stretch, stack_word held, stack_word wanted);

/* Claims WORD_CALLERS at a depth of the stack as it now stands. */
void claim_callers(struct claims *claims, struct stretch *stretch, uint32_t depth);

/* Claims WORD_OWN likewise. */
void claim_own(struct claims *claims, struct stretch *stretch, uint64_t depth);

/* A guess at a word, from the first way into each stretch: a constant, an entry word of the whole
 * function, or WORD_UNKNOWN. `zero` is the constant 0. */
stack_word guess_word(const struct stretch *stretch, stack_word held, value_id zero);

/* Once every stretch has been replayed: returns if all claims hold. */
void settle_claims(struct claims *claims);

#endif
