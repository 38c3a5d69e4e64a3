#include "map/outline.h"

#include <stdlib.h>
#include <string.h>

#include "map/model.h"
#include "support/text.h"

enum {
    LONGEST_SEARCH = 1000 /* occurrences, for a declaration by its name */
};

static int compare_scopes(const void *left, const void *right)
{
    const struct scope *a = left;
    const struct scope *b = right;

    if (a->begin != b->begin)
        return ORDER_OF(a->begin, b->begin);
    if (a->end != b->end)
        return ORDER_OF(b->end, a->end);
    return strcmp(a->name, b->name);
}

static int compare_occurrences(const void *left, const void *right)
{
    const struct occurrence *a = left;
    const struct occurrence *b = right;

    return ORDER_OF(a->begin, b->begin);
}

static void nest_scopes(struct outline *outline, struct arena *arena)
{
    struct scope *scopes = outline->scopes.at;

    VEC_SORT(&outline->scopes, compare_scopes);
    for (uint32_t i = 0; i < outline->scopes.count; i++) {
        uint32_t parent = i == 0 ? NO_ID : i - 1;

        while (parent != NO_ID && scopes[parent].end < scopes[i].end)
            parent = scopes[parent].parent;
        scopes[i].parent = parent;
        scopes[i].full_name = scopes[i].name;
        if (parent != NO_ID && scopes[parent].kind == SCOPE_ASSEMBLY)
            parent = scopes[parent].parent;
        if (parent != NO_ID && scopes[parent].begin != scopes[i].begin)
            scopes[i].full_name = arena_printf(arena, "%s.%s", scopes[parent].name, scopes[i].name);
    }
}

/* The innermost scope of a kind that holds a range, or NULL. */
static const struct scope *scope_around(const struct outline *outline, enum scope_kind kind,
                                        uint32_t begin, uint32_t end)
{
    const struct scope *scopes = outline->scopes.at;
    const uint32_t begun = count_up_to(scopes, outline->scopes.count, sizeof *scopes, begin);
    uint32_t index = begun == 0 ? NO_ID : begun - 1;

    while (index != NO_ID && (scopes[index].end < end || scopes[index].kind != kind))
        index = scopes[index].parent;
    return index == NO_ID ? NULL : &scopes[index];
}

const struct scope *function_around(const struct outline *outline, uint32_t begin, uint32_t end)
{
    return scope_around(outline, SCOPE_FUNCTION, begin, end);
}

const struct scope *assembly_around(const struct outline *outline, uint32_t begin, uint32_t end)
{
    return scope_around(outline, SCOPE_ASSEMBLY, begin, end);
}

/* A name means its latest declaration, if the function of that has not ended. */
static void resolve_names(struct outline *outline, struct arena *arena)
{
    struct occurrence *all = outline->occurrences.at;
    struct table latest = {0};

    for (uint32_t i = 0; i < outline->occurrences.count; i++) {
        const uint64_t key = hash_bytes(0, all[i].name, all[i].length);

        if (all[i].declares)
            table_set(arena, &latest, key, i);

        const uint32_t found = table_get(&latest, key);
        const struct scope *function =
            found == NO_ID ? NULL : function_around(outline, all[found].begin, all[found].end);

        all[i].declaration = function != NULL && function->end >= all[i].end ? found : NO_ID;
        if (all[i].declaration != NO_ID && all[i].assignment != NO_ID)
            table_set(arena, &outline->assignments, all[i].assignment, i);
    }
}

void finish_outline(struct outline *outline, struct arena *arena)
{
    bool sorted = true;

    for (uint32_t i = 1; i < outline->occurrences.count; i++)
        sorted = sorted && outline->occurrences.at[i - 1].begin <= outline->occurrences.at[i].begin;
    if (!sorted)
        VEC_SORT(&outline->occurrences, compare_occurrences);
    nest_scopes(outline, arena);
    resolve_names(outline, arena);
}

const struct occurrence *variable_of(const struct outline *outline, const struct clue *clue)
{
    const struct occurrence *all = outline->occurrences.at;
    const struct occurrence key = {.begin = (uint32_t)clue->range.begin};
    const struct occurrence *found = NULL;

    if (outline->occurrences.count == 0)
        return NULL;
    if (clue->kind == DEBUG_WRITE) {
        const uint32_t index = table_get(&outline->assignments, key.begin);

        found = index == NO_ID ? NULL : &all[index];
    } else {
        found = bsearch(&key, all, outline->occurrences.count, sizeof key, compare_occurrences);
        if (found != NULL && found->end != (uint32_t)clue->range.end)
            found = NULL;
    }
    return found == NULL || found->declaration == NO_ID ? found : &all[found->declaration];
}

static bool is_called(const struct occurrence *occurrence, const char *name)
{
    return blob_is((struct blob){(const uint8_t *)occurrence->name, occurrence->length}, name);
}

const struct occurrence *variable_called(const struct outline *outline, const struct clue *clue,
                                         struct arena *arena)
{
    const struct occurrence *all = outline->occurrences.at;
    const struct occurrence *found = variable_of(outline, clue);
    const struct source_range range =
        clue->declaration.source == clue->range.source ? clue->declaration : clue->range;
    const struct occurrence made = {.begin = (uint32_t)range.begin,
                                    .end = (uint32_t)range.end,
                                    .name = clue->name,
                                    .length = (uint32_t)strlen(clue->name)};
    const uint32_t first = count_up_to(all, outline->occurrences.count, sizeof *all, made.begin);
    const uint32_t end = MIN_OF(outline->occurrences.count, first + LONGEST_SEARCH);

    if (found != NULL && is_called(found, clue->name))
        return found;
    for (uint32_t i = first; i < end && all[i].end <= made.end; i++)
        if (all[i].declares && is_called(&all[i], clue->name))
            return &all[i];
    return arena_copy(arena, &made, 1, sizeof made);
}
