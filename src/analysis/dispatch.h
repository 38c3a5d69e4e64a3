/* dispatch.h - the branches by which a contract picks a function and refuses ether.
 *
 * Explorers and wallets learn the functions of unverified code from these branches. evmole runs
 * the code, and follows the selector through EQ, LT, GT, MOD and a low mask; it finds a function
 * nonpayable by a last branch on CALLVALUE alone. whatsabi reads the code from its start, and stops
 * after the first unbroken run of `PUSH selector EQ PUSH label JUMPI`.
 *
 * So no pass drops, turns round or fuses a test of the selector, opt/flow/switch.c chains them all,
 * and emit/dispatch.c writes the chain as such a run. */
#ifndef EVMSPILL_ANALYSIS_DISPATCH_H
#define EVMSPILL_ANALYSIS_DISPATCH_H

#include "ir/ir.h"

enum {
    SELECTOR_BYTES = 4,
    SELECTOR_SHIFT = WORD_BITS - 8 * SELECTOR_BYTES
};

/* A block's terminator, read as a comparison with a number. */
struct test {
    enum op op; /* EQ or LT; OP_COUNT if the terminator is no test */
    value_id subject;
    word number;
    uint32_t holds; /* the index of the successor where subject == number, or subject < number */
};

struct test read_test(const struct function *fn, block_id id);

/* The selector, for the phi of a bucket, which is that or a zero on which no test matches. Any
 * other value stands for itself. */
value_id selector_behind(const struct function *fn, value_id value);

/* Whether a value is the first four bytes of the call data, or such a phi. */
bool is_selector(const struct function *fn, value_id value);

/* Whether a block ends by comparing the selector with a number: in any way, or for equality. */
bool compares_selector(const struct function *fn, block_id id);
bool matches_selector(const struct function *fn, block_id id);

/* Whether a block ends with a branch that tools look for. */
bool is_read_by_tools(const struct function *fn, block_id id);

#endif
