/* What a call may do: the effects and the stores of the callee's code, and of all that it may call.
 *
 * Stores are gathered by what `accesses` says of them; the replay confirms the function and the
 * address of each. Frames are mostly adjacent, so a set of slots is a short list of ranges. */
#include <stdlib.h>

#include "check/checker.h"

struct gathering {
    struct checker *checker;
    struct call_effects sum; /* of the component at hand, its stores not yet merged */
    uint32_t *group;         /* by function: where its component starts in bottom_up, or NO_ID */
    uint32_t *merged_into;   /* by group: the last group that took its ranges in, or NO_ID */
};

static int compare_ranges(const void *left, const void *right)
{
    const uint32_t a = ((const struct slot_range *)left)->first;
    const uint32_t b = ((const struct slot_range *)right)->first;

    return ORDER_OF(a, b);
}

static slot_range_vec merge_ranges(struct arena *arena, slot_range_vec *ranges)
{
    slot_range_vec merged = {0};

    VEC_SORT(ranges, compare_ranges);
    VEC_EACH (range, ranges) {
        if (merged.count > 0 && range->first <= VEC_LAST(&merged).last + 1)
            VEC_LAST(&merged).last = MAX_OF(VEC_LAST(&merged).last, range->last);
        else
            VEC_PUSH(arena, &merged, *range);
    }
    return merged;
}

/* Each call is priced by what it runs. Where MSIZE is read, reading memory changes its size. */
struct call_effects effects_of(const struct checker *checker, const struct instr *instr)
{
    const struct op_info *info = &op_table[instr->op];
    struct call_effects summary = {.reads = info->reads,
                                   .writes = info->writes,
                                   .may_stop = op_has(instr->op, TRAIT_KEPT | TRAIT_HALTS)};

    if (instr->op == OP_GAS) { /* a fence, whatever the table says */
        summary.reads = summary.writes = STATE_ALL & ~STATE_RETURNDATA;
    } else if (instr->op == IR_CALL) {
        summary = checker->summaries[instr->aux];
        summary.reads |= STATE_GAS;
    } else if (checker->program->source.reads_msize) {
        summary.writes |= summary.reads & STATE_MEMORY;
    }
    return summary;
}

static void take_in(struct gathering *gathering, struct call_effects part)
{
    struct call_effects *sum = &gathering->sum;

    sum->reads |= part.reads;
    sum->writes |= part.writes;
    sum->may_stop |= part.may_stop;
    sum->recurses |= part.recurses;
    sum->uses_slots |= part.uses_slots;
    VEC_EACH (range, &part.stores)
        VEC_PUSH(gathering->checker->arena, &sum->stores, *range);
}

static void take_in_call(struct gathering *gathering, const struct function *fn,
                         const struct instr *call)
{
    const uint32_t own = gathering->group[fn->id];
    const uint32_t group = gathering->group[call->aux];

    if (group == NO_ID)
        check_fail(gathering->checker, "the call graph lacks f%u's call of f%u", fn->id, call->aux);
    if (group == own)
        take_in(gathering, (struct call_effects){.may_stop = true, .recurses = true});
    else if (gathering->merged_into[group] != own)
        take_in(gathering, effects_of(gathering->checker, call));
    gathering->merged_into[group] = own;
}

/* Every cycle has an edge that goes back in the function's order. */
static void take_in_block(struct gathering *gathering, const struct function *fn,
                          const struct block *block)
{
    for (uint32_t i = 0; i <= block->body.count; i++) {
        const struct instr *instr = ir_instr(fn, ir_listed(block, i));

        if (instr->op == IR_CALL)
            take_in_call(gathering, fn, instr);
        else
            take_in(gathering, effects_of(gathering->checker, instr));
    }
    VEC_EACH (succ, &block->succs)
        gathering->sum.may_stop |= ir_block(fn, *succ)->position <= block->position;
}

/* Gives one summary to the component that starts at `first` in bottom_up, and returns its end. */
static uint32_t gather_component(struct gathering *gathering, uint32_t first)
{
    const struct program *program = gathering->checker->program;
    const struct function_code *claims = gathering->checker->code->functions;
    const function_id *ids = program->bottom_up.at;
    const uint32_t component = claims[ids[first]].component;
    uint32_t end = first;

    while (end < program->bottom_up.count && claims[ids[end]].component == component)
        gathering->group[ids[end++]] = first;
    gathering->sum = (struct call_effects){.stores = gathering->sum.stores};
    gathering->sum.stores.count = 0;
    for (uint32_t i = first; i < end; i++) {
        const struct function *fn = program->functions.at[ids[i]];

        take_in(gathering, gathering->checker->summaries[fn->id]);
        VEC_EACH (block, &fn->order)
            take_in_block(gathering, fn, ir_block(fn, *block));
    }
    struct call_effects whole = gathering->sum;
    whole.stores = merge_ranges(gathering->checker->arena, &gathering->sum.stores);
    for (uint32_t i = first; i < end; i++)
        gathering->checker->summaries[ids[i]] = whole;
    return end;
}

void gather_summaries(struct checker *checker)
{
    const struct program *program = checker->program;
    const struct code *code = checker->code;
    struct gathering gathering = {
        .checker = checker,
        .group = arena_filled(checker->arena, program->functions.count, NO_ID),
        .merged_into = arena_filled(checker->arena, program->bottom_up.count, NO_ID),
    };

    checker->summaries = ARENA_NEW(checker->arena, struct call_effects, program->functions.count);
    VEC_EACH (item, &code->assembly.items) {
        if (item->role != ROLE_SLOT)
            continue;
        const struct slot_access *access = &code->accesses.at[item->arg];
        const uint32_t slot = slot_at(checker, access->address);
        struct call_effects *own = &checker->summaries[access->function];

        own->uses_slots = true;
        if (item->op == OP_MSTORE)
            VEC_PUSH(checker->arena, &own->stores, (struct slot_range){slot, slot});
    }
    for (uint32_t first = 0; first < program->bottom_up.count;)
        first = gather_component(&gathering, first);
}

static int locate_slot(const void *key, const void *element)
{
    const uint32_t slot = *(const uint32_t *)key;
    const struct slot_range *range = element;

    return (slot > range->last) - (slot < range->first);
}

void clobber_slots(struct checker *checker, function_id callee)
{
    const slot_range_vec *stores = &checker->summaries[callee].stores;
    uint64_t stored = 0;

    /* Walks whichever is shorter: the callee's slots, or those that hold something. */
    for (uint32_t i = 0; i < stores->count && stored <= checker->filled.count; i++)
        stored += stores->at[i].last - stores->at[i].first + 1;
    if (stored > checker->filled.count) {
        VEC_EACH (slot, &checker->filled)
            if (bsearch(slot, stores->at, stores->count, sizeof *stores->at, locate_slot) != NULL)
                checker->slots[*slot] = TERM_CLOBBERED;
        return;
    }
    VEC_EACH (range, stores)
        for (uint32_t slot = range->first; slot <= range->last; slot++)
            if (checker->slots[slot] != TERM_UNKNOWN)
                checker->slots[slot] = TERM_CLOBBERED;
}
