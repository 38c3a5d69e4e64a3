/* Finds, from the segments alone, where a unit calls through function pointers, who wrote it, and
 * what code may lead there. */
#include <string.h>

#include "lift/segment.h"
#include "support/lists.h"

/* Whether a branch tests that a word equals a label, to pop the word and jump to that label. */
static bool leads_to_arm(const struct segment *branch, const struct segment *arm)
{
    const ref condition = branch->exit.args[0];

    if (ref_kind(condition) != REF_RESULT || branch->operations.at[condition].op != OP_EQ ||
        !jumps_to_label(arm))
        return false;
    const ref *compared = branch->operations.at[condition].args;
    return arm->growth == -1 && arm->operations.count == 0 && arm->writes.count == 0 &&
           (compared[0] == arm->exit.args[0] || compared[1] == arm->exit.args[0]);
}

/* True if there are any. The arms of one call stand together, and their return label follows the
 * last. */
static bool find_arms(struct segments *segments)
{
    struct segment *all = segments->all.at;
    bool found = false;

    VEC_EACH (branch, &segments->all)
        if (branch->ending == END_BRANCH && leads_to_arm(branch, &all[branch->taken]))
            all[branch->taken].is_arm = found = true;
    for (uint32_t id = segments->all.count - 1; id-- > 0;)
        if (all[id].is_arm && all[id + 1].is_arm)
            all[id].following = all[id + 1].following;
    return found;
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
        if (segments->all.at[id].is_arm)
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

static bool names_solc(const struct unit *unit)
{
    static const char key[] = "\x64solc"; /* in CBOR */
    const struct blob trailer = unit->runtime != NULL ? unit->runtime->auxdata : unit->auxdata;

    for (size_t at = 0; at + strlen(key) <= trailer.size; at++)
        if (memcmp(trailer.bytes + at, key, strlen(key)) == 0)
            return true;
    return false;
}

/* The first item has the range of the whole contract, which tells nothing. */
static bool calls_have_sources(const struct segments *segments)
{
    const struct item *items = segments->program->unit->assembly->items.at;

    VEC_EACH (segment, &segments->all) {
        if (!segment->is_arm && !segment->jumps_to_pointer)
            continue;
        const struct source_range range = items[segment->exit.item].range;
        if (range.begin >= range.end || ranges_equal(range, items[0].range))
            return false;
    }
    return true;
}

/* Stock solc's optimiser merges and reshapes blocks, so nothing is assumed of its layout. */
void find_pointer_calls(struct segments *segments)
{
    const struct unit *unit = segments->program->unit;
    const struct arena_mark mark = arena_mark(segments->program->scratch);

    segments->has_arms = find_arms(segments);
    segments->is_solidity = segments->has_arms != segments->has_pointer_jump &&
                            (names_solc(unit) || calls_have_sources(segments));
    segments->is_typed = segments->is_solidity && segments->has_arms && segments->has_memory_guard;
    if (segments->is_typed)
        find_ways_to_pointers(segments);
    arena_release(segments->program->scratch, mark);
}
