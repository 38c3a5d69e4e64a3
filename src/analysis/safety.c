/* The marks in the input are promises. This file looks for code that visibly breaks them: an access
 * at an address that would stay put if the heap moved, and that may reach past the guard. It
 * decides the placement, and tells the optimiser nothing about where an address may fall. */
#include "analysis/safety.h"

#include "analysis/effects.h"
#include "analysis/provenance.h"
#include "evm/assumptions.h"
#include "evm/memory_use.h"
#include "ir/dominators.h"

enum {
    MAX_TAIL_STEPS = 512,
    MAX_TAIL_WRITES = 64,
    MAX_LOOK_BACK = 16
};

/* An access from here on runs out of gas, wherever the heap starts. */
static const uint64_t unaffordable_address = UINT64_C(1) << MEMORY_BITS;

struct judge {
    struct program *program;
    const struct provenance_analysis *analysis;
    struct safety verdict;
    bool fills_empty_object; /* something may store other than 0 at 0x60 */
};

/* The bytes that one use of memory may touch. */
struct extent {
    struct provenance address;
    struct provenance length;
    value_id length_value; /* NO_ID where no operand gives it */
    bool whole_return;     /* the length is that of the return data */
    uint64_t end;          /* at most, on the runs where the address is fixed */
};

/* One path from an overrun toward a halt, and what it has written. */
struct tail {
    block_id block;
    uint32_t index; /* into the block's body */
    uint32_t write_count;
    uint32_t last_return; /* how many of the writes precede the latest change of return data */
};

struct tail_walk {
    const struct judge *judge;
    const struct function *fn;
    struct extent writes[MAX_TAIL_WRITES];
    id_vec overruns;
    uint32_t steps;
};

/* Whether `value` is the size that the return data still has at a point of a block. */
static bool is_return_size(const struct function *fn, const struct block *block, uint32_t index,
                           value_id value)
{
    if (value == NO_ID || ir_op(fn, value) != OP_RETURNDATASIZE)
        return false;
    for (uint32_t back = 1; back <= MIN_OF(index, MAX_LOOK_BACK); back++) {
        const value_id earlier = block->body.at[index - back];

        if (earlier == value)
            return true;
        if (instr_writes(fn, ir_instr(fn, earlier)) & STATE_RETURNDATA)
            break;
    }
    return false;
}

static struct extent extent_of(const struct judge *judge, const struct function *fn,
                               const struct block *block, uint32_t index,
                               const struct memory_use *use)
{
    const struct instr *instr = ir_instr(fn, ir_listed(block, index));
    struct extent extent = {
        .address = provenance_of(judge->analysis, fn, instr->args[use->address]),
        .length = {.fixed = true,
                   .exact = use->size != 0,
                   .low = use->size,
                   .high = use->size != 0 ? use->size : UINT64_MAX},
        .length_value = NO_ID,
    };

    if (use->length != 0) {
        extent.length_value = instr->args[use->length];
        extent.length = provenance_of(judge->analysis, fn, extent.length_value);
        extent.whole_return = is_return_size(fn, block, index, extent.length_value);
    }
    /* Libraries fail on purpose with a copy from the end of the return data: it is empty or fails.
     */
    if (instr->op == OP_RETURNDATACOPY && is_return_size(fn, block, index, instr->args[1]))
        extent.length = (struct provenance){.fixed = true, .exact = true};
    if (extent.length.pointer)
        extent.end = UINT64_MAX;
    else if (extent.length.high != 0)
        extent.end = add_saturating(extent.address.high, extent.length.high);
    return extent;
}

static bool overruns(const struct judge *judge, const struct extent *extent)
{
    return is_visibly_fixed(&extent->address) && extent->end > judge->verdict.guard &&
           !(extent->address.exact && extent->address.low >= unaffordable_address);
}

static bool has_exact_address(const struct extent *extent)
{
    return extent->address.exact && !extent->address.pointer;
}

/* Whether a write of the path has the address and the unknown length of `read`. */
static bool repeats_write(const struct tail_walk *walk, const struct tail *tail,
                          const struct extent *read)
{
    for (uint32_t i = 0; i < tail->write_count && read->length_value != NO_ID; i++) {
        const struct extent *write = &walk->writes[i];

        if (write->address.low != read->address.low || write->length_value == NO_ID)
            continue;
        if (write->length_value == read->length_value ||
            (write->whole_return && read->whole_return && i >= tail->last_return) ||
            (ir_op(walk->fn, write->length_value) == OP_CALLDATASIZE &&
             ir_op(walk->fn, read->length_value) == OP_CALLDATASIZE))
            return true;
    }
    return false;
}

/* Whether the path has written each byte past the guard that `read` may touch. */
static bool was_written(const struct tail_walk *walk, const struct tail *tail,
                        const struct extent *read)
{
    uint64_t covered = MAX_OF(read->address.low, walk->judge->verdict.guard);

    for (uint64_t before = 0; before != covered;) {
        before = covered;
        for (uint32_t i = 0; i < tail->write_count; i++) {
            const struct extent *write = &walk->writes[i];

            if (write->length.exact && !write->length.pointer && write->address.low <= covered)
                covered = MAX_OF(covered, write->end);
        }
    }
    return (read->end <= covered && read->end != UINT64_MAX) ||
           (has_exact_address(read) && repeats_write(walk, tail, read));
}

/* Takes one instruction of a path; false if the heap's start could matter to it. */
static bool step(struct tail_walk *walk, struct tail *tail, value_id value)
{
    const struct function *fn = walk->fn;
    const struct instr *instr = ir_instr(fn, value);

    if (++walk->steps > MAX_TAIL_STEPS || instr->op == IR_LEAVE)
        return false;
    if ((instr->op == IR_CALL || instr->op == ITEM_VERBATIM) &&
        ((instr_reads(fn, instr) | instr_writes(fn, instr)) & STATE_MEMORY))
        return false;
    MEMORY_USE_EACH (use, instr->op) {
        const struct extent extent =
            extent_of(walk->judge, fn, ir_block(fn, tail->block), tail->index, use);

        if (is_always(&extent.length, 0))
            continue;
        if (extent.address.pointer || tail->write_count == MAX_TAIL_WRITES)
            return false;
        if (!overruns(walk->judge, &extent))
            continue;
        if (use->kind == USE_READ && !was_written(walk, tail, &extent))
            return false;
        if (use->kind == USE_WRITE && has_exact_address(&extent))
            walk->writes[tail->write_count++] = extent;
        VEC_PUSH(fn->program->scratch, &walk->overruns, value);
    }
    if (instr_writes(fn, instr) & STATE_RETURNDATA)
        tail->last_return = tail->write_count;
    return true;
}

/* Tries every path from an overrun. If each halts having read only what it wrote, flags the
 * overruns that no other path leads to. */
static bool exempt_tail(const struct judge *judge, struct function *fn, struct tail start)
{
    struct arena *scratch = fn->program->scratch;
    struct tail_walk walk = {.judge = judge, .fn = fn};
    VEC(struct tail) pending = {0};

    VEC_PUSH(scratch, &pending, start);
    while (pending.count != 0) {
        struct tail tail = VEC_POP(&pending);
        const struct block *block = ir_block(fn, tail.block);

        for (; tail.index <= block->body.count; tail.index++)
            if (!step(&walk, &tail, ir_listed(ir_block(fn, tail.block), tail.index)))
                return false;
        VEC_EACH (succ, &block->succs)
            VEC_PUSH(scratch, &pending,
                     (struct tail){*succ, 0, tail.write_count, tail.last_return});
    }
    find_dominators(fn);
    VEC_EACH (value, &walk.overruns)
        if (dominates(fn, start.block, ir_instr(fn, *value)->block))
            ir_instr(fn, *value)->flags |= INSTR_OVERRUNS;
    return true;
}

/* The first reason stands, with every item behind it. */
static void accuse(struct judge *judge, enum safety_reason reason, uint32_t item)
{
    id_vec *culprits = &judge->verdict.culprits;

    if (judge->verdict.reason == SAFE_BY_PROMISE || reason < judge->verdict.reason) {
        judge->verdict.reason = reason;
        culprits->count = 0;
    }
    if (reason == judge->verdict.reason && item != NO_ID &&
        (culprits->count == 0 || VEC_LAST(culprits) != item))
        VEC_PUSH(judge->program->arena, culprits, item);
}

/* A word that cannot be an address is scratch data, which the code must replace before it
 * allocates. So is one of which nothing is known. */
static bool fixes_free_pointer(const struct judge *judge, const struct function *fn,
                               const struct instr *instr)
{
    if (instr->op != OP_MSTORE)
        return false;
    const struct provenance address = provenance_of(judge->analysis, fn, instr->args[0]);
    const struct provenance value = provenance_of(judge->analysis, fn, instr->args[1]);

    return address.exact && address.low == FREE_POINTER_ADDRESS && is_visibly_fixed(&value) &&
           value.low < unaffordable_address && (value.low != 0 || value.exact);
}

static bool fills_empty_object(const struct judge *judge, const struct function *fn,
                               const struct instr *instr, const struct extent *write)
{
    if (!is_visibly_fixed(&write->address) || write->address.low >= RESERVED_MEMORY_END ||
        write->end <= EMPTY_OBJECT_ADDRESS)
        return false;
    if (instr->op != OP_MSTORE)
        return true;
    const struct provenance value = provenance_of(judge->analysis, fn, instr->args[1]);
    return !is_always(&value, 0);
}

static void judge_block(struct judge *judge, struct function *fn, block_id block)
{
    for (uint32_t index = 0; index <= ir_block(fn, block)->body.count; index++) {
        struct instr *instr = ir_instr(fn, ir_listed(ir_block(fn, block), index));

        if (fixes_free_pointer(judge, fn, instr))
            accuse(judge, UNSAFE_FREE_POINTER, instr->location);
        MEMORY_USE_EACH (use, instr->op) {
            const struct extent extent = extent_of(judge, fn, ir_block(fn, block), index, use);

            if (use->kind != USE_READ && fills_empty_object(judge, fn, instr, &extent))
                judge->fills_empty_object = true;
            if (overruns(judge, &extent) && !(instr->flags & INSTR_OVERRUNS) &&
                !exempt_tail(judge, fn, (struct tail){.block = block, .index = index}))
                accuse(judge, UNSAFE_FIXED_ADDRESS, instr->location);
        }
    }
}

static void judge_accesses(struct judge *judge, bool empty_is_zero)
{
    struct program *program = judge->program;
    const struct arena_mark mark = arena_mark(program->scratch);

    judge->analysis = analyse_provenance(program, empty_is_zero);
    VEC_EACH (id, &program->bottom_up) {
        struct function *fn = program->functions.at[*id];

        VEC_EACH (instr, &fn->instrs)
            instr->flags &= (uint16_t)~INSTR_OVERRUNS;
        VEC_EACH (block, &fn->order)
            if (is_block_reached(judge->analysis, fn, *block))
                judge_block(judge, fn, *block);
    }
    arena_release(program->scratch, mark);
}

static void accuse_msize(struct judge *judge, const struct function *fn)
{
    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body)
            if (ir_op(fn, *each) == OP_MSIZE || ir_op(fn, *each) == ITEM_VERBATIM)
                accuse(judge, UNSAFE_MSIZE, ir_instr(fn, *each)->location);
}

/* A guard is usable if it lies past the words that Solidity reserves. */
static void judge_stated_facts(struct judge *judge)
{
    const struct program *program = judge->program;
    const uint32_t guard = program->source.guard;

    VEC_EACH (location, &program->source.unsafe_assembly)
        accuse(judge, UNSAFE_ASSEMBLY, *location);
    if (program->source.reads_msize)
        VEC_EACH (id, &program->bottom_up)
            accuse_msize(judge, program->functions.at[*id]);
    if (guard >= RESERVED_MEMORY_END && guard < MAX_REGION_BYTES)
        judge->verdict.guard = guard;
    else
        accuse(judge, UNSAFE_NO_GUARD, NO_ID);
}

struct safety judge_memory_safety(struct program *program)
{
    struct judge judge = {.program = program};

    judge_stated_facts(&judge);
    /* Without a guard, nothing could move the heap out of the region's way. */
    const bool assumed = program->settings->assume_memory_safe && judge.verdict.guard != 0;

    if (judge.verdict.reason == SAFE_BY_PROMISE || assumed)
        judge_accesses(&judge, true);
    if (judge.fills_empty_object)
        judge_accesses(&judge, false);
    if (judge.verdict.reason != SAFE_BY_PROMISE && assumed)
        judge.verdict.reason = SAFE_BY_ASSUMPTION;
    program->memory_safe = judge.verdict.reason == SAFE_BY_PROMISE || assumed;
    return judge.verdict;
}
