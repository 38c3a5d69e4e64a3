#include "opt/memory/facts.h"

static bool gives(const struct memory_fact *fact, const struct memory_location *location)
{
    return fact->zeros ? location_covers(&fact->location, location)
                       : location_equals(&fact->location, location);
}

struct memory_fact *facts_find(struct facts *facts, const struct memory_location *location)
{
    for (uint32_t i = 0; i < facts->count; i++)
        if (!facts->at[i].is_hash && gives(&facts->at[i], location))
            return &facts->at[i];
    return NULL;
}

const struct memory_fact *facts_find_start(const struct facts *facts,
                                           const struct memory_location *location)
{
    const struct memory_fact *best = NULL;

    for (uint32_t i = 0; i < facts->count; i++) {
        const struct memory_fact *fact = &facts->at[i];
        const int64_t skipped = location->start - fact->location.start;

        if (!fact->is_hash && (fact->zeros ? skipped >= 0 : skipped == 0) &&
            fact->location.end > (best != NULL ? best->location.end : location->start) &&
            is_comparable(&fact->location, location))
            best = fact;
    }
    return best;
}

/* Slots cost the most to read again, and fresh memory and the free pointer serve the longest. */
static uint64_t worth(const struct memory_fact *fact)
{
    enum {
        SLOT_BONUS = 256
    };

    if ((fact->zeros && fact->location.end == UNBOUNDED) || is_free_pointer(&fact->location))
        return UINT64_MAX;
    return (uint64_t)fact->time + (fact->location.classes & SLOT_CLASSES ? SLOT_BONUS : 0);
}

void facts_add(struct facts *facts, struct memory_fact fact)
{
    uint32_t index = facts->count;

    if (index < MAX_FACTS) {
        facts->count++;
    } else {
        index = 0;
        for (uint32_t i = 1; i < MAX_FACTS; i++)
            if (worth(&facts->at[i]) < worth(&facts->at[index]))
                index = i;
    }
    facts->at[index] = fact;
}

/* The part of a range of zeros between two offsets. */
static struct memory_fact part_of(const struct memory_fact *fact, int64_t start, int64_t end)
{
    struct memory_fact part = *fact;

    part.location.start = MAX_OF(start, fact->location.start);
    part.location.end = MIN_OF(end, fact->location.end);
    if (is_absolute(&part.location) && part.location.start < part.location.end)
        part.location = fixed_location(NO_ID, part.location.start, part.location.end);
    return part;
}

static void add_unless_empty(struct facts *facts, struct memory_fact fact)
{
    if (fact.location.start < fact.location.end)
        facts_add(facts, fact);
}

/* Keeps the zeros on either side of a write. */
static void trim(struct facts *facts, const struct memory_fact *fact,
                 const struct memory_location *written)
{
    const bool exact = is_comparable(&fact->location, written);

    if (exact ||
        (written->base == fact->location.base && fact->location.index == NO_ID && written->forward))
        add_unless_empty(facts, part_of(fact, fact->location.start, written->start));
    if (exact)
        add_unless_empty(facts, part_of(fact, written->end, UNBOUNDED));
}

void facts_clobber(struct facts *facts, const struct memory_location *written)
{
    struct memory_fact cut[MAX_FACTS];
    uint32_t cut_count = 0;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < facts->count; i++) {
        struct memory_fact *fact = &facts->at[i];

        if (!may_overlap(&fact->location, written)) {
            if (kept++ != i)
                facts->at[kept - 1] = *fact;
        } else if (fact->zeros) {
            cut[cut_count++] = *fact;
        } else if (!fact->is_hash && fact->location.start < written->start &&
                   is_comparable(&fact->location, written)) {
            fact->location.end = written->start;
            facts->at[kept++] = *fact;
        }
    }
    facts->count = kept;
    for (uint32_t i = 0; i < cut_count; i++)
        trim(facts, &cut[i], written);
}

void facts_release_values(struct facts *facts)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < facts->count; i++)
        if (ir_is_constant(facts->at[i].root)) {
            facts->at[i].value = facts->at[i].root;
            facts->at[kept++] = facts->at[i];
        }
    facts->count = kept;
}

/* Narrows a fact to what `other` confirms; false if that is nothing. */
static bool confirm(struct memory_fact *fact, const struct facts *other)
{
    struct memory_fact best = {0};
    bool found = false;

    for (uint32_t i = 0; i < other->count; i++) {
        const struct memory_fact *each = &other->at[i];

        if (each->root != fact->root || each->is_hash != fact->is_hash ||
            !is_comparable(&each->location, &fact->location))
            continue;
        if (gives(each, &fact->location) && (each->zeros || !fact->zeros)) {
            if (each->value != fact->value)
                fact->value = ir_is_constant(fact->root) ? fact->root : NO_ID;
            fact->time = MIN_OF(fact->time, each->time);
            widen_location(&fact->location, &each->location);
            return true;
        }
        if (!fact->zeros || !each->zeros)
            continue;
        const struct memory_fact part = part_of(fact, each->location.start, each->location.end);
        if (part.location.start < part.location.end &&
            (!found || part.location.end > best.location.end)) {
            best = part;
            widen_location(&best.location, &each->location);
            found = true;
        }
    }
    if (found)
        *fact = best;
    return found;
}

void facts_meet(struct facts *facts, const struct facts *other)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < facts->count; i++)
        if (confirm(&facts->at[i], other))
            facts->at[kept++] = facts->at[i];
    facts->count = kept;
    facts->time = MAX_OF(facts->time, other->time);
}
