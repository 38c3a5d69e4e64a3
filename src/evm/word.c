#include "evm/word.h"

#include <gmp.h>
#include <string.h>

_Static_assert(_Generic((mp_limb_t)0, uint64_t : 1, default : 0) && GMP_NAIL_BITS == 0,
               "words are passed to GMP as 64-bit limbs");

word word_shl(word a, uint64_t bits)
{
    word result = word_of(0);
    const unsigned rest = bits % 64;

    for (uint64_t to = bits / 64, from = 0; to < WORD_LIMBS; to++, from++) {
        result.limb[to] = a.limb[from] << rest;
        if (rest != 0 && from > 0)
            result.limb[to] |= a.limb[from - 1] >> (64 - rest);
    }
    return result;
}

word word_shr(word a, uint64_t bits)
{
    word result = word_of(0);
    const unsigned rest = bits % 64;

    for (uint64_t from = bits / 64, to = 0; from < WORD_LIMBS; from++, to++) {
        result.limb[to] = a.limb[from] >> rest;
        if (rest != 0 && from + 1 < WORD_LIMBS)
            result.limb[to] |= a.limb[from + 1] << (64 - rest);
    }
    return result;
}

word word_mul(word a, word b, word *high)
{
    mp_limb_t product[2 * WORD_LIMBS];

    mpn_mul_n(product, a.limb, b.limb, WORD_LIMBS);
    if (high != NULL)
        memcpy(high->limb, product + WORD_LIMBS, sizeof high->limb);
    memcpy(a.limb, product, sizeof a.limb);
    return a;
}

/* Divides a double word; returns the low half of the quotient. */
static word divide(word low, word high, word divisor, word *remainder)
{
    const mp_size_t size = (word_bit_length(divisor) + 63) / 64;
    mp_limb_t dividend[2 * WORD_LIMBS];
    mp_limb_t quotient[2 * WORD_LIMBS] = {0};

    *remainder = word_of(0);
    memcpy(dividend, low.limb, sizeof low.limb);
    memcpy(dividend + WORD_LIMBS, high.limb, sizeof high.limb);
    if (size > 0)
        mpn_tdiv_qr(quotient, remainder->limb, 0, dividend, (mp_size_t)2 * WORD_LIMBS, divisor.limb,
                    size);
    memcpy(low.limb, quotient, sizeof low.limb);
    return low;
}

word word_div(word a, word b, word *remainder)
{
    word unused;

    return divide(a, word_of(0), b, remainder != NULL ? remainder : &unused);
}

word word_mod_wide(word low, word high, word modulus)
{
    word remainder;

    divide(low, high, modulus, &remainder);
    return remainder;
}

unsigned word_trailing_zeros(word a)
{
    for (unsigned i = 0; i < WORD_LIMBS; i++)
        if (a.limb[i] != 0)
            return 64 * i + (unsigned)__builtin_ctzll(a.limb[i]);
    return WORD_BITS;
}

word word_from_bytes(const uint8_t *bytes, size_t size)
{
    word result = word_of(0);

    for (size_t i = 0; i < size; i++)
        result.limb[i / 8] |= (uint64_t)bytes[size - 1 - i] << (8 * (i % 8));
    return result;
}

void word_to_bytes(word a, uint8_t bytes[WORD_BYTES])
{
    for (size_t i = 0; i < WORD_BYTES; i++)
        bytes[WORD_BYTES - 1 - i] = (uint8_t)(a.limb[i / 8] >> (8 * (i % 8)));
}

static unsigned digit_value(char c)
{
    const unsigned letter = (unsigned)(c | 0x20) - 'a';

    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    return letter < 6 ? 10 + letter : UINT8_MAX;
}

bool word_parse(const char *digits, size_t length, unsigned base, word *result)
{
    *result = word_of(0);
    for (size_t i = 0; i < length; i++) {
        const unsigned digit = digit_value(digits[i]);

        if (digit >= base)
            return false;
        if (i < 16) /* sixteen digits fit one limb */
            result->limb[0] = result->limb[0] * base + digit;
        else if (mpn_mul_1(result->limb, result->limb, WORD_LIMBS, base) != 0 ||
                 mpn_add_1(result->limb, result->limb, WORD_LIMBS, digit) != 0)
            return false;
    }
    return length > 0;
}

char *word_to_hex(word a, char text[WORD_HEX_SIZE])
{
    const unsigned length = word_is(a, 0) ? 1 : (word_bit_length(a) + 3) / 4;

    for (unsigned i = 0; i < length; i++)
        text[length - 1 - i] = "0123456789abcdef"[a.limb[i / 16] >> (4 * (i % 16)) & 15];
    text[length] = '\0';
    return text;
}
