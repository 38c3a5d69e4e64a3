/* Sharing code between fragments. Every ending is a path in a trie of reversed items, whose nodes
 * remember the first fragment to reach them. Hotter fragments go first, so that a colder one jumps
 * into theirs: for all of its items, or for a tail that saves more bytes than the jump costs. */
#include "emit/fragment.h"
#include "ir/location.h"
#include "support/ranking.h"

struct suffix {
    uint32_t parent;
    struct item item;
    uint32_t owner;  /* a fragment that ends with it, or that leads to one that does */
    uint32_t length; /* in items */
};

struct sharing {
    struct emitter *e;
    struct arena *scratch;
    VEC(struct suffix) suffixes;
    struct table index;
    uint32_t *tail_length; /* by fragment: the items that it handed to next[0] when it was cut */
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

static bool is_shareable(const struct item *item)
{
    return item->role != ROLE_SLOT && item->role != ROLE_TABLE && item->op != ITEM_LABEL &&
           item->jump != JUMP_IN;
}

/* Follows or adds one step of the trie. */
static uint32_t extend(struct sharing *sh, uint32_t parent, struct item item, uint32_t owner)
{
    const uint64_t hash = hash_mix((uint64_t)parent << 32 | item.arg,
                                   (uint64_t)item.op << 8 | (unsigned)(item.role << 4 | item.jump));
    uint32_t cursor = 0;

    for (uint32_t id; (id = table_probe(&sh->index, hash, &cursor)) != NO_ID;) {
        const struct suffix *known = &sh->suffixes.at[id];

        if (known->parent == parent && known->item.op == item.op && known->item.arg == item.arg &&
            known->item.role == item.role && known->item.jump == item.jump)
            return id;
    }
    table_add(sh->scratch, &sh->index, hash, sh->suffixes.count);
    VEC_PUSH(sh->scratch, &sh->suffixes,
             (struct suffix){parent, item, owner,
                             parent == NO_ID ? 0 : sh->suffixes.at[parent].length + 1});
    return sh->suffixes.count - 1;
}

/* The fragment that starts with the last `length` items of `owner`, cutting it there if need be. */
static uint32_t cut(struct sharing *sh, uint32_t owner, uint32_t length)
{
    struct emitter *e = sh->e;

    while (length <= sh->tail_length[owner])
        owner = e->fragments.at[owner].next[0];
    const uint32_t kept = e->fragments.at[owner].items.count - (length - sh->tail_length[owner]);
    if (kept == 0)
        return owner;
    const uint32_t index = e->fragments.count;
    struct fragment tail = e->fragments.at[owner];
    tail.items.at += kept;
    tail.items.capacity = tail.items.count -= kept;
    tail.same_as = index;
    VEC_PUSH(e->arena, &e->fragments, tail);
    sh->tail_length[index] = sh->tail_length[owner];
    sh->tail_length[owner] = length;
    struct fragment *head = &e->fragments.at[owner];
    head->items.capacity = head->items.count = kept;
    head->ending = ENDS_GOTO;
    head->next[0] = index;
    head->next_weight[0] = head->weight * 2 + 1; /* it should go on falling through */
    return index;
}

/* The code from `target` on now also stands for the last `length` items of `other`. */
static void merge_ranges(const struct emitter *e, uint32_t target, const struct fragment *other,
                         uint32_t length)
{
    for (uint32_t next = other->items.count - length; next < other->items.count;) {
        struct fragment *kept = &e->fragments.at[fragment_of(e, target)];

        for (uint32_t i = 0; i < kept->items.count && next < other->items.count; i++, next++)
            if (lies_in_source(e->program, kept->items.at[i].range) &&
                !ranges_equal(kept->items.at[i].range, other->items.at[next].range))
                kept->items.at[i].range = ir_location(e->program, UNIT_LOCATION).range;
        kept->terminator_location =
            merged_location(e->program, kept->terminator_location, other->terminator_location);
        target = kept->next[0];
    }
}

/* A fragment that jumps anyway pays nothing for jumping sooner, if its owner falls through. */
static void share_one(struct sharing *sh, uint32_t index)
{
    struct emitter *e = sh->e;
    const struct fragment fragment = e->fragments.at[index];
    const uint32_t destination =
        fragment.ending == ENDS_GOTO ? fragment_of(e, fragment.next[0]) : NO_ID;
    uint32_t node = extend(sh, NO_ID, (struct item){.arg = destination}, index);
    uint32_t shared = NO_ID;
    uint32_t bytes = 0;
    uint32_t walked = 0;

    for (uint32_t i = fragment.items.count; i-- > 0 && is_shareable(&fragment.items.at[i]);) {
        struct item item = fragment.items.at[i];
        const bool paired = i > 0 && op_paired(fragment.items.at[i - 1].op, item.op) != OP_COUNT;

        /* No tail starts inside a pair, whose second item therefore equals no lone one. */
        item.arg |= paired;
        node = extend(sh, node, item, index);
        if (sh->suffixes.at[node].owner == index)
            continue;
        walked += item_size(e, &item);
        shared = paired ? shared : node;
        bytes = paired ? bytes : walked;
    }
    if (shared == NO_ID)
        return;
    const struct suffix suffix = sh->suffixes.at[shared];
    const float owner_weight = e->fragments.at[suffix.owner].weight;
    const bool whole = suffix.length == fragment.items.count;
    const bool jumped_to = whole && fragment.references > 0;
    const float price = jumped_to ? owner_weight
                                  : JUMP_GAS * fragment.weight + owner_weight +
                                        (fragment.ending == ENDS_GOTO ? 2.0F : JUMP_BYTES);
    if ((float)bytes + (float)jumped_to <= price)
        return;
    const uint32_t target = cut(sh, suffix.owner, suffix.length);
    merge_ranges(e, target, &fragment, suffix.length);
    struct fragment *rest = &e->fragments.at[index];
    rest->items.count -= suffix.length;
    rest->ending = ENDS_GOTO;
    rest->next[0] = target;
    sh->tail_length[index] = suffix.length;
    if (whole && index != e->first_fragment[0])
        rest->same_as = target;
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

/* Here `references` counts the ways in that are sure to be jumps: calls, and branches off a hotter
 * path. One that may fall through makes sharing the whole fragment cost a jump. */
static void count_sure_jumps(struct emitter *e)
{
    VEC_EACH (fragment, &e->fragments)
        fragment->references = 1;
    VEC_EACH (fragment, &e->fragments)
        for (uint32_t i = 0; i < (uint32_t)fragment->ending; i++)
            if (fragment->same_as == (uint32_t)(fragment - e->fragments.at) &&
                (fragment->ending == ENDS_GOTO ||
                 fragment->next_weight[i] > fragment->next_weight[1 - i]))
                e->fragments.at[fragment_of(e, fragment->next[i])].references = 0;
}

static void share_tails(struct emitter *e)
{
    struct arena *scratch = e->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct sharing sh = {
        e, scratch, .tail_length = ARENA_NEW(scratch, uint32_t, 2 * (size_t)e->fragments.count)};
    ranked_vec candidates = {0};

    VEC_RESERVE(scratch, &sh.suffixes, (size_t)e->fragments.count + 1);
    count_sure_jumps(e);
    for (uint32_t i = 0; i < e->fragments.count; i++) {
        const struct fragment *fragment = &e->fragments.at[i];

        if (fragment->same_as == i && fragment->ending != ENDS_BRANCH &&
            fragment->items.count > 0 && !fragment->has_table &&
            may_share_tails(e->program->functions.at[fragment->function]))
            VEC_PUSH(scratch, &candidates, (struct ranked){fragment->weight, i, 0});
    }
    sort_ranked(&candidates);
    VEC_EACH (each, &candidates)
        share_one(&sh, each->id);
    arena_release(scratch, mark);
}

void share_fragments(struct emitter *e)
{
    skip_empty_fragments(e);
    if (settings_enable(e->program->settings, "share-tails"))
        share_tails(e);
}
