/* Sharing code between fragments. A strand is a row of fragments, each entered only by the branch
 * before it. Every strand is a path in a trie of reversed items, whose nodes remember the first
 * strand to reach them; a branch is a step that names its other target. Hotter strands go first, so
 * that a colder one jumps into theirs, at the place where that saves the most. Branches to equal
 * fragments are equal only once those are shared, so there are several rounds. */
#include "analysis/dispatch.h"
#include "analysis/frequency.h"
#include "emit/fragment.h"
#include "ir/location.h"
#include "support/ranking.h"

enum {
    MOST_ROUNDS = 3,
    LINK_STEP = (OP_COUNT + 1) << 16 /* from a fragment to the one before it in its strand */
};

/* Where the last `length` items of a fragment start, as it was when the round began. */
struct place {
    uint32_t fragment;
    uint32_t length;
};

struct suffix {
    uint32_t parent;
    uint64_t step;
    struct place place; /* in the first strand to end with it */
};

/* What a round knows of a fragment. */
struct standing {
    uint32_t ways_in;
    bool may_fall_in;     /* not every way in is sure to be a jump */
    uint32_t before;      /* the fragment that precedes it in its strand, or NO_ID */
    uint32_t way_on;      /* its way out to the next of its strand, or NO_ID */
    uint32_t tail_length; /* the items that it handed to next[0] when it was cut */
};

struct sharing {
    struct emitter *e;
    struct arena *scratch;
    VEC(struct suffix) suffixes;
    struct table index;
    struct standing *standings;
};

uint32_t fragment_of(const struct emitter *e, uint32_t index)
{
    while (e->fragments.at[index].same_as != index)
        index = e->fragments.at[index].same_as;
    return index;
}

uint32_t item_size(const struct emitter *e, const struct item *item)
{
    switch (item->op) {
    case ITEM_PUSH:
        return 1 + word_byte_length(e->code->assembly.words.at[item->arg]);
    case ITEM_PUSH_IMMUTABLE:
    case ITEM_PUSH_TABLE:
        return 1 + WORD_BYTES;
    case ITEM_PUSH_LIBRARY:
        return 21;
    default:
        return item->op > ITEM_PUSH ? 3 : 1;
    }
}

/* Each call that returns has a label of its own after it, which ends the walk. */
static bool is_shareable(const struct item *item)
{
    return item->role != ROLE_SLOT && item->role != ROLE_TABLE && item->op != ITEM_LABEL;
}

/* Whether no tail may start at an item, since it belongs with the one before. */
static bool is_attached(const item_vec *items, uint32_t index)
{
    return items->at[index].jump == JUMP_IN ||
           (index > 0 && op_paired(items->at[index - 1].op, items->at[index].op) != OP_COUNT);
}

/* An attached item equals no lone one. The `arg` of a call only names it. */
static uint64_t item_step(const item_vec *items, uint32_t index)
{
    const struct item *item = &items->at[index];
    const uint32_t arg = is_attached(items, index) ? NO_ID : item->arg;

    return (uint64_t)arg << 32 | (uint32_t)item->op << 16 | (uint32_t)item->role << 8 | item->jump;
}

/* A way out of a fragment. No item has the operation OP_COUNT. */
static uint64_t exit_step(const struct emitter *e, const struct fragment *fragment, uint32_t way)
{
    const bool inverts_freely = fragment->ending == ENDS_BRANCH && ends_with_test(e, fragment);

    return (uint64_t)fragment_of(e, fragment->next[way]) << 32 | (uint32_t)OP_COUNT << 16 |
           (uint32_t)fragment->ending << 8 | way << 1 | inverts_freely;
}

/* A stack trace blames the line of the check that failed, so those of different lines differ. */
static uint64_t line_step(const struct program *program, const struct fragment *fragment)
{
    const struct function *fn = program->functions.at[fragment->function];
    const block_id *succs = ir_block(fn, fragment->block)->succs.at;
    const struct source_range range = ir_location(program, fragment->terminator_location).range;

    if (is_cold(fn, succs[0]) == is_cold(fn, succs[1]) || !lies_in_source(program, range))
        return UINT64_MAX;
    return (uint64_t)range.begin << 32 | (uint32_t)range.source;
}

/* Follows or adds one step of the trie. */
static uint32_t extend(struct sharing *sh, uint32_t parent, uint64_t step, struct place place)
{
    const uint64_t hash = hash_mix(parent, step);
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&sh->index, hash, &cursor)) != NO_ID;)
        if (sh->suffixes.at[id].parent == parent && sh->suffixes.at[id].step == step)
            return id;
    table_add(sh->scratch, &sh->index, hash, sh->suffixes.count);
    VEC_PUSH(sh->scratch, &sh->suffixes, (struct suffix){parent, step, place});
    return sh->suffixes.count - 1;
}

/* The fragment that starts at a place, after cutting there if need be. */
static uint32_t cut(struct sharing *sh, struct place place)
{
    struct emitter *e = sh->e;
    uint32_t owner = place.fragment;

    while (place.length <= sh->standings[owner].tail_length)
        owner = e->fragments.at[owner].next[0];
    const uint32_t kept =
        e->fragments.at[owner].items.count - (place.length - sh->standings[owner].tail_length);
    if (kept == 0)
        return owner;
    const uint32_t index = e->fragments.count;
    struct fragment tail = e->fragments.at[owner];
    tail.items.at += kept;
    tail.items.capacity = tail.items.count -= kept;
    tail.same_as = index;
    VEC_PUSH(e->arena, &e->fragments, tail);
    sh->standings[index].tail_length = sh->standings[owner].tail_length;
    sh->standings[owner].tail_length = place.length;
    struct fragment *head = &e->fragments.at[owner];
    head->items.capacity = head->items.count = kept;
    head->ending = ENDS_GOTO;
    head->next[0] = index;
    head->next_weight[0] = head->weight * 2 + 1; /* it should go on falling through */
    return index;
}

static void take_over(struct emitter *e, const struct fragment *kept, struct item *item,
                      const struct fragment *other, const struct item *twin)
{
    if (lies_in_source(e->program, item->range) && !ranges_equal(item->range, twin->range))
        item->range = ir_location(e->program, UNIT_LOCATION).range;
    if (item->jump != JUMP_IN)
        return;
    table_add(e->arena, &e->shared_calls, call_key(other->function, twin->arg),
              e->kept_calls.count);
    VEC_PUSH(e->arena, &e->kept_calls, call_key(kept->function, item->arg));
}

/* The code from `target` on now also stands for the last `length` items of `other`. Returns the
 * fragment that has the last of them. */
static struct fragment *absorb(struct emitter *e, uint32_t target, const struct fragment *other,
                               uint32_t length)
{
    for (uint32_t next = other->items.count - length;;) {
        struct fragment *kept = &e->fragments.at[fragment_of(e, target)];

        VEC_EACH (item, &kept->items)
            take_over(e, kept, item, other, &other->items.at[next++]);
        kept->terminator_location =
            merged_location(e->program, kept->terminator_location, other->terminator_location);
        if (next == other->items.count)
            return kept;
        target = kept->next[0];
    }
}

/* Sends a strand from one of its places on to the equal code at `twin`. */
static void divert(struct sharing *sh, struct place place, struct place twin)
{
    struct emitter *e = sh->e;
    uint32_t target = cut(sh, twin);

    for (;;) {
        struct fragment *own = &e->fragments.at[place.fragment];
        const struct fragment *kept = absorb(e, target, own, place.length);
        const uint32_t way = sh->standings[place.fragment].way_on;
        const uint32_t after = way != NO_ID ? fragment_of(e, own->next[way]) : NO_ID;

        own->items.count -= place.length;
        own->ending = ENDS_GOTO;
        own->next[0] = target;
        own->next_weight[0] = own->weight;
        sh->standings[place.fragment].tail_length = place.length;
        if (own->items.count == 0 && place.fragment != e->first_fragment[0])
            own->same_as = target;
        if (after == NO_ID)
            return;
        target = kept->next[way];
        place = (struct place){after, e->fragments.at[after].items.count};
    }
}

/* A strand that ends with a jump anyway pays little for jumping sooner. */
static float price_of(const struct sharing *sh, struct place place, struct place twin, bool jumps)
{
    const struct fragment *fragment = &sh->e->fragments.at[place.fragment];
    const float label = sh->e->fragments.at[twin.fragment].weight;

    if (place.length == fragment->items.count && !sh->standings[place.fragment].may_fall_in)
        return label - 1;
    return JUMP_GAS * fragment->weight + label + (jumps ? 2.0F : JUMP_BYTES);
}

struct diversion {
    float gain;
    struct place place;
    struct place twin;
};

/* Near recursion, fragments are shared only whole, and only with their like, which adds no jump. */
static bool may_be_cut(const struct emitter *e, uint32_t index)
{
    return may_share_tails(e->program->functions.at[e->fragments.at[index].function]);
}

static bool may_start_tail(const struct emitter *e, struct place place)
{
    return may_be_cut(e, place.fragment) ||
           place.length == e->fragments.at[place.fragment].items.count;
}

/* One strand's way through the trie. */
struct descent {
    uint32_t node;
    uint32_t first_new; /* the nodes from this one on are its own */
    bool jumps;         /* it ends with one */
    uint32_t bytes;
    struct diversion best;
};

/* Returns whether all of the fragment could be shared. */
static bool descend(struct sharing *sh, struct descent *d, uint32_t index)
{
    const struct fragment *fragment = &sh->e->fragments.at[index];
    const item_vec *items = &fragment->items;
    struct place place = {index, 0};

    for (uint32_t way = 0; way < (uint32_t)fragment->ending; way++)
        if (way != sh->standings[index].way_on)
            d->node = extend(sh, d->node, exit_step(sh->e, fragment, way), place);
    if (fragment->ending == ENDS_BRANCH) {
        d->node = extend(sh, d->node, line_step(sh->e->program, fragment), place);
        d->bytes += BARE_JUMP_BYTES;
    }
    for (uint32_t i = items->count; i-- > 0;) {
        if (!is_shareable(&items->at[i]))
            return false;
        place.length++;
        d->node = extend(sh, d->node, item_step(items, i), place);
        d->bytes += item_size(sh->e, &items->at[i]);
        if (d->node >= d->first_new || is_attached(items, i))
            continue;
        const struct place twin = sh->suffixes.at[d->node].place;
        const float gain = (float)d->bytes - price_of(sh, place, twin, d->jumps);

        if (gain > d->best.gain && may_start_tail(sh->e, place) && may_start_tail(sh->e, twin))
            d->best = (struct diversion){gain, place, twin};
    }
    return true;
}

/* Returns whether it shared any of the strand that ends with `last`. */
static bool share_strand(struct sharing *sh, uint32_t last)
{
    struct descent d = {NO_ID, sh->suffixes.count,
                        .jumps = sh->e->fragments.at[last].ending == ENDS_GOTO};

    d.node = extend(sh, NO_ID, may_be_cut(sh->e, last), (struct place){last, 0});
    for (uint32_t at = last; at != NO_ID && descend(sh, &d, at); at = sh->standings[at].before)
        if (sh->standings[at].before != NO_ID)
            d.node = extend(sh, d.node, LINK_STEP, (struct place){at, 0});
    if (d.best.gain > 0)
        divert(sh, d.best.place, d.best.twin);
    return d.best.gain > 0;
}

static void skip_empty_fragments(struct emitter *e)
{
    for (uint32_t i = 0; i < e->fragments.count; i++) {
        struct fragment *fragment = &e->fragments.at[i];

        if (fragment->items.count == 0 && fragment->ending == ENDS_GOTO &&
            i != e->first_fragment[0] && fragment_of(e, fragment->next[0]) != i)
            fragment->same_as = fragment_of(e, fragment->next[0]);
    }
}

/* Calls, and branches off a hotter path, are sure to be jumps. */
static void count_ways_in(struct sharing *sh)
{
    const struct emitter *e = sh->e;

    VEC_EACH (fragment, &e->fragments) {
        if (fragment->same_as != (uint32_t)(fragment - e->fragments.at))
            continue;
        for (uint32_t i = 0; i < (uint32_t)fragment->ending; i++) {
            struct standing *next = &sh->standings[fragment_of(e, fragment->next[i])];

            next->ways_in++;
            next->may_fall_in |= fragment->ending == ENDS_GOTO ||
                                 fragment->next_weight[i] > fragment->next_weight[1 - i];
        }
    }
    VEC_EACH (id, &e->program->bottom_up)
        sh->standings[fragment_of(e, e->first_fragment[*id])].ways_in++;
    VEC_EACH (table, &e->code->assembly.tables)
        VEC_EACH (entry, &table->labels)
            sh->standings[fragment_of(e, *entry)].ways_in++;
}

static bool is_candidate(const struct emitter *e, uint32_t index)
{
    const struct fragment *fragment = &e->fragments.at[index];
    const struct function *fn = e->program->functions.at[fragment->function];

    return fragment->same_as == index && fragment->items.count > 0 && fragment->table == NO_ID &&
           (fragment->ending != ENDS_BRANCH ||
            (!compares_selector(fn, fragment->block) && !is_read_by_tools(fn, fragment->block)));
}

/* A branch goes on with the likelier of the successors that only it leads to. */
static void link_strand(struct sharing *sh, uint32_t index)
{
    const struct fragment *fragment = &sh->e->fragments.at[index];
    const uint32_t likelier = fragment->next_weight[1] >= fragment->next_weight[0];

    for (uint32_t i = 0; i < 2 && fragment->ending == ENDS_BRANCH; i++) {
        const uint32_t next = fragment_of(sh->e, fragment->next[likelier ^ i]);

        if (sh->standings[next].ways_in == 1 && is_candidate(sh->e, next)) {
            sh->standings[next].before = index;
            sh->standings[index].way_on = likelier ^ i;
            return;
        }
    }
}

/* Returns whether it shared anything. */
static bool share_round(struct emitter *e)
{
    struct arena *scratch = e->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const uint32_t count = e->fragments.count;
    struct sharing sh = {e, scratch,
                         .standings = ARENA_NEW(scratch, struct standing, 2 * (size_t)count)};
    ranked_vec strands = {0};
    bool changed = false;

    for (uint32_t i = 0; i < count; i++)
        sh.standings[i].before = sh.standings[i].way_on = NO_ID;
    count_ways_in(&sh);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_candidate(e, i))
            continue;
        link_strand(&sh, i);
        if (sh.standings[i].way_on == NO_ID)
            VEC_PUSH(scratch, &strands, (struct ranked){e->fragments.at[i].weight, i, 0});
    }
    sort_ranked(&strands);
    VEC_EACH (each, &strands)
        changed |= share_strand(&sh, each->id);
    arena_release(scratch, mark);
    return changed;
}

void share_fragments(struct emitter *e)
{
    skip_empty_fragments(e);
    if (!settings_enable(e->program->settings, "share-tails"))
        return;
    for (int round = 0; round < MOST_ROUNDS && share_round(e); round++)
        continue;
}
