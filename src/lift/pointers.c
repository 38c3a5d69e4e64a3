/* Finds, from the segments alone, where a unit calls through function pointers, what code may lead
 * there, and which jumps are sure to be calls that return to the label after them. */
#include <stdlib.h>
#include <string.h>

#include "lift/segment.h"
#include "support/lists.h"

/* Whether a branch tests that a word equals a label, to pop the word and jump to that label. */
static bool leads_to_arm(const struct segment *branch, const struct segment *arm)
{
    const ref condition = branch->exit.args[0];

    if (ref_kind(condition) != REF_STEP || branch->steps.at[condition].op != OP_EQ ||
        !jumps_to_label(arm))
        return false;
    const ref *compared = branch->steps.at[condition].args;
    return arm->growth == -1 && arm->steps.count == 0 && arm->writes.count == 0 &&
           (compared[0] == arm->exit.args[0] || compared[1] == arm->exit.args[0]);
}

/* The arms of one call stand together, and their return label follows the last. */
static void find_arms(struct segments *segments)
{
    struct segment *all = segments->all.at;

    VEC_EACH (branch, &segments->all)
        if (branch->ending == END_BRANCH && leads_to_arm(branch, &all[branch->taken]))
            all[branch->taken].is_arm = true;
    for (uint32_t id = segments->all.count - 1; id-- > 0;)
        if (all[id].is_arm && all[id + 1].is_arm)
            all[id].following = all[id + 1].following;
}

bool has_pointer_jump(const struct segments *segments)
{
    VEC_EACH (segment, &segments->all)
        if (segment->jumps_to_pointer)
            return true;
    return false;
}

static enum lowering find_lowering(const struct segments *segments)
{
    if (has_pointer_jump(segments))
        return LOWERING_JUMPS;
    VEC_EACH (segment, &segments->all)
        if (segment->is_arm)
            return LOWERING_ARMS;
    return LOWERING_NONE;
}

/* A segment leads to its successors, and to each label that it leaves on the stack. */
static void link_back(const struct segments *segments, struct lists *sources, uint32_t id)
{
    const struct segment *segment = &segments->all.at[id];

    if ((segment->ending == END_FALL || segment->ending == END_BRANCH) && segment->next != NO_ID)
        add_once(sources, segment->next, id);
    if (segment->ending == END_BRANCH)
        add_once(sources, segment->taken, id);
    if (jumps_to_label(segment))
        add_once(sources, segments->of_label[ref_index(segment->exit.args[0])], id);
    VEC_EACH (write, &segment->writes)
        if (ref_kind(write->value) == REF_LABEL)
            add_once(sources, segments->of_label[ref_index(write->value)], id);
}

static void find_ways_to_pointers(struct segments *segments)
{
    struct arena *scratch = segments->program->scratch;
    struct lists sources = new_lists(scratch, segments->all.count);
    id_vec work = {0};

    for (uint32_t id = 0; id < segments->all.count; id++) {
        link_back(segments, &sources, id);
        if (segments->all.at[id].is_arm || segments->all.at[id].jumps_to_pointer)
            VEC_PUSH(scratch, &work, id);
    }
    while (work.count > 0) {
        const uint32_t id = VEC_POP(&work);

        if (segments->all.at[id].reaches_pointer)
            continue;
        segments->all.at[id].reaches_pointer = true;
        for (uint32_t i = sources.first[id]; i != NO_ID; i = sources.links.at[i].next)
            VEC_PUSH(scratch, &work, sources.links.at[i].id);
    }
}

static int compare_ranges(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(struct source_range));
}

typedef VEC(struct source_range) range_vec;

/* Sorted, for bsearch(). The first item has the range of the whole contract, which tells nothing.
 */
static range_vec ranges_of_jumps(const struct program *program)
{
    range_vec ranges = {0};

    VEC_EACH (item, &program->unit->assembly->items)
        if (item->op == OP_JUMP && item->range.source >= 0 && item->range.begin >= 0 &&
            compare_ranges(&item->range, &program->unit->assembly->items.at[0].range) != 0)
            VEC_PUSH(program->scratch, &ranges, item->range);
    VEC_SORT(&ranges, compare_ranges);
    return ranges;
}

/* The items that push a label, other than to jump to it at once. */
struct pushes {
    uint32_t count;
    uint32_t by_calls; /* those that have the source range of a jump */
};

static const struct pushes *count_pushes(const struct program *program)
{
    const item_vec *items = &program->unit->assembly->items;
    const range_vec jumps = ranges_of_jumps(program);
    struct pushes *pushes =
        ARENA_NEW(program->scratch, struct pushes, program->unit->assembly->label_count);

    for (uint32_t i = 0; i + 1 < items->count; i++) {
        const struct item *item = &items->at[i];

        if (item->op != ITEM_PUSH_LABEL || item[1].op == OP_JUMP || item[1].op == OP_JUMPI)
            continue;
        pushes[item->arg].count++;
        pushes[item->arg].by_calls +=
            jumps.count > 0 &&
            bsearch(&item->range, jumps.at, jumps.count, sizeof *jumps.at, compare_ranges) != NULL;
    }
    return pushes;
}

/* Stock solc's optimiser merges equal blocks, so the label after a call may be an outer call's, or
 * a function's, or serve as several of these. Source ranges tell them apart: a call's jump, its
 * return label and the push of that label have the call's range, and the push of a function has
 * only the range of its name. */
static void find_stock_calls(struct segments *segments)
{
    const struct item *items = segments->program->unit->assembly->items.at;
    const struct pushes *pushes = count_pushes(segments->program);

    VEC_EACH (segment, &segments->all) {
        if (segment->following == NO_ID ||
            compare_ranges(&items[segment->exit.item].range, &items[segment->end].range) != 0)
            continue;
        const struct pushes own = pushes[segment->following];
        struct segment *label = &segments->all.at[segments->of_label[segment->following]];

        label->is_return_label = own.count > 0 && own.by_calls == own.count && !label->pointed;
        segment->is_sure_call = label->is_return_label && own.count == 1 &&
                                (jumps_to_label(segment) || segment->jumps_to_pointer);
    }
}

static void find_sure_calls(struct segments *segments)
{
    if (segments->lowering == LOWERING_JUMPS)
        find_stock_calls(segments);
    VEC_EACH (segment, &segments->all)
        if (segment->is_arm || (segments->lowering == LOWERING_ARMS && jumps_to_label(segment)))
            segment->is_sure_call = segment->following != NO_ID;
}

void find_pointer_calls(struct segments *segments)
{
    const struct arena_mark mark = arena_mark(segments->program->scratch);

    find_arms(segments);
    segments->lowering = find_lowering(segments);
    if (segments->lowering != LOWERING_NONE) {
        find_ways_to_pointers(segments);
        find_sure_calls(segments);
    }
    arena_release(segments->program->scratch, mark);
}
