/* The rules that choose final forms. Each applies only where price.c finds it cheaper, so two may
 * be each other's reverse. */
#include "ir/pass.h"
#include "opt/scalar/simplify.h"

#include "opt/scalar/notation.h"

#define SPARE(number) CLZ(number)           /* the bits above a low mask */
#define GAP(number) BIT_LENGTH(NOT(number)) /* the bits below a high mask */

static const struct rule rules[] = {
    RULE(ADD(X, N(0)), X),
    RULE(XOR(X, N(0)), X),
    RULE(ADD(X, A), SUB(X, NEGATE(A))),
    RULE(SHL(N(1), V), ADD(V, V)),
    RULE_IF(ADD(AND(ADD(X, B), A), K), AND(ADD(X, ADD(K, B)), A), ROUNDS_TO_WORDS(A),
            DISJOINT(K, NOT(A))),
    RULE_IF(ADD(AND(ADD(X, N(31)), A), K), ADD(OR(ADD(X, N(31)), N(31)), SUB(K, N(31))),
            ROUNDS_TO_WORDS(A)),
    RULE(ADD(SHL(N(5), ADD(X, A)), K), ADD(SHL(N(5), X), ADD(K, SHL(N(5), A)))),
    RULE(ADD(SHL(N(5), SUB(X, A)), K), ADD(SHL(N(5), X), SUB(K, SHL(N(5), A)))),
    RULE(ADD(ADD(X, X), N(1)), SUB(X, NOT(X))),
    RULE(SUB(N(31), AND(X, N(31))), AND(NOT(X), N(31))),
    RULE_IF(XOR(SLT(Y, N(0)), SLT(A, SUB(A, Y))), SLT(AND(SUB(A, Y), Y), N(0)), IS_NATURAL(A)),
    RULE_IF(EXP(A, X), SHL(MUL(X, LOG2(A)), LT(X, WIDTH)), IS_POWER(A), LT(N(1), A)),
    RULE_IF(MUL(X, A), SHL(LOG2(A), X), IS_POWER(A)),

    /* Long masks become shifts, or move to where they are short. */
    RULE(AND(X, ONES), X),
    RULE_IF(AND(SHR(B, X), N(255)), BYTE(SHR(N(3), SUB(SUB(WIDTH, N(8)), B)), X), LT(B, WIDTH),
            DISJOINT(B, N(7))),
    RULE_IF(AND(SHR(B, X), A), SHR(SPARE(A), SHL(SUB(SPARE(A), B), X)), IS_LOW_MASK(A),
            LT(B, SPARE(A))),
    RULE(AND(SHL(B, X), A), SHL(B, AND(X, SHR(B, A)))),
    RULE_IF(AND(X, A), SHR(SPARE(A), SHL(SPARE(A), X)), IS_LOW_MASK(A)),
    RULE_IF(AND(X, A), SHL(GAP(A), SHR(GAP(A), X)), IS_HIGH_MASK(A)),
    RULE_IF(SHR(A, X), BYTE(N(0), X), EQ(A, SUB(WIDTH, N(8)))),
    RULE_IF(SHR(A, SHL(B, X)), SHL(SUB(B, A), X), LT(A, B), SHIFT_FITS(B, X)),
    RULE(SHR(B, AND(X, A)), AND(SHR(B, X), SHR(B, A))),
    RULE_IF(SHL(B, SHR(A, SHL(A, X))), SHR(SUB(A, B), SHL(A, X)), AT_MOST(B, A)),

    /* An overflow check looks at the sum, where that exists, and not at a long bound. */
    RULE_IF(LT(A, X), ISZERO(NOT(X)), EQ(A, NOT(N(1)))),
    RULE(ISZERO(NOT(X)), ISZERO(ADD(X, N(1)))),
    RULE(LT(A, X), LT(ADD(X, NOT(A)), NOT(A))),
    RULE_IF(LT(X, A), ISZERO(SHR(LOG2(A), X)), IS_POWER(A)),
    RULE_IF(TEST(LT(A, X)), XOR(X, DIV(MUL(X, DIV(ONES, A)), DIV(ONES, A))), A,
            EQ(A, DIV(ONES, DIV(ONES, A)))),
    RULE(EQ(X, ONES), ISZERO(NOT(X))),

    /* A field is compared where it lies, or where the constant is short. */
    RULE_IF(EQ(SHR(A, SHL(A, X)), Y), ISZERO(SHL(A, XOR(X, Y))), SHIFT_FITS(A, Y)),
    RULE_IF(EQ(AND(X, A), B), EQ(SHR(GAP(A), X), SHR(GAP(A), B)), IS_HIGH_MASK(A),
            DISJOINT(B, NOT(A))),
    RULE_IF(EQ(SHL(A, X), B), EQ(X, SHR(A, B)), EQ(B, SHL(A, SHR(A, B))), SHIFT_FITS(A, X)),

    /* An inverted condition absorbs its ISZERO. */
    RULE_IF(ISZERO(LT(X, A)), LT(PREVIOUS(A), X), A),
    RULE_IF(ISZERO(LT(A, X)), LT(X, NEXT(A)), NEXT(A)),
    RULE_IF(ISZERO(SLT(X, A)), SLT(PREVIOUS(A), X), DIFFER(A, SIGN_BIT)),
    RULE_IF(ISZERO(SLT(A, X)), SLT(X, NEXT(A)), DIFFER(NEXT(A), SIGN_BIT)),
    RULE(TEST(ISZERO(ISZERO(X))), X),
    RULE(TEST(ISZERO(EQ(X, Y))), XOR(X, Y)),
    RULE(TEST(ISZERO(OR(ISZERO(X), EQ(Y, DIV(MUL(X, Y), X))))), MUL(LT(DIV(MUL(X, Y), X), Y), X)),
    RULE(TEST(ISZERO(OR(ISZERO(X), EQ(Y, Z)))), MUL(ISZERO(EQ(Y, Z)), X)),

    /* A condition need not be 0 or 1. */
    RULE(TEST(LT(N(0), X)), X),
    RULE_IF(TEST(LT(A, X)), SHR(BIT_LENGTH(A), X), IS_LOW_MASK(A)),
    RULE_IF(TEST(LT(A, AND(X, B))), AND(X, AND(B, NOT(A))), IS_LOW_MASK(A)),
    RULE_IF(TEST(AND(X, A)), SHL(SPARE(A), X), IS_LOW_MASK(A)),
    RULE_IF(TEST(AND(X, A)), SHR(GAP(A), X), IS_HIGH_MASK(A)),
    RULE_IF(TEST(XOR(AND(X, A), Y)), SHL(SPARE(A), XOR(X, Y)), IS_LOW_MASK(A), AT_MOST(Y, A)),
    RULE(TEST(SHR(A, SHL(A, X))), SHL(A, X)),
    RULE(TEST(SHL(A, SHR(A, X))), SHR(A, X)),
    RULE(TEST(AND(SHR(B, X), A)), AND(X, SHL(B, A))),
    RULE_IF(TEST(OR(LT(A, X), Y)), OR(SHR(BIT_LENGTH(A), X), Y), IS_LOW_MASK(A)),
    RULE(TEST(OR(ISZERO(EQ(X, Y)), Z)), OR(XOR(X, Y), Z)),

    /* Fused checks share their work. */
    RULE_IF(OR(LT(X, A), LT(B, X)), LT(SUB(B, A), SUB(X, A)), AT_MOST(A, B)),
    RULE_IF(OR(SLT(X, A), SLT(B, X)), LT(SUB(B, A), SUB(X, A)), SLT(A, B)),
    RULE_IF(OR(EQ(X, A), EQ(X, B)), LT(SUB(X, A), N(2)), EQ(B, NEXT(A))),
    RULE(OR(ISZERO(X), EQ(X, N(1))), LT(X, N(2))),
    RULE(OR(SHR(A, X), SHR(A, Y)), SHR(A, OR(X, Y))),
    RULE(OR(SHL(A, X), SHL(A, Y)), SHL(A, OR(X, Y))),
    RULE_IF(OR(LT(A, X), LT(A, Y)), LT(A, OR(X, Y)), IS_LOW_MASK(A)),
    RULE_IF(OR(ISZERO(X), ISZERO(Y)), ISZERO(AND(X, Y)), IS_BOOLEAN(X), IS_BOOLEAN(Y)),
    RULE_IF(OR(ISZERO(X), ISZERO(Y)), ISZERO(MUL(X, Y)), IS_BOOLEAN(X)),
};

_Static_assert(COUNT_OF(rules) <= MOST_RULES, "a byte numbers the rules");

const struct rule_set lowering_rules = {rules, COUNT_OF(rules), true};

/* Chooses the cheapest final forms, which `simplify` would undo. */
static bool lower(struct function *fn)
{
    return rewrite_function(fn, &lowering_rules, NULL);
}

const struct pass lower_pass = {"lower", .on_function = lower, .needs = ANALYSIS_FREQUENCY};
