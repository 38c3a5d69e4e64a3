#include "unit.h"

#include <CUnit/Basic.h>
#include <stdio.h>

#include "support/table.h"

/* CUnit's test functions take no argument, and run in the order that they were added. */
static const struct test *next_test;

static void run_in_arena(void *arena)
{
    (next_test++)->run(arena);
}

static void run_next(void)
{
    struct trap trap = {0};
    struct arena arena = {.trap = &trap};

    if (!trap_run(&trap, run_in_arena, &arena)) {
        (void)printf("\n    raised: %s\n", trap.message);
        CU_FAIL("an uncaught fault");
    }
    arena_free(&arena);
}

int run_tests(const char *suite, const struct test *tests, size_t count)
{
    if (CU_initialize_registry() != CUE_SUCCESS)
        return 1;
    CU_pSuite registered = CU_add_suite(suite, NULL, NULL);
    for (size_t i = 0; i < count; i++)
        CU_add_test(registered, tests[i].name, run_next);
    next_test = tests;
    CU_basic_set_mode(CU_BRM_VERBOSE);
    CU_basic_run_tests();
    const bool passed = CU_get_number_of_failures() == 0 && CU_get_number_of_tests_run() == count;
    CU_cleanup_registry();
    return passed ? 0 : 1;
}

uint64_t test_random(uint64_t *state)
{
    return hash_mix(hash_mix(0, ++*state), 0);
}
