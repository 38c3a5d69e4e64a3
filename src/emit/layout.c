/* The order of the fragments. Chains are joined greedily by what each fall-through saves (Pettis
 * and Hansen, 1990), and a detour is put in line where that saves more. The chains with the most
 * jumps to them for their size come first, where a label takes one byte; only the tests of the
 * selector precede them, and failures precede a long run of those. At -O0 everything stays in the
 * input's order. */

#include <math.h>

#include "analysis/frequency.h"
#include "emit/fragment.h"
#include "support/ranking.h"

enum {
    LONG_TESTS_BYTES = 160,
    FEW_FRAGMENTS = 40 /* in which most labels are short wherever they are */
};

static const struct function *function_of(const struct emitter *e, const struct fragment *fragment)
{
    return e->program->functions.at[fragment->function];
}

/* The operation that is zero exactly where this one is not, on the same operands; or OP_COUNT. */
static enum op opposite_test(enum op op)
{
    if (op == OP_EQ)
        return OP_XOR;
    return op == OP_XOR || op == OP_SUB ? OP_EQ : OP_COUNT;
}

bool ends_with_test(const struct emitter *e, const struct fragment *fragment)
{
    const struct function *fn = function_of(e, fragment);
    const step_vec *steps = &e->plans[fn->id].blocks[fragment->block].steps;
    const value_id condition = ir_terminator(fn, fragment->block)->args[0];

    return steps->count >= 2 && steps->at[steps->count - 2].kind == STEP_RUN &&
           steps->at[steps->count - 2].arg == condition &&
           opposite_test(ir_op(fn, condition)) != OP_COUNT;
}

static float inversion_cost(const struct emitter *e, const struct fragment *fragment)
{
    return ends_with_test(e, fragment) ? 0 : 3 * fragment->weight + 1;
}

static float jump_cost(const struct fragment *fragment, uint32_t way)
{
    return BARE_JUMP_GAS * fragment->next_weight[way] + BARE_JUMP_BYTES;
}

/* Only the items change, so that the checker can hold them against the branch of the IR. */
static void invert(struct emitter *e, struct fragment *fragment)
{
    const uint32_t taken = fragment->next[0];

    if (ends_with_test(e, fragment))
        VEC_LAST(&fragment->items).op = opposite_test(VEC_LAST(&fragment->items).op);
    else
        VEC_PUSH(e->arena, &fragment->items,
                 make_item(e, OP_ISZERO, 0, fragment->terminator_location));
    fragment->next[0] = fragment->next[1];
    fragment->next[1] = taken;
}

static void count_references(struct emitter *e)
{
    VEC_EACH (fragment, &e->fragments)
        fragment->references = 0;
    VEC_EACH (index, &e->order) {
        struct fragment *fragment = &e->fragments.at[*index];

        for (uint32_t way = 0; way < (uint32_t)fragment->ending; way++) {
            fragment->next[way] = fragment_of(e, fragment->next[way]);
            e->fragments.at[fragment->next[way]].references++;
        }
        VEC_EACH (item, &fragment->items)
            if (item->op == ITEM_PUSH_LABEL && (item->arg & RETURN_LABEL_BIT) == 0)
                e->fragments.at[fragment_of(e, item->arg)].references++;
    }
}

/* A failure that ends a chain of other code is unlikely to get a short label. */
static float short_label_bytes(const struct emitter *e, const struct fragment *from,
                               const struct fragment *to)
{
    const bool fails = to->ending != ENDS_BRANCH && is_cold(function_of(e, to), to->block) &&
                       !is_cold(function_of(e, from), from->block);

    return fails && e->order.count > FEW_FRAGMENTS ? (float)to->references - 1 : 0;
}

static float fall_through_gain(const struct emitter *e, const struct fragment *fragment,
                               uint32_t way)
{
    const bool branches = fragment->ending == ENDS_BRANCH;
    const float inversion = branches ? inversion_cost(e, fragment) : 0;
    const float otherwise = branches
                                ? MIN_OF(jump_cost(fragment, 1), inversion + jump_cost(fragment, 0))
                                : jump_cost(fragment, 0);
    const bool needs_label = e->fragments.at[fragment->next[way]].references > 1;

    return (fragment->pinned[way] ? INFINITY : otherwise) - (way == 0 ? inversion : 0) +
           (needs_label ? 0 : fragment->next_weight[way] + 1) -
           short_label_bytes(e, fragment, &e->fragments.at[fragment->next[way]]);
}

static ranked_vec rank_fall_throughs(const struct emitter *e)
{
    ranked_vec list = {0};

    VEC_EACH (index, &e->order) {
        const struct fragment *fragment = &e->fragments.at[*index];

        for (uint32_t way = 0; way < (uint32_t)fragment->ending; way++) {
            const float gain = fall_through_gain(e, fragment, way);

            if (gain > 0 && fragment->next[way] != e->first_fragment[0])
                VEC_PUSH(e->program->scratch, &list,
                         (struct ranked){gain, *index, fragment->next[way]});
        }
    }
    sort_ranked(&list);
    return list;
}

/* A fragment's place in its chain. */
struct link {
    uint32_t leader;    /* the fragment that it follows, or NO_ID */
    uint32_t other_end; /* of a chain's first fragment, its last, and the other way round */
    uint32_t chain;     /* leads to the one fragment that names the chain */
    double gain;        /* of following its leader */
};

static uint32_t chain_of(struct link *links, uint32_t index)
{
    while (links[index].chain != index)
        index = links[index].chain = links[links[index].chain].chain;
    return index;
}

static void join(struct emitter *e, struct link *links, struct ranked way)
{
    e->fragments.at[way.id].follower = way.other;
    links[way.other].leader = way.id;
    links[way.other].gain = way.score;
    links[chain_of(links, way.other)].chain = chain_of(links, way.id);
}

static void join_greedily(struct emitter *e, struct link *links, const ranked_vec *ways)
{
    VEC_EACH (way, ways) {
        const uint32_t first = links[way->id].other_end;
        const uint32_t last = links[way->other].other_end;

        if (e->fragments.at[way->id].follower != NO_ID || links[way->other].leader != NO_ID ||
            first == way->other)
            continue;
        join(e, links, *way);
        links[first].other_end = last;
        links[last].other_end = first;
    }
}

/* A chain that a branch leads to, and that comes back to where the branch falls, goes between the
 * two if its two fall-throughs save more than that one. */
static void insert_detours(struct emitter *e, struct link *links, const ranked_vec *ways)
{
    VEC_EACH (way, ways) {
        const uint32_t rejoined = e->fragments.at[way->id].follower;
        const uint32_t last = links[way->other].other_end;

        if (rejoined == NO_ID || links[way->other].leader != NO_ID ||
            chain_of(links, way->id) == chain_of(links, way->other))
            continue;
        const struct fragment *end = &e->fragments.at[last];
        for (uint32_t back = 0; back < (uint32_t)end->ending; back++) {
            const float gain = fall_through_gain(e, end, back);

            if (end->next[back] == rejoined && way->score + gain > links[rejoined].gain) {
                join(e, links, *way);
                join(e, links, (struct ranked){gain, last, rejoined});
                break;
            }
        }
    }
}

uint32_t fragment_size(const struct emitter *e, const struct fragment *fragment, uint32_t follower)
{
    const bool pushes_zero = e->program->settings->evm_version >= EVM_SHANGHAI;
    uint32_t size = 1;

    VEC_EACH (item, &fragment->items)
        size += MAX_OF(item_size(e, item), 1U + (item->op == ITEM_PUSH && !pushes_zero));
    if (fragment->ending == ENDS_BRANCH)
        size += BARE_JUMP_BYTES;
    if (fragment->ending != ENDS_HERE && fragment->next[fragment->ending - 1] != follower)
        size += BARE_JUMP_BYTES;
    return size;
}

struct chain_sums {
    double jumps; /* to it, that would be a byte shorter if it came early */
    uint32_t bytes;
    uint32_t tests;     /* of the selector */
    uint32_t tests_end; /* the bytes up to the end of the last of those */
    bool has_first_test;
    bool
        only_fails; /* with no jump on the way, which would keep whatsabi from the tests after it */
    uint32_t last_but_one;
};

static struct chain_sums sum_chain(const struct emitter *e, uint32_t first, uint32_t first_test)
{
    struct chain_sums sums = {.jumps = 1, .only_fails = true, .last_but_one = NO_ID};

    for (uint32_t at = first; at != NO_ID; at = e->fragments.at[at].follower) {
        const struct fragment *fragment = &e->fragments.at[at];

        sums.jumps += (double)fragment->references - 1;
        sums.bytes += fragment_size(e, fragment, fragment->follower);
        VEC_EACH (item, &fragment->items)
            sums.jumps += item->op == ITEM_LABEL;
        sums.has_first_test |= at == first_test;
        if (sums.has_first_test && is_selector_test(e, fragment)) {
            sums.tests++;
            sums.tests_end = sums.bytes;
        }
        sums.only_fails &=
            fragment->ending == ENDS_HERE
                ? fragment->items.count > 0 && VEC_LAST(&fragment->items).op == OP_REVERT
                : fragment->ending == ENDS_GOTO && fragment->follower != NO_ID;
        VEC_EACH (item, &fragment->items)
            sums.only_fails &= item->op != OP_JUMP;
        sums.last_but_one = fragment->follower != NO_ID ? at : sums.last_but_one;
    }
    return sums;
}

/* Whether a table leads to so many tests that they would take most of the short labels. The failure
 * that they end with is then parted from them, so that it can come first. */
static bool part_from_tests(struct emitter *e, struct link *links, uint32_t first_test)
{
    if (first_test == NO_ID || links[first_test].leader != NO_ID ||
        first_test == e->first_fragment[0])
        return false;
    const struct chain_sums tests = sum_chain(e, first_test, first_test);

    if (tests.bytes < LONG_TESTS_BYTES || tests.last_but_one == NO_ID)
        return false;
    struct fragment *leader = &e->fragments.at[tests.last_but_one];
    if (e->fragments.at[leader->follower].references > JUMP_BYTES &&
        sum_chain(e, leader->follower, first_test).only_fails) {
        links[leader->follower].leader = NO_ID;
        leader->follower = NO_ID;
    }
    return true;
}

/* The failures among the ranked chains that fit the room, the first first. Returns the bytes that
 * their short labels save, and with `promotes` ranks them above the tests. */
static double fit_failures(const struct emitter *e, const ranked_vec *chains, uint32_t room,
                           bool promotes)
{
    double saving = 0;

    VEC_EACH (chain, chains) {
        const struct chain_sums sums = sum_chain(e, chain->id, NO_ID);

        if (chain->score >= UINT32_MAX || !sums.only_fails || sums.bytes > room)
            continue;
        room -= sums.bytes;
        saving += sums.jumps;
        chain->score += promotes ? UINT32_MAX : 0;
    }
    return saving;
}

/* A table of bytes needs no scaling if the tests have short labels too. That may be worth more
 * than the failures that they then crowd out. */
static void put_failures_first(const struct emitter *e, ranked_vec *chains, uint32_t first_test)
{
    const struct fragment *entry = &e->fragments.at[e->first_fragment[0]];
    const uint32_t start = sum_chain(e, e->first_fragment[0], NO_ID).bytes;
    const struct chain_sums tests = sum_chain(e, first_test, first_test);
    uint32_t room = SHORT_LABELS - MIN_OF(start, (uint32_t)SHORT_LABELS);

    if (has_byte_tables(e) && tests.tests_end < room &&
        fit_failures(e, chains, room, false) -
                fit_failures(e, chains, room - tests.tests_end - 1, false) <
            SCALING_GAS * entry->weight * (float)tests.tests)
        room -= tests.tests_end + 1;
    fit_failures(e, chains, room, true);
    sort_ranked(chains);
}

static ranked_vec make_chains(struct emitter *e)
{
    struct arena *scratch = e->program->scratch;
    struct link *links = arena_reserve(scratch, e->fragments.count, sizeof *links);
    const uint32_t first_test = pin_dispatch(e);
    const ranked_vec ways = rank_fall_throughs(e);
    ranked_vec chains = {0};

    VEC_EACH (index, &e->order)
        links[*index] = (struct link){NO_ID, *index, *index, 0};
    join_greedily(e, links, &ways);
    insert_detours(e, links, &ways);
    const bool failures_first = part_from_tests(e, links, first_test);

    VEC_EACH (index, &e->order) {
        if (links[*index].leader != NO_ID)
            continue;
        const struct chain_sums sums = sum_chain(e, *index, first_test);
        double rank = sums.jumps / sums.bytes;

        if (*index == e->first_fragment[0])
            rank = INFINITY;
        else if (sums.has_first_test)
            rank = UINT32_MAX;
        VEC_PUSH(scratch, &chains, (struct ranked){rank, *index, 0});
    }
    sort_ranked(&chains);
    if (failures_first)
        put_failures_first(e, &chains, first_test);
    return chains;
}

static void choose_polarity(struct emitter *e, struct fragment *fragment, uint32_t follower)
{
    if (fragment->ending != ENDS_BRANCH || fragment->next[1] == follower || fragment->pinned[1])
        return;
    const float label =
        e->fragments.at[fragment->next[0]].references > 1 ? 0 : fragment->next_weight[0] + 1;
    const float inverted = inversion_cost(e, fragment) +
                           (fragment->next[0] == follower ? -label : jump_cost(fragment, 0));
    if (inverted < jump_cost(fragment, 1))
        invert(e, fragment);
}

/* An edge's code follows its branch if the branch falls into it, and otherwise comes last. */
static void keep_input_order(struct emitter *e)
{
    ranked_vec list = {0};
    double place = 0;

    for (uint32_t i = 0; i < e->fragments.count; i++) {
        const struct fragment *fragment = &e->fragments.at[i];
        const uint32_t own = e->first_fragment[fragment->function] + fragment->block;
        const uint32_t location = ir_block(function_of(e, fragment), fragment->block)->location;

        place = location != NO_ID ? location : place;
        if (i == e->first_fragment[0])
            VEC_PUSH(e->program->scratch, &list, (struct ranked){1, i, 0});
        else if (i == own)
            VEC_PUSH(e->program->scratch, &list, (struct ranked){-place, i, 0});
        else if (e->fragments.at[own].next[1] != i)
            VEC_PUSH(e->program->scratch, &list, (struct ranked){-(double)NO_ID, i, 0});
        else
            e->fragments.at[own].follower = i;
    }
    sort_ranked(&list);
    VEC_EACH (each, &list)
        for (uint32_t at = each->id; at != NO_ID; at = e->fragments.at[at].follower)
            VEC_PUSH(e->arena, &e->order, at);
}

static void optimise_order(struct emitter *e)
{
    for (uint32_t i = 0; i < e->fragments.count; i++)
        if (e->fragments.at[i].same_as == i)
            VEC_PUSH(e->arena, &e->order, i);
    count_references(e);
    const ranked_vec chains = make_chains(e);
    e->order.count = 0;
    VEC_EACH (chain, &chains)
        for (uint32_t at = chain->id; at != NO_ID; at = e->fragments.at[at].follower)
            e->order.at[e->order.count++] = at;
    for (uint32_t i = 0; i < e->order.count; i++)
        choose_polarity(e, &e->fragments.at[e->order.at[i]],
                        i + 1 < e->order.count ? e->order.at[i + 1] : NO_ID);
}

void lay_out(struct emitter *e)
{
    const struct arena_mark mark = arena_mark(e->program->scratch);

    if (e->optimising)
        optimise_order(e);
    else
        keep_input_order(e);
    arena_release(e->program->scratch, mark);
}
