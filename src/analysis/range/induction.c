/* Bounds the phis of a loop's header without iterating to a fixed point.
 *
 * The values that come round the loop form a web of phis and sums. Each member is some value from
 * outside the web plus a number of steps. Each time that a loop is entered it makes fewer than
 * 2^TRIP_BITS trips, or the gas runs out, and that bounds the steps. So a counter that starts small
 * cannot overflow, nor can a total of 128-bit amounts.
 *
 * No pass takes trips from a loop that makes so many, so the output still pays for them. A short
 * inner loop may be unrolled and cost nothing, so the bound is on each loop, not on a nest. */
#include "analysis/loop_test.h"
#include "analysis/loops.h"
#include "analysis/range/analysis.h"
#include "ir/dominators.h"

enum {
    WEB_STEPS = 48, /* so it has no more sums than that */
    SUM_BITS = 6,
    WEB_DEPTH = 12
};

_Static_assert(WEB_STEPS <= 1 << SUM_BITS, "SUM_BITS counts the sums of a web");

enum reach {
    REACHES_NOTHING,
    REACHES_INNER, /* a phi of an inner loop that the search is within */
    REACHES_HEADER
};

struct web {
    struct range entries; /* of the values from outside */
    struct range step;    /* of every step, and 0 */
    uint32_t loop_depth;  /* of the deepest sum */
    uint32_t sums;
};

struct search {
    struct range_analysis *analysis;
    block_id header;
    value_id path[WEB_DEPTH]; /* from the header's phi */
    unsigned steps;
};

static enum reach follow(struct search *search, value_id value, unsigned depth, struct web *web);

/* Takes into the web whichever operand leads furthest back; the other is a step. */
static enum reach follow_sum(struct search *search, value_id sum, unsigned depth, struct web *web)
{
    const struct function *fn = search->analysis->fn;
    const bool subtracts = ir_op(fn, sum) == OP_SUB;
    const uint32_t nesting = loop_depth(fn, ir_instr(fn, sum)->block);
    const struct web before = *web;
    enum reach best = REACHES_NOTHING;

    for (uint32_t i = 0; i < (subtracts ? 1 : 2) && best != REACHES_HEADER; i++) {
        struct web tried = before;
        const enum reach reach = follow(search, ir_arg(fn, sum, i), depth, &tried);

        if (reach <= best)
            continue;
        struct range step = stored_range(search->analysis, ir_arg(fn, sum, 1 - i));
        if (subtracts)
            step = range_apply(OP_SUB, (struct range[]){range_exactly(word_of(0)), step});
        range_join(&tried.step, &step);
        tried.loop_depth = MAX_OF(tried.loop_depth, nesting);
        tried.sums++;
        *web = tried;
        best = reach;
    }
    return best;
}

static enum reach follow_operand(struct search *search, value_id operand, unsigned depth,
                                 struct web *web)
{
    const enum reach reach = follow(search, operand, depth, web);

    if (reach == REACHES_NOTHING) {
        const struct range range = stored_range(search->analysis, operand);

        range_join(&web->entries, &range);
    }
    return reach;
}

/* Whether a block closes a cycle that is no loop, and whose trips are therefore not counted. */
static bool closes_irreducible_cycle(const struct function *fn, block_id id)
{
    const struct block *block = ir_block(fn, id);

    VEC_EACH (pred, &block->preds)
        if (ir_block(fn, *pred)->position > block->position && !dominates(fn, id, *pred))
            return true;
    return false;
}

/* Leaves the web as it was if the value reaches nothing. */
static enum reach follow(struct search *search, value_id value, unsigned depth, struct web *web)
{
    const struct function *fn = search->analysis->fn;
    const enum op op = ir_op(fn, value);

    for (unsigned i = 0; i < depth; i++)
        if (search->path[i] == value)
            return i == 0 ? REACHES_HEADER : REACHES_INNER;
    if ((op != OP_ADD && op != OP_SUB && op != IR_PHI) || depth == WEB_DEPTH || search->steps == 0)
        return REACHES_NOTHING;
    const struct instr *instr = ir_instr(fn, value);
    if (instr->block == NO_ID || !dominates(fn, search->header, instr->block))
        return REACHES_NOTHING;
    search->steps--;
    search->path[depth] = value;
    if (op != IR_PHI)
        return follow_sum(search, value, depth + 1, web);
    if (instr->block == search->header || instr->arg_count > WEB_STEPS ||
        closes_irreducible_cycle(fn, instr->block))
        return REACHES_NOTHING;
    struct web tried = *web;
    enum reach best = REACHES_NOTHING;
    for (uint32_t i = 0; i < instr->arg_count; i++) {
        const enum reach reach = follow_operand(search, ir_arg(fn, value, i), depth + 1, &tried);

        best = MAX_OF(best, reach);
    }
    if (best != REACHES_NOTHING)
        *web = tried;
    return best;
}

/* The range of the total of fewer than 2^count_bits steps. */
static struct range total_of(const struct range *step, uint32_t count_bits, bool may_fall)
{
    const word fall = word_negate(range_signed_least(step));
    const word rise = range_signed_most(step);
    struct range total =
        range_with_bits(word_of(0), word_shl(word_not(word_of(0)), word_trailing_zeros(step->may)));

    if (word_bit_length(word_or(fall, rise)) + count_bits < WORD_BITS &&
        (may_fall || word_is(fall, 0))) {
        const struct range bounds =
            range_between(word_negate(word_shl(fall, count_bits)), word_shl(rise, count_bits));

        range_meet(&total, &bounds);
    }
    return total;
}

/* In one trip, each sum may run once for each trip of the loops within. */
static void hint_drift(const struct function *fn, value_id phi, const struct web *web,
                       uint32_t count_bits)
{
    const word steps = word_shl(word_of(web->sums), count_bits - SUM_BITS - TRIP_BITS);
    const word fall = word_negate(range_signed_least(&web->step));
    const word rise = range_signed_most(&web->step);
    struct hint hint = range_hint(HINT_DRIFT, phi, &web->entries);

    hint.fall = word_mul(fall, steps, NULL);
    hint.rise = word_mul(rise, steps, NULL);
    if (web->sums > 0 && word_bit_length(word_or(fall, rise)) + count_bits < WORD_BITS)
        ir_hint(fn, hint);
}

/* A counter of a short type is cleaned where it is tested, but not where it is stepped. If it
 * enters clean, and goes round only while it is below a clean limit, one more is clean too. */
static struct range short_counter_range(struct range_analysis *analysis, value_id phi,
                                        const struct range *initial)
{
    const struct function *fn = analysis->fn;
    struct loop_test test;

    if (!read_loop_test(fn, ir_instr(fn, phi)->block, &test) || ir_op(fn, test.value) != OP_AND ||
        ir_arg(fn, test.value, 0) != phi || !word_is(loop_step(fn, phi), 1))
        return range_full();
    const struct range mask = stored_range(analysis, ir_arg(fn, test.value, 1));
    const struct range limit = stored_range(analysis, test.limit);
    const word most = word_or(range_most(initial), range_most(&limit));
    const unsigned clean_bits = word_trailing_zeros(word_not(mask.must));
    return word_bit_length(most) <= clean_bits ? range_of_width(clean_bits) : range_full();
}

struct range loop_phi_range(struct range_analysis *analysis, value_id phi,
                            const struct range *initial)
{
    const struct function *fn = analysis->fn;
    struct search search = {analysis, ir_instr(fn, phi)->block, {phi}, WEB_STEPS};
    const id_vec *preds = &ir_block(fn, search.header)->preds;
    const uint32_t nesting = loop_depth(fn, search.header);
    struct web web = {*initial, range_exactly(word_of(0)), nesting, 0};

    for (uint32_t i = 0; i < preds->count; i++)
        if (dominates(fn, search.header, preds->at[i]))
            follow_operand(&search, ir_arg(fn, phi, i), 1, &web);
    const struct range_facts *facts = facts_of(analysis, phi);
    const bool never_rises = analysis->seen_loops && facts->never_rises;
    const bool never_falls = analysis->seen_loops && facts->never_falls;
    const struct range monotone =
        range_between(never_falls ? range_least(initial) : word_of(0),
                      never_rises ? range_most(initial) : word_not(word_of(0)));
    const uint32_t count_bits = SUM_BITS + TRIP_BITS * (web.loop_depth - nesting + 1);
    /* An interval that passes below zero would hide a counter's test against zero. */
    const struct range total =
        total_of(&web.step, count_bits, analysis->seen_loops && !never_rises);
    struct range range = range_apply(OP_ADD, (struct range[]){web.entries, total});
    range_meet(&range, &monotone);
    const struct range clean = short_counter_range(analysis, phi, initial);
    range_meet(&range, &clean);
    if (fn->program->hints != NULL)
        hint_drift(fn, phi, &web, count_bits);
    if (facts->returning != NO_ID) {
        struct range seen = analysis->returning.at[facts->returning].range;

        range_join(&seen, initial);
        range_meet(&range, &seen);
    }
    return range;
}
