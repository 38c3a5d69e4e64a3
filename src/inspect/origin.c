/* A helper that was inlined is placed by its value's <caller>, or the cause of the spill, or else
 * by the function that it went into. One that is called is placed by the user's calls that lead to
 * it. Where a call has no place, as in version 1, the caller's definition stands for it. */
#include "inspect/origin.h"

#include "inspect/wording.h"

enum {
    MOST_CALLERS = 3,
    KEPT_CALLERS = MOST_CALLERS + 1, /* to tell that there are others */
};

static bool is_known(const users_call_vec *known, struct users_call call)
{
    VEC_EACH (other, known)
        if (other->function == call.function && other->place->source == call.place->source &&
            other->place->line == call.place->line)
            return true;
    return false;
}

/* The helpers below a full one are full too, so each is entered at most KEPT_CALLERS times. */
static void descend(const struct account *account, struct users_call call, uint32_t callee,
                    users_call_vec *callers, id_vec *waiting)
{
    const struct map_function *functions = account->unit->functions.at;

    VEC_PUSH(account->arena, waiting, callee);
    while (waiting->count > 0) {
        const struct map_function *function = &functions[VEC_POP(waiting)];
        users_call_vec *known = &callers[function->id];

        if (is_users_place(account, &function->place) || known->count == KEPT_CALLERS ||
            is_known(known, call))
            continue;
        VEC_PUSH(account->arena, known, call);
        VEC_EACH (inner, &function->calls)
            VEC_PUSH(account->arena, waiting, inner->callee);
    }
}

const users_call_vec *find_users_callers(const struct account *account)
{
    const uint32_t count = account->unit->functions.count;
    users_call_vec *callers = ARENA_NEW(account->arena, users_call_vec, count);
    id_vec waiting = {0};

    /* The entry comes last: its place is the whole contract, which says least. */
    for (uint32_t i = 1; i <= count; i++) {
        const struct map_function *function = &account->unit->functions.at[i % count];

        VEC_EACH (call, &function->calls) {
            const struct map_place *place =
                is_users_place(account, &call->place) ? &call->place : &function->place;

            if (is_users_place(account, place))
                descend(account, (struct users_call){function, place}, call->callee, callers,
                        &waiting);
        }
    }
    return callers;
}

static const char *cite(const struct account *account, struct origin *origin,
                        const struct map_place *place)
{
    VEC_PUSH(account->arena, &origin->places, *place);
    return place_text(account, place);
}

static const char *cite_call(const struct account *account, struct origin *origin,
                             struct users_call call)
{
    return arena_printf(account->arena, "%s at %s", call.function->name,
                        cite(account, origin, call.place));
}

/* How the user's code comes to the helper, or NULL. */
static const char *trace(const struct account *account, const struct map_value *value,
                         struct origin *origin)
{
    struct arena *arena = account->arena;
    const struct map_function *function = &account->unit->functions.at[value->function];
    const users_call_vec *callers = &account->users_callers[value->function];
    string_vec names = {0};

    VEC_EACH (caller, &value->caller)
        if (is_users_place(account, caller))
            return arena_printf(arena, "inlined at %s", cite(account, origin, caller));
    VEC_EACH (cause, &value->cause)
        if (is_users_place(account, &cause->place))
            return arena_printf(arena, "inlined near %s", cite(account, origin, &cause->place));
    if (is_users_place(account, &function->place))
        return arena_printf(
            arena, "inlined in %s",
            cite_call(account, origin, (struct users_call){function, &function->place}));
    for (uint32_t i = 0; i < MIN_OF(callers->count, (uint32_t)MOST_CALLERS); i++)
        VEC_PUSH(arena, &names, cite_call(account, origin, callers->at[i]));
    if (callers->count > MOST_CALLERS)
        VEC_PUSH(arena, &names, "others");
    return names.count == 0
               ? NULL
               : arena_printf(arena, "called from %s", listed(arena, &names, KEPT_CALLERS));
}

struct origin origin_of(const struct account *account, const struct map_value *value)
{
    struct origin origin = {0};
    const char *way =
        is_users_place(account, anchor_of(value)) ? NULL : trace(account, value, &origin);

    if (way != NULL)
        origin.text = arena_printf(account->arena, "it belongs to code that solc wrote, %s", way);
    return origin;
}
