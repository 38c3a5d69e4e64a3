/* Runs pairs.txt and memory_pairs.txt, where each case is
 *
 *     == proved NAME      or      == unproved NAME      or      == refused
 *     only FUNCTION       (for a step on that one function)
 *     hint KIND FUNCTION SUBJECT LOW HIGH RISE      (any number; KIND as enum hint_kind)
 *     IR, whose lines that start with - or + belong only before or only after
 *
 * or has the IR before, a line of --, and the IR after. A pair that is refused differs in meaning,
 * and must be under the name of any pass. */
#include <stdio.h>

#include "../harness/unit.h"
#include "compile/passes.h"
#include "io/file.h"
#include "ir/hints.h"
#include "prove/step.h"
#include "read/ir/read_ir.h"
#include "support/text.h"

struct pair {
    struct blob heading;
    function_id only; /* or NO_ID */
    bool is_parted;
    byte_vec texts[2];
    VEC(const char *) hints;
};

static struct program *read_program(struct arena *arena, struct arena *scratch,
                                    const byte_vec *text)
{
    static const struct settings settings = {.level = LEVEL_O2, .evm_version = EVM_OSAKA};
    struct input input = {.arena = arena, .path = "pairs.txt"};

    read_ir(&input, blob_of_vec(text), scratch);
    struct program *program = arena_copy(arena, input.units.at[0]->program, 1, sizeof *program);
    struct unit *unit = arena_copy(arena, program->unit, 1, sizeof *unit);

    unit->length = LEAST_LENGTH_FOR_LANES;
    program->unit = unit;
    program->settings = &settings;
    program->scratch = scratch;
    VEC_EACH (fn, &program->functions)
        (*fn)->program = program;
    return program;
}

static void give_hint(const struct program *program, const char *line)
{
    char *next = NULL;
    struct hint hint = {.kind = strtoul(line, &next, 10), .may = word_mask(WORD_BITS)};
    const struct function *fn = program->functions.at[strtoul(next, &next, 10)];

    hint.subject = (uint32_t)strtoul(next, &next, 10);
    hint.low = word_of(strtoull(next, &next, 10));
    hint.high = word_of(strtoull(next, &next, 10));
    hint.rise = word_of(strtoull(next, &next, 10));
    ir_hint(fn, hint);
}

struct judge {
    struct prover *prover;
    struct program *before;
    struct program *after;
};

/* The prover is left holding the program before, so that one solver serves for all names. */
static bool is_proved(const struct judge *judge, const struct pair *pair, const char *name)
{
    judge->after->hints = prover_hints(judge->prover);
    VEC_EACH (line, &pair->hints)
        give_hint(judge->after, *line);
    const struct finding finding =
        prove_step(judge->prover, name, judge->after,
                   pair->only == NO_ID ? NULL : judge->after->functions.at[pair->only]);

    (void)prove_step(judge->prover, "clone", judge->before, NULL);
    return finding.verdict == VERDICT_PROVED;
}

static bool is_judged_rightly(struct arena *arena, const struct pair *pair)
{
    struct arena scratch = {.trap = arena->trap};
    struct judge judge = {.before = read_program(arena, &scratch, &pair->texts[0]),
                          .after = read_program(arena, &scratch, &pair->texts[1])};
    struct blob name = pair->heading;
    const bool is_sound = blob_skip(&name, "proved ");
    const bool is_named = is_sound || blob_skip(&name, "unproved ");

    judge.prover = prover_new(arena, judge.before, ALL_LANES);
    bool proved = is_named && is_proved(&judge, pair, blob_chars(blob_copy(arena, name)));
    for (uint32_t i = 0; !is_named && distinct_pass(i) != NULL; i++)
        if (strcmp(distinct_pass(i)->name, "relocate") != 0)
            proved |= is_proved(&judge, pair, distinct_pass(i)->name);
    prover_free(judge.prover);
    arena_free(&scratch);
    return proved == is_sound;
}

static void add_line(struct arena *arena, struct pair *pair, struct blob line)
{
    const bool is_added = pair->is_parted || blob_skip(&line, "+");
    const bool is_removed = blob_skip(&line, "-");

    for (int side = is_added; side < 2 - is_removed; side++)
        text_printf(arena, &pair->texts[side], "%.*s\n", (int)line.size, blob_chars(line));
}

static void read_line(struct arena *arena, struct pair *pair, struct blob line)
{
    if (blob_is(line, "--")) {
        pair->is_parted = true;
        pair->texts[1].count = 0;
    } else if (blob_skip(&line, "only ")) {
        pair->only = strtoul(blob_chars(blob_copy(arena, line)), NULL, 10);
    } else if (blob_skip(&line, "hint ")) {
        VEC_PUSH(arena, &pair->hints, blob_chars(blob_copy(arena, line)));
    } else {
        add_line(arena, pair, line);
    }
}

static void judge_file(struct arena *arena, const char *name)
{
    const char *folder = getenv("srcdir");
    struct blob text =
        read_file(arena_printf(arena, "%s/tests/prove/%s", folder ? folder : "..", name),
                  SIZE_MAX / 2, arena);
    VEC(struct pair) pairs = {0};

    while (text.size > 0) {
        struct blob line = blob_take_line(&text);

        if (blob_skip(&line, "== "))
            VEC_PUSH(arena, &pairs, (struct pair){.heading = line, .only = NO_ID});
        else if (pairs.count > 0 && line.size > 0)
            read_line(arena, &VEC_LAST(&pairs), line);
    }
    CU_ASSERT(pairs.count > 0);
    VEC_EACH (pair, &pairs)
        if (!is_judged_rightly(arena, pair)) {
            printf("\nnot %.*s:\n%s", SHOWN(pair->heading), text_string(arena, &pair->texts[0]));
            CU_FAIL("a pair is judged wrongly");
        }
}

static void values_and_control(struct arena *arena)
{
    judge_file(arena, "pairs.txt");
}

static void accesses(struct arena *arena)
{
    judge_file(arena, "memory_pairs.txt");
}

int main(void)
{
    static const struct test tests[] = {{"values and control", values_and_control},
                                        {"accesses", accesses}};

    return run_tests("prover on pairs", tests, COUNT_OF(tests));
}
