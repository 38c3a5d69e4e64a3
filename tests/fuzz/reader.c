/* A libFuzzer target: any bytes, in whichever shape they seem to be, give units or an input error.
 * The sanitizers catch the rest. */
#include <stdlib.h>

#include "read/read.h"

struct attempt {
    struct blob text;
    struct arena arena;
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void attempt_reading(void *argument)
{
    struct attempt *attempt = argument;

    (void)read_input("fuzz", attempt->text, &attempt->arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct trap trap = {0};
    struct attempt attempt = {{data, size}, {.trap = &trap}};

    if (!trap_run(&trap, attempt_reading, &attempt) && trap.fault != FAULT_INPUT)
        abort();
    arena_free(&attempt.arena);
    return 0;
}
