/* Runs memory_pairs.txt, where each case is
 *
 *     == proved NAME      or      == unproved NAME      or      == refused
 *     only FUNCTION       (for a step on that one function)
 *     holds PHI ACCESS    (a HINT_HOLDS_SLOT; IDs count the instructions after, from 0)
 *     IR, whose lines that start with - or + belong only before or only after
 *
 * A pair that is refused differs in meaning, and is tried by each way of following memory. */
#include <stdio.h>

#include "../harness/unit.h"
#include "io/file.h"
#include "ir/hints.h"
#include "prove/step.h"
#include "read/ir/read_ir.h"
#include "support/text.h"

struct pair {
    struct blob heading;
    function_id only; /* or NO_ID */
    byte_vec texts[2];
    const char *holds; /* or NULL */
};

static struct program *read_program(struct arena *arena, struct arena *scratch,
                                    const byte_vec *text)
{
    struct input input = {.arena = arena, .path = "memory_pairs.txt"};

    read_ir(&input, blob_of_vec(text), scratch);
    return (struct program *)input.units.at[0]->program;
}

static void give_hint(const struct function *fn, const char *line)
{
    char *next = NULL;
    struct hint hint = {HINT_HOLDS_SLOT, .subject = (uint32_t)strtoul(line, &next, 10)};

    hint.low = word_of(strtoull(next, NULL, 10));
    ir_hint(fn, hint);
}

static bool is_proved(struct arena *arena, const struct pair *pair, const char *name)
{
    struct arena scratch = {.trap = arena->trap};
    struct prover *prover = prover_new(arena, read_program(arena, &scratch, &pair->texts[0]));
    struct program *after = read_program(arena, &scratch, &pair->texts[1]);

    after->hints = prover_hints(prover);
    if (pair->holds != NULL)
        give_hint(after->functions.at[pair->only], pair->holds);
    const struct finding finding = prove_step(
        prover, name, after, pair->only == NO_ID ? NULL : after->functions.at[pair->only]);

    prover_free(prover);
    arena_free(&scratch);
    return finding.verdict == VERDICT_PROVED;
}

static bool is_judged_rightly(struct arena *arena, const struct pair *pair)
{
    struct blob name = pair->heading;
    const bool is_sound = blob_skip(&name, "proved ");

    if (is_sound || blob_skip(&name, "unproved "))
        return is_proved(arena, pair, blob_chars(blob_copy(arena, name))) == is_sound;
    return !is_proved(arena, pair, "loads") && !is_proved(arena, pair, "stores") &&
           !is_proved(arena, pair, "sink-stores") && !is_proved(arena, pair, "dead-code");
}

static void add_line(struct arena *arena, struct pair *pair, struct blob line)
{
    const bool is_added = blob_skip(&line, "+");
    const bool is_removed = blob_skip(&line, "-");

    for (int side = is_added; side < 2 - is_removed; side++)
        text_printf(arena, &pair->texts[side], "%.*s\n", (int)line.size, blob_chars(line));
}

static void pairs_are_judged_rightly(struct arena *arena)
{
    const char *folder = getenv("srcdir");
    struct blob text =
        read_file(arena_printf(arena, "%s/tests/prove/memory_pairs.txt", folder ? folder : ".."),
                  SIZE_MAX / 2, arena);
    VEC(struct pair) pairs = {0};

    while (text.size > 0) {
        struct blob line = blob_take_line(&text);

        if (blob_skip(&line, "== "))
            VEC_PUSH(arena, &pairs, (struct pair){.heading = line, .only = NO_ID});
        else if (pairs.count == 0)
            continue; /* the file's head */
        else if (blob_skip(&line, "only "))
            VEC_LAST(&pairs).only = strtoul(blob_chars(blob_copy(arena, line)), NULL, 10);
        else if (blob_skip(&line, "holds "))
            VEC_LAST(&pairs).holds = blob_chars(blob_copy(arena, line));
        else if (line.size > 0)
            add_line(arena, &VEC_LAST(&pairs), line);
    }
    CU_ASSERT(pairs.count > 0);
    VEC_EACH (pair, &pairs)
        if (!is_judged_rightly(arena, pair)) {
            printf("\nnot %.*s:\n%s", SHOWN(pair->heading), text_string(arena, &pair->texts[0]));
            CU_FAIL("a pair is judged wrongly");
        }
}

int main(void)
{
    static const struct test tests[] = {{"pairs are judged rightly", pairs_are_judged_rightly}};

    return run_tests("prover on accesses", tests, COUNT_OF(tests));
}
