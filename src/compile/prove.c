/* Advice is tried before it is given: the unit is compiled without the passes that failed, and
 * proved again. The last resort is to leave it unlifted. */
#include "compile/prove.h"

#include <string.h>

#include "compile/passes.h"
#include "compile/unit.h"
#include "support/scratch.h"

enum {
    MAX_TRIALS = 3 /* without one pass, another may meet code that it did not before */
};

struct search {
    struct compiled *unit;
    struct arena *results;
    struct arena scratch;
};

static const char *join_names(const char *first, const char *second, struct arena *arena)
{
    return first == NULL ? second : arena_printf(arena, "%s,%s", first, second);
}

static bool can_be_disabled(const char *step)
{
    for (uint32_t i = 0; distinct_pass(i) != NULL; i++)
        if (strcmp(distinct_pass(i)->name, step) == 0)
            return !distinct_pass(i)->required;
    return false;
}

/* Adds the steps that failed. NULL if one of them cannot be switched off. */
static const char *add_culprits(const char *names, const struct proof *proof, struct arena *arena)
{
    VEC_EACH (gap, &proof->gaps) {
        if (!can_be_disabled(gap->step))
            return NULL;
        names = join_names(names, gap->step, arena);
    }
    return names;
}

struct trial {
    struct compiled unit;
    struct arena *arena;
};

static void run_trial(void *argument)
{
    struct trial *trial = argument;

    compile_unit(&trial->unit, trial->arena);
    trial->unit.proof = replay_unit(&trial->unit, ALL_LANES, trial->arena);
}

/* A build that is refused is no use as advice. */
static struct proof prove_without(struct search *search, const char *names)
{
    const struct compiled *unit = search->unit;
    struct trial trial = {{unit->input, unit->subs, .settings = unit->settings}, &search->scratch};

    trial.unit.settings.disabled = join_names(unit->settings.disabled, names, &search->scratch);
    trial.unit.settings.report = false;
    trial.unit.settings.dump = NULL;
    if (trap_run(search->scratch.trap, run_trial, &trial))
        return trial.unit.proof;
    if (search->scratch.trap->fault != FAULT_INPUT)
        trap_rethrow(search->scratch.trap);
    return (struct proof){.verdict = VERDICT_REFUTED};
}

static void find_advice(void *argument)
{
    struct search *search = argument;
    struct compiled *unit = search->unit;
    struct proof proof = unit->proof;
    const char *names = NULL;

    for (int trial = 0; trial < MAX_TRIALS && proof.verdict == VERDICT_UNPROVED; trial++) {
        names = add_culprits(names, &proof, &search->scratch);
        if (names == NULL)
            break;
        proof = prove_without(search, names);
    }
    if (proof.verdict != VERDICT_PROVED && unit->input->assembly != NULL) {
        names = "lift";
        proof = prove_without(search, names);
    }
    if (proof.verdict == VERDICT_PROVED)
        unit->proof.disable = arena_printf(search->results, "%s", names);
}

static int compare_gaps(const void *left, const void *right)
{
    return ORDER_OF(((const struct gap *)left)->rank, ((const struct gap *)right)->rank);
}

static struct proof join_lanes(const struct proof parts[LANES], struct arena *arena)
{
    struct proof whole = {.evidence = parts[LANE_MAIN].evidence};

    for (unsigned lane = 0; lane < LANES; lane++) {
        whole.verdict = MAX_OF(whole.verdict, parts[lane].verdict);
        whole.premises |= parts[lane].premises;
        VEC_EACH (gap, &parts[lane].gaps)
            VEC_PUSH(arena, &whole.gaps, *gap);
    }
    VEC_SORT(&whole.gaps, compare_gaps);
    return whole;
}

void conclude_proof(struct compiled *unit, const struct proof parts[LANES], struct arena *arena)
{
    struct search search = {unit, arena, {.trap = arena->trap}};

    unit->proof = join_lanes(parts, arena);
    if (unit->proof.verdict == VERDICT_UNPROVED && unit->unlifted == NULL &&
        unit->settings.passes == NULL)
        run_with_scratch(&search.scratch, find_advice, &search);
}
