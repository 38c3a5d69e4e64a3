/* term.h - symbolic 256-bit words, hash-consed and kept in a normal form.
 *
 * Equal pointers mean equal words, whatever the variables and the uninterpreted functions are.
 * Unequal pointers mean nothing: ask prove/solver.h. A truth is a term, and holds if not zero. */
#ifndef EVMSPILL_PROVE_TERM_H
#define EVMSPILL_PROVE_TERM_H

#include "evm/opcode.h"
#include "evm/word.h"
#include "support/table.h"

/* Beside these, a term's `op` may be ISZERO, LT, AND, OR, XOR, MUL, DIV, MOD, SDIV, SMOD, ADDMOD,
 * MULMOD, EXP, SAR or CLZ. The other opcodes are spelled in terms of them. */
enum term_op {
    TERM_NUMBER = OP_COUNT, /* `number` */
    TERM_VARIABLE,          /* any word within `may` */
    TERM_APPLY,             /* the uninterpreted function `tag` of the operands, within `may` */
    TERM_SUM,               /* `number`, plus each operand times its factor */
    TERM_SLICE,             /* `width` bits of the operand, from bit `low` up */
    TERM_POWER,             /* 2 to the power of the operand, so 0 from 256 on */
    TERM_CLOSED,            /* its operand, a sum or a slice that the normal form is not to open */
    TERM_OVERFLOW,          /* the high word of the product of two operands */
};

typedef const struct term *term;

struct term {
    uint32_t id; /* dense, and above those of its operands */
    uint16_t op; /* enum op or enum term_op */
    bool packed; /* a sum whose parts have no bit in common */
    uint16_t low;
    uint16_t width;
    uint32_t count;
    uint64_t tag;
    uint64_t mark; /* one bit, which a sum or a slice takes from its first operand */
    const term *args;
    const word *factors;
    word number;
    word may; /* the bits that can be set, and so also an upper bound */
};

typedef VEC(term) term_vec;

/* Start one as `(struct terms){.arena = arena}`. */
struct terms {
    struct arena *arena;
    term_vec all; /* by ID */
    struct table index;
    struct bounds_memo *memo; /* prove/bounds.c's */
};

term term_number(struct terms *terms, word number);
term term_small(struct terms *terms, uint64_t number);

/* A new variable, at each call. */
term term_variable(struct terms *terms, word may);

/* The result is below 2^bits. A state, such as all of storage, may stand as a term too: a query
 * has fewer terms than there are words to name them. */
term term_apply(struct terms *terms, uint64_t tag, unsigned bits, uint32_t count, const term *args);

/* The meaning of each opcode with TRAIT_ARITHMETIC. Operands are in the EVM's order. */
term term_operation(struct terms *terms, enum op op, const term *args);
term term_binary(struct terms *terms, enum op op, term first, term second);

/* first * first_factor + second * second_factor */
term term_linear(struct terms *terms, term first, word first_factor, term second,
                 word second_factor);
term term_scale(struct terms *terms, term value, word factor);
term term_offset(struct terms *terms, term value, word offset);
term term_slice(struct terms *terms, term value, unsigned low, unsigned width);
term term_close(struct terms *terms, term value);
term term_overflow(struct terms *terms, term first, term second);

/* SAR, in terms of other operations. */
term term_shift_signed(struct terms *terms, term bits, term value);

/* These take any words as truths, and give 0 or 1. */
term term_not(struct terms *terms, term truth);
term term_truth(struct terms *terms, term truth);
term term_both(struct terms *terms, term first, term second);
term term_either(struct terms *terms, term first, term second);
term term_implies(struct terms *terms, term premise, term conclusion);
term term_at_most(struct terms *terms, term lesser, term greater);

/* The top bit. */
term term_sign(struct terms *terms, term value);

/* `if_set` where the truth holds, else `if_zero`. */
term term_choose(struct terms *terms, term truth, term if_set, term if_zero);

/* The same operation as `like`, of other operands. */
term term_rebuild(struct terms *terms, term like, const term *args);

/* Puts to[i] for from[i] throughout, all at once. The normal form relies on `may`, so the result is
 * right only where to[i] lies within that of from[i]. NULL if the term is too deep. */
term term_substitute(struct terms *terms, term value, uint32_t count, const term *from,
                     const term *to);

/* For the files that build terms: the one term with these fields, as they stand. */
term term_intern(struct terms *terms, struct term fields);

static inline bool term_is_number(term value)
{
    return value->op == TERM_NUMBER;
}

static inline bool term_is(term value, uint64_t number)
{
    return term_is_number(value) && word_is(value->number, number);
}

static inline bool term_is_boolean(term value)
{
    return word_clamp(value->may) <= 1;
}

static inline bool word_is_power(word value)
{
    return word_bit_length(value) == word_trailing_zeros(value) + 1;
}

static inline word word_power(unsigned exponent)
{
    return word_shl(word_of(1), exponent);
}

#endif
