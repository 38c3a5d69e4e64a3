/* Wrapped intervals (Navas and others, 2012) beside known bits. Each half sharpens the other. */
#include "analysis/range/range.h"

#include "evm/fold.h"

enum {
    CODE_OFFSET_BITS = 32
};

static const word ZERO = {{0, 0, 0, 0}};
static const word ONE = {{1, 0, 0, 0}};
static const word SIGN = {{0, 0, 0, (uint64_t)1 << 63}};
static const word ONES = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

static word lesser(word a, word b)
{
    return word_less(a, b) ? a : b;
}

static word greater(word a, word b)
{
    return word_less(a, b) ? b : a;
}

/* Brings the interval and the bits into agreement. False if they share no word. */
static bool sharpen(struct range *range)
{
    if (range_wraps(range)) {
        const bool has_top = !word_less(range->may, range->low);
        const bool has_bottom = !word_less(range->high, range->must);

        if (has_top && has_bottom &&
            word_less(range_span(range), word_sub(range->may, range->must)))
            return true;
        if (!has_top && !has_bottom)
            return false;
        range->low = has_bottom ? ZERO : range->low;
        range->high = has_top ? ONES : range->high;
    }
    range->low = greater(range->low, range->must);
    range->high = lesser(range->high, range->may);
    if (range_wraps(range))
        return false;
    const word varying = word_mask(word_bit_length(word_xor(range->low, range->high)));
    range->must = word_or(range->must, word_and(range->low, word_not(varying)));
    range->may = word_and(range->may, word_or(range->low, varying));
    return word_is(word_and(range->must, word_not(range->may)), 0);
}

/* An operation on ranges that hold no word in common with their bits may give anything. */
static struct range make(word low, word high, word must, word may)
{
    struct range range = {low, high, must, may};

    return sharpen(&range) ? range : range_full();
}

struct range range_between(word low, word high)
{
    return make(low, high, ZERO, ONES);
}

/* Both of these turn the circle of words until `range` starts at 0. */
void range_join(struct range *range, const struct range *other)
{
    const word end = range_span(range);
    word low = word_sub(other->low, range->low);
    word high = word_sub(other->high, range->low);

    if (word_less(high, low)) {
        high = greater(high, end);
        high = word_less(high, low) ? high : word_sub(low, ONE);
    } else if (word_less(end, low) && word_less(word_sub(end, low), high)) {
        high = end;
    } else {
        low = ZERO;
        high = greater(high, end);
    }
    *range = make(word_add(low, range->low), word_add(high, range->low),
                  word_and(range->must, other->must), word_or(range->may, other->may));
}

bool range_meet(struct range *range, const struct range *other)
{
    if (range_is_full(range) || range_is_full(other)) {
        *range = range_is_full(range) ? *other : *range;
        return true;
    }
    const word end = range_span(range);
    word low = word_sub(other->low, range->low);
    word high = word_sub(other->high, range->low);

    if (!word_less(high, low)) {
        if (word_less(end, low))
            return false;
        high = lesser(high, end);
    } else if (word_less(end, low)) {
        low = ZERO;
        high = lesser(high, end);
    } else if (!word_less(range_span(other), end)) { /* two pieces: keep the shorter interval */
        low = ZERO;
        high = end;
    }
    struct range both = {word_add(low, range->low), word_add(high, range->low),
                         word_or(range->must, other->must), word_and(range->may, other->may)};
    if (!word_is(word_and(both.must, word_not(both.may)), 0) || !sharpen(&both))
        return false;
    *range = both;
    return true;
}

static struct range invert(const struct range *a)
{
    return (struct range){word_not(a->high), word_not(a->low), word_not(a->may), word_not(a->must)};
}

/* A bit of the sum is unknown where an operand's is, or where the least and the most sums differ.
 */
static struct range add(const struct range *a, const struct range *b)
{
    if (range_is_full(a) || range_is_full(b))
        return range_full();
    const word least = word_add(a->must, b->must);
    const word unknown = word_or(word_xor(least, word_add(a->may, b->may)),
                                 word_or(word_xor(a->must, a->may), word_xor(b->must, b->may)));
    const word must = word_and(least, word_not(unknown));

    if (word_less(word_not(range_span(a)), range_span(b)))
        return range_with_bits(must, word_or(least, unknown));
    return make(word_add(a->low, b->low), word_add(a->high, b->high), must,
                word_or(least, unknown));
}

static struct range subtract(const struct range *a, const struct range *b)
{
    const struct range inverted = invert(a);
    const struct range sum = add(&inverted, b);

    return invert(&sum);
}

/* Adds 2^255, which turns signed order into unsigned order. */
static struct range flip_sign(const struct range *a)
{
    const bool is_known = !word_bit(word_xor(a->must, a->may), WORD_BITS - 1);
    const word flip = is_known ? SIGN : ZERO;

    return (struct range){word_xor(a->low, SIGN), word_xor(a->high, SIGN), word_xor(a->must, flip),
                          word_xor(a->may, flip)};
}

word range_signed_least(const struct range *range)
{
    const struct range flipped = flip_sign(range);

    return word_xor(range_least(&flipped), SIGN);
}

word range_signed_most(const struct range *range)
{
    const struct range flipped = flip_sign(range);

    return word_xor(range_most(&flipped), SIGN);
}

static word most_magnitude(const struct range *a)
{
    return greater(word_magnitude(range_signed_least(a)), word_magnitude(range_signed_most(a)));
}

static bool is_natural(const struct range *a)
{
    return word_less(range_most(a), SIGN);
}

static struct range within(word bound, word may)
{
    return word_less(bound, SIGN) ? make(word_negate(bound), bound, ZERO, may)
                                  : range_with_bits(ZERO, may);
}

static struct range multiply(const struct range *a, const struct range *b)
{
    const word may = word_shl(ONES, word_trailing_zeros(a->may) + word_trailing_zeros(b->may));
    word excess;
    word bound = word_mul(range_most(a), range_most(b), &excess);

    if (word_is(excess, 0))
        return make(word_mul(range_least(a), range_least(b), NULL), bound, ZERO, may);
    bound = word_mul(most_magnitude(a), most_magnitude(b), &excess);
    return within(word_is(excess, 0) ? bound : ONES, may);
}

static struct range divide(const struct range *a, const struct range *b)
{
    if (word_is(range_least(b), 0))
        return range_between(ZERO, word_is(range_most(b), 0) ? ZERO : range_most(a));
    return range_between(word_div(range_least(a), range_most(b), NULL),
                         word_div(range_most(a), range_least(b), NULL));
}

static struct range modulo(word most, const struct range *modulus)
{
    return range_between(ZERO, lesser(most, word_sub(greater(range_most(modulus), ONE), ONE)));
}

static struct range divide_signed(const struct range *a, const struct range *b)
{
    const word least = is_natural(b) ? greater(range_least(b), ONE) : ONE;

    if (is_natural(a) && is_natural(b))
        return divide(a, b);
    return within(word_div(most_magnitude(a), least, NULL), ONES);
}

static struct range modulo_signed(const struct range *a, const struct range *b)
{
    const word most = lesser(most_magnitude(a), word_sub(greater(most_magnitude(b), ONE), ONE));

    return is_natural(a) ? range_between(ZERO, most) : within(most, ONES);
}

static struct range power(const struct range *base, const struct range *exponent)
{
    const word most[] = {greater(range_most(base), ONE), range_most(exponent)};
    const uint64_t times = word_clamp(most[1]);
    word high;

    if (times > WORD_BITS || times * word_bit_length(word_sub(most[0], ONE)) >= WORD_BITS)
        return range_full();
    fold_op(OP_EXP, most, &high);
    return range_between(lesser(range_least(base), ONE), high);
}

static struct range sign_extend(const struct range *byte, const struct range *a)
{
    const uint64_t last = word_clamp(range_most(byte));

    if (last >= WORD_BYTES - 1)
        return range_full();
    const word most = word_mask(8 * (unsigned)last + 7);
    const word kept = word_mask(8 * (unsigned)word_clamp(range_least(byte)) + 8);
    return make(word_not(most), most, word_and(a->must, kept), word_or(a->may, word_not(kept)));
}

static struct range less(const struct range *a, const struct range *b)
{
    return range_with_bits(word_of(word_less(range_most(a), range_least(b))),
                           word_of(word_less(range_least(a), range_most(b))));
}

static struct range less_signed(const struct range *a, const struct range *b)
{
    const struct range flipped[] = {flip_sign(a), flip_sign(b)};

    return less(&flipped[0], &flipped[1]);
}

static struct range equal(const struct range *a, const struct range *b)
{
    struct range both = *a;

    return range_with_bits(ZERO, word_of(range_meet(&both, b)));
}

static struct range exclusive_or(const struct range *a, const struct range *b)
{
    return range_with_bits(
        word_or(word_and(a->must, word_not(b->may)), word_and(b->must, word_not(a->may))),
        word_and(word_or(a->may, b->may), word_not(word_and(a->must, b->must))));
}

static struct range shift_left(const struct range *bits, const struct range *a)
{
    const uint64_t least = word_clamp(range_least(bits));
    const uint64_t most = word_clamp(range_most(bits));

    if (most >= WORD_BITS)
        return range_with_bits(ZERO, word_shl(ONES, least));
    const struct range factor =
        make(word_shl(ONE, least), word_shl(ONE, most), ZERO, word_shl(ONES, least));
    const struct range product = multiply(a, &factor);
    if (least != most)
        return product;
    return make(product.low, product.high, word_shl(a->must, least), word_shl(a->may, least));
}

static struct range shift_right(const struct range *bits, const struct range *a)
{
    const uint64_t least = word_clamp(range_least(bits));
    const uint64_t most = word_clamp(range_most(bits));

    return make(word_shr(range_least(a), most), word_shr(range_most(a), least),
                least == most ? word_shr(a->must, least) : ZERO,
                least == most ? word_shr(a->may, least) : ONES);
}

/* A longer shift moves a negative bound up and any other down. */
static struct range shift_signed(const struct range *bits, const struct range *a)
{
    word low = range_signed_least(a);
    word high = range_signed_most(a);

    if (is_natural(a))
        return shift_right(bits, a);
    fold_op(OP_SAR, (word[]){word_less(low, SIGN) ? range_most(bits) : range_least(bits), low},
            &low);
    fold_op(OP_SAR, (word[]){word_less(high, SIGN) ? range_least(bits) : range_most(bits), high},
            &high);
    return range_between(low, high);
}

static struct range apply_arithmetic(enum op op, const struct range *a, const struct range *b)
{
    switch (op) {
    case OP_ADD:
        return add(a, b);
    case OP_MUL:
        return multiply(a, b);
    case OP_SUB:
        return subtract(a, b);
    case OP_DIV:
        return divide(a, b);
    case OP_SDIV:
        return divide_signed(a, b);
    case OP_MOD:
        return modulo(range_most(a), b);
    case OP_SMOD:
        return modulo_signed(a, b);
    case OP_ADDMOD:
    case OP_MULMOD:
        return modulo(ONES, b);
    case OP_EXP:
        return power(a, b);
    case OP_SIGNEXTEND:
        return sign_extend(a, b);
    case OP_LT:
        return less(a, b);
    case OP_GT:
        return less(b, a);
    case OP_SLT:
        return less_signed(a, b);
    case OP_SGT:
        return less_signed(b, a);
    case OP_EQ:
        return equal(a, b);
    case OP_ISZERO:
        return range_with_bits(ZERO, word_of(range_has(a, ZERO)));
    case OP_AND:
        return make(ZERO, lesser(range_most(a), range_most(b)), word_and(a->must, b->must),
                    word_and(a->may, b->may));
    case OP_OR:
        return make(greater(range_least(a), range_least(b)), ONES, word_or(a->must, b->must),
                    word_or(a->may, b->may));
    case OP_XOR:
        return exclusive_or(a, b);
    case OP_NOT:
        return invert(a);
    case OP_BYTE:
        return range_of_width(8);
    case OP_SHL:
        return shift_left(a, b);
    case OP_SHR:
        return shift_right(a, b);
    case OP_SAR:
        return shift_signed(a, b);
    default: /* CLZ */
        return range_between(word_of(WORD_BITS - word_bit_length(range_most(a))),
                             word_of(WORD_BITS - word_bit_length(range_least(a))));
    }
}

/* The bits that the EVM itself guarantees of a result. */
static unsigned result_width(enum op op)
{
    switch (op) {
    case OP_ADDRESS:
    case OP_ORIGIN:
    case OP_CALLER:
    case OP_COINBASE:
    case OP_CREATE:
    case OP_CREATE2:
    case ITEM_PUSH_DEPLOY_ADDRESS:
        return ADDRESS_BITS;
    case OP_CALLDATASIZE:
    case OP_CODESIZE:
    case OP_EXTCODESIZE:
    case OP_RETURNDATASIZE:
    case OP_MSIZE:
    case OP_GAS:
        return GAS_BITS;
    case OP_CALL:
    case OP_CALLCODE:
    case OP_DELEGATECALL:
    case OP_STATICCALL:
    case IR_GAS_CALL:
    case IR_GAS_CALLCODE:
    case IR_GAS_DELEGATECALL:
    case IR_GAS_STATICCALL:
    case IR_EXTCODESIZE_ISZERO:
        return 1;
    default:
        return WORD_BITS;
    }
}

struct range range_apply(enum op op, const struct range *args)
{
    const unsigned count = op_table[op].inputs;
    word words[MOST_OPERANDS];
    unsigned exact = 0;

    if (!op_has(op, TRAIT_ARITHMETIC))
        return range_of_width(result_width(op));
    for (; exact < count && range_is_exact(&args[exact]); exact++)
        words[exact] = args[exact].low;
    if (exact < count)
        return apply_arithmetic(op, &args[0], &args[count - 1]);
    fold_op(op, words, &words[0]);
    return range_exactly(words[0]);
}

struct range range_of_constant(const struct program *program, value_id constant)
{
    const struct constant *known = ir_constant_of(program, constant);

    switch (known->kind) {
    case CONSTANT_NUMBER:
        return range_exactly(known->number);
    case CONSTANT_HEAP_SHIFT:
    case CONSTANT_RELOCATION: {
        const struct range base = range_with_bits(ZERO, word_of(MAX_REGION_BYTES - WORD_BYTES));
        const struct range number = range_exactly(known->number);

        return add(&base, &number);
    }
    case CONSTANT_LIBRARY:
        return range_of_width(ADDRESS_BITS);
    case CONSTANT_IMMUTABLE:
        return range_full();
    default:
        return range_of_width(CODE_OFFSET_BITS);
    }
}

struct range range_by_definition(const struct function *fn, value_id value, unsigned depth)
{
    struct range args[MOST_OPERANDS];

    if (ir_is_constant(value))
        return range_of_constant(fn->program, value);
    const enum op op = ir_op(fn, value);
    if (!op_has(op, TRAIT_ARITHMETIC))
        return range_apply(op, NULL);
    if (depth == 0)
        return op >= OP_LT && op <= OP_ISZERO ? range_of_width(1) : range_full();
    for (unsigned i = 0; i < op_table[op].inputs; i++)
        args[i] = range_by_definition(fn, ir_arg(fn, value, i), depth - 1);
    return range_apply(op, args);
}
