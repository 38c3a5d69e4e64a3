/* solc's IR fails an allocation that would take the free pointer to 2^64. Most of those checks
 * cannot fail in a run that is paid for, since a write has already touched memory near the pointer.
 *
 * Past a write, its length and its address are below 2^MEMORY_BITS, or else the output runs out of
 * gas: a write that may be unaffordable goes only for another to its bytes. The free pointer is
 * "small" from the point at which those facts bound the value that was last stored there, until
 * something may write it again. An allocation that nothing touches, or a write through a pointer
 * that may be 0x40, leaves it unknown, and the next check stays. So no failure turns into a lack of
 * gas.
 *
 * Each function is summarised from the callees up, in terms of whether the pointer is small on
 * entry. Then, from the callers down, the branches that the ranges now decide are removed. */
#include "analysis/alias/heap_pointers.h"
#include "analysis/calls.h"
#include "analysis/range/analysis.h"
#include "ir/pass.h"

enum {
    SMALL_BITS = 60
};

/* Why the free pointer may not be small. */
enum doubt {
    FROM_ENTRY = 1 << 0, /* it may be as the caller left it */
    FROM_WRITE = 1 << 1,
};

struct tracker {
    struct function *fn;
    const struct tracker *all; /* by function */
    const uint8_t *writes;     /* by value: it may write the free pointer */
    bool *shown_small;         /* by value: just before it, by the ranges */
    uint8_t *doubts;           /* by value: just before it */
    uint8_t on_return;
    bool is_summarised;
    bool may_enter_large;
};

/* A walk that knows which value is in the free pointer, along blocks with one predecessor. */
struct survey {
    const struct tracker *tracker;
    value_id stored;   /* or NO_ID */
    value_id *at_exit; /* by block */
};

struct pruning {
    const struct tracker *tracker;
    uint32_t *taken; /* by block: the only successor that its branch can take, or NO_ID */
};

static bool stores_free_pointer(const struct function *fn)
{
    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body)
            if (is_free_pointer_access(fn, *each, OP_MSTORE))
                return true;
    return false;
}

/* Whether some comparison is of a value that the free pointer has, or of a sum with one. No other
 * function is worth the time of its ranges. */
static bool compares_free_pointer(const struct function *fn)
{
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    bool *is_pointer = ARENA_NEW(fn->program->scratch, bool, fn->instrs.count);
    bool compares = false;

    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body) {
            is_pointer[*each] = is_free_pointer_access(fn, *each, OP_MLOAD);
            if (is_free_pointer_access(fn, *each, OP_MSTORE) &&
                !ir_is_constant(ir_arg(fn, *each, 1)))
                is_pointer[ir_arg(fn, *each, 1)] = true;
        }
    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body) {
            const struct instr *instr = ir_instr(fn, *each);

            for (uint32_t i = 0; i < instr->arg_count; i++)
                if (!ir_is_constant(instr->args[i]) && is_pointer[instr->args[i]]) {
                    is_pointer[*each] |= instr->op == OP_ADD || instr->op == OP_OR;
                    compares |= instr->op == OP_LT || instr->op == OP_SHR;
                }
        }
    arena_release(fn->program->scratch, mark);
    return compares;
}

static unsigned doubts_after(const struct tracker *tracker, value_id value, unsigned before)
{
    const struct instr *instr = ir_instr(tracker->fn, value);

    if (instr->op != IR_CALL)
        return tracker->writes[value] ? FROM_WRITE : before;
    const struct tracker *callee = &tracker->all[instr->aux];
    if (!callee->is_summarised)
        return FROM_WRITE;
    return (callee->on_return & FROM_WRITE) | (callee->on_return & FROM_ENTRY ? before : 0);
}

static bool is_nonzero(struct range_analysis *analysis, value_id value)
{
    const struct range range = known_range(analysis, value);

    return !range_has(&range, word_of(0));
}

/* Learns what follows from an instruction's having been paid for. */
static void assume_paid(struct range_analysis *analysis, value_id value)
{
    const struct instr *instr = ir_instr(analysis->fn, value);
    const struct range paid = range_of_width(MEMORY_BITS);

    MEMORY_USE_EACH (use, instr->op) {
        if (use->kind == USE_READ)
            continue;
        if (use->length != 0)
            assume_range(analysis, instr->args[use->length], &paid);
        if (use->size != 0 || (use->length != 0 && is_nonzero(analysis, instr->args[use->length])))
            assume_range(analysis, instr->args[use->address], &paid);
    }
}

static void walk(struct function *fn, range_visitor *visit, void *context)
{
    struct range_analysis analysis = start_range_analysis(fn, NULL);

    analysis.is_last_walk = true;
    analyse_ranges(&analysis, visit, context);
}

static void survey_instr(void *context, struct range_analysis *analysis, const struct block *block,
                         uint32_t index)
{
    struct survey *survey = context;
    const struct function *fn = analysis->fn;
    const value_id value = ir_listed(block, index);

    if (index == 0)
        survey->stored = block->preds.count == 1 ? survey->at_exit[block->preds.at[0]] : NO_ID;
    else
        assume_paid(analysis, block->body.at[index - 1]);
    if (survey->stored != NO_ID) {
        const struct range range = known_range(analysis, survey->stored);

        survey->tracker->shown_small[value] = word_bit_length(range_most(&range)) <= SMALL_BITS;
    }
    if (is_free_pointer_access(fn, value, OP_MSTORE))
        survey->stored = ir_instr(fn, value)->args[1];
    else if (survey->tracker->shown_small[value] || doubts_after(survey->tracker, value, 0) != 0)
        survey->stored = NO_ID;
    if (index == block->body.count)
        survey->at_exit[ir_instr(fn, value)->block] = survey->stored;
}

static void survey_stores(const struct tracker *tracker)
{
    struct function *fn = tracker->fn;
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct survey survey = {tracker, NO_ID,
                            arena_filled(fn->program->scratch, fn->blocks.count, NO_ID)};

    walk(fn, survey_instr, &survey);
    arena_release(fn->program->scratch, mark);
}

static unsigned carry_through(struct tracker *tracker, const struct block *block, unsigned doubts)
{
    for (uint32_t index = 0; index <= block->body.count; index++) {
        const value_id value = ir_listed(block, index);

        tracker->doubts[value] = tracker->shown_small[value] ? 0 : (uint8_t)doubts;
        doubts = doubts_after(tracker, value, tracker->doubts[value]);
    }
    if (ir_op(tracker->fn, block->terminator) == IR_LEAVE)
        tracker->on_return |= doubts;
    return doubts;
}

/* A block is visited again only when it gains a doubt. */
static void spread_doubts(struct tracker *tracker)
{
    const struct function *fn = tracker->fn;
    struct arena *scratch = fn->program->scratch;
    uint8_t *on_entry = ARENA_NEW(scratch, uint8_t, fn->blocks.count);
    id_vec pending = id_vec_copy(scratch, &fn->order);

    on_entry[fn->entry] = FROM_ENTRY;
    while (pending.count != 0) {
        const block_id id = VEC_POP(&pending);
        const unsigned doubts = carry_through(tracker, ir_block(fn, id), on_entry[id]);

        VEC_EACH (succ, &ir_block(fn, id)->succs)
            if ((doubts & ~on_entry[*succ]) != 0) {
                on_entry[*succ] |= doubts;
                VEC_PUSH(scratch, &pending, *succ);
            }
    }
}

static void summarise(struct tracker *tracker)
{
    const struct function *fn = tracker->fn;

    tracker->shown_small = ARENA_NEW(fn->program->scratch, bool, fn->instrs.count);
    tracker->doubts = ARENA_NEW(fn->program->scratch, uint8_t, fn->instrs.count);
    tracker->may_enter_large = fn->id == 0 || summary_of(fn)->recursive;
    if (stores_free_pointer(fn))
        survey_stores(tracker);
    spread_doubts(tracker);
    tracker->is_summarised = true;
}

static bool is_small_before(const struct tracker *tracker, value_id value)
{
    return (tracker->doubts[value] & ~(tracker->may_enter_large ? 0 : FROM_ENTRY)) == 0;
}

static void tell_callees(const struct tracker *tracker, struct tracker *all)
{
    const struct function *fn = tracker->fn;

    VEC_EACH (id, &fn->order)
        VEC_EACH (each, &ir_block(fn, *id)->body)
            if (ir_op(fn, *each) == IR_CALL && !is_small_before(tracker, *each))
                all[ir_instr(fn, *each)->aux].may_enter_large = true;
}

static void decide_branch(void *context, struct range_analysis *analysis, const struct block *block,
                          uint32_t index)
{
    const struct pruning *pruning = context;
    const struct instr *instr = ir_instr(analysis->fn, ir_listed(block, index));

    if (index > 0) {
        const value_id previous = block->body.at[index - 1];
        const struct range small = range_of_width(SMALL_BITS);

        assume_paid(analysis, previous);
        if (is_free_pointer_access(analysis->fn, previous, OP_MLOAD) &&
            is_small_before(pruning->tracker, previous))
            assume_range(analysis, previous, &small);
    }
    if (instr->op == IR_BRANCH)
        pruning->taken[instr->block] = known_successor(analysis, instr->args[0]);
}

static bool prune(const struct tracker *tracker)
{
    struct function *fn = tracker->fn;
    const struct arena_mark mark = arena_mark(fn->program->scratch);
    struct pruning pruning = {tracker, arena_filled(fn->program->scratch, fn->blocks.count, NO_ID)};
    bool changed = false;

    walk(fn, decide_branch, &pruning);
    VEC_EACH (id, &fn->order)
        if (pruning.taken[*id] != NO_ID) {
            ir_keep_edge(fn, *id, pruning.taken[*id]);
            changed = true;
        }
    arena_release(fn->program->scratch, mark);
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

static id_vec remove_allocation_checks(struct program *program)
{
    bool *has_checks = ARENA_NEW(program->scratch, bool, program->functions.count);
    bool has_any = false;
    id_vec changed = {0};

    VEC_EACH (id, &program->bottom_up)
        has_any |= has_checks[*id] = compares_free_pointer(program->functions.at[*id]);
    if (!has_any || program->source.reads_msize)
        return changed;
    uint8_t **writes = find_free_pointer_writes(program);
    struct tracker *all = ARENA_NEW(program->scratch, struct tracker, program->functions.count);

    VEC_EACH (id, &program->bottom_up) {
        all[*id] = (struct tracker){program->functions.at[*id], all, .writes = writes[*id]};
        summarise(&all[*id]);
    }
    for (uint32_t i = program->bottom_up.count; i-- > 0;) {
        const function_id id = program->bottom_up.at[i];

        if (has_checks[id] && prune(&all[id]))
            VEC_PUSH(program->scratch, &changed, id);
        tell_callees(&all[id], all);
    }
    return changed;
}

const struct pass allocation_checks_pass = {"allocation-checks",
                                            .on_functions = remove_allocation_checks};
