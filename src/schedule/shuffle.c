/* The greedy shuffler: from any stack to an exact one.
 *
 * Each word first gets a destination, or none. The top word is then sent to its destination or
 * popped, for as long as that is possible; otherwise a missing word is fetched, or a cycle opened.
 */
#include "schedule/scheduler.h"

struct shuffler {
    struct scheduler *s;
    struct walk *walk;
    const id_vec *target;
    uint32_t *destination; /* by position; NO_ID for a word that has none */
    bool *claimed;         /* by target position: some word is bound for it */
    uint32_t settled;      /* the words under this position are final */
    struct obstacle *obstacle;
};

static void claim(struct shuffler *sh, uint32_t position, uint32_t destination)
{
    sh->destination[position] = destination;
    sh->claimed[destination] = true;
}

static bool accepts_any(const struct shuffler *sh, uint32_t position)
{
    return position < sh->target->count && sh->target->at[position] == NO_ID;
}

/* Points each stack value at its highest word that has no destination, and returns by position the
 * next such word under it. */
static const uint32_t *index_free_words(const struct shuffler *sh)
{
    const id_vec *stack = &sh->walk->stack;
    uint32_t *highest = sh->s->highest_word;
    uint32_t *next = arena_reserve(sh->s->scratch, stack->count, sizeof *next);

    VEC_EACH (value, sh->target)
        if (is_stack_value(sh->s, *value))
            highest[*value] = NO_ID;
    for (uint32_t i = 0; i < stack->count; i++)
        if (sh->destination[i] == NO_ID && is_stack_value(sh->s, stack->at[i])) {
            next[i] = highest[stack->at[i]];
            highest[stack->at[i]] = i;
        }
    return next;
}

/* A value that can be fetched is only worth taking from the top. */
static uint32_t free_word(const struct shuffler *sh, const uint32_t *next, value_id value)
{
    const id_vec *stack = &sh->walk->stack;

    if (!is_stack_value(sh->s, value))
        return stack->count > 0 && VEC_LAST(stack) == value &&
                       sh->destination[stack->count - 1] == NO_ID
                   ? stack->count - 1
                   : NO_ID;
    uint32_t *highest = &sh->s->highest_word[value];
    while (*highest != NO_ID && sh->destination[*highest] != NO_ID)
        *highest = next[*highest];
    return *highest;
}

/* While the stack has to grow, a word that may stay where it is gets copied instead of moved. */
static void assign_destinations(struct shuffler *sh)
{
    const id_vec *stack = &sh->walk->stack;
    const id_vec *target = sh->target;
    uint32_t growth = target->count > stack->count ? target->count - stack->count : 0;

    for (uint32_t i = 0; i < MIN_OF(stack->count, target->count); i++)
        if (target->at[i] != NO_ID && target->at[i] == stack->at[i])
            claim(sh, i, i);
    const uint32_t *next = index_free_words(sh);
    for (uint32_t to = target->count; to-- > 0;) {
        if (sh->claimed[to] || target->at[to] == NO_ID)
            continue;
        const uint32_t from = free_word(sh, next, target->at[to]);
        if (from == NO_ID)
            continue;
        if (growth > 0 && to >= stack->count && accepts_any(sh, from))
            growth--;
        else
            claim(sh, from, to);
    }
    for (uint32_t i = 0; i < stack->count; i++)
        if (sh->destination[i] == NO_ID && accepts_any(sh, i))
            claim(sh, i, i);
}

static uint32_t top_of(const struct shuffler *sh)
{
    return sh->walk->stack.count - 1;
}

static void swap_with(struct shuffler *sh, uint32_t position)
{
    const uint32_t top = top_of(sh);
    const uint32_t destination = sh->destination[top];

    sh->destination[top] = sh->destination[position];
    sh->destination[position] = destination;
    walk_step(sh->s->scratch, sh->walk, (struct step){.kind = STEP_SWAP, .arg = top - position});
}

static bool is_only_source(const struct shuffler *sh, uint32_t position)
{
    const value_id value = sh->walk->stack.at[position];

    for (uint32_t to = sh->settled; is_stack_value(sh->s, value) && to < sh->target->count; to++)
        if (!sh->claimed[to] && sh->target->at[to] == value)
            return true;
    return false;
}

/* Brings `position` nearer by dropping a word above it that is only filler, or reports it. */
static bool make_room(struct shuffler *sh, uint32_t position, uint32_t depth)
{
    const uint32_t top = top_of(sh);

    for (uint32_t spare = top; spare > position && top - spare <= sh->s->reach; spare--) {
        if (sh->destination[spare] != NO_ID)
            continue;
        if (spare != top)
            swap_with(sh, spare);
        walk_step(sh->s->scratch, sh->walk, (struct step){.kind = STEP_POP});
        return true;
    }
    *sh->obstacle = (struct obstacle){OBSTACLE_REACH, position, depth - sh->s->reach, NO_ID};
    return false;
}

static bool try_swap(struct shuffler *sh, uint32_t position)
{
    if (top_of(sh) - position > sh->s->reach)
        return make_room(sh, position, top_of(sh) - position);
    swap_with(sh, position);
    return true;
}

static bool fetch(struct shuffler *sh, uint32_t to)
{
    const id_vec *stack = &sh->walk->stack;
    const value_id value = sh->target->at[to];
    uint32_t depth = 1;

    while (depth <= stack->count && stack->at[stack->count - depth] != value)
        depth++;
    struct step step = {.kind = STEP_DUP, .arg = depth};
    if (!is_stack_value(sh->s, value)) {
        const struct step afresh = fetch_step(sh->s, value);

        if (depth > MIN_OF(stack->count, sh->s->reach) ||
            step_cost(sh->s, afresh, 1) <= step_cost(sh->s, step, 1))
            step = afresh;
    } else if (depth > stack->count) {
        ir_fail(sh->s->fn, "schedule", "v%u is not on the stack", value);
    } else if (depth > sh->s->reach) {
        return make_room(sh, stack->count - depth, depth);
    }
    walk_step(sh->s->scratch, sh->walk, step);
    claim(sh, top_of(sh), to);
    return true;
}

/* The lowest position that still lacks a word, and can take a spare one if `any`. */
static uint32_t unclaimed(const struct shuffler *sh, bool any)
{
    for (uint32_t to = sh->settled; to < sh->target->count; to++)
        if (!sh->claimed[to] && (!any || accepts_any(sh, to)))
            return to;
    return NO_ID;
}

/* With the top at home, or bound for a position that does not exist yet. */
static bool start_chain(struct shuffler *sh)
{
    const uint32_t height = sh->walk->stack.count;
    const uint32_t missing = unclaimed(sh, false);
    const bool grows_in_place = height < sh->target->count && !sh->claimed[height];

    if (missing != NO_ID && missing < height)
        return fetch(sh, grows_in_place && height + 1 - sh->settled <= sh->s->reach &&
                                 sh->destination[missing] != NO_ID
                             ? height
                             : missing);
    for (uint32_t position = sh->settled; position + 1 < height; position++)
        if (sh->destination[position] != position &&
            (sh->destination[position] < height || sh->destination[position] == NO_ID))
            return try_swap(sh, position);
    return fetch(sh, missing);
}

static bool advance(struct shuffler *sh)
{
    const uint32_t height = sh->walk->stack.count;

    if (height == 0)
        return start_chain(sh);
    if (sh->destination[height - 1] == NO_ID) {
        const uint32_t hole = unclaimed(sh, true);

        if (hole != NO_ID)
            claim(sh, height - 1, hole);
        else
            walk_step(sh->s->scratch, sh->walk, (struct step){.kind = STEP_POP});
        return true;
    }
    if (sh->destination[height - 1] < height - 1)
        return try_swap(sh, sh->destination[height - 1]);
    return start_chain(sh);
}

/* The walk grows in the scratch arena, which the caller releases. */
bool shuffle(struct scheduler *s, struct walk *walk, const id_vec *target,
             struct obstacle *obstacle)
{
    struct shuffler sh = {
        .s = s,
        .walk = walk,
        .target = target,
        .destination = arena_filled(s->scratch, walk->stack.count + target->count + 1, NO_ID),
        .claimed = ARENA_NEW(s->scratch, bool, target->count),
        .obstacle = obstacle,
    };

    assign_destinations(&sh);
    for (;;) {
        sh.settled = MIN_OF(sh.settled, walk->stack.count > 0 ? top_of(&sh) : 0);
        while (sh.settled < walk->stack.count && sh.destination[sh.settled] == sh.settled)
            sh.settled++;
        if (sh.settled == walk->stack.count && sh.settled == target->count)
            return true;
        if (!advance(&sh))
            break;
    }
    for (uint32_t position = 0; position < walk->stack.count; position++) {
        const uint32_t destination = sh.destination[position];

        if (destination == NO_ID ||
            (accepts_any(&sh, destination) && !is_only_source(&sh, position)))
            walk->stack.at[position] = NO_ID;
    }
    return false;
}
