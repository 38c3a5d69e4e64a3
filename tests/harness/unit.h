/* unit.h - what every CUnit program shares. */
#ifndef EVMSPILL_TESTS_UNIT_H
#define EVMSPILL_TESTS_UNIT_H

#include <CUnit/CUnit.h>

#include "support/vec.h"

/* A test gets a fresh arena. A fault that it does not catch itself fails the test. */
struct test {
    const char *name;
    void (*run)(struct arena *arena);
};

/* Returns the exit status of the program. */
int run_tests(const char *suite, const struct test *tests, size_t count);

/* The next number of a seeded sequence. */
uint64_t test_random(uint64_t *state);

#endif
