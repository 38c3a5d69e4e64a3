/* An OR costs 3 gas where a branch costs 13. The code between two checks then runs even if the
 * first fails, so it must be unable to halt, to use much gas, or to change what the failure
 * reports. */
#include "opt/scalar/fuse.h"

#include "analysis/dominators.h"
#include "analysis/frequency.h"
#include "evm/memory_use.h"
#include "opt/scalar/knowledge.h"

enum {
    MOST_CHECKS = 16,
    LONGEST_BODY = 24, /* a condition waits on the stack meanwhile */
    NEARBY_BYTES = 1 << 12,
    REPORT_BYTES = 256 /* the low memory in which a failure's own stores are followed */
};

struct fuser {
    struct function *fn;
    struct knowledge knowledge;
    block_id *touched; /* by value: a block that accesses memory near it, or NO_ID */
    bool *fused;       /* by block: it joined the run of a block before it */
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
    const struct instr *exit = ir_instr(fn, block->exit);
    word stored = word_of(0); /* a bit for each byte */

    VEC_EACH (each, &block->body) {
        const struct instr *instr = ir_instr(fn, *each);

        if (instr->op == OP_MSTORE)
            stored =
                word_or(stored, word_shl(word_mask(WORD_BYTES), small_number(fn, instr->args[0])));
        else if (!op_is_pure(instr->op))
            return false;
    }
    if (exit->op != OP_REVERT)
        return exit->op == OP_INVALID;
    const uint64_t start = small_number(fn, exit->args[0]);
    const uint64_t size = small_number(fn, exit->args[1]);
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

static bool reports_nothing(const struct function *fn, block_id failure)
{
    const struct instr *exit = ir_exit(fn, failure);

    return ir_block(fn, failure)->body.count == 0 && exit->op == OP_REVERT &&
           small_number(fn, exit->args[1]) == 0;
}

/* An address less a short offset. */
static value_id base_address(const struct function *fn, value_id address)
{
    const bool has_offset = ir_op(fn, address) == OP_ADD &&
                            small_number(fn, ir_instr(fn, address)->args[1]) < NEARBY_BYTES;

    return has_offset ? ir_instr(fn, address)->args[0] : address;
}

static bool is_free_pointer(const struct function *fn, value_id value)
{
    return fn->program->memory_safe && ir_op(fn, value) == OP_MLOAD &&
           small_number(fn, ir_instr(fn, value)->args[0]) == FREE_POINTER_ADDRESS;
}

/* An access at an offset says nothing of a base that might be just below 2^256. */
static void note_accesses(const struct fuser *fuser, block_id id)
{
    const struct function *fn = fuser->fn;

    VEC_EACH (each, &ir_block(fn, id)->body) {
        const struct instr *instr = ir_instr(fn, *each);

        if (instr->op != OP_MLOAD && instr->op != OP_MSTORE)
            continue;
        const value_id base = base_address(fn, instr->args[0]);
        if (!ir_is_constant(base) && (base == instr->args[0] || is_free_pointer(fn, base)) &&
            (fuser->touched[base] == NO_ID || !dominates(fn, fuser->touched[base], id)))
            fuser->touched[base] = id;
    }
}

/* Whether an address is low whatever the run's checks say. Past the end of an object there may be a
 * spill slot, so a store must also be to reserved memory or to the heap. */
static bool is_safe_address(const struct fuser *fuser, const struct run *run, value_id address,
                            bool stores)
{
    const struct function *fn = fuser->fn;
    const value_id base = base_address(fn, address);

    if (ir_is_constant(address)) {
        const struct constant *constant = ir_constant_of(fn->program, address);
        const uint64_t offset = word_clamp(constant->number);
        const bool avoids_slots = constant->kind == CONSTANT_NUMBER ? offset <= EMPTY_OBJECT_ADDRESS
                                                                    : offset >= RESERVED_MEMORY_END;

        return constant->kind <= CONSTANT_HEAP_SHIFT && offset < NEARBY_BYTES &&
               (!stores || avoids_slots);
    }
    if (ir_is_constant(base) || (stores && !is_free_pointer(fn, base)))
        return false;
    /* Running out of gas, if the free pointer is absurd, reports the same as an empty revert. */
    return (is_free_pointer(fn, base) && reports_nothing(fn, run->failure)) ||
           (fuser->touched[base] != NO_ID && dominates(fn, fuser->touched[base], run->blocks[0]));
}

static bool may_run_early(const struct fuser *fuser, const struct run *run, value_id value)
{
    const struct function *fn = fuser->fn;
    const struct instr *instr = ir_instr(fn, value);

    if (op_is_pure(instr->op) || instr->op == OP_SLOAD || instr->op == OP_TLOAD ||
        (instr->arg_count == 0 && (ir_reads(fn, instr) & STATE_WORLD) == 0 &&
         ir_writes(fn, instr) == 0 && instr->op != IR_CALL))
        return true;
    if (fn->program->reads_msize || (instr->flags & INSTR_OVERRUNS) != 0)
        return false;
    if (instr->op == OP_MSTORE)
        return is_safe_address(fuser, run, instr->args[0], true) &&
               ignores_memory(fn, run->failure);
    return (instr->op == OP_MLOAD ||
            (instr->op == OP_KECCAK256 && small_number(fn, instr->args[1]) < NEARBY_BYTES)) &&
           is_safe_address(fuser, run, instr->args[0], false);
}

static bool may_join(const struct fuser *fuser, const struct run *run, block_id id)
{
    const struct block *block = ir_block(fuser->fn, id);

    if (block->preds.count != 1 || ir_op(fuser->fn, block->exit) != IR_BRANCH ||
        block->succs.at[0] != run->failure || block->body.count > LONGEST_BODY)
        return false;
    VEC_EACH (each, &block->body)
        if (!may_run_early(fuser, run, *each))
            return false;
    return true;
}

static struct run find_run(const struct fuser *fuser, block_id first)
{
    const struct function *fn = fuser->fn;
    struct run run = {.failure = ir_block(fn, first)->succs.at[0]};
    const struct block *failure = ir_block(fn, run.failure);
    block_id id = first;

    do {
        run.blocks[run.count] = id;
        run.conditions[run.count++] = ir_exit(fn, id)->args[0];
        id = ir_block(fn, id)->succs.at[1];
    } while (failure->cold && failure->phis.count == 0 && run.count < MOST_CHECKS &&
             may_join(fuser, &run, id));
    return run;
}

/* Whether one check must pass if all the others do. */
static bool is_covered(struct fuser *fuser, const struct run *run, uint32_t index, block_id last)
{
    enter_supposition(&fuser->knowledge, last);
    for (uint32_t i = 0; i < run->count; i++)
        if (i != index)
            assume_truth(&fuser->knowledge, run->conditions[i], false);
    const bool covered = known_successor(&fuser->knowledge, run->conditions[index]) == 1;
    leave_supposition(&fuser->knowledge);
    return covered;
}

static void drop_covered(struct fuser *fuser, struct run *run)
{
    const block_id last = run->blocks[run->count - 1];

    for (uint32_t i = 0; i < run->count; i++) {
        enter_block(&fuser->knowledge, run->blocks[i]);
        VEC_EACH (each, &ir_block(fuser->fn, run->blocks[i])->body)
            if (op_is_pure(ir_op(fuser->fn, *each)))
                learn_definition(&fuser->knowledge, *each);
    }
    /* The checks before the last have had their say on it already. */
    for (uint32_t i = run->count - 1; i-- > 0;)
        if (is_covered(fuser, run, i, last)) {
            id_vec_remove(&(id_vec){run->conditions, run->count, 0}, i);
            run->count--;
        }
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
    return a == NO_ID
               ? b
               : ir_append(fn, block, OP_OR, 2, (value_id[]){a, b}, ir_exit(fn, block)->origin);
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
    ir_exit(fuser->fn, last)->args[0] = condition;
    return true;
}

bool fuse_checks(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct fuser fuser = {
        .fn = fn,
        .knowledge = start_knowledge(fn, NULL),
        .touched = arena_filled(scratch, fn->instrs.count, NO_ID),
        .fused = ARENA_NEW(scratch, bool, fn->blocks.count),
    };
    bool changed = false;

    estimate_frequency(fn);
    VEC_EACH (id, &fn->order) {
        note_accesses(&fuser, *id);
        if (!fuser.fused[*id] && ir_exit(fn, *id)->op == IR_BRANCH)
            changed |= fuse_from(&fuser, *id);
    }
    arena_release(scratch, mark);
    if (changed)
        ir_tidy(fn);
    return changed;
}
