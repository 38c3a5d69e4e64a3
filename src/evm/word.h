/* word.h - 256-bit words. Arithmetic wraps; evm/fold.h has the EVM's other operations.
 *
 * The analysis of ranges lives on the inline functions. They have no loops, so that a compiler
 * keeps the limbs in registers. */
#ifndef EVMSPILL_EVM_WORD_H
#define EVMSPILL_EVM_WORD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    WORD_LIMBS = 4,
    WORD_BYTES = 32,
    WORD_BITS = 256,
    WORD_HEX_SIZE = 65
};

typedef struct word {
    uint64_t limb[WORD_LIMBS]; /* least significant first */
} word;

__extension__ typedef unsigned __int128 half_word;

static inline half_word word_low_half(word a)
{
    return (half_word)a.limb[1] << 64 | a.limb[0];
}

static inline half_word word_high_half(word a)
{
    return (half_word)a.limb[3] << 64 | a.limb[2];
}

static inline word word_of_halves(half_word low, half_word high)
{
    return (word){{(uint64_t)low, (uint64_t)(low >> 64), (uint64_t)high, (uint64_t)(high >> 64)}};
}

static inline word word_of(uint64_t small)
{
    return (word){{small, 0, 0, 0}};
}

static inline bool word_fits_64(word a)
{
    return (a.limb[1] | a.limb[2] | a.limb[3]) == 0;
}

static inline bool word_is(word a, uint64_t small)
{
    return ((a.limb[0] ^ small) | a.limb[1] | a.limb[2] | a.limb[3]) == 0;
}

/* The value, or UINT64_MAX if it is larger. */
static inline uint64_t word_clamp(word a)
{
    return word_fits_64(a) ? a.limb[0] : UINT64_MAX;
}

static inline bool word_less(word a, word b)
{
    return word_high_half(a) != word_high_half(b) ? word_high_half(a) < word_high_half(b)
                                                  : word_low_half(a) < word_low_half(b);
}

static inline int word_compare(word a, word b)
{
    return word_less(b, a) - word_less(a, b);
}

static inline bool word_bit(word a, unsigned index)
{
    return (a.limb[index / 64] >> (index % 64) & 1) != 0;
}

static inline word word_not(word a)
{
    return (word){{~a.limb[0], ~a.limb[1], ~a.limb[2], ~a.limb[3]}};
}

static inline word word_and(word a, word b)
{
    return (word){{a.limb[0] & b.limb[0], a.limb[1] & b.limb[1], a.limb[2] & b.limb[2],
                   a.limb[3] & b.limb[3]}};
}

static inline word word_or(word a, word b)
{
    return (word){{a.limb[0] | b.limb[0], a.limb[1] | b.limb[1], a.limb[2] | b.limb[2],
                   a.limb[3] | b.limb[3]}};
}

static inline word word_xor(word a, word b)
{
    return (word){{a.limb[0] ^ b.limb[0], a.limb[1] ^ b.limb[1], a.limb[2] ^ b.limb[2],
                   a.limb[3] ^ b.limb[3]}};
}

static inline bool word_equal(word a, word b)
{
    return word_is(word_xor(a, b), 0);
}

static inline word word_add(word a, word b)
{
    const half_word low = word_low_half(a) + word_low_half(b);

    return word_of_halves(low, word_high_half(a) + word_high_half(b) + (low < word_low_half(a)));
}

static inline word word_sub(word a, word b)
{
    const bool borrow = word_low_half(a) < word_low_half(b);

    return word_of_halves(word_low_half(a) - word_low_half(b),
                          word_high_half(a) - word_high_half(b) - borrow);
}

static inline word word_negate(word a)
{
    return word_sub(word_of(0), a);
}

/* Both read the word in two's complement. */
static inline bool word_is_negative(word a)
{
    return word_bit(a, WORD_BITS - 1);
}

static inline word word_magnitude(word a)
{
    return word_is_negative(a) ? word_negate(a) : a;
}

/* Shifts of 256 or more give 0. */
word word_shl(word a, uint64_t bits);
word word_shr(word a, uint64_t bits);

/* The lowest `bits` bits set. */
static inline word word_mask(unsigned bits)
{
    const uint64_t part = ((uint64_t)1 << bits % 64) - 1;

    if (bits < 64)
        return word_of(part);
    if (bits < 128)
        return (word){{UINT64_MAX, part, 0, 0}};
    if (bits < 192)
        return (word){{UINT64_MAX, UINT64_MAX, part, 0}};
    return (word){{UINT64_MAX, UINT64_MAX, UINT64_MAX, bits < WORD_BITS ? part : UINT64_MAX}};
}

static inline unsigned word_bit_length(word a)
{
    if (a.limb[3] != 0)
        return WORD_BITS - (unsigned)__builtin_clzll(a.limb[3]);
    if (a.limb[2] != 0)
        return 192 - (unsigned)__builtin_clzll(a.limb[2]);
    if (a.limb[1] != 0)
        return 128 - (unsigned)__builtin_clzll(a.limb[1]);
    return a.limb[0] != 0 ? 64 - (unsigned)__builtin_clzll(a.limb[0]) : 0;
}

static inline unsigned word_byte_length(word a)
{
    return (word_bit_length(a) + 7) / 8;
}

/* The low half of the product; `high`, if given, gets the other. */
word word_mul(word a, word b, word *high);

/* The quotient, and `remainder` if given. Both are 0 when `b` is 0. */
word word_div(word a, word b, word *remainder);

/* (high * 2^256 + low) mod `modulus`, or 0 when that is 0. */
word word_mod_wide(word low, word high, word modulus);

unsigned word_trailing_zeros(word a); /* 256 for 0 */

/* Big-endian bytes, at most 32. */
word word_from_bytes(const uint8_t *bytes, size_t size);
void word_to_bytes(word a, uint8_t bytes[WORD_BYTES]);

/* Digits in base 10 or 16, with no prefix. False if there are none, one is bad, or it overflows. */
bool word_parse(const char *digits, size_t length, unsigned base, word *result);

/* Lower-case hex with no prefix and no leading zeros. Returns `text`. */
char *word_to_hex(word a, char text[WORD_HEX_SIZE]);

#endif
