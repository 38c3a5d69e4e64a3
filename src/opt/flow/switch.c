/* A switch is a tree of blocks that do nothing but compare one value with constants. Its cases are
 * gathered, and the tree is built anew: halved by comparisons down to a size that suits a table of
 * buckets, each a short chain of tests for equality.
 *
 * The tests of the dispatch start the code, so its table can hold their addresses in a byte each:
 * that gives it twice the buckets, for less gas. The entries of any other table may lie anywhere.
 *
 * Tools must be able to read a switch on the selector (see analysis/dispatch.h). Its buckets are
 * picked without a shift to the right, and each leads on to the one built before it, in which
 * nothing can match. Empty call data reads as zero, whose bucket is built first and so is last.
 * If nothing else needs the selector, a bucket passes on a zero for it, and so saves a DUP. */
#include <stdlib.h>

#include "analysis/cost.h"
#include "analysis/dispatch.h"
#include "analysis/effects.h"
#include "analysis/frequency.h"
#include "ir/edit.h"
#include "ir/pass.h"
#include "opt/flow/switch.h"

enum {
    TEST_GAS = 22, /* DUP, PUSH, EQ, PUSH, JUMPI */
    SPLIT_BYTES = 16,
    TABLE_GAS = 36,
    TABLE_BYTES = 13,
    BYTE_TABLE_GAS = 24,
    BYTE_TABLE_BYTES = 39,
    MOST_IN_BYTE_TABLE = 96,
    LONGEST_CHAIN = 6,
    MOST_IN_TABLE = 48,
    INDEX_SHIFT = 4, /* a table of wide entries takes 16 times the index */
    HASHED_BITS = 32
};

/* Functions that change no state are mostly called off the chain, where gas is free. */
static const float VIEW_SHARE = 0.5F;

/* A block of the old tree, and the numbers that can reach it. */
struct node {
    block_id block;
    word low;
    word high;
};

/* Some arms, to be told apart by the terminator of a block of the new tree. */
struct part {
    block_id block;
    uint32_t first;
    uint32_t count;
};

/* The bucket of a number is (number >> shift) mod buckets. */
struct hashing {
    uint32_t buckets;
    uint32_t shift;
};

struct finder {
    struct function *fn;
    const uint32_t *uses;
    bool *in_switch; /* by block */
    bool *in_mixed;  /* by block: in a tree whose ordered comparisons lead different ways */

    bool has_dispatch; /* a switch on the selector has been rebuilt */

    struct multiway found;
    VEC(struct node) nodes;
    float worth;       /* of one gas saved for each arm */
    bool selects;      /* the subject is the selector */
    bool has_fallback; /* a call with an unknown selector may succeed */
    bool consumes;     /* the last test of a bucket may use the selector up */
    bool is_early;     /* its tests will start the code, where a byte can hold their addresses */
    block_id rest;     /* where the next chain leads if none of its tests holds */
};

static bool continues_switch(const struct finder *finder, block_id id, bool ordered)
{
    const struct function *fn = finder->fn;
    const struct block *block = ir_block(fn, id);

    if (block->preds.count != 1 || block->phis.count > 0 || block->body.count > 1)
        return false;
    const struct test test = read_test(fn, id);
    if ((test.op != OP_EQ && (test.op != OP_LT || !ordered)) ||
        test.subject != finder->found.subject)
        return false;
    return block->body.count == 0 || (block->body.at[0] == ir_terminator(fn, id)->args[0] &&
                                      finder->uses[block->body.at[0]] == 1);
}

/* Follows an edge on which no arm has matched. False if it ends where another such does not. */
static bool follow(struct finder *finder, block_id from, struct node next, bool ordered)
{
    const struct arm *otherwise = &finder->found.otherwise;

    if (continues_switch(finder, next.block, ordered))
        VEC_PUSH(finder->fn->program->scratch, &finder->nodes, next);
    else if (otherwise->to == NO_ID)
        finder->found.otherwise = (struct arm){.from = from, .to = next.block};
    else
        return otherwise->to == next.block &&
               same_phi_operands(finder->fn, next.block, otherwise->from, from);
    return true;
}

static bool visit_node(struct finder *finder, struct node node, bool ordered)
{
    const struct function *fn = finder->fn;
    const struct test test = read_test(fn, node.block);
    const block_id holds = ir_block(fn, node.block)->succs.at[test.holds];
    const block_id fails = ir_block(fn, node.block)->succs.at[!test.holds];

    if (word_less(test.number, node.low) || word_less(node.high, test.number))
        return false;
    if (test.op == OP_EQ) {
        VEC_PUSH(fn->program->scratch, &finder->found.arms,
                 (struct arm){test.number, node.block, holds,
                              ir_terminator(fn, node.block)->location, false});
        return follow(finder, node.block, (struct node){fails, node.low, node.high}, ordered);
    }
    return !word_equal(test.number, node.low) &&
           follow(finder, node.block,
                  (struct node){holds, node.low, word_sub(test.number, word_of(1))}, ordered) &&
           follow(finder, node.block, (struct node){fails, test.number, node.high}, ordered);
}

static int compare_arms(const void *a, const void *b)
{
    return word_compare(((const struct arm *)a)->number, ((const struct arm *)b)->number);
}

/* With `ordered`, the tree may hold comparisons by order too. Leaves the arms sorted. */
static bool gather_arms(struct finder *finder, bool ordered)
{
    finder->found.arms.count = finder->nodes.count = 0;
    finder->found.otherwise.to = NO_ID;
    VEC_PUSH(finder->fn->program->scratch, &finder->nodes,
             (struct node){finder->found.root, word_of(0), word_mask(WORD_BITS)});
    for (uint32_t i = 0; i < finder->nodes.count; i++) {
        (ordered ? finder->in_mixed : finder->in_switch)[finder->nodes.at[i].block] = true;
        if (!visit_node(finder, finder->nodes.at[i], ordered))
            return false;
    }
    VEC_EACH (node, &finder->nodes)
        finder->in_switch[node->block] = true;
    VEC_SORT(&finder->found.arms, compare_arms);
    for (uint32_t i = 1; i < finder->found.arms.count; i++)
        if (compare_arms(&finder->found.arms.at[i - 1], &finder->found.arms.at[i]) == 0)
            return false;
    return finder->found.arms.count > 0;
}

static uint32_t bucket_of(struct hashing hashing, word number)
{
    word remainder;

    if ((hashing.buckets & (hashing.buckets - 1)) == 0)
        return (uint32_t)(number.limb[0] >> hashing.shift) & (hashing.buckets - 1);
    (void)word_div(number, word_of(hashing.buckets), &remainder);
    return (uint32_t)remainder.limb[0];
}

/* In bytes, with gas at its worth. The views among the arms come last. */
static float chain_cost(const struct finder *finder, uint32_t count, uint32_t views)
{
    const uint32_t all = count * (count + 1) / 2;
    const uint32_t before_views = (count - views) * (count - views + 1) / 2;

    return finder->worth * TEST_GAS *
           ((float)before_views + VIEW_SHARE * (float)(all - before_views));
}

static uint32_t count_views(const struct finder *finder, uint32_t first, uint32_t count)
{
    uint32_t views = 0;

    for (uint32_t i = first; i < first + count; i++)
        views += finder->found.arms.at[i].is_view;
    return views;
}

static float count_calls(const struct finder *finder, struct part part)
{
    return (float)part.count -
           (1 - VIEW_SHARE) * (float)count_views(finder, part.first, part.count);
}

static float bucket_bytes(const struct finder *finder, uint32_t size)
{
    if (finder->selects && !finder->has_fallback)
        return size == 0 ? 0 : 1;
    return (float)(size == 0 ? JUMP_BYTES : 1 + (finder->selects ? JUMP_BYTES : 0));
}

static float table_cost(const struct finder *finder, struct part part, struct hashing hashing)
{
    uint32_t sizes[TABLE_MAX_ENTRIES] = {0};
    uint32_t views[TABLE_MAX_ENTRIES] = {0};
    const bool masks = (hashing.buckets & (hashing.buckets - 1)) == 0;
    const bool of_bytes = is_byte_table(hashing.buckets);
    const int gas = (of_bytes ? BYTE_TABLE_GAS : TABLE_GAS) + (masks ? 0 : 2) -
                    (hashing.shift == INDEX_SHIFT ? 6 : 0);
    float cost = (float)(of_bytes ? BYTE_TABLE_BYTES : TABLE_BYTES + 2 * hashing.buckets) +
                 finder->worth * (float)gas * count_calls(finder, part);

    for (uint32_t i = 0; i < part.count; i++) {
        const struct arm *arm = &finder->found.arms.at[part.first + i];
        const uint32_t bucket = bucket_of(hashing, arm->number);

        sizes[bucket]++;
        views[bucket] += arm->is_view;
    }
    for (uint32_t i = 0; i < hashing.buckets; i++)
        cost += chain_cost(finder, sizes[i], views[i]) + bucket_bytes(finder, sizes[i]);
    return cost;
}

/* No buckets if no table costs less than `least`. */
static struct hashing best_hashing(const struct finder *finder, struct part part, float least)
{
    struct hashing best = {0};

    if (!finder->fn->program->tables_allowed || part.count <= 3 ||
        part.count > (finder->is_early ? MOST_IN_BYTE_TABLE : MOST_IN_TABLE))
        return best;
    const uint32_t most = finder->is_early ? TABLE_MAX_ENTRIES : TABLE_MAX_WIDE_ENTRIES;
    for (uint32_t buckets = 2; buckets <= most; buckets++) {
        const uint32_t shifts =
            (buckets & (buckets - 1)) == 0 && !finder->selects ? HASHED_BITS : 1;

        for (uint32_t shift = 0; shift < shifts; shift++) {
            const float cost = table_cost(finder, part, (struct hashing){buckets, shift});

            if (cost < least) {
                least = cost;
                best = (struct hashing){buckets, shift};
            }
        }
    }
    return best;
}

/* A fallback is not kept waiting by the other chains: any selector but zero leaves for it here. */
static void end_chain(struct finder *finder, block_id first, block_id last)
{
    struct function *fn = finder->fn;
    const struct arm *otherwise = &finder->found.otherwise;

    if (first == last)
        end_with_goto(fn, last, otherwise->to, otherwise->location);
    else if (finder->has_fallback && finder->rest != otherwise->to)
        end_with_branch(fn, last, finder->found.subject, otherwise->to, finder->rest,
                        otherwise->location);
    else
        end_with_goto(fn, last, finder->rest, otherwise->location);
    if (first == last)
        return;
    VEC_EACH (phi, &ir_block(fn, finder->rest)->phis)
        ir_instr(fn, *phi)->args[pred_index(fn, last, finder->rest)] = ir_small(fn->program, 0);
    if (finder->selects)
        finder->rest = first;
}

/* Tests the arms of one bucket in turn, or all of them where there are no buckets. */
static void build_chain(struct finder *finder, struct part part, struct hashing hashing,
                        uint32_t bucket)
{
    struct function *fn = finder->fn;
    const block_id first = ir_new_block(fn, finder->found.otherwise.location);
    block_id block = first;
    value_id subject = finder->found.subject;

    end_with_goto(fn, part.block, first, finder->found.otherwise.location);
    if (finder->consumes && hashing.buckets > 0) {
        subject = ir_new_phi(fn, first, finder->found.otherwise.location);
        ir_instr(fn, subject)->args[0] = finder->found.subject;
    }
    for (uint32_t i = 0; i < 2 * part.count; i++) {
        const bool views = i >= part.count;
        const struct arm *arm = &finder->found.arms.at[part.first + i - (views ? part.count : 0)];

        if (arm->is_view != views ||
            (hashing.buckets > 0 && bucket_of(hashing, arm->number) != bucket))
            continue;
        const block_id next = ir_new_block(fn, arm->location);
        const value_id equal = append_binary(fn, block, OP_EQ, subject,
                                             ir_number(fn->program, arm->number), arm->location);
        end_with_branch(fn, block, equal, arm->to, next, arm->location);
        block = next;
    }
    end_chain(finder, first, block);
}

static value_id table_index(const struct finder *finder, block_id block, struct hashing hashing)
{
    struct function *fn = finder->fn;
    const uint32_t location = finder->found.otherwise.location;
    const bool masks = (hashing.buckets & (hashing.buckets - 1)) == 0;
    const bool reduces_first = hashing.shift == 0;
    const int shift = is_byte_table(hashing.buckets) ? 0 : (int)hashing.shift - INDEX_SHIFT;
    value_id index = finder->found.subject;

    if (reduces_first)
        index = append_binary(fn, block, masks ? OP_AND : OP_MOD, index,
                              ir_small(fn->program, hashing.buckets - masks), location);
    if (shift != 0)
        index = append_binary(fn, block, shift < 0 ? OP_SHL : OP_SHR,
                              ir_small(fn->program, (uint64_t)abs(shift)), index, location);
    if (reduces_first)
        return index;
    return append_binary(fn, block, OP_AND, index,
                         ir_small(fn->program, (hashing.buckets - 1) << INDEX_SHIFT), location);
}

static void build_table(struct finder *finder, struct part part, struct hashing hashing)
{
    struct function *fn = finder->fn;
    const value_id index = table_index(finder, part.block, hashing);

    ir_set_terminator(fn, part.block, IR_TABLE, 1, &index, finder->found.otherwise.location);
    for (uint32_t bucket = 0; bucket < hashing.buckets; bucket++) {
        const block_id start = ir_new_block(fn, finder->found.otherwise.location);

        ir_add_edge(fn, part.block, start);
        build_chain(finder, (struct part){start, part.first, part.count}, hashing, bucket);
    }
}

static float chained_cost(const struct finder *finder, uint32_t first, uint32_t count)
{
    return chain_cost(finder, count, count_views(finder, first, count));
}

static float halved_cost(const struct finder *finder, struct part part)
{
    const uint32_t half = part.count / 2;

    return SPLIT_BYTES + finder->worth * TEST_GAS * count_calls(finder, part) +
           chained_cost(finder, part.first, half) +
           chained_cost(finder, part.first + half, part.count - half);
}

static void build_tree(struct finder *finder)
{
    struct function *fn = finder->fn;
    const uint32_t location = finder->found.otherwise.location;
    VEC(struct part) parts = {0};

    VEC_PUSH(fn->program->scratch, &parts,
             (struct part){finder->found.root, 0, finder->found.arms.count});
    while (parts.count > 0) {
        const struct part part = VEC_POP(&parts);
        const float chained = chained_cost(finder, part.first, part.count);
        const float halved = halved_cost(finder, part);
        const struct hashing hashing = best_hashing(finder, part, MIN_OF(chained, halved));

        if (hashing.buckets > 0) {
            build_table(finder, part, hashing);
        } else if (chained <= halved) {
            build_chain(finder, part, hashing, 0);
        } else {
            const uint32_t half = part.count / 2;
            const struct part low = {ir_new_block(fn, location), part.first, half};
            const struct part high = {ir_new_block(fn, location), part.first + half,
                                      part.count - half};
            const value_id pivot = ir_number(fn->program, finder->found.arms.at[high.first].number);

            end_with_branch(
                fn, part.block,
                append_binary(fn, part.block, OP_LT, finder->found.subject, pivot, location),
                low.block, high.block, location);
            VEC_PUSH(fn->program->scratch, &parts, high);
            VEC_PUSH(fn->program->scratch, &parts, low);
        }
    }
}

/* An arm gets a block of its own, which keeps the operands that its edge gave to phis. */
static void detach(struct function *fn, struct arm *arm)
{
    const uint32_t index = succ_index(fn, arm->from, arm->to);

    arm->to = ir_split_edge(fn, arm->from, index);
    ir_remove_edge(fn, arm->from, index);
}

/* What the views lose in weight, the other arms gain. */
static void weigh_views(struct finder *finder)
{
    const struct function *fn = finder->fn;
    bool *changes = ARENA_NEW(fn->program->scratch, bool, fn->blocks.count);

    for (uint32_t i = fn->order.count; i-- > 0;) {
        const block_id id = fn->order.at[i];

        VEC_EACH (each, &ir_block(fn, id)->body)
            changes[id] |=
                (instr_writes(fn, ir_instr(fn, *each)) & (STATE_STORAGE | STATE_TRANSIENT)) != 0;
        VEC_EACH (succ, &ir_block(fn, id)->succs)
            changes[id] |= changes[*succ];
    }
    VEC_EACH (arm, &finder->found.arms)
        arm->is_view = !changes[arm->to];
    finder->worth *=
        (float)finder->found.arms.count /
        count_calls(finder, (struct part){finder->found.root, 0, finder->found.arms.count});
}

static bool rebuild_switch(struct finder *finder)
{
    struct function *fn = finder->fn;
    const bool selects = is_selector(fn, finder->found.subject);

    if (!selects && finder->found.arms.count <= LONGEST_CHAIN)
        return false;
    finder->selects = selects;
    finder->is_early = selects && fn->id == 0 && !finder->has_dispatch;
    finder->has_dispatch |= selects;
    finder->has_fallback = selects && !is_cold(fn, finder->found.otherwise.to);
    finder->consumes = finder->is_early && !finder->has_fallback &&
                       finder->uses[finder->found.subject] == finder->nodes.count &&
                       !word_is(finder->found.arms.at[0].number, 0);
    finder->worth = gas_worth(fn, block_frequency(fn, finder->found.root)) /
                    (selects ? 1 : 2 * (float)finder->found.arms.count);
    if (finder->is_early)
        weigh_views(finder);
    finder->found.otherwise.location = ir_terminator(fn, finder->found.root)->location;
    VEC_EACH (arm, &finder->found.arms)
        detach(fn, arm);
    detach(fn, &finder->found.otherwise);
    if (selects)
        defer_size_test(&finder->found);
    finder->rest = finder->found.otherwise.to;
    while (ir_block(fn, finder->found.root)->succs.count > 0)
        ir_remove_edge(fn, finder->found.root, 0);
    build_tree(finder);
    return true;
}

static bool find_switch(struct finder *finder)
{
    const struct test test = read_test(finder->fn, finder->found.root);

    if (finder->in_switch[finder->found.root] || test.op == OP_COUNT)
        return false;
    finder->found.subject = test.subject;
    if (!finder->in_mixed[finder->found.root] && gather_arms(finder, true))
        return true;
    return test.op == OP_EQ && gather_arms(finder, false);
}

/* Rebuilds a chain of comparisons of one value, such as the selector, as a table or a search. */
static bool rebuild_switches(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct finder finder = {
        .fn = fn,
        .found.fn = fn,
        .uses = count_uses(fn),
        .in_switch = ARENA_NEW(scratch, bool, fn->blocks.count),
        .in_mixed = ARENA_NEW(scratch, bool, fn->blocks.count),
    };
    bool changed = false;

    estimate_frequency(fn);
    VEC_EACH (id, &fn->order) {
        finder.found.root = *id;
        changed |= find_switch(&finder) && rebuild_switch(&finder);
    }
    arena_release(scratch, mark);
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass switches_pass = {"switches", .on_function = rebuild_switches};
