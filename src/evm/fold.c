#include "evm/fold.h"

static word negate_if(bool negate, word a)
{
    return negate ? word_negate(a) : a;
}

static word modulo(word a, word modulus)
{
    return word_mod_wide(a, word_of(0), modulus);
}

static bool signed_less(word a, word b)
{
    return word_is_negative(a) != word_is_negative(b) ? word_is_negative(a) : word_less(a, b);
}

static word power(word base, word exponent)
{
    word result = word_of(1);

    for (unsigned bit = word_bit_length(exponent); bit-- > 0;) {
        result = word_mul(result, result, NULL);
        if (word_bit(exponent, bit))
            result = word_mul(result, base, NULL);
    }
    return result;
}

static word shift_signed(word a, uint64_t bits)
{
    return word_is_negative(a) ? word_not(word_shr(word_not(a), bits)) : word_shr(a, bits);
}

static word sign_extend(uint64_t byte, word a)
{
    const uint64_t spare = byte < WORD_BYTES ? 8 * (WORD_BYTES - 1 - byte) : 0;

    return shift_signed(word_shl(a, spare), spare);
}

static word byte_of(uint64_t index, word a)
{
    return index < WORD_BYTES ? word_shr(word_shl(a, 8 * index), WORD_BITS - 8) : word_of(0);
}

static word add_modulo(word a, word b, word modulus)
{
    const word sum = word_add(a, b);

    return word_mod_wide(sum, word_of(word_less(sum, a)), modulus);
}

static word multiply_modulo(word a, word b, word modulus)
{
    word high;
    const word low = word_mul(a, b, &high);

    return word_mod_wide(low, high, modulus);
}

static word evaluate(enum op op, const word *args)
{
    const word a = args[0];
    const word b = op_table[op].inputs > 1 ? args[1] : a;

    switch (op) {
    case OP_ADD:
        return word_add(a, b);
    case OP_MUL:
        return word_mul(a, b, NULL);
    case OP_SUB:
        return word_sub(a, b);
    case OP_DIV:
        return word_div(a, b, NULL);
    case OP_SDIV:
        return negate_if(word_is_negative(a) != word_is_negative(b),
                         word_div(word_magnitude(a), word_magnitude(b), NULL));
    case OP_MOD:
        return modulo(a, b);
    case OP_SMOD:
        return negate_if(word_is_negative(a), modulo(word_magnitude(a), word_magnitude(b)));
    case OP_ADDMOD:
        return add_modulo(a, b, args[2]);
    case OP_MULMOD:
        return multiply_modulo(a, b, args[2]);
    case OP_EXP:
        return power(a, b);
    case OP_SIGNEXTEND:
        return sign_extend(word_clamp(a), b);
    case OP_LT:
        return word_of(word_less(a, b));
    case OP_GT:
        return word_of(word_less(b, a));
    case OP_SLT:
        return word_of(signed_less(a, b));
    case OP_SGT:
        return word_of(signed_less(b, a));
    case OP_EQ:
        return word_of(word_equal(a, b));
    case OP_ISZERO:
        return word_of(word_is(a, 0));
    case OP_AND:
        return word_and(a, b);
    case OP_OR:
        return word_or(a, b);
    case OP_XOR:
        return word_xor(a, b);
    case OP_NOT:
        return word_not(a);
    case OP_BYTE:
        return byte_of(word_clamp(a), b);
    case OP_SHL:
        return word_shl(b, word_clamp(a));
    case OP_SHR:
        return word_shr(b, word_clamp(a));
    case OP_SAR:
        return shift_signed(b, word_clamp(a));
    default: /* CLZ */
        return word_of(WORD_BITS - word_bit_length(a));
    }
}

bool fold_op(enum op op, const word *args, word *result)
{
    if (!op_has(op, TRAIT_ARITHMETIC))
        return false;
    *result = evaluate(op, args);
    return true;
}
