/* A libFuzzer target: whatever the readers accept is compiled or refused, and is never our own
 * fault. The size of the input picks the level and the reach. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "evmspill.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static enum evmspill_status compile(struct evmspill *compiler, const uint8_t *data, size_t size)
{
    static const char *const levels[] = {"0", "2", "s"};
    const char *text = NULL;

    if (evmspill_set_option(compiler, "jobs", "1") != EVMSPILL_OK ||
        evmspill_set_option(compiler, "verify", NULL) != EVMSPILL_OK ||
        evmspill_set_option(compiler, "optimise", levels[size % 3]) != EVMSPILL_OK ||
        evmspill_set_option(compiler, "reach", size % 2 == 0 ? "16" : "4") != EVMSPILL_OK)
        return EVMSPILL_INTERNAL_ERROR;
    enum evmspill_status status = evmspill_compile(compiler, "fuzz", data, size, EVMSPILL_WITH_MAP);
    for (unsigned output = EVMSPILL_JSON; output <= EVMSPILL_MAP && status == EVMSPILL_OK; output++)
        status = evmspill_output(compiler, (enum evmspill_output)output, NULL, &text);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct evmspill *compiler = evmspill_new();

    if (compiler != NULL && compile(compiler, data, size) == EVMSPILL_INTERNAL_ERROR) {
        (void)fprintf(stderr, "%s\n", evmspill_error(compiler));
        abort();
    }
    evmspill_free(compiler);
    return 0;
}
