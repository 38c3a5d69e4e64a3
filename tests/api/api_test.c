/* The public API, with the allocator wrapped so that any one call of it can fail. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../harness/unit.h"
#include "evmspill.h"

static const char listing[] = "======= a.sol:A =======\n"
                              "EVM assembly:\n"
                              "selfdestruct(caller)\n"
                              "======= a.sol:B =======\n"
                              "EVM assembly:\n"
                              "selfdestruct(origin)\n";

static const char document[] =
    "{\"contracts\":{\"a.sol\":{\"A\":{\"abi\":[],\"evm\":{\"legacyAssembly\":"
    "\"{\\\".code\\\":[{\\\"name\\\":\\\"CALLER\\\"},{\\\"name\\\":\\\"SELFDESTRUCT\\\"}]}\"}}}}}";

/* The call of malloc() that brings this to 0 fails. */
static long allocations_left;

static _Atomic int libxml2_starts;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void __real_xmlInitParser(void);
void __wrap_xmlInitParser(void);

void __wrap_xmlInitParser(void)
{
    libxml2_starts++;
    __real_xmlInitParser();
}

void *__wrap_malloc(size_t size)
{
    return allocations_left > 0 && --allocations_left == 0 ? NULL : __real_malloc(size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static enum evmspill_status compile(struct evmspill *compiler, const char *text, unsigned flags)
{
    return evmspill_compile(compiler, "input", text, strlen(text), flags);
}

static const char *output_of(struct evmspill *compiler, enum evmspill_output output,
                             const char *contract)
{
    const char *text = NULL;

    return evmspill_output(compiler, output, contract, &text) == EVMSPILL_OK
               ? text
               : evmspill_error(compiler);
}

static void *make_map(void *compiler)
{
    const char *text = NULL;

    if (compile(compiler, listing, EVMSPILL_WITH_MAP) == EVMSPILL_OK)
        (void)evmspill_output(compiler, EVMSPILL_MAP, NULL, &text);
    return text != NULL && libxml2_starts == 1 ? compiler : NULL;
}

/* It runs first, so that the threads race to be the first to use libxml2. */
static void writes_maps_in_threads(struct arena *arena)
{
    struct evmspill *compilers[8];
    pthread_t threads[COUNT_OF(compilers)];

    (void)arena;
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        compilers[i] = evmspill_new();
        CU_ASSERT_EQUAL_FATAL(pthread_create(&threads[i], NULL, make_map, compilers[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result = NULL;

        CU_ASSERT_EQUAL(pthread_join(threads[i], &result), 0);
        CU_ASSERT_PTR_NOT_NULL(result);
        evmspill_free(compilers[i]);
    }
}

static void gives_each_contract(struct arena *arena)
{
    struct evmspill *compiler = evmspill_new();

    CU_ASSERT_EQUAL(compile(compiler, listing, 0), EVMSPILL_OK);
    CU_ASSERT_STRING_EQUAL(evmspill_contract(compiler, 0), "a.sol:A");
    CU_ASSERT_STRING_EQUAL(evmspill_contract(compiler, 1), "a.sol:B");
    CU_ASSERT_PTR_NULL(evmspill_contract(compiler, 2));
    CU_ASSERT_STRING_EQUAL(output_of(compiler, EVMSPILL_BIN, "A"), "33ff\n");
    CU_ASSERT_STRING_EQUAL(output_of(compiler, EVMSPILL_BIN, "a.sol:B"), "32ff\n");
    CU_ASSERT_PTR_NOT_NULL(strstr(output_of(compiler, EVMSPILL_BIN, NULL), "choose one"));

    const char *all = arena_printf(arena, "%s", output_of(compiler, EVMSPILL_JSON, NULL));
    CU_ASSERT_PTR_NULL(strstr(output_of(compiler, EVMSPILL_JSON, "B"), "33ff"));
    CU_ASSERT_STRING_EQUAL(output_of(compiler, EVMSPILL_JSON, NULL), all);
    CU_ASSERT_STRING_EQUAL(evmspill_error(compiler), "");
    evmspill_free(compiler);
}

static void refuses_calls_out_of_order(struct arena *arena)
{
    struct evmspill *compiler = evmspill_new();

    (void)arena;
    CU_ASSERT_STRING_EQUAL(output_of(compiler, EVMSPILL_BIN, NULL), "nothing has been compiled");
    CU_ASSERT_EQUAL(evmspill_set_option(compiler, "colour", "red"), EVMSPILL_BAD_USAGE);
    CU_ASSERT_EQUAL(evmspill_set_option(compiler, "reach", NULL), EVMSPILL_BAD_USAGE);
    CU_ASSERT_EQUAL(evmspill_set_option(compiler, "contract", "A"), EVMSPILL_OK);
    CU_ASSERT_EQUAL(compile(compiler, listing, 0), EVMSPILL_OK);
    CU_ASSERT_EQUAL(evmspill_set_option(compiler, "reach", "8"), EVMSPILL_BAD_USAGE);
    CU_ASSERT_EQUAL(compile(compiler, listing, 0), EVMSPILL_BAD_USAGE);
    CU_ASSERT_PTR_NOT_NULL(strstr(output_of(compiler, EVMSPILL_BIN, "B"), "left that contract"));
    CU_ASSERT_PTR_NOT_NULL(strstr(output_of(compiler, EVMSPILL_MAP, NULL), "EVMSPILL_WITH_MAP"));
    CU_ASSERT_STRING_EQUAL(output_of(compiler, EVMSPILL_BIN, NULL), "33ff\n");
    evmspill_free(compiler);
}

static void note_progress(void *context, size_t done, size_t total)
{
    char *log = context;

    (void)sprintf(log + strlen(log), "%zu/%zu ", done, total);
}

static void reports_progress(struct arena *arena)
{
    struct evmspill *compiler = evmspill_new();
    char *log = ARENA_NEW(arena, char, 100);

    evmspill_set_progress(compiler, note_progress, log);
    CU_ASSERT_EQUAL(compile(compiler, listing, 0), EVMSPILL_OK);
    CU_ASSERT_STRING_EQUAL(log, "1/2 2/2 ");
    evmspill_free(compiler);
}

static enum evmspill_status make_every_output(struct evmspill *compiler, const char *text)
{
    enum evmspill_status status = compile(compiler, text, EVMSPILL_WITH_MAP);
    const char *output = NULL;

    for (int kind = EVMSPILL_JSON; status == EVMSPILL_OK && kind <= EVMSPILL_MAP; kind++)
        status = evmspill_output(compiler, kind, NULL, &output);
    return status;
}

/* Under AddressSanitizer, this also shows that no failure leaks. */
static void fail_each_allocation(const char *text)
{
    long failing = 0;

    do {
        struct evmspill *compiler = evmspill_new();

        allocations_left = ++failing;
        const enum evmspill_status status = make_every_output(compiler, text);
        CU_ASSERT_EQUAL(status, allocations_left > 0 ? EVMSPILL_OK : EVMSPILL_SYSTEM_ERROR);
        CU_ASSERT_STRING_EQUAL(evmspill_error(compiler),
                               allocations_left > 0 ? "" : "out of memory");
        evmspill_free(compiler);
    } while (allocations_left == 0);
    allocations_left = 0;
    CU_ASSERT(failing > 5);
}

static void survives_each_failed_allocation(struct arena *arena)
{
    (void)arena;
    fail_each_allocation(listing);
    fail_each_allocation(document);
}

int main(void)
{
    static const struct test tests[] = {
        {"writes maps in threads", writes_maps_in_threads},
        {"gives each contract", gives_each_contract},
        {"refuses calls out of order", refuses_calls_out_of_order},
        {"reports progress", reports_progress},
        {"survives each failed allocation", survives_each_failed_allocation},
    };

    return run_tests("api", tests, COUNT_OF(tests));
}
