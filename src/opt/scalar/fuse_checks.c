/* An OR costs 3 gas where a branch costs 13. The code between two checks then runs even if the
 * first fails, when its operands may be anything. So it must be unable to halt, to use much gas, to
 * write to a spill slot, or to change what the failure reports. Nor may it read storage or the
 * world, which a bundler would see.
 *
 * Branches that lead to one block which does not fail, as after `||`, are fused too if there is
 * only a little arithmetic between them. */
#include "analysis/alias/heap_pointers.h"
#include "analysis/cost.h"
#include "analysis/dispatch.h"
#include "analysis/frequency.h"
#include "analysis/pressure.h"
#include "analysis/range/analysis.h"
#include "evm/memory_use.h"
#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    MOST_CHECKS = 16,
    LONGEST_BODY = 24, /* a condition waits on the stack meanwhile */
    NEARBY_BYTES = 1 << 10,
    REPORT_BYTES = 256 /* the low memory in which a failure's own stores are followed */
};

/* An access at a value plus an offset. */
struct touch {
    block_id block; /* or NO_ID */
    uint32_t offset;
};

struct fuser {
    struct function *fn;
    struct range_analysis analysis;
    struct touch *touched; /* by value: a load or a store */
    struct touch *written; /* likewise, a store */
    const bool *is_heap;   /* by value; NULL where no address can be that of a slot */
    bool *fused;           /* by block: it joined the run of a block before it */
};

struct run {
    block_id failure;
    block_id blocks[MOST_CHECKS];
    value_id conditions[MOST_CHECKS];
    uint32_t count;
};

static uint64_t small_number(const struct function *fn, value_id value)
{
    const word *number = ir_number_of(fn->program, value);

    return number != NULL ? word_clamp(*number) : UINT64_MAX;
}

/* Whether a block reverts with only the bytes that it stores itself. */
static bool reports_own_stores(const struct function *fn, const struct block *block)
{
    const struct instr *terminator = ir_instr(fn, block->terminator);
    word stored = word_of(0); /* a bit for each byte */

    VEC_EACH (each, &block->body) {
        const struct instr *instr = ir_instr(fn, *each);

        if (instr->op == OP_MSTORE)
            stored =
                word_or(stored, word_shl(word_mask(WORD_BYTES), small_number(fn, instr->args[0])));
        else if (!op_is_pure(instr->op))
            return false;
    }
    if (terminator->op != OP_REVERT)
        return terminator->op == OP_INVALID;
    const uint64_t start = small_number(fn, terminator->args[0]);
    const uint64_t size = small_number(fn, terminator->args[1]);
    return size == 0 ||
           (start < REPORT_BYTES && size <= REPORT_BYTES - start &&
            word_is(word_and(word_shl(word_mask((unsigned)size), start), word_not(stored)), 0));
}

static bool ignores_memory(const struct function *fn, block_id failure)
{
    const struct block *block = ir_block(fn, failure);

    if (block->body.count != 1 || ir_op(fn, block->body.at[0]) != IR_CALL)
        return reports_own_stores(fn, block);
    const struct function *callee = ir_callee(fn, ir_instr(fn, block->body.at[0]));
    return reports_own_stores(callee, ir_block(callee, callee->entry));
}

/* Splits an address into a short offset and the rest, which it returns. */
static value_id split_address(const struct function *fn, value_id address, uint32_t *offset)
{
    *offset = 0;
    if (ir_op(fn, address) != OP_ADD ||
        small_number(fn, ir_instr(fn, address)->args[1]) >= NEARBY_BYTES)
        return address;
    *offset = (uint32_t)small_number(fn, ir_instr(fn, address)->args[1]);
    return ir_instr(fn, address)->args[0];
}

/* An access at an offset says nothing of a lesser one, since the sum may have wrapped. */
static bool is_near(const struct function *fn, struct touch touch, uint32_t offset, block_id block)
{
    return touch.block != NO_ID && touch.offset <= offset && dominates(fn, touch.block, block);
}

static void note_accesses(const struct fuser *fuser, block_id id)
{
    const struct function *fn = fuser->fn;

    VEC_EACH (each, &ir_block(fn, id)->body) {
        const struct instr *instr = ir_instr(fn, *each);
        uint32_t offset;

        if (instr->op != OP_MLOAD && instr->op != OP_MSTORE)
            continue;
        const value_id base = split_address(fn, instr->args[0], &offset);
        if (ir_is_constant(base))
            continue;
        if (!is_near(fn, fuser->touched[base], offset, id))
            fuser->touched[base] = (struct touch){id, offset};
        if (instr->op == OP_MSTORE && !is_near(fn, fuser->written[base], offset, id))
            fuser->written[base] = (struct touch){id, offset};
    }
}

/* Whether an access is low, or just past one that is paid for, whatever the run's checks say. A
 * load may yet be dropped, so it vouches for no store. */
static bool is_cheap(const struct fuser *fuser, const struct run *run, const struct instr *access)
{
    const struct function *fn = fuser->fn;
    const struct touch *touches = access->op == OP_MSTORE ? fuser->written : fuser->touched;
    const value_id address = access->args[0];
    uint32_t offset;

    if (ir_is_constant(address)) {
        const struct constant *constant = ir_constant_of(fn->program, address);

        return constant->kind <= CONSTANT_HEAP_SHIFT && word_clamp(constant->number) < NEARBY_BYTES;
    }
    const value_id base = split_address(fn, address, &offset);
    return !ir_is_constant(base) && is_near(fn, touches[base], offset, run->blocks[0]);
}

/* Of a cheap address. Slots lie between Solidity's reserved words and the heap, or else below all
 * that a relocated unit can reach. */
static bool misses_slots(const struct fuser *fuser, value_id address)
{
    const struct function *fn = fuser->fn;
    uint32_t offset;

    if (ir_is_constant(address))
        return small_number(fn, address) <= EMPTY_OBJECT_ADDRESS ||
               (ir_number_of(fn->program, address) == NULL &&
                is_heap_constant(fn->program, address) &&
                word_clamp(ir_constant_of(fn->program, address)->number) >=
                    fn->program->source.guard);
    return fuser->is_heap == NULL || fuser->is_heap[split_address(fn, address, &offset)];
}

static bool may_run_early(const struct fuser *fuser, const struct run *run, value_id value)
{
    const struct function *fn = fuser->fn;
    const struct instr *instr = ir_instr(fn, value);

    if (op_is_pure(instr->op) || instr->op == OP_RETURNDATASIZE)
        return instr->op != OP_EXP;
    if (fn->program->source.reads_msize || (instr->flags & INSTR_OVERRUNS) != 0)
        return false;
    if (instr->op == OP_MSTORE)
        return is_cheap(fuser, run, instr) && misses_slots(fuser, instr->args[0]) &&
               ignores_memory(fn, run->failure);
    return (instr->op == OP_MLOAD ||
            (instr->op == OP_KECCAK256 && small_number(fn, instr->args[1]) < NEARBY_BYTES)) &&
           is_cheap(fuser, run, instr);
}

static bool may_join(const struct fuser *fuser, const struct run *run, block_id id)
{
    const struct block *block = ir_block(fuser->fn, id);

    if (block->preds.count != 1 || ir_op(fuser->fn, block->terminator) != IR_BRANCH ||
        block->succs.at[0] != run->failure || block->body.count > LONGEST_BODY ||
        is_read_by_tools(fuser->fn, id) ||
        !same_phi_operands(fuser->fn, run->failure, run->blocks[0], id))
        return false;
    VEC_EACH (each, &block->body)
        if (!may_run_early(fuser, run, *each))
            return false;
    return true;
}

/* Where the branches lead to no failure, each that is taken now pays for the arithmetic after it.
 */
static bool is_worth_speculating(const struct function *fn, const struct run *run, block_id id)
{
    const float reached = block_frequency(fn, id) / block_frequency(fn, run->blocks[0]);
    float gas = 0;

    VEC_EACH (each, &ir_block(fn, id)->body) {
        if (!op_is_pure(ir_op(fn, *each)))
            return false;
        gas += instr_gas(fn, *each);
    }
    return block_weight(fn, run->blocks[0]) *
               ((1 - reached) * gas + (float)op_table[OP_OR].gas - reached * BRANCH_GAS) <=
           LABEL_PUSH_BYTES;
}

static struct run find_run(const struct fuser *fuser, block_id first)
{
    const struct function *fn = fuser->fn;
    struct run run = {.failure = ir_block(fn, first)->succs.at[0]};
    block_id id = first;

    do {
        run.blocks[run.count] = id;
        run.conditions[run.count++] = ir_terminator(fn, id)->args[0];
        id = ir_block(fn, id)->succs.at[1];
    } while (run.count < MOST_CHECKS && may_join(fuser, &run, id) &&
             (is_cold(fn, run.failure) || is_worth_speculating(fn, &run, id)));
    return run;
}

/* `lower` may spell a bound on x as x ^ (x * c / c). Returns x and the range in which that is zero,
 * or else the condition itself and zero. */
static value_id tested_value(const struct function *fn, value_id condition, struct range *passing)
{
    *passing = range_exactly(word_of(0));
    for (uint32_t i = 0; i < 2 && ir_op(fn, condition) == OP_XOR; i++) {
        const value_id factor = ir_instr(fn, condition)->args[i];
        const value_id quotient = ir_instr(fn, condition)->args[!i];

        if (ir_op(fn, quotient) != OP_DIV)
            continue;
        const value_id *args = ir_instr(fn, quotient)->args;
        const word *number = ir_number_of(fn->program, args[1]);
        if (number != NULL && !word_is(*number, 0) && ir_op(fn, args[0]) == OP_MUL &&
            ir_instr(fn, args[0])->args[0] == factor && ir_instr(fn, args[0])->args[1] == args[1]) {
            *passing = range_between(word_of(0), word_div(word_mask(WORD_BITS), *number, NULL));
            return factor;
        }
    }
    return condition;
}

/* Whether the check after one must fail if that does, as where a divisor of 0 makes the next 0. */
static bool fails_next(struct fuser *fuser, const struct run *run, uint32_t index, block_id last)
{
    push_scope(&fuser->analysis, last);
    assume_truth(&fuser->analysis, run->conditions[index], true);
    const bool fails = known_successor(&fuser->analysis, run->conditions[index + 1]) == 0;
    pop_scope(&fuser->analysis);
    return fails;
}

/* Whether one check must pass if all the others do. */
static bool is_covered(struct fuser *fuser, const struct run *run, uint32_t index, block_id last)
{
    struct range passing;

    push_scope(&fuser->analysis, last);
    for (uint32_t i = 0; i < run->count; i++)
        if (i != index)
            assume_range(&fuser->analysis, tested_value(fuser->fn, run->conditions[i], &passing),
                         &passing);
    const value_id tested = tested_value(fuser->fn, run->conditions[index], &passing);
    const struct range range = known_range(&fuser->analysis, tested);
    const bool covered = !word_less(passing.high, range_most(&range)) ||
                         known_successor(&fuser->analysis, run->conditions[index]) == 1;
    pop_scope(&fuser->analysis);
    return covered;
}

static void drop_covered(struct fuser *fuser, struct run *run)
{
    const block_id last = run->blocks[run->count - 1];

    for (uint32_t i = 0; i < run->count; i++) {
        enter_block(&fuser->analysis, run->blocks[i]);
        VEC_EACH (each, &ir_block(fuser->fn, run->blocks[i])->body)
            if (op_is_pure(ir_op(fuser->fn, *each)))
                learn_definition(&fuser->analysis, *each);
    }
    /* The checks before the last have had their say on it already. */
    for (uint32_t i = 0; i + 1 < run->count;)
        if (is_covered(fuser, run, i, last) || fails_next(fuser, run, i, last))
            id_vec_remove(&(id_vec){run->conditions, run->count--, 0}, i);
        else
            i++;
}

/* Whether the lowering rules can share the work of two conditions. */
static bool are_alike(const struct function *fn, value_id a, value_id b)
{
    const enum op op = ir_op(fn, a);

    return op == ir_op(fn, b) &&
           (op == OP_ISZERO || ((op == OP_SHR || op == OP_SHL || op == OP_LT) &&
                                ir_is_constant(ir_instr(fn, a)->args[0]) &&
                                ir_instr(fn, a)->args[0] == ir_instr(fn, b)->args[0]));
}

static value_id either(struct function *fn, block_id block, value_id a, value_id b)
{
    return a == NO_ID ? b
                      : append_binary(fn, block, OP_OR, a, b, ir_terminator(fn, block)->location);
}

static value_id combine(struct function *fn, struct run *run, block_id last)
{
    value_id all = NO_ID;

    for (uint32_t i = 0; i < run->count; i++) {
        value_id group = run->conditions[i];

        for (uint32_t k = i + 1; k < run->count && group != NO_ID; k++)
            if (run->conditions[k] != NO_ID &&
                are_alike(fn, run->conditions[i], run->conditions[k])) {
                group = either(fn, last, group, run->conditions[k]);
                run->conditions[k] = NO_ID;
            }
        if (group != NO_ID)
            all = either(fn, last, all, group);
    }
    return all;
}

static bool fuse_from(struct fuser *fuser, block_id first)
{
    struct run run = find_run(fuser, first);
    const block_id last = run.blocks[run.count - 1];

    if (run.count == 1)
        return false;
    for (uint32_t i = 1; i < run.count; i++) {
        ir_keep_edge(fuser->fn, run.blocks[i - 1], 1);
        fuser->fused[run.blocks[i]] = true;
    }
    drop_covered(fuser, &run);
    const value_id condition = combine(fuser->fn, &run, last);
    ir_terminator(fuser->fn, last)->args[0] = condition;
    return true;
}

/* Turns `if a fail; body; if b fail` into `body; if a | b fail`, and drops `a` if `b` covers it.
 * The failure must be each branch's first successor. May leave dead code. */
static bool fuse_checks(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct bounds bounds = shallow_bounds(fn);
    struct fuser fuser = {
        .fn = fn,
        .is_heap = fn->program->memory_safe ? find_heap_pointers(&bounds) : NULL,
        .analysis = start_range_analysis(fn, NULL),
        .touched = arena_reserve(scratch, fn->instrs.count, sizeof(struct touch)),
        .written = arena_reserve(scratch, fn->instrs.count, sizeof(struct touch)),
        .fused = ARENA_NEW(scratch, bool, fn->blocks.count),
    };
    bool changed = false;

    for (value_id value = 0; value < fn->instrs.count; value++)
        fuser.touched[value].block = fuser.written[value].block = NO_ID;
    VEC_EACH (id, &fn->order) {
        note_accesses(&fuser, *id);
        if (!fuser.fused[*id] && ir_terminator(fn, *id)->op == IR_BRANCH &&
            !is_read_by_tools(fn, *id))
            changed |= fuse_from(&fuser, *id);
    }
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass fuse_checks_pass = {"fuse-checks", .on_function = fuse_checks,
                                      .needs = ANALYSIS_FREQUENCY, .growth = GROW_LOCALLY};
