/* A step on one function proves that it does what it did. A whole step proves that of the entry,
 * and then each contract that a call has relied on. */
#include "prove/step.h"

#include <string.h>

#include "evm/memory_use.h"
#include "ir/hints.h"
#include "prove/guess/guide.h"

enum {
    SURVEY_WORK = 10000000
};

struct prover {
    unsigned lanes;
    struct solver *solvers[LANES];
    struct version held;
    struct version other; /* what the last step replaced */
    struct arena scratch;
    uint64_t steps;
    bool is_relocated;
    bool keeps_reads;         /* relocation has counted on their price */
    bool has_followed_memory; /* since the last whole step */
    bool is_memory_safe;
    uint32_t guard;
    struct hints hints;
};

struct prover *prover_new(struct arena *arena, const struct program *first, unsigned lanes)
{
    struct prover *prover = ARENA_NEW(arena, struct prover, 1);
    const struct arena empty = {.trap = arena->trap};

    *prover = (struct prover){lanes, .held = {.arena = empty}, .other = {.arena = empty}, empty,
                              .hints = {.arena = empty}};
    for (unsigned lane = 0; lane < LANES; lane++)
        prover->solvers[lane] = solver_new(arena);
    prover->is_memory_safe = first->memory_safe;
    prover->guard = first->source.guard;
    version_hold_all(&prover->held, first);
    return prover;
}

void prover_free(struct prover *prover)
{
    for (unsigned lane = 0; lane < LANES; lane++)
        solver_free(prover->solvers[lane]);
    version_free(&prover->held);
    version_free(&prover->other);
    arena_free(&prover->scratch);
    ir_clear_hints(&prover->hints);
}

struct hints *prover_hints(struct prover *prover)
{
    return &prover->hints;
}

bool prover_has_relocated(const struct prover *prover)
{
    return prover->is_relocated;
}

/* In a step on one function, a call of that function does what it did, by induction. */
struct effects callee_effects(const struct simulation *sim, enum side side, function_id callee)
{
    const struct version *version = sim->step->versions[sim->step->is_whole ? side : BEFORE];

    return version_function(version, callee) != NULL ? version->functions.at[callee].all
                                                     : ANY_EFFECTS;
}

static bool is_known(const struct theory *theory)
{
    return theory == &plain_theory || theory == &memory_theory || theory == &relocation_theory;
}

static bool expands_after(void *context, value_id id, function_id callee)
{
    struct step *step = ((const struct simulation *)context)->step;
    const bool expands = guide_expands_call(context, id, callee);

    step->versions[step->is_whole ? AFTER : BEFORE]->functions.at[callee].has_unmatched_call |=
        expands;
    step->has_unmatched_call |= expands;
    return expands;
}

static bool prove_contract(struct prover *prover, struct step *step,
                           const struct contract *contract, struct finding *finding)
{
    struct simulation start = {
        .arena = step->arena,
        .terms = &step->terms,
        .solver = prover->solvers[step->lane],
        .step = step,
        .contract = contract,
        .most_effort = step->is_thorough ? EFFORT_UTMOST : EFFORT_FULL,
        .reads_msize = prover->keeps_reads || step->versions[BEFORE]->reads_msize ||
                       step->versions[AFTER]->reads_msize,
    };

    for (unsigned side = 0; side < SIDES; side++)
        start.fn[side] = version_function(step->versions[side], contract->functions[side]);
    start.location = start.fn[BEFORE]->location;
    guide_start(&start);
    for (unsigned side = 0; side < SIDES; side++)
        if (guide_expands(&start, side))
            start.fn[side] = expand_calls(
                step->versions[step->is_whole ? side : BEFORE], start.fn[side], step->arena,
                side == BEFORE ? guide_expands_call : expands_after, &start);
    guide_survey(&start);
    for (const struct theory *theory; (theory = guide_attempt(&start)) != NULL;) {
        struct simulation sim = start;

        sim.theory = theory;
        solver_allow(sim.solver, guide_allowance(&sim));
        if (is_known(theory) && theory->relocates == step->relocates && simulate(&sim)) {
            finding->premises |= sim.premises;
            return true;
        }
        finding->reason = sim.reason;
        finding->location = sim.location;
    }
    finding->function = contract->functions[BEFORE];
    return false;
}

static bool prove_contracts(struct prover *prover, struct step step, function_id root,
                            struct finding *finding)
{
    const struct arena_mark mark = arena_mark(step.arena);
    const struct contract *first = same_call(&step, version_function(&prover->held, root));
    bool proved;

    do {
        step.is_weakened = false;
        proved = prove_contract(prover, &step, first, finding);
        for (uint32_t i = 0; proved && step.is_whole && i < step.contracts.count; i++)
            proved = prove_contract(prover, &step, step.contracts.at[i], finding);
    } while (proved && step.is_weakened);
    if (proved && step.lane != LANE_MAIN && !keeps_callees(&step)) {
        finding->reason = "another function is called";
        proved = false;
    }
    if (proved && step.lane == LANE_MAIN)
        pass_conducts_on(&step);
    arena_release(step.arena, mark);
    return proved;
}

/* A step may give the promise up. The proofs take the first four words to lie below the guard. */
static bool keeps_promise(const struct prover *prover, const struct program *program)
{
    return !program->memory_safe ||
           (prover->is_memory_safe && program->source.guard == prover->guard &&
            (prover->guard == 0 || prover->guard >= RESERVED_MEMORY_END));
}

static enum lane lane_of(const char *name, const struct program *program,
                         const struct function *only)
{
    const struct theory *const *theories = method_for(name)->theories;

    if (program->unit->length < LEAST_LENGTH_FOR_LANES || theories[0] != &plain_theory ||
        theories[1] != NULL)
        return LANE_MAIN;
    return strcmp(name, "ranges") == 0 ? LANE_RANGES : only != NULL ? LANE_REST : LANE_MAIN;
}

struct finding prove_step(struct prover *prover, const char *name, const struct program *program,
                          const struct function *only)
{
    const function_id root = only != NULL ? only->id : 0;
    struct finding finding = {.step = name, .function = root, .location = NO_ID};
    struct step step = {.arena = &prover->scratch,
                        .terms = {.arena = &prover->scratch},
                        .method = method_for(name),
                        .program = program,
                        .versions = {&prover->held, &prover->other},
                        .number = ++prover->steps,
                        .lane = lane_of(name, program, only),
                        .relocates = method_for(name)->theories[0]->relocates,
                        .was_relocated = prover->is_relocated,
                        .is_whole = only == NULL};

    if (version_function(&prover->held, root) == NULL) /* nothing calls it */
        return finding;
    version_free(&prover->other);
    if (only != NULL)
        version_hold(&prover->other, only);
    else
        version_hold_all(&prover->other, program);
    version_summarise(&prover->held);
    version_summarise(&prover->other);

    if (step.is_whole && prover->has_followed_memory && (prover->lanes >> LANE_MAIN & 1) != 0) {
        const struct arena_mark mark = arena_mark(step.arena);

        solver_allow(prover->solvers[LANE_MAIN], SURVEY_WORK);
        finding.premises |= learn_conducts(&step, prover->solvers[LANE_MAIN]);
        arena_release(step.arena, mark);
    }
    if ((prover->lanes >> step.lane & 1) != 0 && !prove_contracts(prover, step, root, &finding)) {
        step.is_thorough = true;
        if (!prove_contracts(prover, step, root, &finding))
            finding.verdict = VERDICT_UNPROVED;
    }
    if (step.lane != LANE_MAIN)
        keep_conducts(&step);
    if ((prover->lanes >> step.lane & 1) != 0 && !keeps_promise(prover, program)) {
        finding.verdict = VERDICT_UNPROVED;
        finding.reason = "the promise on memory is not the input's";
    }
    prover->is_memory_safe = program->memory_safe;
    prover->has_followed_memory = !step.is_whole && (prover->has_followed_memory ||
                                                     step.method->theories[0] == &memory_theory);
    prover->is_relocated |= step.relocates;
    prover->keeps_reads |=
        step.relocates && (prover->held.reads_msize || prover->other.reads_msize);
    ir_clear_hints(&prover->hints);

    if (only != NULL) {
        version_exchange(&prover->held, &prover->other, root);
    } else {
        const struct version old = prover->held;

        prover->held = prover->other;
        prover->other = old;
    }
    finding.before = version_function(&prover->other, finding.function);
    return finding;
}
