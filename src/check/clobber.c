/* Which slots a call may write: the stores in the callee's code, and in all that it may call.
 *
 * Stores are gathered by what `accesses` says of them; the replay confirms the function and the
 * address of each. Frames are mostly adjacent, so a set of slots is a short list of ranges. */
#include <stdlib.h>

#include "check/checker.h"

struct gathering {
    struct checker *checker;
    slot_range_vec ranges; /* of the component at hand */
    uint32_t *group;       /* by function: where its component starts in bottom_up, or NO_ID */
    uint32_t *merged_into; /* by group: the last group that took its ranges in, or NO_ID */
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

static void take_in(struct gathering *gathering, function_id id)
{
    VEC_EACH (range, &gathering->checker->stores[id])
        VEC_PUSH(gathering->checker->arena, &gathering->ranges, *range);
}

static void take_in_callees(struct gathering *gathering, const struct function *fn)
{
    const uint32_t own = gathering->group[fn->id];

    VEC_EACH (block, &fn->order) {
        VEC_EACH (value, &ir_block(fn, *block)->body) {
            const struct instr *instr = ir_instr(fn, *value);

            if (instr->op != IR_CALL)
                continue;
            const uint32_t group = gathering->group[instr->aux];
            if (group == NO_ID)
                check_fail(gathering->checker, "the call graph lacks f%u's call of f%u", fn->id,
                           instr->aux);
            if (group != own && gathering->merged_into[group] != own)
                take_in(gathering, instr->aux);
            gathering->merged_into[group] = own;
        }
    }
}

/* Gives one set to the component that starts at `first` in bottom_up, and returns its end. */
static uint32_t gather_component(struct gathering *gathering, uint32_t first)
{
    const struct program *program = gathering->checker->program;
    const function_id *ids = program->bottom_up.at;
    const uint32_t component = program->functions.at[ids[first]]->component;
    uint32_t end = first;

    while (end < program->bottom_up.count &&
           program->functions.at[ids[end]]->component == component)
        gathering->group[ids[end++]] = first;
    gathering->ranges.count = 0;
    for (uint32_t i = first; i < end; i++) {
        take_in(gathering, ids[i]);
        take_in_callees(gathering, program->functions.at[ids[i]]);
    }
    const slot_range_vec merged = merge_ranges(gathering->checker->arena, &gathering->ranges);
    for (uint32_t i = first; i < end; i++)
        gathering->checker->stores[ids[i]] = merged;
    return end;
}

void gather_stores(struct checker *checker)
{
    const struct program *program = checker->program;
    const struct code *code = checker->code;
    struct gathering gathering = {
        .checker = checker,
        .group = arena_filled(checker->arena, program->functions.count, NO_ID),
        .merged_into = arena_filled(checker->arena, program->bottom_up.count, NO_ID),
    };

    checker->stores = ARENA_NEW(checker->arena, slot_range_vec, program->functions.count);
    VEC_EACH (item, &code->assembly.items) {
        if (item->role != ROLE_SLOT || item->op != OP_MSTORE)
            continue;
        const struct slot_access *access = &code->accesses.at[item->arg];
        const uint32_t slot = slot_at(checker, access->address);
        VEC_PUSH(checker->arena, &checker->stores[access->function],
                 (struct slot_range){slot, slot});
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
    const slot_range_vec *stores = &checker->stores[callee];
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
