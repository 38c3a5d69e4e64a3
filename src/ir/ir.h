/* ir.h - a unit as functions of basic blocks in SSA form.
 *
 * A value is an instruction of the function, or a constant of the program; constants belong to no
 * block. There are no use lists: ir_replace() leaves a forwarding link, readers follow it with
 * ir_arg(), and ir_canonicalise() rewrites all operands at once. Adding an instruction or a block
 * moves the others, so hold IDs across such calls, never pointers.
 *
 * There are no computed jumps and no label values. The lifter gives each label that is used as data
 * a plain number, and turns a jump to a computed value into comparisons and direct calls.
 *
 * A `location` is an index into program.locations, or NO_ID. A front end numbers its locations in
 * the order of its code, which -O0 keeps. A call and a pair of opcodes each have two: the one after
 * their location is that of the return, or of the second opcode.
 *
 * Between passes every function is canonical, and ir_verify() checks that:
 *   - each listed block is reachable, and the entry has no predecessor;
 *   - no two edges join the same pair of blocks;
 *   - a phi has one operand for each predecessor, in the same order;
 *   - no operand is forwarded or deleted, and a definition dominates its uses. */
#ifndef EVMSPILL_IR_IR_H
#define EVMSPILL_IR_IR_H

#include "evm/word.h"
#include "ir/analyses.h"
#include "ir/safety.h"
#include "ir/source_info.h"
#include "support/table.h"
#include "unit/settings.h"
#include "unit/unit.h"

typedef uint32_t value_id;
typedef uint32_t block_id;
typedef uint32_t function_id;

#define CONSTANT_BIT 0x80000000U

/* A constant is its kind's base plus `number`, modulo 2^256. */
enum constant_kind {
    CONSTANT_NUMBER,     /* base 0 */
    CONSTANT_HEAP_SHIFT, /* how far the guard placement moves the heap, else 0. MEMORYGUARD of g
                            is this kind with number g. A multiple of 32 below MAX_REGION_BYTES */
    CONSTANT_RELOCATION, /* K of the relocated placement: the same bounds */
    /* The rest always have number 0; `index` is into the unit's subs, blobs or names. */
    CONSTANT_SUB_OFFSET,
    CONSTANT_SUB_SIZE,
    CONSTANT_DATA_OFFSET,
    CONSTANT_PROGRAM_SIZE,
    CONSTANT_LIBRARY,
    CONSTANT_IMMUTABLE,
    CONSTANT_KINDS
};

enum {
    MAX_REGION_BYTES = 1 << 22
};

struct constant {
    enum constant_kind kind;
    uint32_t index;
    word number;
};

enum instr_flag {
    /* On a path that halts, it may touch memory past the guard; see analysis/safety.h. */
    INSTR_OVERRUNS = 1 << 0,
};

/* An EVM operation has its operands in the EVM's order: args[0] is the top of the stack. Others:
 *
 *   IR_PARAM            listed in function.params, and in no block's lists; `block` is the entry
 *   IR_PHI              listed in block.phis
 *   IR_CALL             aux is the callee, and args[i] goes to its params[i]; not itself a value
 *   IR_RESULT           result number aux of the call args[0]. Results follow their call directly,
 *                       each at most once; an unused one may be missing
 *   IR_MARK             at -O0 only: emits no operation, but some instruction must carry its range
 *   IR_COPY             args[0]; made by the back end only, as is IR_RETURN_ADDRESS
 *   ITEM_ASSIGN_IMMUTABLE      aux indexes the unit's names; args are the base and the value
 *   ITEM_VERBATIM              aux indexes source.verbatims; gives its outputs as a call does its
 *                              results. It may touch any state, and may halt
 *   ITEM_PUSH_DEPLOY_ADDRESS   stays the first instruction of the program's entry block
 *
 * and, as a block's terminator, an opcode that halts or:
 *
 *   IR_GOTO             to succs[0]
 *   IR_BRANCH           to succs[0] if args[0] is not zero, else to succs[1]
 *   IR_TABLE            to succs[i], where args[0] is i times table_stride() and in range. It has
 *                       at most TABLE_MAX_ENTRIES successors, each with no other predecessor
 *   IR_LEAVE            returns args[i] as result i
 *   IR_UNREACHABLE      follows a call that never returns */
struct instr {
    uint16_t op;    /* enum op */
    uint16_t flags; /* enum instr_flag */
    uint32_t arg_count;
    value_id *args;
    block_id block; /* NO_ID once deleted or replaced */
    uint32_t aux;
    uint32_t location;
    value_id forward; /* what replaced it, or NO_ID */
    uint32_t debug;   /* an index into program.debug_values, or NO_ID */
    uint32_t height;  /* IR_CALL: the words of this function that the input keeps on the stack
                       under the callee's return address and arguments */
};

struct block {
    id_vec phis;
    id_vec body;
    value_id terminator;
    id_vec preds;
    id_vec succs;
    uint32_t location;

    /* Set by ir_canonicalise(): the index in function.order, or NO_ID for a block that is gone. */
    uint32_t position;
};

struct function {
    struct program *program;
    function_id id;
    uint32_t location;
    uint8_t forbidden_growth; /* ask analysis/pressure.h */

    VEC(struct instr) instrs;
    VEC(struct block) blocks;
    block_id entry;
    id_vec params; /* params[0] lies deepest */
    uint32_t result_count;

    id_vec order; /* set by ir_canonicalise(): the reachable blocks in reverse post-order */
    struct analyses analyses;
};

enum debug_kind {
    DEBUG_READ,  /* its range may be an identifier */
    DEBUG_WRITE, /* its range may be an assignment */
    DEBUG_UNION  /* of `left` and `right`, which come before it */
};

/* Where the source names a value. Kept only when settings.report is set. */
struct debug_value {
    enum debug_kind kind;
    union {
        uint32_t location;
        uint32_t left;
    };
    uint32_t right;
};

struct program {
    struct arena *arena;   /* lives as long as the program */
    struct arena *scratch; /* whoever allocates from it releases to a mark before returning */
    const struct unit *unit;
    const struct settings *settings;

    /* The bytes of code that are worth spending to save one gas at frequency 1: 1 at 200 runs. */
    float bytes_per_gas;
    bool memory_safe;    /* it keeps the allocator's promises, and would get the guard placement */
    bool tables_allowed; /* IR_TABLE may be made */
    struct relocation_counts relocation;

    VEC(struct function *) functions; /* by ID; 0 is the unit's entry, which nothing calls */
    id_vec bottom_up; /* set by analysis/calls.h: the reachable functions, callees first */

    VEC(struct constant) constants;
    struct table constant_index;
    VEC(struct debug_value) debug_values;

    struct source_info source;
    struct hints *hints; /* ir/hints.h; NULL unless a prover is listening */
};

static inline struct source_location ir_location(const struct program *program, uint32_t location)
{
    return location < program->source.locations.count ? program->source.locations.at[location]
                                                      : NO_LOCATION;
}

/* Constants are interned: equal ones have equal IDs. */
value_id ir_constant(struct program *program, enum constant_kind kind, uint32_t index, word number);
value_id ir_number(struct program *program, word number);
value_id ir_small(struct program *program, uint64_t number);

/* For source_info.guard: the number of the only CONSTANT_HEAP_SHIFT so far, or else 0. */
uint32_t ir_only_guard(const struct program *program);

static inline bool ir_is_constant(value_id value)
{
    return (value & CONSTANT_BIT) != 0;
}

static inline const struct constant *ir_constant_of(const struct program *program, value_id value)
{
    return &program->constants.at[value & ~CONSTANT_BIT];
}

/* The word of a CONSTANT_NUMBER, or NULL for any other value. Valid until the next new constant. */
static inline const word *ir_number_of(const struct program *program, value_id value)
{
    if (!ir_is_constant(value) || ir_constant_of(program, value)->kind != CONSTANT_NUMBER)
        return NULL;
    return &ir_constant_of(program, value)->number;
}

static inline bool ir_is_number(const struct function *fn, value_id value, uint64_t wanted)
{
    const word *number = ir_number_of(fn->program, value);

    return number != NULL && word_is(*number, wanted);
}

static inline struct instr *ir_instr(const struct function *fn, value_id value)
{
    return &fn->instrs.at[value];
}

static inline struct block *ir_block(const struct function *fn, block_id block)
{
    return &fn->blocks.at[block];
}

static inline struct instr *ir_terminator(const struct function *fn, block_id block)
{
    return ir_instr(fn, ir_block(fn, block)->terminator);
}

/* The instruction at `index` of a block's body, or past its end the terminator. */
static inline value_id ir_listed(const struct block *block, uint32_t index)
{
    return index < block->body.count ? block->body.at[index] : block->terminator;
}

/* The operation that defines a value; ITEM_PUSH for any constant. */
static inline enum op ir_op(const struct function *fn, value_id value)
{
    return ir_is_constant(value) ? ITEM_PUSH : (enum op)ir_instr(fn, value)->op;
}

static inline value_id ir_resolve(const struct function *fn, value_id value)
{
    while (!ir_is_constant(value) && ir_instr(fn, value)->forward != NO_ID)
        value = ir_instr(fn, value)->forward;
    return value;
}

static inline value_id ir_arg(const struct function *fn, value_id value, uint32_t index)
{
    value_id *arg = &ir_instr(fn, value)->args[index];

    return *arg = ir_resolve(fn, *arg);
}

static inline struct function *ir_callee(const struct function *fn, const struct instr *call)
{
    return fn->program->functions.at[call->aux];
}

/* Whether its values are the IR_RESULTs that follow it, and how many those may be. */
static inline bool ir_has_results(enum op op)
{
    return op == IR_CALL || op == ITEM_VERBATIM;
}

static inline uint32_t ir_result_count(const struct function *fn, const struct instr *instr)
{
    return instr->op == IR_CALL ? ir_callee(fn, instr)->result_count
                                : fn->program->source.verbatims.at[instr->aux].outputs;
}

/* A function starts with an empty entry block, and a block with the terminator IR_UNREACHABLE. */
struct function *ir_new_function(struct program *program);
block_id ir_new_block(struct function *fn, uint32_t location);
value_id ir_new_param(struct function *fn, uint32_t location);

/* Makes an instruction of `block` without listing it there. With `args` NULL they are NO_ID. */
value_id ir_new_instr(struct function *fn, block_id block, enum op op, uint32_t arg_count,
                      const value_id *args, uint32_t location);

/* The same, listed at the end of the block's body. */
value_id ir_append(struct function *fn, block_id block, enum op op, uint32_t arg_count,
                   const value_id *args, uint32_t location);

/* A listed phi with an operand of NO_ID for each predecessor. */
value_id ir_new_phi(struct function *fn, block_id block, uint32_t location);

/* Returns the `aux` of an ITEM_VERBATIM. Copies the bytes, and notes whether they read MSIZE. */
uint32_t ir_add_verbatim(struct program *program, struct verbatim verbatim);

/* An unlisted copy of an instruction of any function, with its operands still the original's. */
value_id ir_clone_instr(struct function *fn, block_id block, const struct instr *original);

/* Changes an instruction in place. `args` may point into its own operands. */
void ir_rewrite(struct function *fn, value_id value, enum op op, uint32_t arg_count,
                const value_id *args);

/* Sets a block's terminator; the edges are the caller's to add or remove. */
void ir_set_terminator(struct function *fn, block_id block, enum op op, uint32_t arg_count,
                       const value_id *args, uint32_t location);

/* Both leave the instruction listed until ir_canonicalise(). ir_replace() passes its debug values
 * on. */
void ir_replace(struct function *fn, value_id old, value_id replacement);
void ir_delete(struct function *fn, value_id value);

/* Records that the source reads or assigns `value` as a variable. Does nothing unless
 * settings.report is set. */
void ir_add_debug_value(struct function *fn, value_id value, enum debug_kind kind,
                        uint32_t location);

/* Edges. A new edge is the last of `to`, and gives each phi there a last operand of NO_ID. */
void ir_add_edge(struct function *fn, block_id from, block_id to);
void ir_remove_edge(struct function *fn, block_id from, uint32_t succ_index);
void ir_redirect_edge(struct function *fn, block_id from, uint32_t succ_index, block_id to);

/* Exchanges the two successors of a branch; negating its condition is the caller's to do. */
void ir_swap_successors(struct function *fn, block_id block);

/* Puts a new empty block on an edge, keeping the phis' operands. */
block_id ir_split_edge(struct function *fn, block_id from, uint32_t succ_index);

/* Turns a block's terminator into IR_GOTO to one of its successors. */
void ir_keep_edge(struct function *fn, block_id from, uint32_t succ_index);

/* Moves the body from `index` on, the terminator and the successors to a new block, which it
 * returns. The old block is left with IR_UNREACHABLE and no successor. */
block_id ir_split_block(struct function *fn, block_id block, uint32_t index);

/* Drops unreachable blocks and unlists deleted instructions, resolves every operand, and sets
 * `order` and each block's `position`. IDs stay. */
void ir_canonicalise(struct function *fn);

/* Renumbers a canonical function without gaps, its blocks in `order`. Every ID held elsewhere is
 * stale.
 */
void ir_compact(struct function *fn);

/* Raises FAULT_INTERNAL, naming the stage and the function. */
_Noreturn void ir_fail(const struct function *fn, const char *stage, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
