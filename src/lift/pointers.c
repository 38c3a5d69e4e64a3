/* Finds, from the segments alone, where a unit calls through function pointers, whether solc wrote
 * it, what code may lead there, and which jumps are sure to be calls that return to the label after
 * them. */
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

bool has_pointer_jump(const struct segments *segments)
{
    VEC_EACH (segment, &segments->all)
        if (segment->jumps_to_pointer)
            return true;
    return false;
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
        if (calls_pointer(&segments->all.at[id]))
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
        if (!calls_pointer(segment))
            continue;
        const struct source_range range = items[segment->exit.item].range;
        if (range.begin >= range.end || ranges_equal(range, items[0].range))
            return false;
    }
    return true;
}

/* Whether the items after the labels of two segments are the same, and name neither label: solc
 * does not merge a loop with a copy of its body. */
static bool have_equal_items(const struct assembly *input, const struct segment *a,
                             const struct segment *b)
{
    if (a->end - a->first != b->end - b->first)
        return false;
    for (uint32_t i = 1; i < a->end - a->first; i++) {
        const struct item left = input->items.at[a->first + i];
        const struct item right = input->items.at[b->first + i];

        if (left.op != right.op || left.arg != right.arg || left.jump != right.jump)
            return false;
        if (left.op == ITEM_PUSH_LABEL && (left.arg == a->label || left.arg == b->label))
            return false;
    }
    return true;
}

static bool *find_pushed_labels(const struct program *program)
{
    const struct assembly *input = program->unit->assembly;
    bool *pushed = ARENA_NEW(program->scratch, bool, input->label_count);

    VEC_EACH (item, &input->items)
        if (item->op == ITEM_PUSH_LABEL)
            pushed[item->arg] = true;
    return pushed;
}

/* Stock solc's optimiser merges equal blocks. The label after a call may then be an outer call's,
 * or a function's, or both, and one jump may make calls with different arguments; source ranges and
 * jump types describe only one of those. It merges all that it can, so two labels in use that
 * lead to the same items show that it has not run. */
static bool has_equal_blocks(const struct segments *segments)
{
    const struct assembly *input = segments->program->unit->assembly;
    const bool *pushed = find_pushed_labels(segments->program);
    struct table seen = {0};

    for (uint32_t id = 0; id < segments->all.count; id++) {
        const struct segment *segment = &segments->all.at[id];
        uint64_t hash = 0;

        if (segment->label == NO_ID || !pushed[segment->label])
            continue;
        if (segment->ending != END_HALT &&
            (segment->ending != END_JUMP || input->items.at[segment->end - 1].op != OP_JUMP))
            continue;
        for (uint32_t i = segment->first + 1; i < segment->end; i++)
            hash = hash_mix(hash, (uint64_t)input->items.at[i].op << 32 | input->items.at[i].arg);
        const uint32_t twin = table_get(&seen, hash);
        if (twin != NO_ID && have_equal_items(input, segment, &segments->all.at[twin]))
            return true;
        table_set(segments->program->scratch, &seen, hash, id);
    }
    return false;
}

/* Stock solc drops the unreachable end of a function, so a plain jump may stand right before the
 * next function, whose label may be on the stack. The fork does not, and may give no jump types. */
static void find_sure_calls(struct segments *segments)
{
    const struct item *items = segments->program->unit->assembly->items.at;

    VEC_EACH (segment, &segments->all)
        segment->is_sure_call =
            segment->following != NO_ID &&
            (calls_pointer(segment) ||
             (jumps_to_label(segment) &&
              (segments->lowering == LOWERING_ARMS || items[segment->exit.item].jump == JUMP_IN)));
}

void find_pointer_calls(struct segments *segments)
{
    const struct unit *unit = segments->program->unit;
    const struct arena_mark mark = arena_mark(segments->program->scratch);
    const bool has_arms = find_arms(segments);
    const bool has_jumps = has_pointer_jump(segments);

    if (has_arms || has_jumps)
        segments->lowering = has_jumps ? LOWERING_JUMPS : LOWERING_ARMS;
    segments->is_typed =
        has_arms != has_jumps && (names_solc(unit) || calls_have_sources(segments));
    if (segments->is_typed) {
        find_ways_to_pointers(segments);
        segments->may_be_merged =
            segments->lowering == LOWERING_JUMPS && !has_equal_blocks(segments);
        if (!segments->may_be_merged)
            find_sure_calls(segments);
    }
    arena_release(segments->program->scratch, mark);
}
