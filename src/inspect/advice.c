#include "inspect/advice.h"

#include <string.h>

#include "code/code.h"
#include "inspect/wording.h"

enum {
    MOST_PLACES = 8,
    MOST_NAMES = 5,
};

/* What to do about the culprits, whose places go between the two halves. */
static const struct {
    const char *before;
    const char *after;
} remedies[] = {
    [UNSAFE_ASSEMBLY] = {"mark the assembly at", " memory-safe, if it is,"},
    [UNSAFE_MSIZE] = {"do without the MSIZE at", ""},
    [UNSAFE_FREE_POINTER] =
        {"restore the free memory pointer from a saved value, not a constant, at", ""},
    [UNSAFE_FIXED_ADDRESS] = {"use memory from the free memory pointer, not a fixed address, at",
                              ""},
    [UNSAFE_OVERRUN] = {"use memory from the free memory pointer, not a fixed address, at", ""},
};

static const char *remedy_for(const struct account *account)
{
    const struct map_unit *unit = account->unit;
    string_vec places = {0};

    if (unit->reason == UNSAFE_NO_GUARD)
        return "mark all of its assembly memory-safe, if it is, and compile with via-IR, solx or "
               "its fork of solc,";
    if (unit->reason >= COUNT_OF(remedies) || remedies[unit->reason].before == NULL ||
        unit->culprits.count == 0)
        return NULL;
    VEC_EACH (culprit, &unit->culprits)
        VEC_PUSH(account->arena, &places, place_text(account, culprit));
    return arena_printf(account->arena, "%s %s%s", remedies[unit->reason].before,
                        listed(account->arena, &places, MOST_PLACES), remedies[unit->reason].after);
}

static void advise_relocation(const struct account *account,
                              const struct map_relocation *relocation, string_vec *advice)
{
    struct arena *arena = account->arena;
    const uint64_t accesses = (uint64_t)relocation->small + relocation->general;
    const char *remedy = remedy_for(account);

    if (accesses > 0 && remedy != NULL)
        VEC_PUSH(
            arena, advice,
            arena_printf(arena, "%s to save up to %u gas on %s%s", remedy,
                         relocation->general > 0 ? GENERAL_RELOCATION_GAS : SMALL_RELOCATION_GAS,
                         accesses > 1 ? "each of " : "", counted(arena, accesses, "access")));
}

string_vec advise_unit(const struct account *account)
{
    struct arena *arena = account->arena;
    const struct map_unit *unit = account->unit;
    const uint32_t reach = unit->options.at[0].reach;
    string_vec advice = {0};

    VEC_EACH (relocation, &unit->relocation)
        advise_relocation(account, relocation, &advice);
    if (unit->reason == SAFE_BY_ASSUMPTION && unit->placement == PLACEMENT_GUARD)
        VEC_PUSH(arena, &advice,
                 "audit its assembly, or drop --assume-memory-safe: nothing else keeps that "
                 "assembly out of the slots");
    if (reach < EVM_REACH && unit->slot_count > 0)
        VEC_PUSH(arena, &advice,
                 arena_printf(arena,
                              "drop --reach=%u, which is for testing: the EVM reaches %u words",
                              reach, EVM_REACH));
    if (unit->shrunk)
        VEC_PUSH(arena, &advice,
                 "make the contract smaller: it passed the size limit, so it was compiled again "
                 "with size weighed above gas");
    VEC_EACH (external, &unit->externals)
        if (external->max_depth != NO_ID)
            VEC_PUSH(arena, &advice,
                     arena_printf(arena,
                                  "keep the recursion in %s within %s: any deeper, the stack "
                                  "may pass 1,024 words",
                                  external_label(account, external),
                                  counted(arena, external->max_depth, "nested call")));
    return advice;
}

/* Speaks of the access that was furthest out of reach. */
static void advise_depth(const struct account *account, const struct group *group,
                         string_vec *advice)
{
    struct arena *arena = account->arena;
    const uint32_t reach = account->unit->options.at[0].reach;
    const struct map_cause *deepest = NULL;

    VEC_EACH (entry, &group->entries)
        VEC_EACH (cause, &entry->value->cause)
            if (cause->depth != NO_ID && cause->depth > reach &&
                is_users_place(account, &cause->place) &&
                (deepest == NULL || cause->depth > deepest->depth))
                deepest = cause;
    if (deepest == NULL)
        return;
    VEC_PUSH(arena, advice,
             arena_printf(arena,
                          "keep fewer values live %s %s, where %s lies at least %s beyond reach: "
                          "compute them later, use them sooner, or gather them in a memory struct",
                          deepest->near ? "near" : "at", place_text(account, &deepest->place),
                          deepest->blocked != NULL ? deepest->blocked : "a value",
                          counted(arena, deepest->depth - reach, "word")));
}

string_vec advise_group(const struct account *account, const struct group *group)
{
    struct arena *arena = account->arena;
    string_vec advice = {0};
    string_vec looping = {0};
    string_vec parameters = {0};

    if (strncmp(group->name, "abi_", strlen("abi_")) == 0 &&
        strstr(group->name, "code_tuple_") != NULL)
        VEC_PUSH(
            arena, &advice,
            "this is solc's own coder for a list of arguments, results or fields, and holds all of "
            "them on the stack: gather them in a struct where the interface may change");
    advise_depth(account, group, &advice);
    VEC_EACH (entry, &group->entries) {
        const struct map_value *value = entry->value;

        if (value->variables.count > 0 && value->loop_depth > 0 &&
            value->loop_depth == group->loop_depth)
            VEC_PUSH(arena, &looping, value->variables.at[0].name);
        if (value->variables.count > 0 && value->kind == VALUE_PARAMETER)
            VEC_PUSH(arena, &parameters, value->variables.at[0].name);
    }
    if (looping.count > 0)
        VEC_PUSH(arena, &advice,
                 arena_printf(arena,
                              "relieve the loop that loads or stores %s first: an access "
                              "there is paid for on every turn that reaches it",
                              listed(arena, &looping, MOST_NAMES)));
    if (parameters.count > 1)
        VEC_PUSH(arena, &advice,
                 arena_printf(arena,
                              "pass the spilled parameters %s in one struct, which takes one "
                              "word of the stack",
                              listed(arena, &parameters, MOST_NAMES)));
    return advice;
}
