/* checker.h - what the parts of the checker share. check/check.h gives the argument. */
#ifndef EVMSPILL_CHECK_CHECKER_H
#define EVMSPILL_CHECK_CHECKER_H

#include "check/term.h"

/* Slots are numbered from the start of the region. */
struct slot_range {
    uint32_t first;
    uint32_t last;
};

typedef VEC(struct slot_range) slot_range_vec;

/* What is known of one value of the function that is being checked. */
struct checked_value {
    term_id term;         /* NO_ID until term_of() works it out */
    term_id alias;        /* in this block: the term that shares its slot, or else itself */
    uint32_t slot;        /* if it is spilled, or NO_ID */
    uint32_t rank;        /* its index in its block's `order`, or NO_ID */
    uint32_t site;        /* of a call: its index in `calls`, or NO_ID */
    value_id next_result; /* of a call, its first IR_RESULT; of that, the next; or NO_ID */
};

struct checked_block {
    uint32_t first_edge; /* where its successors start in checker.pred_index */
    block_id same_start; /* a later block that it reaches by no code at all, or itself */
    bool after_overrun;  /* an INSTR_OVERRUNS instruction may have run before it */
};

/* What a call to a function may do. The checker works this out for itself, from the table of
 * operations: those of analysis/calls.h are what the scheduler went by. */
struct call_effects {
    unsigned reads; /* enum state */
    unsigned writes;
    bool may_stop; /* it may halt, fail or never end */
    bool recurses;
    bool uses_slots;
    slot_range_vec stores; /* the slots that it may write, ascending */
};

struct slot_change {
    uint32_t slot;
    term_id old;
};

struct checker {
    const struct program *program;
    const struct code *code;
    struct arena *arena;
    struct terms terms;
    uint32_t *label_item;           /* by label */
    struct call_effects *summaries; /* by function */

    /* Where the checker is; `block`, `successor` and `item` are NO_ID where they do not apply. */
    const struct function *fn;
    const struct function_code *emitted;
    block_id block;
    block_id successor;
    uint32_t item;

    struct checked_value *values;
    struct checked_block *blocks;
    id_vec pending;    /* values whose terms are being worked out */
    id_vec pred_index; /* by edge: which predecessor of its target it is */

    /* The machine. */
    id_vec stack;                    /* terms */
    uint32_t below;                  /* the most words of the function that lie under `stack` */
    term_id *slots;                  /* by slot */
    id_vec filled;                   /* every slot that is not TERM_UNKNOWN */
    VEC(struct slot_change) changes; /* on this edge, to be undone for the next */
    id_vec fork;       /* the stack at the block's terminator, for each edge to start from */
    uint32_t next;     /* the index in the block's `order` of what runs next */
    uint32_t required; /* from this index on, `order` needs no code */
    bool overrun;      /* an INSTR_OVERRUNS instruction may have run */
    uint32_t peak;     /* the most words that the function has held */
};

/* Raises FAULT_INTERNAL, naming the function, the block or edge, the item, and the stack's top. */
_Noreturn void check_fail(const struct checker *checker, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* items.c: each item is legal by itself. Sets `label_item`. */
void check_items(struct checker *checker);

/* region.c: the region suits the placement, and holds every slot. */
void check_region(const struct checker *checker);
uint32_t slot_at(const struct checker *checker, uint64_t address);

/* An overrun may write over the guard's region, or have its own data there. So from then on no slot
 * is touched, and the function does not return. find_overruns() sets each `after_overrun`. */
void find_overruns(struct checker *checker);
void require_no_overrun(const struct checker *checker, const char *event);

/* summary.c: sets `summaries`, and applies a callee's stores to the machine. */
void gather_summaries(struct checker *checker);
struct call_effects effects_of(const struct checker *checker, const struct instr *instr);
void clobber_slots(struct checker *checker, function_id callee);

/* order.c: the block's `order` is one in which its body may run. Sets each `rank`. */
void check_order(struct checker *checker);

/* values.c: sets `values`. A value is its own term, unless it is a copy, a pure value of constants,
 * or a call, which stands for its return label. wanted_term() applies the block's aliases too. */
void gather_values(struct checker *checker);
term_id term_of(struct checker *checker, value_id value);
term_id wanted_term(struct checker *checker, value_id value);

/* Whether the term is zero exactly where the value is not. */
bool is_negation(struct checker *checker, term_id term, value_id value);

/* machine.c: the stack and the slots. A depth of 0 is the top. */
void require_depth(const struct checker *checker, uint32_t words);
void push_term(struct checker *checker, term_id term);
term_id pop_term(struct checker *checker);
void set_slot(struct checker *checker, uint32_t slot, term_id term);
void expect_word(const struct checker *checker, uint32_t depth, term_id wanted, const char *what,
                 uint32_t number);
void expect_slot(const struct checker *checker, uint32_t slot, term_id wanted, const char *what,
                 uint32_t number);

/* Runs the item if it is one that stands for no instruction and is no jump. */
bool run_shuffle(struct checker *checker, const struct item *item);
void run_pure(struct checker *checker, enum op op);

/* claims.c: a block's `stack` and `in_slots`. */
void enter_checked_block(struct checker *checker);
void leave_checked_block(struct checker *checker);
void check_arrival(struct checker *checker, uint32_t pred_index);

/* call.c: the calling convention. run_call() returns the word that the callee will jump to, or
 * NO_ID if it cannot return. */
void enter_function(struct checker *checker);
term_id run_call(struct checker *checker, value_id call, term_id target);
void receive_results(struct checker *checker, value_id call);
void run_leave(struct checker *checker);

/* replay.c: runs the block and its edges on the machine as it stands. */
void replay_block(struct checker *checker);

static inline const struct block_code *claims_of(const struct checker *checker, block_id block)
{
    return &checker->emitted->blocks[block];
}

static inline term_id word_at(const struct checker *checker, uint32_t depth)
{
    return checker->stack.at[checker->stack.count - 1 - depth];
}

/* The words that the function may hold now. */
static inline uint32_t stack_height(const struct checker *checker)
{
    return checker->stack.count + checker->below;
}

#endif
