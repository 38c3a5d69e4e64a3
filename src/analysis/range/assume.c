/* What follows from a condition: a value's range narrows, and so do its operands', a few steps
 * back. */
#include <string.h>

#include "analysis/range/analysis.h"
#include "ir/dominators.h"

enum {
    BACKWARD_DEPTH = 5
};

static void narrow(struct range_analysis *analysis, value_id value, struct range range,
                   unsigned depth);
static void narrow_truth(struct range_analysis *analysis, value_id value, bool truth,
                         unsigned depth);

static struct range apply(enum op op, struct range a, struct range b)
{
    return range_apply(op, (struct range[]){a, b});
}

static struct range all_but(word number)
{
    return range_between(word_add(number, word_of(1)), word_sub(number, word_of(1)));
}

/* A sum that is no less than one operand has not wrapped, so it bounds the other too. */
static void assume_no_wrap(struct range_analysis *analysis, value_id sum, value_id operand,
                           unsigned depth)
{
    const struct function *fn = analysis->fn;

    if (ir_op(fn, sum) != OP_ADD ||
        (ir_arg(fn, sum, 0) != operand && ir_arg(fn, sum, 1) != operand))
        return;
    const value_id other = ir_arg(fn, sum, ir_arg(fn, sum, 0) == operand);
    const struct range ranges[] = {known_range(analysis, operand), known_range(analysis, other)};
    const word least = word_add(range_least(&ranges[0]), range_least(&ranges[1]));
    assume_order(analysis, other, !word_is(range_least(&ranges[0]), 0), sum);
    if (!word_is(range_least(&ranges[1]), 0))
        assume_order(analysis, operand, 1, sum);
    narrow(analysis, sum, range_between(least, word_not(word_of(0))), depth);
    const struct range total = known_range(analysis, sum);
    narrow(analysis, other,
           range_between(word_of(0), word_sub(range_most(&total), range_least(&ranges[0]))), depth);
}

/* A checked subtraction comes before its check. */
static void assume_no_borrow(struct range_analysis *analysis, value_id a, value_id b)
{
    const struct function *fn = analysis->fn;
    const value_id difference = ir_is_constant(a) ? NO_ID : facts_of(analysis, a)->difference;

    if (difference == NO_ID || ir_op(fn, difference) != OP_SUB || ir_arg(fn, difference, 0) != b ||
        ir_instr(fn, difference)->block == NO_ID ||
        !dominates(fn, ir_instr(fn, difference)->block, VEC_LAST(&analysis->scopes).block))
        return;
    struct range range = range_full();
    apply_order(analysis, difference, &range);
    narrow(analysis, difference, range, 0);
}

/* a + gap <= b, with a gap of 0 or 1. */
static void narrow_order(struct range_analysis *analysis, bool is_signed, value_id a, bool gap,
                         value_id b, unsigned depth)
{
    const word least = is_signed ? word_shl(word_of(1), WORD_BITS - 1) : word_of(0);
    struct range ranges[] = {known_range(analysis, a), known_range(analysis, b)};
    const word low = is_signed ? range_signed_least(&ranges[0]) : range_least(&ranges[0]);
    const word high = is_signed ? range_signed_most(&ranges[1]) : range_most(&ranges[1]);

    narrow(analysis, a, range_between(least, word_sub(high, word_of(gap))), depth);
    narrow(analysis, b, range_between(word_add(low, word_of(gap)), word_not(least)), depth);
    if (is_signed && word_bit(low, WORD_BITS - 1))
        return;
    assume_order(analysis, a, gap, b);
    assume_no_borrow(analysis, a, b);
    if (!is_signed)
        assume_no_wrap(analysis, b, a, depth);
}

static void narrow_unequal(struct range_analysis *analysis, value_id a, value_id b, unsigned depth)
{
    const struct range range = known_range(analysis, b);

    if (range_is_exact(&range))
        narrow(analysis, a, all_but(range.low), depth);
    else if (prove_order(analysis, a, 0, b))
        narrow_order(analysis, false, a, true, b, depth);
}

static void narrow_equality(struct range_analysis *analysis, value_id a, value_id b, bool equal,
                            unsigned depth)
{
    for (int turn = 0; turn < 2; turn++) {
        const value_id first = turn == 0 ? a : b;
        const value_id second = turn == 0 ? b : a;

        if (!equal) {
            narrow_unequal(analysis, first, second, depth);
            continue;
        }
        narrow(analysis, first, known_range(analysis, second), depth);
        assume_order(analysis, first, 0, second);
    }
}

/* What the operands must be for the result to be zero, or not to be. */
static void explain_truth(struct range_analysis *analysis, value_id value, bool truth,
                          unsigned depth)
{
    const struct function *fn = analysis->fn;
    const enum op op = ir_op(fn, value);

    if (!op_has(op, TRAIT_ARITHMETIC))
        return;
    const value_id a = ir_arg(fn, value, 0);
    const value_id b = ir_arg(fn, value, op_table[op].inputs - 1U);
    if (op == OP_ISZERO) {
        narrow_truth(analysis, a, !truth, depth);
    } else if (op >= OP_LT && op <= OP_SGT) {
        const bool in_order = truth == (op == OP_LT || op == OP_SLT);

        narrow_order(analysis, op >= OP_SLT, in_order ? a : b, truth, in_order ? b : a, depth);
    } else if (op == OP_EQ || op == OP_SUB || op == OP_XOR) {
        narrow_equality(analysis, a, b, truth == (op == OP_EQ), depth);
    } else if (truth ? op == OP_AND || op == OP_MUL || op == OP_DIV : op == OP_OR) {
        narrow_truth(analysis, a, truth, depth);
        narrow_truth(analysis, b, truth, depth);
    }
}

/* What the operands must be for the result to lie in `result`. */
static void explain_range(struct range_analysis *analysis, value_id value, struct range result,
                          unsigned depth)
{
    const struct function *fn = analysis->fn;
    const enum op op = ir_op(fn, value);

    if (op != OP_ADD && op != OP_SUB && op != OP_AND && op != OP_OR && op != OP_SHR)
        return;
    const value_id args[] = {ir_arg(fn, value, 0), ir_arg(fn, value, 1)};
    const struct range a = known_range(analysis, args[0]);
    const struct range b = known_range(analysis, args[1]);
    if (op == OP_ADD) {
        narrow(analysis, args[0], apply(OP_SUB, result, b), depth);
        narrow(analysis, args[1], apply(OP_SUB, result, a), depth);
    } else if (op == OP_SUB) {
        narrow(analysis, args[0], apply(OP_ADD, result, b), depth);
        narrow(analysis, args[1], apply(OP_SUB, a, result), depth);
    } else if (op == OP_AND) {
        narrow(analysis, args[0],
               range_with_bits(result.must, word_or(result.may, word_not(b.must))), depth);
    } else if (op == OP_OR) {
        narrow(analysis, args[0], range_between(word_of(0), range_most(&result)), depth);
        narrow(analysis, args[1], range_between(word_of(0), range_most(&result)), depth);
    } else if (range_is_exact(&a) && word_clamp(a.low) < WORD_BITS) {
        const unsigned bits = (unsigned)word_clamp(a.low);
        const struct range possible = range_of_width(WORD_BITS - bits);

        /* The result's range may date from before the amount was known. */
        if (range_meet(&result, &possible))
            narrow(analysis, args[1],
                   range_between(word_shl(range_least(&result), bits),
                                 word_or(word_shl(range_most(&result), bits), word_mask(bits))),
                   depth);
    }
}

static void narrow(struct range_analysis *analysis, value_id value, struct range range,
                   unsigned depth)
{
    if (ir_is_constant(value) || range_is_full(&range))
        return;
    const struct range before = known_range(analysis, value);
    struct range after = before;
    if (!range_meet(&after, &range) || memcmp(&before, &after, sizeof after) == 0)
        return;
    save_facts(analysis, value)->range = after;
    if (depth == 0)
        return;
    if (range_has(&before, word_of(0)) &&
        (range_is_exact(&after) || !range_has(&after, word_of(0))))
        explain_truth(analysis, value, !range_has(&after, word_of(0)), depth - 1);
    explain_range(analysis, value, after, depth - 1);
}

static void narrow_truth(struct range_analysis *analysis, value_id value, bool truth,
                         unsigned depth)
{
    const word ones = word_not(word_of(0));

    narrow(analysis, value,
           truth ? (struct range){word_of(1), ones, word_of(0), ones} : range_exactly(word_of(0)),
           depth);
    if (!truth || ir_is_constant(value))
        return;
    const struct range after = known_range(analysis, value);
    if (!range_has(&after, word_of(0)))
        return;
    save_facts(analysis, value)->is_nonzero = true;
    if (depth > 0)
        explain_truth(analysis, value, true, depth - 1);
}

void assume_range(struct range_analysis *analysis, value_id value, const struct range *range)
{
    narrow(analysis, value, *range, BACKWARD_DEPTH);
}

void assume_truth(struct range_analysis *analysis, value_id condition, bool truth)
{
    narrow_truth(analysis, condition, truth, analysis->is_hasty ? 1 : BACKWARD_DEPTH);
}
