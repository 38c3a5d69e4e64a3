/* What calls do, and what they are given. Running a function against itself, under memory_theory,
 * follows every path of it and so finds its footprint. That is kept for as long as the function
 * stands and the calls that it makes have the footprints that they had.
 *
 * A call that comes back to a function under survey may do all that its code could. */
#include <string.h>

#include "prove/guess/guide.h"
#include "prove/memory.h"

enum {
    DEEPEST_SURVEY = 48
};

struct known_footprint {
    struct known_footprint *next; /* of the same function */
    struct pointer_set given;
    word_kind asked;
    struct footprint footprint;
    unsigned premises;
    bool is_complete; /* `calls` has all that it can make */
    VEC(struct call_made) calls;
    uint64_t checked; /* the step in which it was last found to hold */
};

static struct held *held_of(const struct simulation *sim, function_id id)
{
    const struct version *version = sim->step->versions[BEFORE];

    return version_function(version, id) != NULL ? &version->functions.at[id] : NULL;
}

static struct footprint coarse_footprint(const struct simulation *sim, function_id id)
{
    const struct effects effects = callee_effects(sim, BEFORE, id);
    struct footprint footprint = {0};

    for (unsigned space = 0; space < SPACES; space++) {
        if ((effects.reads >> space & 1) != 0)
            footprint.reads[space] = all_zones(space);
        if ((effects.writes >> space & 1) != 0)
            footprint.writes[space] = all_zones(space);
    }
    return footprint;
}

static void survey(struct simulation *outer, struct held *held, struct known_footprint *known)
{
    const struct version *version = outer->step->versions[BEFORE];
    struct step step = {.arena = outer->arena,
                        .terms = {.arena = outer->arena},
                        .method = method_for("stores"),
                        .program = outer->step->program,
                        .versions = {version, version},
                        .number = outer->step->number};
    const struct arena_mark mark = arena_mark(outer->arena);
    struct memory_run run = {.given = known->given,
                             .asked = known->asked,
                             .only_surveys = true,
                             .depth = run_of(outer)->depth + 1};
    struct simulation sim = {.arena = step.arena,
                             .terms = &step.terms,
                             .solver = outer->solver,
                             .step = &step,
                             .fn = {&held->fn, &held->fn},
                             .contract = same_call(&step, &held->fn),
                             .theory = &memory_theory,
                             .theory_data = &run};

    guide_start(&sim);
    guide_survey(&sim);
    known->is_complete = simulate(&sim);
    known->footprint = known->is_complete ? run.footprint : coarse_footprint(outer, held->fn.id);
    known->premises = sim.premises;
    known->calls.count = 0;
    VEC_EACH (call, &run.calls)
        VEC_PUSH(&held->arena, &known->calls, *call);
    arena_release(outer->arena, mark);
}

static bool still_holds(struct simulation *sim, const struct known_footprint *known)
{
    bool holds = known->checked != 0;

    run_of(sim)->depth++;
    for (uint32_t i = 0; holds && i < known->calls.count; i++) {
        const struct call_made *call = &known->calls.at[i];
        const struct footprint now = footprint_of(sim, call->callee, call->given);

        holds = memcmp(&now, &call->footprint, sizeof now) == 0;
    }
    run_of(sim)->depth--;
    return holds;
}

/* NULL if the function cannot be surveyed now. */
static struct known_footprint *find_footprint(struct simulation *sim, function_id id,
                                              struct pointer_set given)
{
    struct held *held = held_of(sim, id);

    if (held == NULL || held->is_under_survey || run_of(sim)->depth >= DEEPEST_SURVEY)
        return NULL;
    struct known_footprint *known = held->footprints;
    while (known != NULL && (known->given.operands != given.operands ||
                             known->given.free != given.free || known->asked != run_of(sim)->asked))
        known = known->next;
    if (known == NULL) {
        known = ARENA_NEW(&held->arena, struct known_footprint, 1);
        *known = (struct known_footprint){
            .next = held->footprints, .given = given, .asked = run_of(sim)->asked};
        held->footprints = known;
    }
    held->is_under_survey = true;
    if (known->checked != sim->step->number && !still_holds(sim, known))
        survey(sim, held, known);
    held->is_under_survey = false;
    known->checked = sim->step->number;
    return known;
}

struct footprint footprint_of(struct simulation *sim, function_id callee, struct pointer_set given)
{
    const struct known_footprint *known = find_footprint(sim, callee, given);

    if (known == NULL)
        return coarse_footprint(sim, callee);
    sim->premises |= known->premises;
    return known->footprint;
}

/* Whether one function may lead to a call of another. */
static bool leads_to(const struct simulation *sim, function_id from, function_id to)
{
    bool *seen = ARENA_NEW(sim->arena, bool, sim->step->versions[BEFORE]->functions.count);
    id_vec pending = {0};

    VEC_PUSH(sim->arena, &pending, from);
    while (pending.count > 0) {
        const struct held *held = held_of(sim, VEC_POP(&pending));

        if (held == NULL)
            return true;
        if (seen[held->fn.id])
            continue;
        seen[held->fn.id] = true;
        VEC_EACH (callee, &held->callees) {
            if (*callee == to)
                return true;
            VEC_PUSH(sim->arena, &pending, *callee);
        }
    }
    return false;
}

bool starts_unit(const struct simulation *sim)
{
    return sim->fn[BEFORE]->id == 0 && !leads_to(sim, 0, 0);
}

/* It follows each call that a survey has made, from the start of the unit. */
struct pointer_set pointers_given(struct simulation *sim)
{
    const function_id own = sim->fn[BEFORE]->id;
    VEC(struct call_made) pending = {0};
    const struct pointer_set none = {0};
    struct pointer_set given = ALL_POINTERS;
    struct table reached = {0};
    bool is_called = false;

    if (own == 0 || leads_to(sim, own, own))
        return none;
    VEC_PUSH(sim->arena, &pending, (struct call_made){0});
    while (pending.count > 0) {
        const struct call_made call = VEC_POP(&pending);

        if (call.callee == own) {
            given = either_set(given, call.given);
            is_called = true;
            continue;
        }
        struct known_footprint *known = find_footprint(sim, call.callee, call.given);
        if (known == NULL || !known->is_complete) {
            if (leads_to(sim, call.callee, own))
                return none;
        } else if (table_get(&reached, (uintptr_t)known) == NO_ID) {
            table_set(sim->arena, &reached, (uintptr_t)known, 0);
            sim->premises |= known->premises;
            VEC_EACH (each, &known->calls)
                VEC_PUSH(sim->arena, &pending, *each);
        }
    }
    return is_called ? given : none;
}
