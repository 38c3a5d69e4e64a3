/* What calls do, and what they are given. Running a function against itself, under memory_theory,
 * follows every path of it and so finds its footprint. That is kept for as long as the function
 * stands and the calls that it makes have the footprints that they had.
 *
 * A call that comes back to a function under survey may do all that its code could. */
#include <string.h>

#include "prove/guess/guide.h"
#include "prove/memory.h"

enum {
    DEEPEST_SURVEY = 48,
    MOST_SURVEYS = 256, /* of one function, before it is told less */
    MOST_RECURSIVE_SURVEYS = 6
};

struct known_footprint {
    struct known_footprint *next; /* of the same function */
    struct pointer_set given;
    word_kind asked;
    struct footprint footprint;
    unsigned premises;
    enum effort effort;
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

/* Enters the call in the index if it is new. */
static bool is_listed(const struct known_footprint *known, const struct call_made *call,
                      struct table *index, struct arena *arena)
{
    const uint64_t key = hash_mix(hash_mix(call->callee, call->given.operands), call->given.free);
    const uint32_t place = table_get(index, key);

    if (place != NO_ID && known->calls.at[place].callee == call->callee &&
        memcmp(&known->calls.at[place].given, &call->given, sizeof call->given) == 0 &&
        memcmp(&known->calls.at[place].footprint, &call->footprint, sizeof call->footprint) == 0)
        return true;
    table_set(arena, index, key, known->calls.count);
    return false;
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
                             .theory_data = &run,
                             .most_effort = outer->most_effort};
    struct table listed = {0};

    guide_start(&sim);
    guide_survey(&sim);
    known->is_complete = simulate(&sim);
    known->footprint = run.footprint;
    known->premises = sim.premises;
    known->effort = MAX_OF(sim.most_effort, EFFORT_FULL);
    known->calls.count = 0;
    VEC_EACH (call, &run.calls)
        if (!is_listed(known, call, &listed, outer->arena))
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

/* Or NULL. Counts the others that were asked the same. */
static struct known_footprint *with_given(const struct simulation *sim, const struct held *held,
                                          struct pointer_set given, uint32_t *count)
{
    for (struct known_footprint *known = held->footprints; known != NULL; known = known->next) {
        if (known->asked != run_of(sim)->asked)
            continue;
        if (known->given.operands == given.operands && known->given.free == given.free)
            return known;
        ++*count;
    }
    return NULL;
}

/* NULL if the function cannot be surveyed now. */
static struct known_footprint *find_footprint(struct simulation *sim, function_id id,
                                              struct pointer_set given)
{
    struct held *held = held_of(sim, id);

    if (held == NULL || held->is_under_survey || run_of(sim)->depth >= DEEPEST_SURVEY)
        return NULL;
    given.free |= held->conduct.is_given_pointer ? KIND_POINTER : 0;
    uint32_t count = 0;
    struct known_footprint *known = with_given(sim, held, given, &count);
    if (known == NULL &&
        count >=
            (callee_effects(sim, BEFORE, id).is_shallow ? MOST_SURVEYS : MOST_RECURSIVE_SURVEYS)) {
        given = (struct pointer_set){.free = given.free & ~(word_kind)KIND_OFFSET};
        known = with_given(sim, held, given, &count);
    }
    if (known == NULL) {
        known = ARENA_NEW(&held->arena, struct known_footprint, 1);
        *known = (struct known_footprint){
            .next = held->footprints, .given = given, .asked = run_of(sim)->asked};
        held->footprints = known;
    }
    held->is_under_survey = true;
    if (known->effort < sim->most_effort ||
        (known->checked != sim->step->number && !still_holds(sim, known)))
        survey(sim, held, known);
    held->is_under_survey = false;
    known->checked = sim->step->number;
    return known;
}

static struct footprint footprint_from(struct simulation *sim, function_id callee,
                                       const struct known_footprint *known)
{
    struct held *held = held_of(sim, callee);

    sim->premises |= known != NULL ? known->premises : 0;
    return with_conduct(known != NULL && known->is_complete ? known->footprint
                                                            : coarse_footprint(sim, callee),
                        held != NULL ? &held->conduct : &(struct conduct){0});
}

struct footprint footprint_of(struct simulation *sim, function_id callee, struct pointer_set given)
{
    return footprint_from(sim, callee, find_footprint(sim, callee, given));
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

static void add_call(struct call_made *all, struct call_made call)
{
    struct footprint *footprint = &all->footprint;

    if (all->callee == NO_ID)
        *all = call;
    all->given = either_set(all->given, call.given);
    footprint->returned = either_set(footprint->returned, call.footprint.returned);
    for (unsigned space = 0; space < SPACES; space++) {
        footprint->reads[space] = word_or(footprint->reads[space], call.footprint.reads[space]);
        footprint->writes[space] = word_or(footprint->writes[space], call.footprint.writes[space]);
    }
}

/* It follows each call that a survey has made, from the start of the unit. A function that cannot
 * be surveyed may give its callees anything. */
const struct call_made *all_calls(struct simulation *sim, function_id last)
{
    const uint32_t count = sim->step->versions[BEFORE]->functions.count;
    struct call_made *all = arena_reserve(sim->arena, count, sizeof *all);
    const struct arena_mark mark = arena_mark(sim->arena);
    VEC(struct call_made) pending = {0};
    struct table reached = {0};

    for (function_id id = 0; id < count; id++)
        all[id].callee = NO_ID;
    VEC_PUSH(sim->arena, &pending, (struct call_made){0});
    while (pending.count > 0) {
        struct call_made call = VEC_POP(&pending);
        const struct held *held = held_of(sim, call.callee);
        const struct known_footprint *known =
            call.callee != last ? find_footprint(sim, call.callee, call.given) : NULL;
        const uintptr_t key = known != NULL ? (uintptr_t)known : (uintptr_t)held;

        if (held == NULL)
            continue;
        call.footprint = footprint_from(sim, call.callee, known);
        add_call(&all[call.callee], call);
        if (call.callee == last || table_get(&reached, key) != NO_ID)
            continue;
        table_set(sim->arena, &reached, key, 0);
        if (known != NULL && known->is_complete)
            VEC_EACH (each, &known->calls)
                VEC_PUSH(sim->arena, &pending, *each);
        else
            VEC_EACH (callee, &held->callees)
                VEC_PUSH(sim->arena, &pending, (struct call_made){.callee = *callee});
    }
    arena_release(sim->arena, mark);
    return all;
}

struct pointer_set pointers_given(struct simulation *sim)
{
    const function_id own = sim->fn[BEFORE]->id;
    struct pointer_set given = {0};

    if (own != 0 && !leads_to(sim, own, own)) {
        const struct call_made *all = &all_calls(sim, own)[own];

        given = all->callee != NO_ID ? all->given : given;
    }
    given.free |= held_of(sim, own)->conduct.is_given_pointer ? KIND_POINTER : 0;
    return given;
}
