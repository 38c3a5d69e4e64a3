/* notation.h - macros that spell the terms of rule.h, for the two files of rules alone. */
#ifndef EVMSPILL_OPT_SCALAR_NOTATION_H
#define EVMSPILL_OPT_SCALAR_NOTATION_H

#include "opt/scalar/rule.h"

#define TERMS(...) ((const uint16_t[]){__VA_ARGS__})
#define RULE(pattern, result)                                                                      \
    {                                                                                              \
#pattern " => " #result, TERMS(pattern), TERMS(result), TERMS(TERM_END)                    \
    }
#define RULE_IF(pattern, result, ...)                                                              \
    {                                                                                              \
#pattern " => " #result, TERMS(pattern), TERMS(result), TERMS(__VA_ARGS__, TERM_END)       \
    }

#define X TERM_X
#define Y TERM_Y
#define Z TERM_Z
#define V TERM_V
#define K TERM_K
#define L TERM_L
#define A TERM_A
#define B TERM_B
#define C TERM_C
#define ONES TERM_ONES
#define WIDTH TERM_WIDTH
#define N(number) (TERM_ZERO + (number))
#define TEST(...) TERM_TEST, __VA_ARGS__
#define ONCE(...) TERM_ONCE, __VA_ARGS__
#define HERE(...) TERM_HERE, __VA_ARGS__

#define ADD(...) OP_ADD, __VA_ARGS__
#define MUL(...) OP_MUL, __VA_ARGS__
#define SUB(...) OP_SUB, __VA_ARGS__
#define DIV(...) OP_DIV, __VA_ARGS__
#define SDIV(...) OP_SDIV, __VA_ARGS__
#define MOD(...) OP_MOD, __VA_ARGS__
#define SMOD(...) OP_SMOD, __VA_ARGS__
#define ADDMOD(...) OP_ADDMOD, __VA_ARGS__
#define MULMOD(...) OP_MULMOD, __VA_ARGS__
#define EXP(...) OP_EXP, __VA_ARGS__
#define SIGNEXTEND(...) OP_SIGNEXTEND, __VA_ARGS__
#define LT(...) OP_LT, __VA_ARGS__
#define GT(...) OP_GT, __VA_ARGS__
#define SLT(...) OP_SLT, __VA_ARGS__
#define SGT(...) OP_SGT, __VA_ARGS__
#define EQ(...) OP_EQ, __VA_ARGS__
#define ISZERO(...) OP_ISZERO, __VA_ARGS__
#define AND(...) OP_AND, __VA_ARGS__
#define OR(...) OP_OR, __VA_ARGS__
#define XOR(...) OP_XOR, __VA_ARGS__
#define NOT(...) OP_NOT, __VA_ARGS__
#define BYTE(...) OP_BYTE, __VA_ARGS__
#define SHL(...) OP_SHL, __VA_ARGS__
#define SHR(...) OP_SHR, __VA_ARGS__
#define SAR(...) OP_SAR, __VA_ARGS__
#define CLZ(...) OP_CLZ, __VA_ARGS__

/* Shorthand. Not every EVM has CLZ, so a result may apply it to numbers only. */
#define NEGATE(...) SUB(N(0), __VA_ARGS__)
#define NEXT(...) ADD(__VA_ARGS__, N(1))
#define PREVIOUS(...) SUB(__VA_ARGS__, N(1))
#define POWER(...) SHL(__VA_ARGS__, N(1))
#define BIT_LENGTH(...) SUB(WIDTH, CLZ(__VA_ARGS__))
#define LOG2(...) PREVIOUS(BIT_LENGTH(__VA_ARGS__))
#define TOP_BYTE N(248) /* the bits below it */
#define SIGN_BIT POWER(PREVIOUS(WIDTH))
#define SIGN_OF_BYTE(byte) POWER(ADD(SHL(N(3), byte), N(7)))

/* Conditions for guards. */
#define AT_MOST(...) ISZERO(GT(__VA_ARGS__))
#define SIGNED_AT_MOST(...) ISZERO(SGT(__VA_ARGS__))
#define IS_WITHIN(x, ...) LT(ADD(x, __VA_ARGS__), ADD(__VA_ARGS__, __VA_ARGS__))
#define IS_MODEST(x) IS_WITHIN(x, SHR(N(1), SIGN_BIT))
#define IS_HALF_WORD(x) IS_WITHIN(x, POWER(PREVIOUS(SHR(N(1), WIDTH))))
#define SIGNED_PRODUCT_FITS(x, number) IS_WITHIN(x, DIV(NOT(SIGN_BIT), number))
#define DIFFER(...) ISZERO(EQ(__VA_ARGS__))
#define DISJOINT(...) ISZERO(AND(__VA_ARGS__))
#define IS_BOOLEAN(...) LT(__VA_ARGS__, N(2))
#define IS_NATURAL(...) LT(__VA_ARGS__, SIGN_BIT)
#define IS_LOW_MASK(number) DISJOINT(number, NEXT(number))
#define IS_HIGH_MASK(number) DISJOINT(NOT(number), NEGATE(number))
#define ROUNDS_TO_WORDS(number) EQ(number, NOT(N(31)))
#define IS_POWER(number) number, DISJOINT(number, PREVIOUS(number))
#define PRODUCT_FITS(x, y) AT_MOST(WIDTH, ADD(CLZ(x), CLZ(y)))
#define SHIFT_FITS(bits, x) AT_MOST(bits, CLZ(x))

#endif
