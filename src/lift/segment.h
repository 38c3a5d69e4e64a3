/* segment.h - the input cut into straight runs of items, each run once on symbolic values.
 *
 * A segment says what it does to any stack that it is entered with, so that the later steps never
 * read items again, however many copies of it they make. */
#ifndef EVMSPILL_LIFT_SEGMENT_H
#define EVMSPILL_LIFT_SEGMENT_H

#include "lift/lift.h"

/* A word as a segment sees it: a kind in the top two bits, and an index. A REF_CONSTANT is also a
 * value_id, and so is a REF_RESULT once the segment has been placed in a function. */
typedef uint32_t ref;

#define REF_RESULT 0x00000000U /* the result of the segment's operation of that index */
#define REF_LABEL 0x40000000U
#define REF_CONSTANT CONSTANT_BIT
#define REF_ENTRY 0xc0000000U /* the word at that depth on entry, 0 being the top */

static inline uint32_t ref_kind(ref value)
{
    return value & REF_ENTRY;
}

static inline uint32_t ref_index(ref value)
{
    return value & ~REF_ENTRY;
}

enum {
    MAX_ACCESS_DEPTH = 1 << 16, /* of DUPX and SWAPX */
    MAX_OPERANDS = 7,
    LABEL_BITS = 32,
};

/* An operation that the IR keeps. op_table gives the number of operands. */
struct operation {
    enum op op;
    uint32_t item;
    const ref *args;
};

/* A word that the segment leaves changed. Position 0 is just above the top on entry. */
struct write {
    int32_t position;
    ref value;
};

struct named_word {
    ref value;
    uint32_t item;
};

enum ending {
    END_FALL,   /* to `next` */
    END_JUMP,   /* to exit.args[0] */
    END_BRANCH, /* to `taken` if exit.args[0] is not zero, else to `next` */
    END_HALT,
    END_FAULT, /* exit.item cannot be lifted */
};

struct segment {
    uint32_t first; /* its items, up to but without `end` */
    uint32_t end;
    uint32_t label;     /* that starts it, or NO_ID */
    uint32_t following; /* the label after its JUMP, or after the last arm; or NO_ID */

    uint32_t input_count; /* how many words of the stack on entry it touches */
    int32_t growth;
    VEC(struct operation) operations;
    VEC(struct write) writes; /* ascending */
    id_vec consumed;          /* the REF_LABEL and REF_ENTRY words that it uses as data */
    VEC(struct named_word) debug_values; /* for ir_add_debug_value() */

    enum ending ending;
    struct operation exit; /* `item` is NO_ID where no item ends it */
    uint32_t next;
    uint32_t taken;
    enum fault fault;
    const char *reason;

    bool jumps_to_pointer; /* to a word just unpacked, as stock solc calls a function pointer */
    bool reaches_pointer;  /* an arm may lie ahead, before the next return */

    bool pointed;       /* its label is used as data somewhere */
    bool carried;       /* some segment leaves its label on the stack */
    bool is_arm;        /* of the fork's call through a pointer: `if (pointer == f) goto f` */
    bool is_dispatcher; /* see share_dispatch() */
    bool sealed; /* no path from it touches the stack on entry; exploring may find more such */
    bool is_halting_tail; /* it is sealed, and no loop or return lies ahead */
};

typedef VEC(struct segment) segment_vec;

static inline bool jumps_to_label(const struct segment *segment)
{
    return segment->ending == END_JUMP && ref_kind(segment->exit.args[0]) == REF_LABEL;
}

/* The fixed segments. The code starts at SEGMENT_START. */
enum {
    SEGMENT_EMPTY,
    SEGMENT_INVALID,
    SEGMENT_START
};

struct segments {
    struct program *program;
    const struct bytecode *const *subs;
    segment_vec all;
    uint32_t *of_label;
    uint32_t max_input_count;
    struct table carriers; /* from each constant that holds a label's number to that label */
    bool has_arms;
    bool has_pointer_jump;
    bool is_solidity; /* it calls through pointers, and shows that it comes from Solidity */
    bool is_typed;    /* and from the fork, so that the premises in evm/assumptions.h hold */
    bool has_bare_jumpdest;
    bool has_memory_guard;
};

/* Fills in `segments`, which has its program and subs, from program.scratch. */
void cut_segments(struct segments *segments);

/* Given a segment's `first` and `label`, fills in `end`, and `input_count` to `jumps_to_pointer`.
 * A JUMPI to anything but a label is left with `taken` NO_ID, and its target on the stack. */
struct evaluator;
struct evaluator *new_evaluator(struct segments *segments);
void evaluate_segment(struct evaluator *evaluator, struct segment *segment);

/* Takes the outcomes of solc's `try` past the branch that tells them apart. */
void thread_try_outcomes(struct segments *segments);

/* Where comparing each computed call with each target would outgrow the input, replaces `all` by a
 * copy in which those calls go on to one more segment, which makes the jump. True if it does. */
bool share_dispatch(struct segments *segments);

/* Sets `has_arms`, `is_solidity` and `is_typed`, and each `is_arm` and `reaches_pointer`. */
void find_pointer_calls(struct segments *segments);

/* The first item of a segment that needs more words than it finds, when the segment is entered with
 * `height` words, fewer than its inputs. */
uint32_t find_underflow(struct segments *segments, const struct segment *segment, uint32_t height,
                        uint32_t *needed, uint32_t *found);

/* The operations with which solc puts a label into a word and takes it out again. */
static inline bool op_packs_labels(enum op op)
{
    return op == OP_AND || op == OP_OR || op == OP_SHL || op == OP_SHR || op == OP_MUL ||
           op == OP_DIV;
}

/* The constant that stands for a label as data. */
value_id label_constant(struct segments *segments, uint32_t label);

#endif
