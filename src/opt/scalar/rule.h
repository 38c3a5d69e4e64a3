/* rule.h - algebraic rules as data. docs/internals/rules.md says how to write one and how it is
 * proved. */
#ifndef EVMSPILL_OPT_SCALAR_RULE_H
#define EVMSPILL_OPT_SCALAR_RULE_H

#include "evm/opcode.h"

/* An expression is a list of terms in prefix order. A term is an operation with TRAIT_ARITHMETIC,
 * whose operands follow in the EVM's order, or one of these. */
enum term {
    /* Only as the root of a pattern, with one operand: the rule keeps whether that is zero. */
    TERM_TEST = OP_CLZ + 1,

    TERM_X, /* any value */
    TERM_Y,
    TERM_Z,
    TERM_V, /* any value but a constant */
    TERM_K, /* a number, or a constant that numbers fold into */
    TERM_L,
    TERM_A, /* a number */
    TERM_B,
    TERM_C,

    TERM_ONCE,  /* in a pattern: the operation that follows has no other use */
    TERM_HERE,  /* likewise: it is in the block at hand */
    TERM_END,   /* of a guard */
    TERM_ONES,  /* every bit set */
    TERM_WIDTH, /* the bits of a word */
    TERM_ZERO,  /* the number n, below 256, is TERM_ZERO + n */
};

enum {
    RULE_ROOTS = TERM_TEST + 1,
    RULE_VARIABLES = TERM_C - TERM_X + 1,
    MOST_RULES = 255, /* in a set */
};

/* `pattern` equals `result` wherever no expression of `guard` is zero. */
struct rule {
    const char *text;
    const uint16_t *pattern;
    const uint16_t *result;
    const uint16_t *guard;
};

/* The first rule that matches wins. */
struct rule_set {
    const struct rule *rules;
    uint32_t count;
    bool weighed; /* a rule applies only where it makes the code cheaper */
};

extern const struct rule_set simplifying_rules;
extern const struct rule_set lowering_rules;

static inline bool term_is_qualifier(unsigned term)
{
    return term == TERM_ONCE || term == TERM_HERE;
}

static inline bool term_is_variable(unsigned term)
{
    return term >= TERM_X && term <= TERM_C;
}

#endif
