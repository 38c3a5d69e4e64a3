/* A counter from 0 up to a fixed limit, tested at the header of its loop, is replaced by what the
 * loop really uses: the address that it scales to, or else the trips that are left.
 *
 * The loop makes the same trips as before. Only where those are too many to pay for may it make
 * more: it then never ends. */
#include "analysis/effects.h"
#include "analysis/loop_test.h"
#include "analysis/loops.h"
#include "analysis/pressure.h"
#include "analysis/range/analysis.h"
#include "ir/dominators.h"
#include "ir/edit.h"
#include "ir/pass.h"

enum {
    LONGEST_STRIDE_BITS = 16
};

_Static_assert(WORD_BITS - LONGEST_STRIDE_BITS >= TRIP_BITS, "no loop gets as far as wrapping");

struct use_info {
    struct function *fn;
    const uint32_t *uses;
    value_id *user;   /* by value: its last user */
    value_id *scaled; /* by value: its last product with a number, or NO_ID */
};

struct counter {
    block_id header;
    uint32_t entry; /* the index of the predecessor outside the loop */
    value_id phi;
    value_id step;
    value_id limit;
    value_id scaled; /* or NO_ID */
    bool may_wrap;   /* the product of the limit and the stride */
};

/* The number by which an instruction multiplies its other operand, or 0. */
static uint64_t stride_of(const struct function *fn, const struct instr *instr)
{
    if (instr->op != OP_SHL && instr->op != OP_MUL)
        return 0;
    const word *number = ir_number_of(fn->program, instr->args[instr->op == OP_MUL]);
    if (number == NULL)
        return 0;
    const word stride = instr->op == OP_MUL ? *number : word_shl(word_of(1), word_clamp(*number));
    return word_bit_length(stride) <= LONGEST_STRIDE_BITS ? word_clamp(stride) : 0;
}

static void find_users(const struct use_info *use_info, block_id id)
{
    const struct function *fn = use_info->fn;
    const struct block *block = ir_block(fn, id);

    for (uint32_t i = 0; i < block_length(block); i++) {
        const value_id value = block_value(block, i);
        const struct instr *instr = ir_instr(fn, value);

        for (uint32_t k = 0; k < instr->arg_count; k++) {
            if (ir_is_constant(instr->args[k]))
                continue;
            use_info->user[instr->args[k]] = value;
            if (stride_of(fn, instr) != 0)
                use_info->scaled[instr->args[k]] = value;
        }
    }
}

static bool find_counter(const struct use_info *use_info, block_id header, struct counter *counter)
{
    const struct function *fn = use_info->fn;
    const struct block *block = ir_block(fn, header);
    struct loop_test test;

    if (block->preds.count != 2 || !read_loop_test(fn, header, &test))
        return false;
    const value_id phi = test.value;
    if (ir_op(fn, phi) != IR_PHI || ir_instr(fn, phi)->block != header ||
        use_info->uses[ir_terminator(fn, header)->args[0]] != 1)
        return false;
    const uint32_t entry = loop_holds(fn, header, block->preds.at[0]);
    const value_id step = ir_instr(fn, phi)->args[1 - entry];
    *counter =
        (struct counter){header, entry, phi, step, test.limit, .scaled = use_info->scaled[phi]};
    return ir_is_number(fn, ir_instr(fn, phi)->args[entry], 0) && word_is(loop_step(fn, phi), 1) &&
           use_info->uses[step] == 1 && use_info->uses[phi] == 2U + (counter->scaled != NO_ID);
}

/* The phi now starts at `first`, and is what the source called the counter no longer. */
static void restart(struct function *fn, const struct counter *counter, value_id first, word stride)
{
    const value_id step = ir_number(fn->program, stride);

    ir_instr(fn, counter->phi)->args[counter->entry] = first;
    ir_instr(fn, counter->step)->args[1] = step;
    ir_instr(fn, counter->phi)->debug = ir_instr(fn, counter->step)->debug = NO_ID;
}

static void count_down(struct function *fn, const struct counter *counter)
{
    restart(fn, counter, counter->limit, word_not(word_of(0)));
    ir_terminator(fn, counter->header)->args[0] = counter->phi;
}

/* How far the addresses go. An even stride pushes the top bits of the limit out of the product.
 * They come back as its lowest bits, so that with any of them set no multiple of the stride equals
 * it. An odd stride loses nothing. */
static value_id scale_limit(struct function *fn, const struct counter *counter, block_id preheader,
                            word stride)
{
    const uint32_t location = ir_instr(fn, counter->scaled)->location;
    const unsigned lost_bits = word_trailing_zeros(stride);
    const value_id length = append_binary(fn, preheader, OP_MUL, counter->limit,
                                          ir_number(fn->program, stride), location);

    if (!counter->may_wrap)
        return length;
    const value_id lost =
        append_binary(fn, preheader, OP_SHR, ir_small(fn->program, WORD_BITS - lost_bits),
                      counter->limit, location);
    return append_binary(fn, preheader, OP_OR, length, lost, location);
}

/* The phi takes the place of the product, and of each fixed amount that is then added to it. */
static void count_addresses(const struct use_info *use_info, const struct counter *counter)
{
    struct function *fn = use_info->fn;
    const block_id preheader = ir_block(fn, counter->header)->preds.at[counter->entry];
    const value_id test = ir_terminator(fn, counter->header)->args[0];
    const uint32_t location = ir_instr(fn, counter->scaled)->location;
    const word stride = word_of(stride_of(fn, ir_instr(fn, counter->scaled)));
    value_id address = counter->scaled;
    value_id first = ir_small(fn->program, 0);

    while (use_info->uses[address] == 1 && ir_op(fn, use_info->user[address]) == OP_ADD) {
        const struct instr *sum = ir_instr(fn, use_info->user[address]);
        const value_id amount = ir_resolve(fn, sum->args[sum->args[0] == address]);

        if (sum->block == NO_ID || !loop_holds(fn, counter->header, sum->block) ||
            !is_loop_invariant(fn, counter->header, amount))
            break;
        address = use_info->user[address];
        first = append_binary(fn, preheader, OP_ADD, first, amount, location);
    }
    const value_id length = scale_limit(fn, counter, preheader, stride);
    const value_id end = append_binary(fn, preheader, OP_ADD, first, length, location);
    restart(fn, counter, first, stride);
    ir_rewrite(fn, test, OP_XOR, 2, (value_id[]){counter->phi, end});
    ir_replace(fn, address, counter->phi);
}

static bool may_wrap(struct range_analysis *analysis, value_id limit)
{
    const struct range range = known_range(analysis, limit);

    return word_bit_length(range_most(&range)) + LONGEST_STRIDE_BITS > WORD_BITS;
}

/* By header. Backwards, a header comes after all that its loop holds. */
static const bool *find_recursing_loops(const struct function *fn)
{
    bool *recurses = ARENA_NEW(fn->program->scratch, bool, fn->blocks.count);

    for (uint32_t i = fn->order.count; summary_of(fn)->reaches_recursion && i-- > 0;) {
        const block_id id = fn->order.at[i];

        VEC_EACH (each, &ir_block(fn, id)->body)
            recurses[id] |= may_recurse(fn, ir_instr(fn, *each));
        if (loop_around(fn, id) != NO_ID)
            recurses[loop_around(fn, id)] |= recurses[id];
    }
    return recurses;
}

static bool rewrite_counters(const struct use_info *use_info, const block_id *blocks)
{
    struct function *fn = use_info->fn;
    VEC(struct counter) counters = {0};
    struct range_analysis analysis = start_range_analysis(fn, NULL);
    const bool *recurses = find_recursing_loops(fn);
    uint32_t entered = 0;

    for (uint32_t i = 0; i < fn->order.count; i++) {
        struct counter counter;

        /* The end of the addresses would be one more word to hold across recursion. */
        if (!find_counter(use_info, blocks[i], &counter) ||
            (counter.scaled != NO_ID && recurses[blocks[i]]))
            continue;
        while (counter.scaled != NO_ID && entered <= i)
            enter_block(&analysis, blocks[entered++]);
        counter.may_wrap = counter.scaled != NO_ID && may_wrap(&analysis, counter.limit);
        VEC_PUSH(fn->program->scratch, &counters, counter);
    }
    /* Inner loops go first: their sums may take in an outer loop's, which are then replaced. */
    for (uint32_t i = counters.count; i-- > 0;) {
        if (counters.at[i].scaled == NO_ID)
            count_down(fn, &counters.at[i]);
        else
            count_addresses(use_info, &counters.at[i]);
    }
    return counters.count > 0;
}

/* Makes a loop count its addresses, or its remaining trips, in place of an index. It hides the
 * index from ranges, needs loops that are not yet rotated, and leaves work for `simplify`.
 */
static bool reduce_counters(struct function *fn)
{
    struct arena *scratch = fn->program->scratch;
    bool has_loop = false;

    VEC_EACH (id, &fn->order)
        has_loop |= loop_of(fn, *id) != NO_ID;
    if (!has_loop)
        return false;
    const struct use_info use_info = {
        .fn = fn,
        .uses = count_uses(fn),
        .user = arena_filled(scratch, fn->instrs.count, NO_ID),
        .scaled = arena_filled(scratch, fn->instrs.count, NO_ID),
    };
    VEC_EACH (id, &fn->order)
        find_users(&use_info, *id);
    const bool changed = rewrite_counters(&use_info, blocks_by_dominance(fn));
    if (changed)
        ir_canonicalise(fn);
    return changed;
}

const struct pass induction_variables_pass = {"induction-variables", .on_function = reduce_counters,
                                              .needs = ANALYSIS_LOOPS, .growth = GROW_LOCALLY};
