/* What a survey has found of all the calls of a function stays true after each step, though the
 * step may remove the checks that showed it. For each call that the output makes is matched with
 * one that the input makes, on a state that agrees in all that the callee reads, and so does the
 * same. That covers the word at 0x40 for as long as a conduct speaks of it. */
#include "prove/memory.h"
#include "prove/walk.h"

static word free_pointer_zones(void)
{
    return word_shl(word_mask(WORD_BYTES), FREE_POINTER_ADDRESS);
}

unsigned learn_conducts(struct step *step, struct solver *solver)
{
    const struct version *version = step->versions[BEFORE];
    struct memory_run run = {.asked = KIND_POINTER};
    struct simulation sim = {
        .arena = step->arena, .solver = solver, .step = step, .theory_data = &run};

    if (version->reads_msize || step->was_relocated)
        return 0;
    const struct call_made *calls = all_calls(&sim, NO_ID);
    for (function_id id = 1; id < version->functions.count; id++) {
        const struct footprint *footprint = &calls[id].footprint;
        struct conduct *conduct = &version->functions.at[id].conduct;

        if (calls[id].callee == NO_ID)
            continue;
        conduct->spared = word_or(conduct->spared, word_not(footprint->writes[STORE_MEMORY]));
        if (!zones_include(footprint->reads[STORE_MEMORY], free_pointer_zones()))
            continue;
        conduct->is_given_pointer |= (calls[id].given.free & KIND_POINTER) != 0;
        conduct->leaves_pointer |= (footprint->returned.free & KIND_POINTER) != 0;
    }
    return sim.premises;
}

/* Its callers need not agree on a word that it no longer reads. They must on one that it spares,
 * which it may do by storing what it knows to be there. */
struct footprint with_conduct(struct footprint footprint, struct conduct *conduct)
{
    if (!zones_include(footprint.reads[STORE_MEMORY], free_pointer_zones()))
        conduct->is_given_pointer = conduct->leaves_pointer = false;
    const word spared = word_and(footprint.writes[STORE_MEMORY], conduct->spared);

    footprint.reads[STORE_MEMORY] = word_or(footprint.reads[STORE_MEMORY], spared);
    footprint.writes[STORE_MEMORY] = word_xor(footprint.writes[STORE_MEMORY], spared);
    if (conduct->leaves_pointer)
        footprint.returned.free |= KIND_POINTER;
    return footprint;
}

void pass_conducts_on(const struct step *step)
{
    const struct version *after = step->versions[AFTER];
    bool *is_paired = ARENA_NEW(step->arena, bool, after->functions.count);

    for (uint32_t i = 0; step->is_whole && i < step->contracts.count; i++) {
        const function_id *ids = step->contracts.at[i]->functions;
        const struct conduct old = step->versions[BEFORE]->functions.at[ids[BEFORE]].conduct;
        struct conduct *new = &after->functions.at[ids[AFTER]].conduct;

        *new = !is_paired[ids[AFTER]]
                   ? old
                   : (struct conduct){new->is_given_pointer &&old.is_given_pointer,
                                      new->leaves_pointer &&old.leaves_pointer,
                                      word_and(new->spared, old.spared)};
        is_paired[ids[AFTER]] = true;
    }
    VEC_EACH (held, &step->versions[step->is_whole ? AFTER : BEFORE]->functions) {
        if (held->has_unmatched_call)
            held->conduct = (struct conduct){0};
        held->has_unmatched_call = false;
    }
}

void keep_conducts(const struct step *step)
{
    const struct version *const *versions = step->versions;
    const uint32_t count =
        MIN_OF(versions[BEFORE]->functions.count, versions[AFTER]->functions.count);

    for (function_id id = 0; step->is_whole && id < count; id++)
        versions[AFTER]->functions.at[id].conduct = versions[BEFORE]->functions.at[id].conduct;
}

bool keeps_callees(const struct step *step)
{
    VEC_EACH (each, &step->contracts)
        if ((*each)->functions[BEFORE] != (*each)->functions[AFTER])
            return false;
    return !step->has_unmatched_call;
}
