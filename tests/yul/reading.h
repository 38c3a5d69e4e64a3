/* reading.h - what the tests of the Yul reader share. All texts go by the name "t". */
#ifndef EVMSPILL_TESTS_YUL_READING_H
#define EVMSPILL_TESTS_YUL_READING_H

#include "../harness/unit.h"
#include "yul/tree.h"

struct example {
    const char *text;
    const char *expected;
};

yul_contract_vec outline_of(const char *text, struct arena *arena);

/* The message of the input error in `text` or in its first object's code, or "accepted". */
const char *verdict_on(const char *text, enum evm_version version, struct arena *arena);

/* Asserts that the verdict on each text starts as expected. */
void check_verdicts(const struct example *examples, size_t count, enum evm_version version,
                    struct arena *arena);

/* Asserts that `describe` gives exactly what is expected of each text. */
void check_examples(const struct example *examples, size_t count,
                    const char *(*describe)(const char *text, struct arena *arena),
                    struct arena *arena);

const char *repeated(const char *text, size_t count, struct arena *arena);
const char *hex_of(struct blob bytes, struct arena *arena);

#endif
