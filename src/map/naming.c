#include "map/naming.h"

#include <string.h>

#include "map/report.h"

enum {
    SELECTOR_TEXT_LENGTH = sizeof "0x12345678" - 1
};

/* What a unit knows by one source index. */
struct known_source {
    struct source *source;
    struct outline hints; /* the functions that the input names in it */
};

struct namer {
    struct sources *sources;
    struct arena *arena;
    const struct unit *input;
    VEC(struct known_source) known;
    struct table by_index;
    struct table variables; /* the pairs of a value and a variable that it has */
};

#define UNSHARE(arena, vec)                                                                        \
    ((vec)->capacity = (vec)->count,                                                               \
     (vec)->at = (vec)->count == 0                                                                 \
                     ? NULL                                                                        \
                     : arena_copy((arena), (vec)->at, (vec)->count, sizeof *(vec)->at))

static struct known_source *known_at(struct namer *namer, uint32_t index)
{
    if (table_get(&namer->by_index, index) == NO_ID) {
        table_add(namer->arena, &namer->by_index, index, namer->known.count);
        VEC_PUSH(namer->arena, &namer->known, (struct known_source){0});
    }
    return &namer->known.at[table_get(&namer->by_index, index)];
}

static struct source *source_of(struct namer *namer, uint32_t index)
{
    struct known_source *known = known_at(namer, index);

    if (known->source == NULL)
        known->source = source_at(namer->sources, namer->input, index);
    return known->source;
}

static void outline_hints(struct namer *namer, const struct unit_report *report)
{
    VEC_EACH (declared, &report->declarations) {
        const struct map_place place = declared->place;

        if (place.source == NO_ID || is_helpers_place(namer->input, place))
            continue;

        struct outline *hints = &known_at(namer, place.source)->hints;

        VEC_PUSH(
            namer->arena, &hints->scopes,
            (struct scope){place.begin, place.end, SCOPE_FUNCTION, declared->name, NO_ID, NULL});
    }
    VEC_EACH (known, &namer->known)
        finish_outline(&known->hints, namer->arena);
}

static struct map_place located(struct namer *namer, struct map_place range, bool lines)
{
    if (range.source == NO_ID)
        return range;
    return locate(namer->sources, source_of(namer, range.source), range, lines);
}

static void show_text(struct namer *namer, struct map_place range)
{
    if (range.source != NO_ID)
        source_of(namer, range.source)->shown = true;
}

/* Locates a place that a reader will want to see in its text. */
static struct map_place shown(struct namer *namer, struct map_place range)
{
    show_text(namer, range);
    return located(namer, range, true);
}

/* The name of the function of the source that holds a range, or NULL. */
static const char *function_name(struct namer *namer, struct map_place range, bool qualified)
{
    if (range.source == NO_ID)
        return NULL;

    const struct outline *outline = &source_of(namer, range.source)->outline;

    if (outline->scopes.count == 0)
        outline = &known_at(namer, range.source)->hints;

    const struct scope *function = function_around(outline, range.begin, range.end);

    if (function == NULL)
        return NULL;
    return qualified ? function->full_name : function->name;
}

static struct map_place whole_assembly(struct namer *namer, struct map_place range)
{
    const struct scope *block =
        range.source == NO_ID
            ? NULL
            : assembly_around(&source_of(namer, range.source)->outline, range.begin, range.end);

    return block == NULL ? range
                         : (struct map_place){range.source, block->begin, block->end, NO_ID, NO_ID};
}

/* Whether a place lies in the user's code, not in a helper that the compiler wrote. */
static bool is_users(struct namer *namer, struct map_place range)
{
    return range.source != NO_ID && !is_helpers_place(namer->input, range) &&
           is_users_source(source_of(namer, range.source)->name);
}

static const struct occurrence *variable_named(struct namer *namer, const struct clue *clue)
{
    const struct outline *outline = &source_of(namer, (uint32_t)clue->range.source)->outline;

    return clue->name != NULL ? variable_called(outline, clue, namer->arena)
                              : variable_of(outline, clue);
}

static void add_variable(struct namer *namer, struct map_value *value, const struct clue *clue)
{
    const struct occurrence *found = variable_named(namer, clue);
    const uint32_t source = (uint32_t)clue->range.source;

    if (found == NULL)
        return;

    /* Yul declares a variable again in each modifier that passes it on. */
    const uint32_t declaration = clue->name != NULL ? NO_ID : found->declaration;
    const uint64_t key = hash_bytes(hash_mix(hash_mix(hash_mix(0, value->id), source), declaration),
                                    found->name, found->length);

    if (table_get(&namer->variables, key) != NO_ID)
        return;
    table_add(namer->arena, &namer->variables, key, 0);
    VEC_PUSH(namer->arena, &value->variables,
             (struct map_variable){arena_string(namer->arena, found->name, found->length),
                                   {source, found->begin, found->end, NO_ID, NO_ID}});
}

/* The clue of one rank that lies furthest from its variable's declaration, or NULL if none names
 * any. That variable keeps the value alive, unlike the parameters of what was inlined. */
static const struct clue *leading_clue(struct namer *namer, const clue_vec *clues, bool indirect)
{
    const struct clue *leading = NULL;
    int64_t furthest = INT64_MIN;

    VEC_EACH (clue, clues) {
        const struct occurrence *found =
            clue->indirect == indirect ? variable_named(namer, clue) : NULL;

        if (found != NULL && (int64_t)clue->range.begin - found->begin > furthest) {
            furthest = (int64_t)clue->range.begin - found->begin;
            leading = clue;
        }
    }
    return leading;
}

static const struct clue *best_clue(struct namer *namer, const clue_vec *clues)
{
    const struct clue *direct = leading_clue(namer, clues, false);

    return direct != NULL ? direct : leading_clue(namer, clues, true);
}

static const char *best_name(struct namer *namer, const clue_vec *clues)
{
    const struct clue *clue = best_clue(namer, clues);
    const struct occurrence *found = clue == NULL ? NULL : variable_named(namer, clue);

    return found == NULL ? NULL : arena_string(namer->arena, found->name, found->length);
}

/* Their places are still as the input has them. */
static void add_variables(struct namer *namer, struct map_value *value, const clue_vec *clues)
{
    const struct clue *best = best_clue(namer, clues);

    if (best == NULL)
        return;
    add_variable(namer, value, best);
    VEC_EACH (clue, clues)
        if (clue->indirect == best->indirect)
            add_variable(namer, value, clue);
}

/* Moves a value that one of the compiler's helpers computes to where the user's code meets it. */
static void prefer_users_place(struct namer *namer, struct map_value *value, const clue_vec *clues)
{
    VEC_EACH (clue, clues)
        if (!is_users(namer, value->place) && is_users(namer, place_of_range(clue->range)))
            value->place = place_of_range(clue->range);
}

static void name_accesses(struct namer *namer, access_vec *accesses)
{
    UNSHARE(namer->arena, accesses);
    VEC_EACH (access, accesses) {
        show_text(namer, access->place);
        access->place = located(namer, access->place, false);
    }
}

/* A variable that is stored once, as an argument is, is stored where it is declared. */
static void place_only_store(struct map_value *value)
{
    struct map_access *only = NULL;
    uint32_t count = 0;

    VEC_EACH (store, &value->stores)
        if (!store->recursion) {
            only = store;
            count++;
        }
    if (count != 1 || only->place.source != NO_ID || value->variables.count == 0)
        return;
    only->place = value->variables.at[0].place;
    only->place.line = only->place.column = NO_ID;
}

static void name_value(struct namer *namer, struct map_value *value,
                       const struct value_clues *clues)
{
    add_variables(namer, value, &clues->own);
    prefer_users_place(namer, value, &clues->own);

    const struct map_place home =
        value->variables.count > 0 ? value->variables.at[0].place : value->place;

    value->within = function_name(
        namer, is_users(namer, home) || clues->nearby.source == NO_ID ? home : clues->nearby, true);
    value->place = shown(namer, value->place);
    VEC_EACH (variable, &value->variables)
        variable->place = shown(namer, variable->place);
    UNSHARE(namer->arena, &value->cause);
    VEC_EACH (cause, &value->cause) {
        cause->blocked = best_name(namer, &clues->blocked);
        cause->place = shown(namer, cause->place);
    }
    UNSHARE(namer->arena, &value->caller);
    VEC_EACH (caller, &value->caller)
        *caller = shown(namer, *caller);
    name_accesses(namer, &value->stores);
    name_accesses(namer, &value->loads);
    place_only_store(value);
}

/* A call's line is worth showing only where it leads into a helper of a unit that spills. */
static void name_calls(struct namer *namer, const struct map_unit *reported,
                       struct map_function *function)
{
    UNSHARE(namer->arena, &function->calls);
    VEC_EACH (call, &function->calls) {
        if (reported->slots.count > 0 &&
            !is_users(namer, reported->functions.at[call->callee].place))
            show_text(namer, call->place);
        call->place = located(namer, call->place, true);
    }
}

static struct map_proof name_proof(struct namer *namer, const struct proof *proof)
{
    struct map_proof named = {proof->verdict, proof->embeds_unproved, .disable = proof->disable};

    for (uint32_t kind = 0; kind < PREMISE_KINDS; kind++)
        if ((proof->premises >> kind & 1) != 0)
            VEC_PUSH(namer->arena, &named.premises, (struct map_premise){kind});
    VEC_EACH (gap, &proof->gaps)
        VEC_PUSH(namer->arena, &named.gaps,
                 (struct map_gap){gap->step, gap->function, gap->reason, gap->count,
                                  shown(namer, place_of_range(gap->range))});
    return named;
}

static void name_function(struct namer *namer, struct map_function *function, enum unit_code code)
{
    const char *name = function->id == 0 ? NULL : function_name(namer, function->place, true);

    if (function->id == 0)
        function->name = code == CODE_CREATION ? "(creation)" : "(dispatch)";
    else if (function->name == NULL)
        function->name =
            name != NULL ? name : arena_printf(namer->arena, "(function %u)", function->id);
    else if (name != NULL &&
             strcmp(function->name, function_name(namer, function->place, false)) == 0)
        function->name = name;
    function->place = located(namer, function->place, true);
}

static void name_externals(struct namer *namer, struct map_unit *unit, const string_vec *signatures)
{
    struct table by_selector = {0};

    for (uint32_t i = 0; unit->externals.count > 0 && i < signatures->count; i++) {
        const char *hash = hash_text(signatures->at[i], strlen(signatures->at[i]), namer->arena);

        table_set(namer->arena, &by_selector, hash_bytes(0, hash, SELECTOR_TEXT_LENGTH), i);
    }
    VEC_EACH (external, &unit->externals) {
        if (external->selector == NULL)
            continue;

        const uint32_t index =
            table_get(&by_selector, hash_bytes(0, external->selector, SELECTOR_TEXT_LENGTH));

        external->name =
            index != NO_ID ? signatures->at[index] : function_name(namer, external->place, false);
        external->place = located(namer, external->place, true);
    }
}

struct map_unit name_unit(struct sources *sources, const struct compiled *unit,
                          const string_vec *signatures)
{
    struct namer namer = {.sources = sources, .arena = sources->arena, .input = unit->input};
    struct map_unit named = unit->report->unit;

    outline_hints(&namer, unit->report);
    UNSHARE(namer.arena, &named.culprits);
    VEC_EACH (culprit, &named.culprits)
        *culprit = shown(&namer, named.reason == UNSAFE_ASSEMBLY ? whole_assembly(&namer, *culprit)
                                                                 : *culprit);
    UNSHARE(namer.arena, &named.externals);
    name_externals(&namer, &named, signatures);
    UNSHARE(namer.arena, &named.functions);
    VEC_EACH (function, &named.functions) {
        name_function(&namer, function, named.code);
        name_calls(&namer, &unit->report->unit, function);
    }
    UNSHARE(namer.arena, &named.slots);
    VEC_EACH (slot, &named.slots) {
        UNSHARE(namer.arena, &slot->values);
        VEC_EACH (value, &slot->values)
            name_value(&namer, value, &unit->report->clues[value->id]);
    }
    if (unit->settings.prove)
        VEC_PUSH(namer.arena, &named.proof, name_proof(&namer, &unit->proof));
    return named;
}
