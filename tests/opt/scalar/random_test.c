/* Each pass keeps what random programs do, and each range holds the values that occur. A run that
 * does not end soon must not do so after the pass either. The variable SCALAR_PROGRAMS sets how
 * many programs are tried. */
#include <stdio.h>
#include <stdlib.h>

#include "../../harness/unit.h"
#include "analysis/calls.h"
#include "analysis/frequency.h"
#include "analysis/range/analysis.h"
#include "ir/dump.h"
#include "ir/pass.h"
#include "ir/verify.h"
#include "machine.h"

extern const struct pass simplify_pass, local_ranges_pass, ranges_pass, dead_code_pass,
    induction_variables_pass, demanded_bits_pass, orient_branches_pass, lower_pass,
    fuse_checks_pass, strip_inversions_pass;

enum {
    PROGRAMS = 1000,
    RUNS = 12
};

struct trial {
    struct program program;
    uint64_t seed;
    word inputs[RUNS][INPUT_WORDS];
    struct outcome expected[RUNS];
    byte_vec before; /* the program's text */
};

/* The range of each value wherever it is used. */
static const struct range *find_ranges(struct function *fn)
{
    struct range *ranges = ARENA_NEW(fn->program->scratch, struct range, fn->instrs.count);
    struct range_analysis analysis = start_range_analysis(fn, NULL);

    analyse_loop_ranges(&analysis);
    analyse_ranges(&analysis, NULL, NULL);
    for (value_id value = 0; value < fn->instrs.count; value++) {
        const struct range_facts *facts = facts_of(&analysis, value);

        ranges[value] = facts->stamp != 0 ? facts->range : range_full();
    }
    return ranges;
}

static void report(struct trial *trial, const char *stage, const word *input)
{
    char hex[WORD_HEX_SIZE];

    ir_dump(&trial->program, trial->program.arena, &trial->before);
    printf("\n%.*s", (int)trial->before.count, (const char *)trial->before.at);
    for (int i = 0; i < INPUT_WORDS; i++)
        printf("input %d is 0x%s\n", i, word_to_hex(input[i], hex));
    trap_raise(trial->program.arena->trap, FAULT_INTERNAL, "program %lu is wrong after %s",
               (unsigned long)trial->seed, stage);
}

static void compare(struct trial *trial, const char *stage)
{
    struct program *program = &trial->program;
    const struct arena_mark mark = arena_mark(program->scratch);
    const struct range **claims =
        ARENA_NEW(program->scratch, const struct range *, program->functions.count);

    ir_verify(program, stage);
    analyse_calls(program);
    estimate_calls(program);
    VEC_EACH (id, &program->bottom_up)
        claims[*id] = find_ranges(program->functions.at[*id]);
    for (int run = 0; run < RUNS; run++) {
        const struct outcome outcome = run_program(program, trial->inputs[run], claims);
        if (outcome.out_of_range || outcome.exhausted != trial->expected[run].exhausted ||
            (!outcome.exhausted && outcome.trace != trial->expected[run].trace))
            report(trial, outcome.out_of_range ? "finding ranges" : stage, trial->inputs[run]);
    }
    arena_release(program->scratch, mark);
}

static void try_pass(struct trial *trial, const struct pass *pass)
{
    struct program *program = &trial->program;
    const struct arena_mark mark = arena_mark(program->scratch);
    bool changed = pass->on_program != NULL && pass->on_program(program);

    for (uint32_t i = 0; pass->on_function != NULL && i < program->bottom_up.count; i++) {
        struct function *fn = program->functions.at[program->bottom_up.at[i]];

        estimate_frequency(fn);
        changed |= pass->on_function(fn);
    }
    arena_release(program->scratch, mark);
    if (changed)
        compare(trial, pass->name);
}

/* Returns how many runs finished. */
static unsigned try_program(struct arena *arena, struct arena *scratch, uint64_t seed)
{
    static const struct settings settings = {.level = LEVEL_O2, .evm_version = EVM_OSAKA};
    static const struct unit unit = {.contract = "random"};
    struct trial trial = {
        .program = {.arena = arena,
                    .unit = &unit,
                    .scratch = scratch,
                    .settings = &settings,
                    .bytes_per_gas = (float)(seed % 4) / 2},
        .seed = seed,
    };
    struct program *program = &trial.program;
    uint64_t state = ~seed << 32;
    unsigned finished = 0;

    generate_program(program, seed);
    ir_dump(program, arena, &trial.before);
    for (int run = 0; run < RUNS; run++) {
        for (int i = 0; i < INPUT_WORDS; i++)
            trial.inputs[run][i] = random_word(&state);
        trial.expected[run] = run_program(program, trial.inputs[run], NULL);
        finished += !trial.expected[run].exhausted;
    }
    compare(&trial, "nothing");
    if (seed % 3 != 0)
        try_pass(&trial, &simplify_pass);
    try_pass(&trial, seed % 5 == 0 ? &local_ranges_pass : &ranges_pass);
    try_pass(&trial, &dead_code_pass);
    try_pass(&trial, &induction_variables_pass);
    try_pass(&trial, &demanded_bits_pass);
    try_pass(&trial, &orient_branches_pass);
    try_pass(&trial, &lower_pass);
    try_pass(&trial, &fuse_checks_pass);
    try_pass(&trial, &lower_pass);
    try_pass(&trial, &strip_inversions_pass);
    return finished;
}

static void passes_keep_behaviour(struct arena *arena)
{
    const char *wanted = getenv("SCALAR_PROGRAMS");
    const uint64_t count = wanted != NULL ? strtoul(wanted, NULL, 10) : PROGRAMS;
    struct arena *scratch = ARENA_NEW(arena, struct arena, 1);
    uint64_t finished = 0;

    scratch->trap = arena->trap;
    for (uint64_t seed = 0; seed < count; seed++) {
        const struct arena_mark mark = arena_mark(arena);

        finished += try_program(arena, scratch, seed);
        arena_release(arena, mark);
    }
    arena_free(scratch);
    CU_ASSERT(finished > count * RUNS / 2);
}

static struct range random_range(uint64_t *seed, word *member)
{
    struct range range = range_exactly(*member = random_word(seed));

    for (uint64_t count = test_random(seed) % 4; count > 0; count--) {
        const word other = random_word(seed);
        const struct range next =
            range_exactly(test_random(seed) % 2 == 0 ? other : word_add(*member, other));

        range_join(&range, &next);
    }
    return range;
}

static void meets_keep_common_words(struct arena *arena)
{
    uint64_t seed = 0;

    (void)arena;
    for (int i = 0; i < 100 * PROGRAMS; i++) {
        word member;
        word other;
        struct range a = random_range(&seed, &member);
        const struct range b = random_range(&seed, &other);

        CU_ASSERT_FATAL(range_has(&a, member));
        CU_ASSERT_FATAL(!range_has(&b, member) || (range_meet(&a, &b) && range_has(&a, member)));
    }
}

int main(void)
{
    static const struct test tests[] = {
        {"passes keep behaviour", passes_keep_behaviour},
        {"meets keep common words", meets_keep_common_words},
    };

    return run_tests("scalar passes on random programs", tests, COUNT_OF(tests));
}
