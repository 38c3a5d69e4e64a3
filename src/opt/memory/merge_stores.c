/* A run is a series of word stores through one pointer, along a path whose side exits fail without
 * data. Where adjacent words of it get zeros, or adjacent words of the call data, one CALLDATACOPY
 * before them all does the same. Other stores of the run may lie among them, and stay.
 *
 * So the copy may write words that a failing check would have spared. Those lie just above one that
 * was written before the check, and in the heap, where they cost little and hold no spill slot. */
#include <stdlib.h>

#include "analysis/alias/alias.h"
#include "analysis/calls.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    MAX_MEMBERS = 48,
    MAX_BARRIERS = 8,
    COPY_GAS = 14, /* with its operands, but not its words */
    COPY_WORD_GAS = 3,
    FIXED_STORE_GAS = 8,
    ADDED_STORE_GAS = 14
};

struct member {
    value_id store;
    int64_t offset;
    uint32_t rank; /* in the order of execution */
};

struct run {
    struct function *fn;
    struct alias_analysis aliases;
    bool *served; /* by value: a store that a copy will replace */
    struct memory_location first;
    bool passed_check;
    uint32_t count;
    struct member members[MAX_MEMBERS]; /* by ascending offset */
    uint32_t barrier_count;
    struct memory_location barriers[MAX_BARRIERS]; /* the other accesses since the run began */
    id_vec *inserted; /* by value: the new instructions that go before it */
};

/* Where in the call data a member's word comes from, or NO_ID. */
static value_id source_of(const struct run *run, const struct member *member)
{
    const value_id stored = ir_arg(run->fn, member->store, 1);

    return ir_op(run->fn, stored) == OP_CALLDATALOAD ? ir_arg(run->fn, stored, 0) : NO_ID;
}

static bool stores_zero(const struct run *run, const struct member *member)
{
    return ir_is_number(run->fn, ir_arg(run->fn, member->store, 1), 0);
}

/* Whether a copy that serves `lowest` serves `member` too. */
static bool is_served(const struct run *run, const struct member *lowest,
                      const struct member *member)
{
    int64_t distance;

    if (stores_zero(run, lowest))
        return stores_zero(run, member);
    return source_of(run, member) != NO_ID &&
           address_difference(&run->aliases, source_of(run, member), source_of(run, lowest),
                              &distance) &&
           distance == member->offset - lowest->offset;
}

/* An offset into the call data wraps around when it is added to, but a copy does not. */
static bool cannot_wrap(const struct run *run, const struct member *member)
{
    return operand_bound(&run->aliases.bounds, ir_arg(run->fn, member->store, 1), 0).is_step;
}

/* The number of members from `from` on that one copy covers with the most profit, or 0. */
static uint32_t best_length(const struct run *run, uint32_t from)
{
    const struct member *lowest = &run->members[from];
    const int store_gas =
        ir_is_constant(ir_arg(run->fn, lowest->store, 0)) ? FIXED_STORE_GAS : ADDED_STORE_GAS;
    int profit = -COPY_GAS;
    int best = 0;
    uint32_t length = 0;

    if (!stores_zero(run, lowest) && source_of(run, lowest) == NO_ID)
        return 0;
    for (uint32_t i = 0; from + i < run->count; i++) {
        if (lowest[i].offset != lowest->offset + (int64_t)i * WORD_BYTES)
            break;
        profit += (is_served(run, lowest, &lowest[i]) ? store_gas : 0) - COPY_WORD_GAS;
        if (profit > best) {
            best = profit;
            length = i + 1;
        }
    }
    return length;
}

static value_id insert_before(struct run *run, value_id before, enum op op, const value_id *args)
{
    const struct instr *next = ir_instr(run->fn, before);
    const value_id value =
        ir_new_instr(run->fn, next->block, op, op_table[op].inputs, args, next->location);

    VEC_PUSH(run->fn->program->scratch, &run->inserted[before], value);
    return value;
}

static value_id insert_offset(struct run *run, value_id before, value_id base, int64_t offset)
{
    const word size = word_of((uint64_t)llabs(offset));
    const value_id number = ir_number(run->fn->program, offset < 0 ? word_negate(size) : size);

    return offset == 0 ? base : insert_before(run, before, OP_ADD, (value_id[]){base, number});
}

/* Puts a copy of `length` words from `lowest` on before the earliest of their stores. */
static void insert_copy(struct run *run, const struct member *earliest, const struct member *lowest,
                        uint32_t length)
{
    const value_id before = earliest->store;
    const int64_t shift = lowest->offset - earliest->offset;
    const value_id address = insert_offset(run, before, ir_arg(run->fn, before, 0), shift);
    const value_id source = stores_zero(run, lowest)
                                ? insert_before(run, before, OP_CALLDATASIZE, NULL)
                                : insert_offset(run, before, source_of(run, earliest), shift);
    const value_id size = ir_small(run->fn->program, (uint64_t)length * WORD_BYTES);

    insert_before(run, before, OP_CALLDATACOPY, (value_id[]){address, source, size});
}

/* Makes the copy for `length` members, and marks the stores that it serves for deletion. */
static void replace_stores(struct run *run, const struct member *lowest, uint32_t length)
{
    const struct member *earliest = lowest;
    const bool zeros = stores_zero(run, lowest);
    uint16_t flags = 0;

    for (uint32_t i = 0; i < length; i++) {
        flags |= ir_instr(run->fn, lowest[i].store)->flags;
        if (lowest[i].rank < earliest->rank)
            earliest = &lowest[i];
    }
    if (flags & INSTR_OVERRUNS)
        return;
    if (!zeros && (!is_served(run, lowest, earliest) || !cannot_wrap(run, lowest)))
        return;
    insert_copy(run, earliest, lowest, length);
    for (uint32_t i = 0; i < length; i++)
        if (is_served(run, lowest, &lowest[i]))
            run->served[lowest[i].store] = true;
}

static void end_run(struct run *run)
{
    for (uint32_t from = 0; from < run->count;) {
        const uint32_t length = best_length(run, from);

        if (length != 0)
            replace_stores(run, &run->members[from], length);
        from += MAX_OF(length, 1);
    }
    run->count = run->barrier_count = 0;
    run->passed_check = false;
}

/* An address below one that was written may have wrapped around. Past the empty object, or past
 * the staged immutables, there may be a spill slot. */
static bool may_precede_check(const struct run *run, const struct memory_location *location)
{
    const struct member *lowest = &run->members[0];

    return location->start > run->members[run->count - 1].offset &&
           (!run->fn->program->memory_safe ||
            is_heap_pointer(&run->aliases, ir_arg(run->fn, lowest->store, 0)));
}

/* Whether a store could be made at the start of the run instead. */
static bool may_join(const struct run *run, const struct memory_location *location)
{
    if (run->passed_check && !may_precede_check(run, location))
        return false;
    for (uint32_t i = 0; i < run->barrier_count; i++)
        if (may_overlap(&run->barriers[i], location))
            return false;
    for (uint32_t i = 0; i < run->count; i++)
        if (llabs(run->members[i].offset - location->start) < WORD_BYTES)
            return false;
    return run->count < MAX_MEMBERS && is_comparable(&run->first, location);
}

static void add_member(struct run *run, value_id store, const struct memory_location *location)
{
    if (run->count != 0 && !may_join(run, location))
        end_run(run);
    if (run->count == 0)
        run->first = *location;
    uint32_t at = run->count;
    for (; at > 0 && run->members[at - 1].offset > location->start; at--)
        run->members[at] = run->members[at - 1];
    run->members[at] = (struct member){store, location->start, run->count++};
}

static void visit(struct run *run, value_id value)
{
    struct access accesses[MAX_ACCESSES];
    const uint32_t count = list_accesses(&run->aliases, value, accesses);
    const enum op op = ir_op(run->fn, value);

    if (op == OP_MSTORE && !is_free_pointer(&accesses[0].location)) {
        add_member(run, value, &accesses[0].location);
        return;
    }
    /* A callee may halt, and a reading of the gas is a fence. */
    if (op == IR_CALL || (op_table[op].writes & STATE_GAS))
        end_run(run);
    for (uint32_t i = 0; i < count && run->count != 0; i++) {
        if (run->barrier_count == MAX_BARRIERS)
            end_run(run);
        else
            run->barriers[run->barrier_count++] = accesses[i].location;
    }
}

static bool fails_without_data(const struct function *fn, block_id id)
{
    const struct instr *terminator = ir_terminator(fn, id);

    return ir_block(fn, id)->body.count == 0 && terminator->op == OP_REVERT &&
           ir_is_number(fn, terminator->args[1], 0);
}

/* The block in which a run may go on, or NO_ID. */
static block_id next_on_path(const struct function *fn, block_id id)
{
    const id_vec *succs = &ir_block(fn, id)->succs;

    for (uint32_t i = 0; i < 2 && succs->count == 2; i++)
        if (fails_without_data(fn, succs->at[1 - i]) &&
            ir_block(fn, succs->at[i])->preds.count == 1)
            return succs->at[i];
    return NO_ID;
}

/* The other way round, a copy of one word costs more than a load and a store. */
static void split_word_copy(struct run *run, value_id value)
{
    struct function *fn = run->fn;
    const struct instr copy = *ir_instr(fn, value);

    if ((copy.op != OP_MCOPY && copy.op != OP_CALLDATACOPY) ||
        !ir_is_number(fn, copy.args[2], WORD_BYTES))
        return;
    const value_id load =
        insert_before(run, value, copy.op == OP_MCOPY ? OP_MLOAD : OP_CALLDATALOAD, &copy.args[1]);
    ir_instr(fn, load)->flags = copy.flags;
    ir_rewrite(fn, value, OP_MSTORE, 2, (value_id[]){copy.args[0], load});
}

static void rewrite_body(struct run *run, id_vec *body)
{
    struct program *program = run->fn->program;
    const id_vec old = id_vec_copy(program->scratch, body);

    body->count = 0;
    VEC_EACH (value, &old) {
        split_word_copy(run, *value);
        VEC_EACH (added, &run->inserted[*value])
            VEC_PUSH(program->arena, body, *added);
        if (run->served[*value])
            ir_delete(run->fn, *value);
        else
            VEC_PUSH(program->arena, body, *value);
    }
}

/* Replaces stores of zeros, or of adjacent call data, to adjacent words by one copy, and a copy of
 * one word by a load and a store. */
static bool merge_store_runs(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;

    if (fn->program->source.reads_msize || !(summary_of(fn)->writes & STATE_MEMORY))
        return false;
    const uint32_t value_count = fn->instrs.count;
    bool *visited = ARENA_NEW(scratch, bool, fn->blocks.count);
    struct run run = {.fn = fn,
                      .inserted = ARENA_NEW(scratch, id_vec, value_count),
                      .aliases = analyse_aliases(fn, shallow_bounds(fn)),
                      .served = ARENA_NEW(scratch, bool, value_count)};

    VEC_EACH (start, &fn->order) {
        for (block_id id = *start; id != NO_ID && !visited[id]; id = next_on_path(fn, id)) {
            visited[id] = true;
            VEC_EACH (value, &ir_block(fn, id)->body)
                visit(&run, *value);
            run.passed_check = run.count != 0;
        }
        end_run(&run);
    }
    VEC_EACH (id, &fn->order)
        rewrite_body(&run, &ir_block(fn, *id)->body);
    return fn->instrs.count != value_count;
}

const struct pass merge_stores_pass = {"merge-stores", .on_function = merge_store_runs};
