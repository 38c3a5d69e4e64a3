/* One walk in reverse post-order carries facts about memory and storage from block to block. A join
 * keeps what all its predecessors know, and a loop's header what nothing in the loop may overwrite.
 *
 * On a stack machine a value that is kept for later is not free, and a load from memory is cheap.
 * So such a load is replaced only by a constant or by a value that was at hand a moment ago. A load
 * that stays is still known to equal the value, which is what tells addresses apart. */
#include <string.h>

#include "analysis/effects.h"
#include "analysis/pressure.h"
#include "ir/dominators.h"
#include "ir/pass.h"
#include "opt/memory/hashes.h"
#include "opt/memory/loop_writes.h"

enum {
    NEAR_INSTRUCTIONS = 80,
    LOOP_INSTRUCTIONS = 20, /* what passing a loop's header adds to the age of every fact */
    CHEAP_CONSTANT_BYTES = 8
};

struct walk {
    struct function *fn;
    struct alias_analysis aliases;
    struct loop_writes **loops;
    struct hashes hashes;
    struct facts **at_exit; /* by block */
    value_id *equals;       /* by value: for a load that stays, what it is known to give */
    struct facts facts;
    uint32_t epochs;
    unsigned written_classes;
    value_id zero;
    bool changed;
};

static void replace(struct walk *walk, value_id value, value_id replacement)
{
    ir_replace(walk->fn, value, replacement);
    walk->changed = true;
}

static void remove_instr(struct walk *walk, value_id value)
{
    ir_delete(walk->fn, value);
    walk->changed = true;
}

static void start_epoch(struct walk *walk)
{
    facts_release_values(&walk->facts);
    walk->facts.epoch = ++walk->epochs;
}

/* The first value that is known to equal this one. */
static value_id original(const struct walk *walk, value_id value)
{
    return ir_is_constant(value) || walk->equals[value] == NO_ID ? value : walk->equals[value];
}

static void learn(struct walk *walk, const struct memory_location *location, value_id value)
{
    struct memory_fact fact = {.location = *location,
                               .value = value,
                               .root = original(walk, value),
                               .time = walk->facts.time};

    fact.zeros = value == walk->zero && (location->classes & MEMORY_CLASSES);
    facts_add(&walk->facts, fact);
}

static bool pays_to_forward(const struct walk *walk, const struct memory_fact *fact)
{
    const struct program *program = walk->fn->program;

    if (fact->value == NO_ID)
        return false;
    if (ir_is_constant(fact->value)) {
        const word *number = ir_number_of(program, fact->value);

        return number == NULL || word_byte_length(*number) <= CHEAP_CONSTANT_BYTES ||
               (fact->location.classes & SLOT_CLASSES);
    }
    if (!may_extend_live_ranges(walk->fn, GROW_LOCALLY))
        return false;
    if (fact->location.classes & SLOT_CLASSES)
        return true;
    return walk->facts.time - fact->time <= NEAR_INSTRUCTIONS;
}

static void visit_load(struct walk *walk, value_id load, const struct memory_location *location)
{
    struct memory_fact *fact = facts_find(&walk->facts, location);

    if (fact == NULL) {
        learn(walk, location, load);
    } else if (pays_to_forward(walk, fact)) {
        fact->time = walk->facts.time;
        replace(walk, load, fact->value);
    } else {
        walk->equals[load] = fact->root;
        equate_address(&walk->aliases, load, fact->root);
        if (!ir_is_constant(fact->root)) {
            fact->value = load;
            fact->time = walk->facts.time;
        }
    }
}

/* Without the promise the heap never moves, so its start is a plain number. */
static value_id stored_value(struct walk *walk, value_id store)
{
    struct program *program = walk->fn->program;
    const value_id value = ir_arg(walk->fn, store, 1);

    if (program->memory_safe || !ir_is_constant(value) ||
        ir_constant_of(program, value)->kind != CONSTANT_HEAP_SHIFT)
        return value;
    return ir_number(program, ir_constant_of(program, value)->number);
}

/* Storing to a slot what it holds is not idle: it fails in a static call. */
static bool is_idle_store(struct walk *walk, const struct access *access, value_id value)
{
    const struct memory_location *location = &access->location;
    const struct memory_fact *fact = facts_find(&walk->facts, location);

    return fact != NULL && fact->root == original(walk, value) &&
           (location->classes & MEMORY_CLASSES) && !access->may_exhaust_gas;
}

static void clobber(struct walk *walk, const struct memory_location *location)
{
    walk->written_classes |= location->classes;
    facts_clobber(&walk->facts, location);
}

static void visit_store(struct walk *walk, value_id store, const struct access *access,
                        value_id value)
{
    if (is_idle_store(walk, access, value)) {
        remove_instr(walk, store);
        return;
    }
    clobber(walk, &access->location);
    if (access->whole)
        learn(walk, &access->location, value);
}

/* Solidity clears memory by copying from past the end of the call data or the code. */
static bool copies_zeros(const struct function *fn, value_id copy)
{
    const enum op op = ir_op(fn, copy);

    return (op == OP_CALLDATACOPY && ir_op(fn, ir_arg(fn, copy, 1)) == OP_CALLDATASIZE) ||
           (op == OP_CODECOPY && ir_op(fn, ir_arg(fn, copy, 1)) == OP_CODESIZE);
}

static void visit_write(struct walk *walk, value_id value, const struct access *access)
{
    const enum op op = ir_op(walk->fn, value);

    if (op == OP_MSTORE || op == OP_SSTORE || op == OP_TSTORE)
        visit_store(walk, value, access, stored_value(walk, value));
    else if (copies_zeros(walk->fn, value))
        visit_store(walk, value, access, walk->zero);
    else
        clobber(walk, &access->location);
}

static void visit_read(struct walk *walk, value_id value, const struct access *access)
{
    const enum op op = ir_op(walk->fn, value);

    if (op == OP_MLOAD || op == OP_SLOAD || op == OP_TLOAD) {
        visit_load(walk, value, &access->location);
    } else if (op == OP_KECCAK256) {
        const value_id equal =
            find_equal_hash(&walk->hashes, &walk->aliases, &walk->facts, value, &access->location);

        if (equal != NO_ID)
            replace(walk, value, equal);
    }
}

/* The length of what was encoded is the difference of two addresses. */
static void visit_difference(struct walk *walk, value_id value)
{
    int64_t difference;

    if (address_difference(&walk->aliases, ir_arg(walk->fn, value, 0), ir_arg(walk->fn, value, 1),
                           &difference) &&
        difference >= 0)
        replace(walk, value, ir_small(walk->fn->program, (uint64_t)difference));
}

static bool is_plain_copy(enum op op)
{
    return op == OP_MCOPY || op == OP_CALLDATACOPY || op == OP_CODECOPY;
}

static void visit(struct walk *walk, value_id value)
{
    struct access accesses[MAX_ACCESSES];
    const struct instr *instr = ir_instr(walk->fn, value);
    const uint32_t count = list_accesses(&walk->aliases, value, accesses);

    walk->facts.time++;
    revise_address(&walk->aliases, value);
    if (instr->op == OP_SUB)
        visit_difference(walk, value);
    if (count == 0 && is_plain_copy(instr->op))
        remove_instr(walk, value);
    if (count == 0 && instr->op == OP_KECCAK256)
        visit_read(walk, value, &(struct access){.kind = USE_READ});
    if (may_recurse(walk->fn, instr))
        start_epoch(walk);
    else if (may_read_gas(walk->fn, instr))
        walk->facts.epoch = ++walk->epochs;
    for (uint32_t i = 0; i < count; i++) {
        if (accesses[i].kind == USE_READ)
            visit_read(walk, value, &accesses[i]);
        else
            visit_write(walk, value, &accesses[i]);
    }
}

static void learn_zeros(struct walk *walk, value_id base, int64_t start, int64_t end)
{
    const struct memory_location location = fixed_location(base, start, end);

    learn(walk, &location, walk->zero);
}

static void enter_function(struct walk *walk)
{
    if (walk->fn->id != 0)
        return;
    if (walk->fn->program->memory_safe) {
        learn_zeros(walk, NO_ID, 0, RESERVED_MEMORY_END);
        learn_zeros(walk, walk->aliases.heap, RESERVED_MEMORY_END, UNBOUNDED);
    } else {
        learn_zeros(walk, NO_ID, 0, UNBOUNDED);
    }
}

static void enter_loop(struct walk *walk, const struct loop_writes *loop)
{
    const struct memory_location rest = location_in(loop->classes);

    for (uint32_t i = 0; i < loop->count; i++)
        facts_clobber(&walk->facts, &loop->at[i]);
    facts_clobber(&walk->facts, &rest);
    if (loop->recurses)
        start_epoch(walk);
    else if (loop->reads_gas)
        walk->facts.epoch = ++walk->epochs;
    walk->facts.time += LOOP_INSTRUCTIONS;
}

static size_t size_of_facts(const struct facts *facts)
{
    return offsetof(struct facts, at) + facts->count * sizeof *facts->at;
}

static void enter_block(struct walk *walk, block_id id)
{
    bool first = true;
    bool irreducible = false;

    VEC_EACH (pred, &ir_block(walk->fn, id)->preds) {
        const struct facts *facts = walk->at_exit[*pred];

        if (facts == NULL) {
            irreducible |= !dominates(walk->fn, id, *pred);
        } else if (first) {
            memcpy(&walk->facts, facts, size_of_facts(facts));
            first = false;
        } else {
            facts_meet(&walk->facts, facts);
            if (facts->epoch != walk->facts.epoch)
                walk->facts.epoch = ++walk->epochs;
        }
    }
    if (irreducible) {
        walk->facts.count = 0;
        start_epoch(walk);
    } else if (walk->loops[id] != NULL) {
        enter_loop(walk, walk->loops[id]);
    }
}

static void walk_block(struct walk *walk, block_id id)
{
    const struct block *block = ir_block(walk->fn, id);

    enter_block(walk, id);
    VEC_EACH (phi, &block->phis)
        revise_address(&walk->aliases, *phi);
    VEC_EACH (value, &block->body)
        visit(walk, *value);
    if (block->succs.count != 0)
        walk->at_exit[id] =
            arena_copy(walk->fn->program->scratch, &walk->facts, 1, size_of_facts(&walk->facts));
}

/* Whether a caller could go on after this block. Only such blocks count in what a function writes.
 */
static bool may_return(const struct function *fn, block_id id)
{
    return ir_block(fn, id)->succs.count != 0 || ir_terminator(fn, id)->op == IR_LEAVE;
}

/* Replaces loads and hashes whose result is known, and removes stores of what is there already. */
static bool forward_loads(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    unsigned written_classes = 0;

    if (fn->program->source.reads_msize)
        return false;
    const struct bounds bounds = find_bounds(fn);

    /* The entry comes last in a sweep, so its turn is the time to look at the whole program. */
    if (fn->id == 0)
        summarise_heap_pointers(&bounds);
    struct walk walk = {
        .fn = fn,
        .aliases = analyse_aliases(fn, bounds),
        .at_exit = ARENA_NEW(scratch, struct facts *, fn->blocks.count),
        .equals = arena_filled(scratch, fn->instrs.count, NO_ID),
        .zero = ir_small(fn->program, 0),
    };

    walk.loops = find_loop_writes(&walk.aliases);
    enter_function(&walk);
    VEC_EACH (block, &fn->order) {
        walk.written_classes = 0;
        walk_block(&walk, *block);
        if (may_return(fn, *block))
            written_classes |= walk.written_classes;
    }
    edit_summary(fn)->memory.spared_classes |= (uint16_t)(ALL_CLASSES & ~written_classes);
    if (walk.changed)
        ir_canonicalise(fn);
    return walk.changed;
}

const struct pass loads_pass = {"loads", .on_function = forward_loads, .needs = ANALYSIS_FREQUENCY,
                                .growth = GROW_MANY};
