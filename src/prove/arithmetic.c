/* What each arithmetic opcode means. This shares nothing with the optimiser's folding: an operation
 * on numbers is worked out by the same rules as any other. */
#include "prove/term.h"

enum {
    MOST_RUNS = 4, /* of ones in a mask that becomes slices */
    SIGN = WORD_BITS - 1
};

static word all_ones(void)
{
    return word_not(word_of(0));
}

/* Every word up to `most`. */
static word up_to(word most)
{
    return word_mask(word_bit_length(most));
}

static term make(struct terms *terms, unsigned op, uint32_t count, const term *args, word may)
{
    return term_intern(terms,
                       (struct term){.op = (uint16_t)op, .count = count, .args = args, .may = may});
}

static term commuted(struct terms *terms, unsigned op, term a, term b, word may)
{
    return make(terms, op, 2, a->id < b->id ? (term[]){a, b} : (term[]){b, a}, may);
}

static term add(struct terms *terms, term a, term b)
{
    return term_linear(terms, a, word_of(1), b, word_of(1));
}

static term subtract(struct terms *terms, term a, term b)
{
    return term_linear(terms, a, word_of(1), b, all_ones());
}

static term sum_is_zero(struct terms *terms, term sum)
{
    if (word_is_negative(sum->factors[0]) && !word_is_power(sum->factors[0]) && !sum->packed)
        sum = term_scale(terms, sum, all_ones());
    if (sum->op != TERM_SUM)
        return term_not(terms, sum);
    if (sum->packed && !word_is(sum->number, 0))
        return term_small(terms, 0);
    if (sum->count == 1 && word_is(sum->factors[0], 1) &&
        !word_is(word_and(word_negate(sum->number), word_not(sum->args[0]->may)), 0))
        return term_small(terms, 0);
    if (sum->count == 1 && term_is_boolean(sum->args[0])) {
        if (word_is(sum->number, 0))
            return term_not(terms, sum->args[0]);
        return word_is(word_add(sum->number, sum->factors[0]), 0) ? sum->args[0]
                                                                  : term_small(terms, 0);
    }
    const unsigned zeros =
        word_is_power(word_magnitude(sum->factors[0])) ? word_trailing_zeros(sum->may) : 0;
    const term shifted = term_slice(terms, sum, zeros, WORD_BITS);
    return make(terms, OP_ISZERO, 1, &shifted, word_of(1));
}

term term_not(struct terms *terms, term truth)
{
    if (term_is_number(truth))
        return term_small(terms, word_is(truth->number, 0));
    if (truth->op == OP_ISZERO && term_is_boolean(truth->args[0]))
        return truth->args[0];
    if (truth->op == OP_XOR && !term_is_boolean(truth))
        return term_not(terms, subtract(terms, truth->args[0], truth->args[1]));
    if (truth->op == TERM_SUM)
        return sum_is_zero(terms, truth);
    return make(terms, OP_ISZERO, 1, &truth, word_of(1));
}

term term_truth(struct terms *terms, term truth)
{
    return term_is_boolean(truth) ? truth : term_not(terms, term_not(terms, truth));
}

static term less(struct terms *terms, term a, term b)
{
    if (a == b || (term_is_number(a) && !word_less(a->number, b->may)))
        return term_small(terms, 0);
    if (term_is_number(b) && word_less(a->may, b->number))
        return term_small(terms, 1);
    if (term_is_number(a)) /* below b->may, so one more does not wrap */
        return term_not(terms, less(terms, b, term_offset(terms, a, word_of(1))));
    if (term_is(b, 0))
        return b;
    if (term_is_number(b) && word_is_power(b->number))
        return term_not(terms, term_slice(terms, a, word_trailing_zeros(b->number), WORD_BITS));
    return make(terms, OP_LT, 2, (term[]){a, b}, word_of(1));
}

static term signed_less(struct terms *terms, term a, term b)
{
    if (!word_is_negative(word_or(a->may, b->may)))
        return less(terms, a, b);
    if (term_is(b, 0))
        return term_slice(terms, a, SIGN, 1);
    return less(terms, term_offset(terms, a, word_power(SIGN)),
                term_offset(terms, b, word_power(SIGN)));
}

/* NULL if the mask has too many runs. */
static term masked(struct terms *terms, term value, word mask)
{
    term total = term_small(terms, 0);

    for (unsigned runs = 0; !word_is(word_and(mask, value->may), 0); runs++) {
        const unsigned low = word_trailing_zeros(mask);
        const unsigned width = word_trailing_zeros(word_not(word_shr(mask, low)));

        if (runs == MOST_RUNS)
            return NULL;
        total = term_linear(terms, total, word_of(1), term_slice(terms, value, low, width),
                            word_power(low));
        mask = word_and(mask, word_not(word_mask(low + width)));
    }
    return total;
}

/* AND or OR with the number `b`, as a sum of slices; NULL where there is none. */
static term bitwise_as_sum(struct terms *terms, enum op op, term a, term b)
{
    const term kept = masked(terms, a, op == OP_OR ? word_not(b->number) : b->number);

    return kept != NULL && op == OP_OR ? add(terms, kept, b) : kept;
}

static term multiply(struct terms *terms, term a, term b);
static term bitwise(struct terms *terms, enum op op, term a, term b);

/* Where a word and a number are shifted left alike, the shift can come after. NULL otherwise. */
static term bitwise_unshifted(struct terms *terms, enum op op, term value, term mask)
{
    if (mask->op != TERM_SUM || mask->count != 1 || !word_is(mask->number, 0) ||
        mask->args[0]->op != TERM_POWER || value->op != OP_MUL)
        return NULL;
    const term shift = mask->args[0];
    const bool is_first = value->args[0] == shift;
    if (value->args[!is_first] != shift)
        return NULL;
    return multiply(terms,
                    bitwise(terms, op, value->args[is_first], term_number(terms, mask->factors[0])),
                    shift);
}

static term bitwise(struct terms *terms, enum op op, term a, term b)
{
    const word shared = word_and(a->may, b->may);

    if (term_is_number(a) && !term_is_number(b))
        return bitwise(terms, op, b, a);
    if (a == b)
        return op == OP_XOR ? term_small(terms, 0) : a;
    if (term_is_number(a) || word_is(shared, 0)) {
        const term common = term_number(terms, shared);

        return op == OP_AND ? common
                            : term_linear(terms, add(terms, a, b), word_of(1), common,
                                          word_negate(word_of(op == OP_OR ? 1 : 2)));
    }
    if (op == OP_XOR && term_is(b, 1) && term_is_boolean(a))
        return term_not(terms, a);
    if (op == OP_XOR && term_is_number(b) && word_equal(b->number, all_ones()))
        return subtract(terms, b, a);
    const term sum = op != OP_XOR && term_is_number(b) ? bitwise_as_sum(terms, op, a, b) : NULL;
    if (sum != NULL)
        return sum;
    const term shifted =
        a->op == OP_MUL ? bitwise_unshifted(terms, op, a, b) : bitwise_unshifted(terms, op, b, a);
    if (shifted != NULL)
        return shifted;
    return commuted(terms, op, a, b, op == OP_AND ? shared : word_or(a->may, b->may));
}

static term multiply(struct terms *terms, term a, term b)
{
    word high;

    if (term_is_number(a) || term_is_number(b))
        return term_is_number(a) ? term_scale(terms, b, a->number)
                                 : term_scale(terms, a, b->number);
    if (term_is_boolean(a) && term_is_boolean(b))
        return bitwise(terms, OP_AND, a, b);
    const word most = word_mul(a->may, b->may, &high);
    if (term_is_boolean(a) || term_is_boolean(b))
        return commuted(terms, OP_MUL, a, b, most);
    return commuted(terms, OP_MUL, a, b,
                    word_and(word_is(high, 0) ? up_to(most) : all_ones(),
                             word_not(word_mask(
                                 MIN_OF(word_trailing_zeros(a->may) + word_trailing_zeros(b->may),
                                        (unsigned)WORD_BITS)))));
}

term term_close(struct terms *terms, term value)
{
    return value->op == TERM_SUM || value->op == TERM_SLICE
               ? make(terms, TERM_CLOSED, 1, &value, value->may)
               : value;
}

term term_overflow(struct terms *terms, term first, term second)
{
    word high;

    for (unsigned i = 0; i < 2; i++) {
        const term factor = i == 0 ? first : second;

        if (term_is_number(factor) && word_is_power(factor->number) && !term_is(factor, 1))
            return term_slice(terms, i == 0 ? second : first,
                              WORD_BITS - word_trailing_zeros(factor->number), WORD_BITS);
    }
    (void)word_mul(first->may, second->may, &high);
    return term_is_number(first) && term_is_number(second)
               ? term_number(terms, high)
               : commuted(terms, TERM_OVERFLOW, first, second, up_to(high));
}

static term power(struct terms *terms, term exponent)
{
    const uint64_t most = word_clamp(exponent->may);

    if (term_is_number(exponent))
        return term_number(terms, word_shl(word_of(1), most));
    return make(terms, TERM_POWER, 1, &exponent,
                word_mask(most < WORD_BITS ? (unsigned)most + 1 : WORD_BITS));
}

static term divide(struct terms *terms, enum op op, term a, term b)
{
    word remainder;

    if (term_is(a, 0) || term_is(b, 0) || (op == OP_MOD && a == b))
        return term_small(terms, 0);
    if (a == b)
        return term_truth(terms, a);
    if (!term_is_number(b))
        return make(terms, op, 2, (term[]){a, b},
                    up_to(op == OP_MOD && word_less(b->may, a->may) ? b->may : a->may));
    const unsigned zeros = word_trailing_zeros(b->number);
    if (word_is_power(b->number))
        return op == OP_DIV ? term_slice(terms, a, zeros, WORD_BITS)
                            : term_slice(terms, a, 0, zeros);
    const word quotient = word_div(a->may, b->number, &remainder);
    if (term_is_number(a))
        return term_number(terms, op == OP_DIV ? quotient : remainder);
    if (op == OP_MOD && word_is(quotient, 0))
        return a;
    return make(terms, op, 2, (term[]){a, b}, up_to(op == OP_DIV ? quotient : b->number));
}

static term signed_divide(struct terms *terms, enum op op, term a, term b)
{
    word remainder;

    if (!word_is_negative(word_or(a->may, b->may)) || term_is(b, 0) || term_is(b, 1))
        return divide(terms, op == OP_SDIV ? OP_DIV : OP_MOD, a, b);
    if (!term_is_number(a) || !term_is_number(b))
        return make(terms, op, 2, (term[]){a, b}, all_ones());
    const word quotient =
        word_div(word_magnitude(a->number), word_magnitude(b->number), &remainder);
    const word size = op == OP_SDIV ? quotient : remainder;
    const bool negative =
        word_is_negative(a->number) != (op == OP_SDIV && word_is_negative(b->number));
    return term_number(terms, negative ? word_negate(size) : size);
}

static term modular(struct terms *terms, enum op op, const term *args)
{
    const bool adds = op == OP_ADDMOD;
    const bool swap = args[1]->id < args[0]->id;
    const term wrapped = adds ? add(terms, args[0], args[1]) : multiply(terms, args[0], args[1]);
    word high;

    if (adds)
        high = word_of(word_less(word_add(args[0]->may, args[1]->may), args[0]->may));
    else
        (void)word_mul(args[0]->may, args[1]->may, &high);
    if (word_is(high, 0) || (term_is_number(args[2]) && word_is_power(args[2]->number)))
        return divide(terms, OP_MOD, wrapped, args[2]);
    if (term_is_number(args[0]) && term_is_number(args[1]) && term_is_number(args[2]))
        return term_number(terms, word_mod_wide(wrapped->number, high, args[2]->number));
    return make(terms, op, 3, (term[]){args[swap], args[!swap], args[2]}, up_to(args[2]->may));
}

static term exponentiate(struct terms *terms, term base, term exponent)
{
    if (term_is_number(exponent) && (term_is_number(base) || word_clamp(exponent->number) <= 3)) {
        term result = term_small(terms, 1);

        for (unsigned bit = word_bit_length(exponent->number); bit-- > 0;) {
            result = multiply(terms, result, result);
            if (word_bit(exponent->number, bit))
                result = multiply(terms, result, base);
        }
        return result;
    }
    if (term_is(base, 0) || term_is(base, 1))
        return term_is(base, 0) ? term_not(terms, exponent) : base;
    if (term_is(base, 2))
        return power(terms, exponent);
    if (!term_is_number(base) || !word_is_power(base->number))
        return make(terms, OP_EXP, 2, (term[]){base, exponent}, all_ones());
    const term shifted =
        power(terms, term_scale(terms, exponent, word_of(word_trailing_zeros(base->number))));
    if (word_bit_length(exponent->may) + 8 <= WORD_BITS)
        return shifted;
    return multiply(terms, less(terms, exponent, term_small(terms, WORD_BITS)), shifted);
}

static term shift_right(struct terms *terms, term bits, term value)
{
    return divide(terms, OP_DIV, value, power(terms, bits));
}

/* The sign fills the bits that a shift of all ones would clear. */
term term_shift_signed(struct terms *terms, term bits, term value)
{
    const term fill = subtract(terms, term_number(terms, all_ones()),
                               shift_right(terms, bits, term_number(terms, all_ones())));

    return add(terms, shift_right(terms, bits, value),
               multiply(terms, term_slice(terms, value, SIGN, 1), fill));
}

/* The bits below byte number `index`, counted from the most significant. */
static term bits_below(struct terms *terms, term index)
{
    return term_offset(terms, term_scale(terms, index, word_negate(word_of(8))),
                       word_of(WORD_BITS - 8));
}

static term extend_sign(struct terms *terms, term index, term value)
{
    const term is_short = less(terms, index, term_small(terms, WORD_BYTES - 1));
    const term spare = multiply(terms, is_short, bits_below(terms, index));

    return term_shift_signed(terms, spare, multiply(terms, value, power(terms, spare)));
}

term term_operation(struct terms *terms, enum op op, const term *args)
{
    const term a = args[0];
    const term b = op_table[op].inputs > 1 ? args[1] : a;

    switch (op) {
    case OP_ADD:
        return add(terms, a, b);
    case OP_SUB:
        return subtract(terms, a, b);
    case OP_MUL:
        return multiply(terms, a, b);
    case OP_DIV:
    case OP_MOD:
        return divide(terms, op, a, b);
    case OP_SDIV:
    case OP_SMOD:
        return signed_divide(terms, op, a, b);
    case OP_ADDMOD:
    case OP_MULMOD:
        return modular(terms, op, args);
    case OP_EXP:
        return exponentiate(terms, a, b);
    case OP_SIGNEXTEND:
        return extend_sign(terms, a, b);
    case OP_LT:
        return less(terms, a, b);
    case OP_GT:
        return less(terms, b, a);
    case OP_SLT:
        return signed_less(terms, a, b);
    case OP_SGT:
        return signed_less(terms, b, a);
    case OP_EQ:
        return term_not(terms, subtract(terms, a, b));
    case OP_ISZERO:
        return term_not(terms, a);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return bitwise(terms, op, a, b);
    case OP_NOT:
        return subtract(terms, term_number(terms, all_ones()), a);
    case OP_BYTE:
        return multiply(terms, less(terms, a, term_small(terms, WORD_BYTES)),
                        term_slice(terms, shift_right(terms, bits_below(terms, a), b), 0, 8));
    case OP_SHL:
        return multiply(terms, b, power(terms, a));
    case OP_SHR:
        return shift_right(terms, a, b);
    case OP_SAR:
        return term_is_number(a) || !word_is_negative(b->may)
                   ? term_shift_signed(terms, a, b)
                   : make(terms, op, 2, args, all_ones());
    case OP_CLZ:
        return term_is_number(a) ? term_small(terms, WORD_BITS - word_bit_length(a->number))
                                 : make(terms, op, 1, args, up_to(word_of(WORD_BITS)));
    default:
        trap_raise(terms->arena->trap, FAULT_INTERNAL, "the prover has no meaning for %s",
                   op_table[op].name);
    }
}

term term_binary(struct terms *terms, enum op op, term first, term second)
{
    return term_operation(terms, op, (term[]){first, second, second});
}

term term_both(struct terms *terms, term first, term second)
{
    return bitwise(terms, OP_AND, term_truth(terms, first), term_truth(terms, second));
}

term term_either(struct terms *terms, term first, term second)
{
    return bitwise(terms, OP_OR, term_truth(terms, first), term_truth(terms, second));
}

term term_implies(struct terms *terms, term premise, term conclusion)
{
    return term_either(terms, term_not(terms, premise), conclusion);
}

term term_at_most(struct terms *terms, term lesser, term greater)
{
    return term_not(terms, less(terms, greater, lesser));
}

term term_sign(struct terms *terms, term value)
{
    return term_slice(terms, value, WORD_BITS - 1, 1);
}

term term_choose(struct terms *terms, term truth, term if_set, term if_zero)
{
    if (if_set == if_zero)
        return if_set;
    return add(terms, multiply(terms, term_truth(terms, truth), if_set),
               multiply(terms, term_not(terms, truth), if_zero));
}

term term_rebuild(struct terms *terms, term like, const term *args)
{
    term total;

    switch (like->op) {
    case TERM_NUMBER:
    case TERM_VARIABLE:
        return like;
    case TERM_APPLY:
        return term_apply(terms, like->tag, word_bit_length(like->may), like->count, args);
    case TERM_SUM:
        total = term_number(terms, like->number);
        for (uint32_t i = 0; i < like->count; i++)
            total = term_linear(terms, total, word_of(1), args[i], like->factors[i]);
        return total;
    case TERM_SLICE:
        return term_slice(terms, args[0], like->low, like->width);
    case TERM_CLOSED:
        return term_close(terms, args[0]);
    case TERM_POWER:
        return power(terms, args[0]);
    case TERM_OVERFLOW:
        return term_overflow(terms, args[0], args[1]);
    default:
        return term_operation(terms, like->op, args);
    }
}
