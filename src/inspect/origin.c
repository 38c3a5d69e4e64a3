/* A helper that was inlined is placed by the cause of its value's spill, or else by the function
 * that it went into. One that is called is placed by its callers: a call has no place in the map,
 * so the caller's definition stands for it. */
#include "inspect/origin.h"

#include "inspect/wording.h"

enum {
    MOST_CALLERS = 3,
    KEPT_CALLERS = MOST_CALLERS + 1, /* to tell that there are others */
};

/* The helpers below a full one are full too, so each is entered at most KEPT_CALLERS times. */
static void descend(const struct account *account, uint32_t user, id_vec *callers, id_vec *waiting)
{
    const struct map_function *functions = account->unit->functions.at;

    VEC_PUSH(account->arena, waiting, user);
    while (waiting->count > 0) {
        const struct map_function *function = &functions[VEC_POP(waiting)];

        VEC_EACH (call, &function->calls) {
            id_vec *known = &callers[call->callee];

            if (is_users_place(account, &functions[call->callee].place) ||
                known->count == KEPT_CALLERS || (known->count > 0 && VEC_LAST(known) == user))
                continue;
            VEC_PUSH(account->arena, known, user);
            VEC_PUSH(account->arena, waiting, call->callee);
        }
    }
}

const id_vec *find_users_callers(const struct account *account)
{
    const uint32_t count = account->unit->functions.count;
    id_vec *callers = ARENA_NEW(account->arena, id_vec, count);
    id_vec waiting = {0};

    /* The entry comes last: its place is the whole contract, which says least. */
    for (uint32_t i = 1; i <= count; i++)
        if (is_users_place(account, &account->unit->functions.at[i % count].place))
            descend(account, i % count, callers, &waiting);
    return callers;
}

static const char *cite(const struct account *account, struct origin *origin,
                        const struct map_place *place)
{
    VEC_PUSH(account->arena, &origin->places, *place);
    return place_text(account, place);
}

static const char *cite_function(const struct account *account, struct origin *origin,
                                 const struct map_function *function)
{
    return arena_printf(account->arena, "%s at %s", function->name,
                        cite(account, origin, &function->place));
}

/* How the user's code comes to the helper, or NULL. */
static const char *trace(const struct account *account, const struct map_value *value,
                         struct origin *origin)
{
    struct arena *arena = account->arena;
    const struct map_function *functions = account->unit->functions.at;
    const id_vec *callers = &account->users_callers[value->function];
    string_vec names = {0};

    VEC_EACH (cause, &value->cause)
        if (is_users_place(account, &cause->place))
            return arena_printf(arena, "inlined near %s", cite(account, origin, &cause->place));
    if (is_users_place(account, &functions[value->function].place))
        return arena_printf(arena, "inlined in %s",
                            cite_function(account, origin, &functions[value->function]));
    for (uint32_t i = 0; i < MIN_OF(callers->count, (uint32_t)MOST_CALLERS); i++)
        VEC_PUSH(arena, &names, cite_function(account, origin, &functions[callers->at[i]]));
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
