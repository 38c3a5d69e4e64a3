/* map.c - a libFuzzer target: any bytes, as a map, give each subcommand a result or an error.
 */
#include <locale.h>
#include <stdlib.h>

#include "inspect/commands.h"

struct attempt {
    bool (*command)(const struct query *query, struct screen *screen);
    struct query query;
    struct screen screen;
};

static void run(void *argument)
{
    struct attempt *attempt = argument;

    (void)attempt->command(&attempt->query, &attempt->screen);
}

/* Aborts on a fault of our own, or on a character that could control a terminal. */
static void try_command(struct attempt attempt)
{
    struct trap trap = {0};
    struct arena arena = {.trap = &trap};
    struct arena scratch = {.trap = &trap};

    attempt.screen.arena = &arena;
    attempt.screen.scratch = &scratch;
    if (!trap_run(&trap, run, &attempt) && trap.fault == FAULT_INTERNAL)
        abort();
    VEC_EACH (byte, &attempt.screen.bytes)
        if (*byte < ' ' && *byte != '\n')
            abort();
    arena_free(&scratch);
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static bool (*const commands[])(const struct query *, struct screen *) = {
        run_summary, run_show, run_show, run_at, run_diff, run_check, run_html,
    };
    struct named_bytes maps[] = {{"map", {bytes, size}}, {"map", {bytes, size}}};
    uint32_t pc = (uint32_t)size % 256;
    const size_t choice = size % COUNT_OF(commands); /* one command a run keeps it quick */

    (void)setlocale(LC_CTYPE, "C.UTF-8");
    try_command((struct attempt){
        .command = commands[choice],
        .query = {.maps = {maps, commands[choice] == run_diff ? 2 : 1, 2},
                  .json = size % 3 == 0,
                  .function = choice == 2 ? "fold" : NULL,
                  .contract = commands[choice] == run_at ? "Scratch" : NULL,
                  .pcs = {&pc, 1, 1},
                  .max_slots = 1},
        .screen = {.width = size % 2 == 0 ? NO_ID : (uint32_t)size % 100 + 1},
    });
    return 0;
}
