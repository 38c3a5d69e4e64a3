/* One pass of conditional constant propagation that changes nothing, and only counts. */
#include "opt/flow/fold_estimate.h"

#include "analysis/alias/classes.h"
#include "analysis/calls.h"
#include "analysis/cost.h"
#include "analysis/loops.h"
#include "evm/fold.h"
#include "ir/edit.h"

enum {
    ALL_OPEN = 3,
    MOST_OPERANDS = 3,       /* of an arithmetic operation */
    SHARED_FAILURE_BYTES = 8 /* what is left of a failing block once it is outlined */
};

enum {
    SOME_HEAP_ADDRESS = 0x100
};

/* What a copy in a caller saves on each of these, on average. */
enum {
    HASH_GAS = 20,
    SLOT_GAS = 10,
    CALL_DATA_GAS = 5,
    CHECK_GAS = 3
};

struct fold_estimate start_fold_estimate(const struct function *fn)
{
    struct arena *scratch = fn->program->scratch;

    return (struct fold_estimate){
        .fn = fn,
        .known = ARENA_NEW(scratch, bool, fn->instrs.count),
        .numbers = arena_reserve(scratch, fn->instrs.count, sizeof(word)),
        .open = ARENA_NEW(scratch, uint8_t, fn->blocks.count),
    };
}

const word *known_number(const struct fold_estimate *estimate, value_id value)
{
    if (!ir_is_constant(value))
        return estimate->known[value] ? &estimate->numbers[value] : NULL;
    const struct constant *constant = ir_constant_of(estimate->fn->program, value);

    /* Addresses in the heap are summed and compared much as numbers are. */
    return constant->kind <= CONSTANT_HEAP_SHIFT ? &constant->number : NULL;
}

void assume_number(struct fold_estimate *estimate, value_id value, const word *number)
{
    estimate->known[value] = number != NULL;
    if (number != NULL)
        estimate->numbers[value] = *number;
}

bool may_take_edge(const struct fold_estimate *estimate, block_id from, block_id to)
{
    return (estimate->open[from] >> (ir_block(estimate->fn, from)->succs.at[0] != to) & 1) != 0;
}

static bool is_reached(const struct fold_estimate *estimate, block_id id)
{
    const struct block *block = ir_block(estimate->fn, id);

    VEC_EACH (pred, &block->preds)
        if (ir_block(estimate->fn, *pred)->position < block->position &&
            may_take_edge(estimate, *pred, id))
            return true;
    return false;
}

static const word *join_phi(const struct fold_estimate *estimate, block_id id, value_id phi)
{
    const struct block *block = ir_block(estimate->fn, id);
    const word *joined = NULL;

    for (uint32_t i = 0; i < block->preds.count; i++) {
        if (ir_block(estimate->fn, block->preds.at[i])->position >= block->position)
            return NULL;
        if (!may_take_edge(estimate, block->preds.at[i], id))
            continue;
        const word *number = known_number(estimate, ir_instr(estimate->fn, phi)->args[i]);
        if (number == NULL || (joined != NULL && !word_equal(*joined, *number)))
            return NULL;
        joined = number;
    }
    return joined;
}

static bool folds(struct fold_estimate *estimate, value_id value)
{
    const struct instr *instr = ir_instr(estimate->fn, value);
    word operands[MOST_OPERANDS];

    estimate->known[value] = false;
    if (!op_has(instr->op, TRAIT_ARITHMETIC))
        return false;
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const word *number = known_number(estimate, instr->args[i]);

        if (number == NULL)
            return false;
        operands[i] = *number;
    }
    return estimate->known[value] = fold_op(instr->op, operands, &estimate->numbers[value]);
}

bool moves_free_pointer(const struct function *fn, const struct instr *instr)
{
    if (instr->op != IR_CALL)
        return instr->op == OP_MSTORE && ir_is_number(fn, instr->args[0], FREE_POINTER_ADDRESS);
    const struct summary *callee = summary_of(ir_callee(fn, instr));

    return (callee->writes & STATE_MEMORY) != 0 &&
           (callee->memory.spared_classes & CLASS_FREE_POINTER) == 0;
}

/* Follows the free pointer along the blocks as if they were one path. Any address in the heap
 * stands for it, and a store of a known one is likely to be overwritten unread. */
static bool folds_free_pointer(struct fold_estimate *estimate, value_id value)
{
    const struct function *fn = estimate->fn;
    const struct instr *instr = ir_instr(fn, value);
    struct folding *sums = &estimate->sums;
    const word address = word_of(SOME_HEAP_ADDRESS);

    if (is_cold(fn, instr->block) && instr->op != OP_MLOAD)
        return false;
    if (moves_free_pointer(fn, instr)) {
        sums->knows_free_pointer &= instr->op == OP_MSTORE && loop_of(fn, instr->block) == NO_ID &&
                                    known_number(estimate, instr->args[1]) != NULL;
        return sums->knows_free_pointer;
    }
    if (instr->op != OP_MLOAD || !sums->knows_free_pointer ||
        !ir_is_number(fn, instr->args[0], FREE_POINTER_ADDRESS))
        return false;
    assume_number(estimate, value, &address);
    return true;
}

static float likely_gas(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);
    unsigned gas = 0;

    VEC_EACH (each, &block->body) {
        const enum op op = ir_op(fn, *each);

        gas += op == OP_KECCAK256 ? HASH_GAS : 0;
        gas += op == OP_SLOAD ? SLOT_GAS : 0;
        gas += op == OP_CALLDATALOAD ? CALL_DATA_GAS : 0;
    }
    VEC_EACH (succ, &block->succs)
        gas += is_cold(fn, *succ) ? CHECK_GAS : 0;
    return (float)gas;
}

static void estimate_block(struct fold_estimate *estimate, block_id id)
{
    const struct function *fn = estimate->fn;
    const struct block *block = ir_block(fn, id);
    const struct instr *terminator = ir_terminator(fn, id);
    const word *condition = NULL;
    const float all_bytes = block_bytes(fn, id);
    float bytes = all_bytes;
    float gas = 0;

    VEC_EACH (each, &block->body)
        if (folds(estimate, *each) || folds_free_pointer(estimate, *each)) {
            bytes -= instr_bytes(fn, *each);
            gas += instr_gas(fn, *each);
        }
    if (!is_cold(fn, id) && loop_of(fn, id) == NO_ID)
        estimate->sums.likely_gas += likely_gas(fn, id) * block_frequency(fn, id);
    if (terminator->op == IR_BRANCH)
        condition = known_number(estimate, terminator->args[0]);
    estimate->open[id] = ALL_OPEN;
    if (condition != NULL) {
        estimate->open[id] = word_is(*condition, 0) ? 2 : 1;
        bytes -= instr_bytes(fn, block->terminator);
        gas += BRANCH_GAS;
    }
    if (is_cold(fn, id) && block->succs.count == 0 && id != fn->entry)
        bytes = all_bytes > 4 * SHARED_FAILURE_BYTES ? SHARED_FAILURE_BYTES : 0;
    estimate->sums.all_bytes += all_bytes;
    estimate->sums.kept_bytes += bytes;
    estimate->sums.saved_gas += gas * block_frequency(fn, id);
}

void estimate_blocks(struct fold_estimate *estimate, const block_id *blocks, uint32_t count)
{
    estimate_block(estimate, blocks[0]);
    for (uint32_t i = 1; i < count; i++) {
        if (!is_reached(estimate, blocks[i])) {
            estimate->open[blocks[i]] = 0;
            estimate->sums.all_bytes += block_bytes(estimate->fn, blocks[i]);
            continue;
        }
        VEC_EACH (phi, &ir_block(estimate->fn, blocks[i])->phis)
            assume_number(estimate, *phi, join_phi(estimate, blocks[i], *phi));
        estimate_block(estimate, blocks[i]);
    }
}

struct folding estimate_folding(struct function *fn, const value_id *arguments,
                                bool knows_free_pointer)
{
    estimate_frequency(fn);
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct fold_estimate estimate = start_fold_estimate(fn);

    estimate.sums.knows_free_pointer = knows_free_pointer;
    for (uint32_t i = 0; i < fn->params.count; i++)
        if (arguments[i] != NO_ID && ir_is_constant(arguments[i]))
            assume_number(&estimate, fn->params.at[i], known_number(&estimate, arguments[i]));
    estimate_blocks(&estimate, fn->order.at, fn->order.count);
    arena_release(fn->program->scratch, mark);
    return estimate.sums;
}
