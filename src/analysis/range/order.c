/* Proves a + gap <= b by a short search through recorded relations and definitions, in the manner
 * of ABCD (Bodik, Gupta and Sarkar, 2000). Values are unsigned here, and sums do not wrap. */
#include "analysis/range/analysis.h"

enum {
    PROOF_STEPS = 24,
    PROOF_DEPTH = 4,
    SUM_DEPTH = 2,
    RELATIONS_TRIED = 6, /* of one value, newest first */
    GAP_BITS = 32
};

struct proof {
    struct range_analysis *analysis;
    unsigned steps;
};

static bool prove(struct proof *proof, value_id a, int64_t gap, value_id b, unsigned depth);

/* A number as a gap, rounded down to the largest that may be. */
static int64_t gap_of(word number)
{
    return (int64_t)MIN_OF(word_clamp(number), (uint64_t)1 << GAP_BITS);
}

static bool is_gap(word number)
{
    return word_bit_length(number) <= GAP_BITS;
}

static bool holds_for_bounds(word most, int64_t gap, word least)
{
    if (word_less(least, most))
        return gap < 0 && !word_less(word_of((uint64_t)-gap), word_sub(most, least));
    return gap <= 0 || !word_less(word_sub(least, most), word_of((uint64_t)gap));
}

static bool sum_fits(const struct range *a, const struct range *b)
{
    return !word_less(word_not(range_most(a)), range_most(b));
}

static bool is_related(struct range_analysis *analysis, value_id lesser, value_id greater)
{
    uint32_t at = ir_is_constant(lesser) ? NO_ID : facts_of(analysis, lesser)->relations;

    for (int i = 0; i < RELATIONS_TRIED && at != NO_ID; i++, at = analysis->relations.at[at].next)
        if (analysis->relations.at[at].greater == greater && analysis->relations.at[at].gap >= 0)
            return true;
    return false;
}

/* Whether ADD(x, y), which is `sum`, is known not to wrap. */
static bool never_wraps(struct range_analysis *analysis, value_id sum, const struct range *ranges)
{
    return sum_fits(&ranges[0], &ranges[1]) ||
           is_related(analysis, ir_arg(analysis->fn, sum, 0), sum);
}

/* Bounds `a` from above by an operand. */
static bool prove_from_lesser(struct proof *proof, value_id a, int64_t gap, value_id b,
                              unsigned depth)
{
    struct range_analysis *analysis = proof->analysis;
    const struct function *fn = analysis->fn;
    const enum op op = ir_op(fn, a);

    if (!op_has(op, TRAIT_ARITHMETIC) || op_table[op].inputs != 2)
        return false;
    const value_id x = ir_arg(fn, a, 0);
    const value_id y = ir_arg(fn, a, 1);
    const struct range range = known_range(analysis, y);
    const word deficit = word_negate(range.low);
    switch (op) {
    case OP_ADD:
        if (is_gap(range_most(&range)))
            return prove(proof, x, gap + gap_of(range_most(&range)), b, depth);
        return range_is_exact(&range) && is_gap(deficit) &&
               prove(proof, x, gap - gap_of(deficit), b, depth) &&
               prove(proof, ir_number(fn->program, deficit), 0, x, depth);
    case OP_SUB:
        return prove(proof, x, gap - gap_of(range_least(&range)), b, depth) &&
               prove(proof, y, 0, x, depth);
    case OP_AND:
        return prove(proof, x, gap, b, depth) || prove(proof, y, gap, b, depth);
    case OP_DIV:
        return prove(proof, x, gap, b, depth);
    case OP_SHR:
        return prove(proof, y, gap, b, depth);
    case OP_MOD:
        return (!range_has(&range, word_of(0)) && prove(proof, y, gap - 1, b, depth)) ||
               prove(proof, x, gap, b, depth);
    default:
        return false;
    }
}

/* Bounds `b` from below by an operand. A difference that wraps is only the greater for it. */
static bool prove_from_greater(struct proof *proof, value_id a, int64_t gap, value_id b,
                               unsigned depth)
{
    struct range_analysis *analysis = proof->analysis;
    const struct function *fn = analysis->fn;
    const enum op op = ir_op(fn, b);

    if (op != OP_ADD && op != OP_SUB && op != OP_OR)
        return false;
    const value_id x = ir_arg(fn, b, 0);
    const value_id y = ir_arg(fn, b, 1);
    const struct range ranges[] = {known_range(analysis, x), known_range(analysis, y)};
    const word deficit =
        op == OP_SUB ? range_most(&ranges[1]) : word_negate(range_least(&ranges[1]));
    if (op == OP_OR)
        return prove(proof, a, gap, x, depth) || prove(proof, a, gap, y, depth);
    if (is_gap(deficit) && (op == OP_SUB || !word_is(deficit, 0)))
        return prove(proof, a, gap + gap_of(deficit), x, depth);
    return op == OP_ADD && never_wraps(analysis, b, ranges) &&
           (prove(proof, a, gap - gap_of(range_least(&ranges[1])), x, depth) ||
            prove(proof, a, gap - gap_of(range_least(&ranges[0])), y, depth));
}

/* Tries the relations that name `b` before those that need a further step. */
static bool prove_from_relations(struct proof *proof, value_id a, int64_t gap, value_id b,
                                 unsigned depth)
{
    struct range_analysis *analysis = proof->analysis;

    for (int direct = 1; direct >= 0 && !ir_is_constant(a); direct--) {
        uint32_t at = facts_of(analysis, a)->relations;

        for (int i = 0; i < RELATIONS_TRIED && at != NO_ID; i++) {
            const struct relation relation = analysis->relations.at[at];

            if (direct ? relation.greater == b && relation.gap >= gap
                       : prove(proof, relation.greater, gap - relation.gap, b, depth))
                return true;
            at = relation.next;
        }
    }
    return false;
}

/* Two addresses that the heap's shift moves alike are as far apart as their numbers. */
static bool holds_in_heap(const struct program *program, value_id a, int64_t gap, value_id b)
{
    const struct constant *lesser = ir_constant_of(program, a);
    const struct constant *greater = ir_constant_of(program, b);

    return lesser->kind == CONSTANT_HEAP_SHIFT && greater->kind == CONSTANT_HEAP_SHIFT &&
           is_gap(lesser->number) && is_gap(greater->number) &&
           holds_for_bounds(lesser->number, gap, greater->number);
}

static bool prove(struct proof *proof, value_id a, int64_t gap, value_id b, unsigned depth)
{
    struct range_analysis *analysis = proof->analysis;

    if (a == b)
        return gap <= 0;
    if (ir_is_constant(a) && ir_is_constant(b) && holds_in_heap(analysis->fn->program, a, gap, b))
        return true;
    if (proof->steps == 0)
        return false;
    proof->steps--;
    const struct range lesser = known_range(analysis, a);
    const struct range greater = known_range(analysis, b);
    word least = range_least(&greater);
    if (word_is(least, 0) && !ir_is_constant(b) && facts_of(analysis, b)->is_nonzero)
        least = word_of(1);
    if (holds_for_bounds(range_most(&lesser), gap, least))
        return true;
    if (depth == 0 || !holds_for_bounds(range_least(&lesser), gap, range_most(&greater)))
        return false;
    return prove_from_relations(proof, a, gap, b, depth - 1) ||
           prove_from_greater(proof, a, gap, b, depth - 1) ||
           prove_from_lesser(proof, a, gap, b, depth - 1);
}

bool prove_order(struct range_analysis *analysis, value_id lesser, int64_t gap, value_id greater)
{
    return !analysis->is_hasty &&
           prove(&(struct proof){analysis, PROOF_STEPS}, lesser, gap, greater, PROOF_DEPTH);
}

static void record(struct range_analysis *analysis, value_id lesser, int64_t gap, value_id greater)
{
    if (ir_is_constant(lesser) || ir_is_constant(greater))
        return;
    uint32_t *newest = &facts_of(analysis, lesser)->relations;
    VEC_PUSH(analysis->scratch, &analysis->relations,
             (struct relation){lesser, greater, gap, *newest});
    *newest = analysis->relations.count - 1;
}

/* The search never goes from a value to its users, so a bound on a sum is put on its operands too.
 */
static void record_sum(struct range_analysis *analysis, value_id lesser, int64_t gap,
                       value_id greater, unsigned depth)
{
    const struct function *fn = analysis->fn;

    record(analysis, lesser, gap, greater);
    if (ir_op(fn, lesser) != OP_ADD || depth == 0)
        return;
    const value_id args[] = {ir_arg(fn, lesser, 0), ir_arg(fn, lesser, 1)};
    const struct range ranges[] = {known_range(analysis, args[0]), known_range(analysis, args[1])};
    const word deficit = word_negate(range_least(&ranges[1]));
    if (!word_is(deficit, 0) && is_gap(deficit)) {
        record(analysis, args[0], gap - gap_of(deficit), greater);
    } else if (never_wraps(analysis, lesser, ranges)) {
        for (int i = 0; i < 2; i++)
            record_sum(analysis, args[i], gap + gap_of(range_least(&ranges[1 - i])), greater,
                       depth - 1);
    }
}

void assume_order(struct range_analysis *analysis, value_id lesser, int64_t gap, value_id greater)
{
    if (!analysis->is_hasty)
        record_sum(analysis, lesser, gap, greater, SUM_DEPTH);
}

/* Whether a < b: 1 or 0 where that is proved. */
static struct range compare(struct range_analysis *analysis, value_id a, value_id b)
{
    if (prove_order(analysis, a, 1, b))
        return range_exactly(word_of(1));
    return range_of_width(!prove_order(analysis, b, 0, a));
}

/* The range of a - b, where that is proved not to wrap. */
static struct range difference(struct range_analysis *analysis, value_id a, value_id b)
{
    if (!prove_order(analysis, b, 0, a))
        return range_full();
    const struct range ranges[] = {known_range(analysis, a), known_range(analysis, b)};
    return range_between(word_of(prove_order(analysis, b, 1, a)),
                         word_sub(range_most(&ranges[0]), range_least(&ranges[1])));
}

void apply_order(struct range_analysis *analysis, value_id value, struct range *range)
{
    const struct function *fn = analysis->fn;
    const enum op op = ir_op(fn, value);

    if (range_is_exact(range) || (op != OP_LT && op != OP_EQ && op != OP_SUB && op != OP_ISZERO))
        return;
    const value_id a = ir_arg(fn, value, 0);
    const value_id b = ir_arg(fn, value, op != OP_ISZERO);
    struct range proved;
    if (op == OP_ISZERO)
        proved = range_of_width(ir_is_constant(a) || !facts_of(analysis, a)->is_nonzero);
    else if (op == OP_LT)
        proved = compare(analysis, a, b);
    else if (op == OP_SUB)
        proved = difference(analysis, a, b);
    else if (ir_is_constant(b))
        return;
    else
        proved = range_of_width(!prove_order(analysis, a, 1, b) && !prove_order(analysis, b, 1, a));
    range_meet(range, &proved);
}
