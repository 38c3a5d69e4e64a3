/* Each value, and the word at 0x40 at each point, gets the conditions under which it is a heap
 * pointer: that the word was one on entry to the function, and that some of the parameters were.
 * They start empty and only grow, in rounds over the blocks. A callee's conditions are restated in
 * its caller's terms, so one call with a doubtful argument does not spoil the others. */
#include "analysis/alias/heap_pointers.h"

#include "analysis/calls.h"
#include "analysis/effects.h"

enum {
    MAX_ROUNDS = 6,
    MAX_PARAMS = 30
};

/* A set of conditions: ON_ENTRY, a bit for each of the first parameters, and one that never holds.
 */
typedef uint32_t conditions;

#define ON_ENTRY ((conditions)1 << MAX_PARAMS)
#define NEVER UINT32_MAX

struct call_site {
    function_id callee;
    conditions *needs; /* for each parameter up to MAX_PARAMS, and then for ON_ENTRY */
};

struct pointer_summary {
    conditions on_return; /* for the word at 0x40 */
    conditions confined;  /* for all its writes to stay within the heap and `written_classes` */
    unsigned written_classes;
    conditions *results;
    const conditions *spares_word;
    conditions broken; /* by some call */
    VEC(struct call_site) calls;
};

struct tracer {
    const struct function *fn;
    const struct bounds *bounds;
    /* By function, or NULL. `results` is NULL until a summary is made. */
    const struct pointer_summary *summaries;
    conditions *values;
    conditions *at_exit;     /* by block: for the word at 0x40 */
    conditions *at_call;     /* by value: likewise, before an IR_CALL */
    conditions word;         /* likewise, where the walk stands */
    conditions *spares_word; /* by value: for an instruction that is no call to leave it alone */
    bool widens;             /* whatever comes round a loop counts as no heap pointer */
    bool changed;
};

bool is_heap_constant(const struct program *program, value_id constant)
{
    const struct constant *known = ir_constant_of(program, constant);

    return (known->kind == CONSTANT_HEAP_SHIFT ||
            (known->kind == CONSTANT_NUMBER && !program->memory_safe)) &&
           word_clamp(known->number) >= RESERVED_MEMORY_END &&
           word_bit_length(known->number) <= STEP_BITS;
}

unsigned bounded_classes(const struct bounds *bounds, value_id user, const struct memory_use *use)
{
    const struct bound address = operand_bound(bounds, user, use->address);
    uint64_t length = use->size != 0 ? use->size : UINT32_MAX;

    if (use->length != 0)
        length = operand_bound(bounds, user, use->length).most;
    return length == 0 ? 0 : classes_between(address.least, address.most + length);
}

static conditions needs_of(const struct tracer *tracer, value_id user, uint32_t operand)
{
    const value_id value = ir_arg(tracer->fn, user, operand);

    if (ir_is_constant(value))
        return is_heap_constant(tracer->fn->program, value) ? 0 : NEVER;
    return tracer->values[value];
}

static const struct pointer_summary *pointer_summary_of(const struct tracer *tracer, value_id call)
{
    const function_id callee = ir_instr(tracer->fn, call)->aux;

    return tracer->summaries != NULL && tracer->summaries[callee].results != NULL
               ? &tracer->summaries[callee]
               : NULL;
}

/* A callee's conditions, in the terms of its caller. */
static conditions restate(const struct tracer *tracer, value_id call, conditions wanted)
{
    conditions needs = wanted & ON_ENTRY ? tracer->at_call[call] : 0;

    if (wanted == NEVER)
        return NEVER;
    for (uint32_t i = 0; i < MAX_PARAMS; i++)
        if (wanted >> i & 1)
            needs |= needs_of(tracer, call, i);
    return needs;
}

static conditions needs_of_sum(const struct tracer *tracer, value_id sum)
{
    conditions needs = NEVER;

    for (uint32_t i = 0; i < 2 && needs == NEVER; i++)
        if (operand_bound(tracer->bounds, sum, 1 - i).is_step)
            needs = needs_of(tracer, sum, i);
    return needs;
}

static bool addresses_free_pointer(const struct tracer *tracer, value_id user)
{
    const struct bound address = operand_bound(tracer->bounds, user, 0);

    return address.least == FREE_POINTER_ADDRESS && address.most == FREE_POINTER_ADDRESS;
}

static conditions evaluate(const struct tracer *tracer, value_id value)
{
    const struct instr *instr = ir_instr(tracer->fn, value);

    if (instr->op == OP_ADD)
        return needs_of_sum(tracer, value);
    if (instr->op == OP_MLOAD && addresses_free_pointer(tracer, value))
        return tracer->word;
    if (instr->op != IR_RESULT || ir_op(tracer->fn, instr->args[0]) != IR_CALL ||
        pointer_summary_of(tracer, instr->args[0]) == NULL)
        return NEVER;
    return restate(tracer, instr->args[0],
                   pointer_summary_of(tracer, instr->args[0])->results[instr->aux]);
}

static void pass_call(struct tracer *tracer, value_id call)
{
    const struct function *callee = ir_callee(tracer->fn, ir_instr(tracer->fn, call));
    const struct pointer_summary *summary = pointer_summary_of(tracer, call);

    tracer->at_call[call] = tracer->word;
    if (!(summary_of(callee)->writes & STATE_MEMORY) ||
        (summary_of(callee)->memory.spared_classes & CLASS_FREE_POINTER))
        return;
    if (summary_of(callee)->memory.heap_on_return)
        tracer->word = 0;
    else
        tracer->word = summary != NULL ? restate(tracer, call, summary->on_return) : NEVER;
}

static void pass_writes(struct tracer *tracer, value_id value)
{
    const enum op op = ir_op(tracer->fn, value);

    if (op == IR_CALL) {
        pass_call(tracer, value);
    } else if (op == ITEM_VERBATIM) {
        tracer->word = tracer->spares_word[value] = NEVER;
    } else if (op == OP_MSTORE && addresses_free_pointer(tracer, value)) {
        tracer->word = needs_of(tracer, value, 1);
        tracer->spares_word[value] = NEVER;
    } else {
        MEMORY_USE_EACH (use, op)
            if (use->kind != USE_READ &&
                (bounded_classes(tracer->bounds, value, use) & CLASS_FREE_POINTER))
                tracer->spares_word[value] |= needs_of(tracer, value, use->address);
        tracer->word |= tracer->spares_word[value];
    }
}

static void add_conditions(struct tracer *tracer, conditions *known, conditions more)
{
    tracer->changed |= (more & ~*known) != 0;
    *known |= more;
}

/* Returns whether an edge comes back to the block. */
static bool trace_block(struct tracer *tracer, block_id id)
{
    const struct function *fn = tracer->fn;
    const struct block *block = ir_block(fn, id);
    bool is_header = false;

    tracer->word = id == fn->entry ? ON_ENTRY : 0;
    for (uint32_t i = 0; i < block->preds.count; i++) {
        is_header |= ir_block(fn, block->preds.at[i])->position >= block->position;
        const conditions widened = is_header && tracer->widens ? NEVER : 0;

        tracer->word |= tracer->at_exit[block->preds.at[i]] | widened;
        VEC_EACH (phi, &block->phis)
            add_conditions(tracer, &tracer->values[*phi], needs_of(tracer, *phi, i) | widened);
    }
    VEC_EACH (value, &block->body) {
        add_conditions(tracer, &tracer->values[*value], evaluate(tracer, *value));
        pass_writes(tracer, *value);
    }
    add_conditions(tracer, &tracer->at_exit[id], tracer->word);
    return is_header;
}

static struct tracer trace(const struct bounds *bounds, const struct pointer_summary *summaries)
{
    const struct function *fn = bounds->fn;
    struct arena *scratch = fn->program->scratch;
    struct tracer tracer = {
        .fn = fn,
        .bounds = bounds,
        .summaries = summaries,
        .values = ARENA_NEW(scratch, conditions, fn->instrs.count),
        .at_exit = ARENA_NEW(scratch, conditions, fn->blocks.count),
        .at_call = ARENA_NEW(scratch, conditions, fn->instrs.count),
        .spares_word = ARENA_NEW(scratch, conditions, fn->instrs.count),
    };

    for (uint32_t i = 0; i < fn->params.count; i++)
        tracer.values[fn->params.at[i]] = i < MAX_PARAMS ? (conditions)1 << i : NEVER;
    for (unsigned round = 1;; round++) {
        bool has_cycle = false;

        tracer.changed = false;
        tracer.widens = round == MAX_ROUNDS;
        VEC_EACH (id, &fn->order)
            has_cycle |= trace_block(&tracer, *id);
        if (!has_cycle || !tracer.changed || tracer.widens)
            return tracer;
    }
}

const bool *find_heap_pointers(const struct bounds *bounds)
{
    const struct function *fn = bounds->fn;
    struct arena *scratch = fn->program->scratch;
    bool *is_pointer = ARENA_NEW(scratch, bool, fn->instrs.count);
    const struct arena_mark mark = arena_mark(scratch);
    const struct tracer tracer = trace(bounds, NULL);
    const conditions met = summary_of(fn)->memory.heap_on_entry ? ON_ENTRY : 0;

    for (value_id value = 0; value < fn->instrs.count; value++)
        is_pointer[value] = (tracer.values[value] & ~met) == 0;
    arena_release(scratch, mark);
    return is_pointer;
}

static void note_call(struct pointer_summary *own, const struct tracer *tracer, value_id call)
{
    struct arena *scratch = tracer->fn->program->scratch;
    const struct instr *instr = ir_instr(tracer->fn, call);
    conditions *needs = ARENA_NEW(scratch, conditions, MAX_PARAMS + 1);

    for (uint32_t i = 0; i < MIN_OF(instr->arg_count, MAX_PARAMS); i++)
        needs[i] = needs_of(tracer, call, i);
    needs[MAX_PARAMS] = tracer->at_call[call];
    VEC_PUSH(scratch, &own->calls, (struct call_site){instr->aux, needs});
}

/* A write in these classes, unless it is confined to the heap. */
static void note_write(struct pointer_summary *own, unsigned classes, conditions confined)
{
    if (confined == NEVER)
        own->written_classes |= classes;
    else if (classes & ~(unsigned)CLASS_HEAP)
        own->confined |= confined;
}

static void note_writes(struct pointer_summary *own, const struct tracer *tracer, value_id value)
{
    const struct instr *instr = ir_instr(tracer->fn, value);

    if (instr->op == OP_GAS || instr->op == ITEM_VERBATIM)
        own->written_classes = MEMORY_CLASSES;
    if (instr->op == IR_CALL && (instr_writes(tracer->fn, instr) & STATE_MEMORY)) {
        const struct pointer_summary *callee = pointer_summary_of(tracer, value);
        const unsigned classes =
            MEMORY_CLASSES & ~summary_of(ir_callee(tracer->fn, instr))->memory.spared_classes;

        own->written_classes |= callee != NULL ? callee->written_classes & classes : classes;
        if (callee != NULL)
            note_write(own, classes, restate(tracer, value, callee->confined));
    }
    MEMORY_USE_EACH (use, instr->op)
        if (use->kind != USE_READ)
            note_write(own, bounded_classes(tracer->bounds, value, use),
                       needs_of(tracer, value, use->address));
}

static void summarise(struct function *fn, const struct bounds *known,
                      struct pointer_summary *summaries)
{
    const struct bounds bounds = known != NULL && known->fn == fn ? *known : find_bounds(fn);
    const struct tracer tracer = trace(&bounds, summaries);
    struct pointer_summary own = {
        .written_classes = CLASS_HEAP,
        .results = ARENA_NEW(fn->program->scratch, conditions, fn->result_count + 1),
        .spares_word = tracer.spares_word,
    };

    VEC_EACH (id, &fn->order) {
        const struct block *block = ir_block(fn, *id);
        const bool leaves = ir_op(fn, block->terminator) == IR_LEAVE;

        VEC_EACH (value, &block->body) {
            if (ir_op(fn, *value) == IR_CALL)
                note_call(&own, &tracer, *value);
            if (leaves || block->succs.count != 0)
                note_writes(&own, &tracer, *value);
        }
        own.on_return |= leaves ? tracer.at_exit[*id] : 0;
        for (uint32_t i = 0; leaves && i < fn->result_count; i++)
            own.results[i] |= needs_of(&tracer, block->terminator, i);
    }
    summaries[fn->id] = own;
}

/* Tells each callee which conditions this function's calls may break. */
static void pass_down(const struct pointer_summary *own, struct pointer_summary *summaries)
{
    VEC_EACH (call, &own->calls)
        for (uint32_t i = 0; i <= MAX_PARAMS; i++)
            if (call->needs[i] == NEVER || (call->needs[i] & own->broken))
                summaries[call->callee].broken |= (conditions)1 << i;
}

static bool always_holds(const struct pointer_summary *own, conditions needs)
{
    return needs != NEVER && (needs & own->broken) == 0;
}

/* `known` are the bounds of some function, or NULL. */
static const struct pointer_summary *trace_program(struct program *program,
                                                   const struct bounds *known)
{
    struct pointer_summary *summaries =
        ARENA_NEW(program->scratch, struct pointer_summary, program->functions.count);

    /* What earlier code showed is still true, but a proof has only the code as it stands. */
    VEC_EACH (id, &program->bottom_up) {
        struct memory_summary *memory = &edit_summary(program->functions.at[*id])->memory;

        memory->heap_on_entry = memory->heap_on_return = false;
    }
    VEC_EACH (id, &program->bottom_up)
        summarise(program->functions.at[*id], known, summaries);
    for (uint32_t i = program->bottom_up.count; i-- > 0;) {
        struct function *fn = program->functions.at[program->bottom_up.at[i]];
        struct pointer_summary *own = &summaries[fn->id];
        struct memory_summary *memory = &edit_summary(fn)->memory;

        if (fn->id == 0 || summary_of(fn)->recursive)
            own->broken = NEVER;
        pass_down(own, summaries);
        memory->heap_on_entry = always_holds(own, ON_ENTRY);
        memory->heap_on_return = always_holds(own, own->on_return);
        if (always_holds(own, own->confined))
            memory->spared_classes |= (uint16_t)(MEMORY_CLASSES & ~own->written_classes);
    }
    return summaries;
}

void summarise_heap_pointers(const struct bounds *of_entry)
{
    struct program *program = of_entry->fn->program;
    const struct arena_mark mark = arena_mark(program->scratch);

    (void)trace_program(program, of_entry);
    arena_release(program->scratch, mark);
}

static enum free_pointer_write write_under(const struct pointer_summary *own, conditions spares)
{
    if (always_holds(own, spares))
        return NEVER_WRITES;
    return spares != NEVER && always_holds(own, spares & ~ON_ENTRY) ? WRITES_IF_STRAY : MAY_WRITE;
}

uint8_t **find_free_pointer_writes(struct program *program)
{
    const struct pointer_summary *summaries = trace_program(program, NULL);
    uint8_t **writes = ARENA_NEW(program->scratch, uint8_t *, program->functions.count);

    VEC_EACH (id, &program->bottom_up) {
        const uint32_t count = program->functions.at[*id]->instrs.count;

        writes[*id] = ARENA_NEW(program->scratch, uint8_t, count);
        for (value_id value = 0; value < count; value++)
            writes[*id][value] = write_under(&summaries[*id], summaries[*id].spares_word[value]);
    }
    return writes;
}
