/* What the solver is told of the operations that it does not interpret. Each lemma holds for all
 * words that the facts allow, by the argument beside it. */
#include "evm/assumptions.h"
#include "prove/fact.h"

enum {
    SELECTOR_BYTES = 4
};

static term equal(struct terms *terms, term a, term b)
{
    return term_binary(terms, OP_EQ, a, b);
}

/* A word that gives `product` when multiplied by `factor`, or NULL. */
static term cofactor(struct terms *terms, term product, term factor)
{
    term other = NULL;

    if (product->op == OP_MUL) {
        other = product->args[product->args[0] == factor];
    } else if (product->op == TERM_SUM && !term_is_number(factor)) {
        const word unit =
            factor->op == TERM_SUM && product->args[0] != factor ? factor->factors[0] : word_of(1);

        other = term_number(terms, word_div(product->factors[0], unit, NULL));
    } else if (product->op == TERM_SUM) {
        other = term_number(terms, word_div(product->number, factor->number, NULL));
        for (uint32_t i = 0; i < product->count; i++)
            other = term_linear(terms, other, word_of(1), product->args[i],
                                word_div(product->factors[i], factor->number, NULL));
    }
    return other != NULL && term_binary(terms, OP_MUL, factor, other) == product ? other : NULL;
}

/* Wrapping lowers x * y by at least 2^256, which is more than x. So for x other than 0, dividing by
 * x gives y if the product fits, and else less. */
static term about_quotient(struct terms *terms, term quotient)
{
    const term x = quotient->args[1];
    const term y = cofactor(terms, quotient->args[0], x);

    if (y == NULL)
        return NULL;
    const term fits = term_not(terms, term_overflow(terms, x, y));
    return term_implies(terms, x,
                        term_both(terms, term_at_most(terms, quotient, y),
                                  equal(terms, equal(terms, quotient, y), fits)));
}

/* A square fits just if its root is below 2^128. */
static term about_overflow(struct terms *terms, term high)
{
    const term x = high->args[0];

    return x != high->args[1]
               ? NULL
               : equal(terms, term_not(terms, high),
                       term_not(terms, term_slice(terms, x, WORD_BITS / 2, WORD_BITS / 2)));
}

/* 2^256 is 1 modulo 2^256 - 1, so the residue of a product is the sum of its two words, less the
 * modulus if the sum reaches that. The high word is below the modulus, so the sum does just if the
 * residue is below the low word. */
static term about_residue(struct terms *terms, term residue)
{
    const term low = term_binary(terms, OP_MUL, residue->args[0], residue->args[1]);
    const term high = term_binary(terms, OP_SUB, term_binary(terms, OP_SUB, residue, low),
                                  term_binary(terms, OP_LT, residue, low));

    return equal(terms, high, term_overflow(terms, residue->args[0], residue->args[1]));
}

static term about_modular(struct terms *terms, term value)
{
    const term modulus = value->args[2];
    const term is_reduced =
        term_either(terms, term_not(terms, value), term_binary(terms, OP_LT, value, modulus));

    return value->op == OP_MULMOD && term_is(term_offset(terms, modulus, word_of(1)), 0)
               ? term_both(terms, is_reduced, about_residue(terms, value))
               : is_reduced;
}

static term negate_if(struct terms *terms, term truth, term value)
{
    return term_choose(terms, truth, term_scale(terms, value, word_not(word_of(0))), value);
}

static term magnitude(struct terms *terms, term value)
{
    return negate_if(terms, term_sign(terms, value), value);
}

/* Whether the product of two signed words is one. */
static term signed_product_fits(struct terms *terms, const struct fact *facts, term x, term y)
{
    const word half = word_power(WORD_BITS - 1);
    const word most = word_sub(half, word_of(1));
    word high;
    const word size =
        word_mul(magnitude_bound(terms, facts, x), magnitude_bound(terms, facts, y), &high);

    if (word_is(high, 0) && word_less(size, half))
        return term_small(terms, 1);
    if (term_is_number(x) && !term_is_number(y))
        return signed_product_fits(terms, facts, y, x);
    if (term_is_number(y) && !word_is_negative(y->number) && !term_is(y, 0)) {
        const word below = word_div(half, y->number, NULL);

        return term_at_most(terms, term_offset(terms, x, below),
                            term_number(terms, word_add(below, word_div(most, y->number, NULL))));
    }
    const term sizes[] = {magnitude(terms, x), magnitude(terms, y)};
    const term negative = term_binary(terms, OP_XOR, term_sign(terms, x), term_sign(terms, y));
    return term_both(terms, term_not(terms, term_overflow(terms, sizes[0], sizes[1])),
                     term_at_most(terms, term_binary(terms, OP_MUL, sizes[0], sizes[1]),
                                  term_offset(terms, negative, most)));
}

/* If x * y divided by x gives y, the wrapped product has the sign of the true one and is no
 * smaller, so it is the true one. Only a division by -1 can itself wrap. */
static term about_signed_quotient(struct terms *terms, const struct fact *facts, term quotient)
{
    const term x = quotient->args[1];
    const term y = cofactor(terms, quotient->args[0], x);

    if (y == NULL)
        return NULL;
    const term wraps = term_both(terms, term_not(terms, term_offset(terms, x, word_of(1))),
                                 term_not(terms, term_offset(terms, y, word_power(WORD_BITS - 1))));
    return term_implies(terms, x,
                        equal(terms, equal(terms, quotient, y),
                              term_either(terms, signed_product_fits(terms, facts, x, y), wraps)));
}

/* A signed division is that of the magnitudes, with the sign put back. */
static term about_signed(struct terms *terms, const struct fact *facts, term result)
{
    const term a = result->args[0];
    const term b = result->args[1];
    const term product = result->op == OP_SDIV ? about_signed_quotient(terms, facts, result) : NULL;

    if (product != NULL)
        return product;
    const term size = term_binary(terms, result->op == OP_SDIV ? OP_DIV : OP_MOD,
                                  magnitude(terms, a), magnitude(terms, b));
    const term negative = result->op == OP_SDIV
                              ? term_binary(terms, OP_XOR, term_sign(terms, a), term_sign(terms, b))
                              : term_sign(terms, a);

    return equal(terms, result, negate_if(terms, negative, size));
}

/* Call data reads as zeros past its end, so a short call has none in the selector's last byte. */
static term about_selector(struct terms *terms, term first_word)
{
    const term size = term_apply(terms, OP_CALLDATASIZE, GAS_BITS, 0, NULL);

    return term_implies(terms, term_slice(terms, first_word, WORD_BITS - 8 * SELECTOR_BYTES, 8),
                        term_at_most(terms, term_small(terms, SELECTOR_BYTES), size));
}

/* A word with the same low bits as a sum, which depend only on those of its parts. */
static term low_parts(struct terms *terms, term sum, unsigned bits)
{
    term total = term_number(terms, sum->number);

    for (uint32_t i = 0; i < sum->count; i++) {
        const unsigned zeros = MIN_OF(word_trailing_zeros(sum->factors[i]), bits);

        total = term_linear(terms, total, word_of(1),
                            term_slice(terms, sum->args[i], 0, bits - zeros), sum->factors[i]);
    }
    return total;
}

/* `end` is the slice itself if that starts at bit 0, and else all that lies below it. */
static term about_fixed_end(struct terms *terms, term slice, word end)
{
    const term sum = slice->args[0];

    if (slice->low == 0)
        return equal(terms, slice, term_number(terms, end));
    const term top = term_slice(terms, sum, slice->low, WORD_BITS);
    return equal(terms, sum,
                 term_offset(terms, term_scale(terms, top, word_power(slice->low)), end));
}

/* Z3 finds no divisibility for itself, so it is told the bits below a slice where they are fixed.
 */
static term about_sum(struct terms *terms, const struct fact *facts, term slice)
{
    const term sum = slice->args[0];
    const unsigned high = slice->low + slice->width;
    const unsigned bits = slice->low > 0 ? slice->low : high;
    const struct bounds end = bounds_of(terms, facts, low_parts(terms, sum, bits));

    if (word_equal(end.least, end.most))
        return about_fixed_end(terms, slice, word_and(end.least, word_mask(bits)));
    return high == word_bit_length(sum->may)
               ? NULL
               : equal(terms, slice,
                       term_slice(terms, low_parts(terms, sum, high), slice->low, slice->width));
}

/* An operation on bits works on each slice by itself. */
static term about_slice(struct terms *terms, const struct fact *facts, term slice)
{
    const term whole = slice->args[0];

    if (whole->op == TERM_APPLY && whole->tag == OP_CALLDATALOAD && term_is(whole->args[0], 0) &&
        slice->width == 8 * SELECTOR_BYTES)
        return about_selector(terms, whole);
    if (whole->op == TERM_SUM)
        return about_sum(terms, facts, slice);
    if (whole->op != OP_AND && whole->op != OP_OR && whole->op != OP_XOR)
        return NULL;
    return equal(terms, slice,
                 term_binary(terms, whole->op,
                             term_slice(terms, whole->args[0], slice->low, slice->width),
                             term_slice(terms, whole->args[1], slice->low, slice->width)));
}

/* Two words with no bit in common have their sum as their OR. */
static term about_union(struct terms *terms, const struct fact *facts, term value)
{
    word shared = word_mask(WORD_BITS);

    for (unsigned i = 0; i < 2; i++)
        shared = word_and(word_and(shared, value->args[i]->may),
                          word_mask(word_bit_length(bounds_of(terms, facts, value->args[i]).most)));
    return word_is(shared, 0) && !term_is_boolean(value)
               ? equal(terms, value, term_binary(terms, OP_ADD, value->args[0], value->args[1]))
               : NULL;
}

/* An operation may have a meaning in sums and slices once the facts fix an operand. */
static term about_fixed_operand(struct terms *terms, const struct fact *facts, term value)
{
    const bool is_operation =
        value->op != TERM_SUM && value->op != TERM_APPLY && !term_is_boolean(value);

    for (unsigned i = 0; is_operation && value->count > 1 && i < value->count; i++) {
        const struct bounds bounds = bounds_of(terms, facts, value->args[i]);
        term args[] = {value->args[0], value->args[1], value->args[value->count - 1]};

        args[i] = term_number(terms, bounds.least);
        if (word_equal(bounds.least, bounds.most) && args[i] != value->args[i])
            return equal(terms, value, term_rebuild(terms, value, args));
    }
    return NULL;
}

term lemma_about(struct terms *terms, const struct fact *facts, term value)
{
    const term fixed = about_fixed_operand(terms, facts, value);

    if (fixed != NULL)
        return fixed;
    switch (value->op) {
    case OP_DIV:
        return about_quotient(terms, value);
    case OP_SDIV:
    case OP_SMOD:
        return about_signed(terms, facts, value);
    case OP_OR:
    case OP_XOR:
        return about_union(terms, facts, value);
    case OP_SAR:
        return equal(terms, value, term_shift_signed(terms, value->args[0], value->args[1]));
    case OP_ADDMOD:
    case OP_MULMOD:
        return about_modular(terms, value);
    case TERM_OVERFLOW:
        return about_overflow(terms, value);
    case TERM_SLICE:
        return about_slice(terms, facts, value);
    default:
        return NULL;
    }
}
