#include "inspect/account.h"

#include <string.h>

#include "inspect/origin.h"
#include "support/names.h"

static int compare_entries(const void *left, const void *right)
{
    const struct map_value *a = ((const struct entry *)left)->value;
    const struct map_value *b = ((const struct entry *)right)->value;

    return a->gas != b->gas ? ORDER_OF(b->gas, a->gas) : ORDER_OF(a->id, b->id);
}

static int compare_groups(const void *left, const void *right)
{
    const struct group *a = left;
    const struct group *b = right;

    return a->gas != b->gas ? ORDER_OF(b->gas, a->gas) : strcmp(a->name, b->name);
}

static int compare_accounts(const void *left, const void *right)
{
    const struct account *a = left;
    const struct account *b = right;

    if (static_gas(a->unit) != static_gas(b->unit))
        return ORDER_OF(static_gas(b->unit), static_gas(a->unit));
    if (strcmp(a->unit->contract, b->unit->contract) != 0)
        return strcmp(a->unit->contract, b->unit->contract);
    return a->unit->code != b->unit->code ? ORDER_OF(b->unit->code, a->unit->code)
                                          : strcmp(a->path, b->path);
}

uint64_t static_gas(const struct map_unit *unit)
{
    return (uint64_t)unit->gas + (unit->relocation.count > 0 ? unit->relocation.at[0].gas : 0);
}

const char *function_of(const struct account *account, const struct map_value *value)
{
    return value->within != NULL ? value->within
                                 : account->unit->functions.at[value->function].name;
}

static struct group *group_named(struct account *account, struct names *index, const char *name)
{
    const uint32_t id = names_intern(index, blob_of(name), account->arena);

    if (id == account->groups.count)
        VEC_PUSH(account->arena, &account->groups, (struct group){.name = name});
    return &account->groups.at[id];
}

static void group_values(struct account *account)
{
    struct names index = {0};

    VEC_EACH (slot, &account->unit->slots)
        VEC_EACH (value, &slot->values) {
            struct group *group = group_named(account, &index, function_of(account, value));

            group->slots +=
                group->entries.count == 0 || VEC_LAST(&group->entries).address != slot->address;
            group->gas += value->gas;
            group->bytes += value->bytes;
            group->loop_depth = MAX_OF(group->loop_depth, value->loop_depth);
            VEC_PUSH(account->arena, &group->entries, (struct entry){value, slot->address});
        }
    VEC_EACH (group, &account->groups)
        VEC_SORT(&group->entries, compare_entries);
    VEC_SORT(&account->groups, compare_groups);
}

/* What follows the last `separator` of each name, or all of it where another name ends alike. */
static string_vec shorten(string_vec names, char separator, struct arena *arena)
{
    string_vec ends = {0};
    struct names distinct = {0};
    /* By distinct end: its one name, or NULL if it has several. */
    string_vec owners = {ARENA_NEW(arena, const char *, names.count), 0, names.count};

    VEC_EACH (name, &names) {
        const char *last = strrchr(*name, separator);

        VEC_PUSH(arena, &ends, last == NULL ? *name : last + 1);
        const uint32_t id = names_intern(&distinct, blob_of(VEC_LAST(&ends)), arena);
        if (id == owners.count)
            VEC_PUSH(arena, &owners, *name);
        else if (owners.at[id] != NULL && strcmp(owners.at[id], *name) != 0)
            owners.at[id] = NULL;
    }
    for (uint32_t i = 0; i < names.count; i++)
        if (owners.at[names_find(&distinct, blob_of(ends.at[i]))] == NULL)
            ends.at[i] = names.at[i];
    return ends;
}

void add_accounts(account_vec *accounts, const char *path, const struct spill_map *map,
                  struct arena *arena)
{
    struct source_account *sources = ARENA_NEW(arena, struct source_account, map->sources.count);
    string_vec names = {0};

    VEC_EACH (source, &map->sources)
        VEC_PUSH(arena, &names, source->name);
    names = shorten(names, '/', arena);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *text = map->sources.at[i].text;

        sources[i] = (struct source_account){names.at[i], text == NULL ? 0 : strlen(text)};
    }
    VEC_EACH (unit, &map->units) {
        VEC_PUSH(arena, accounts,
                 (struct account){
                     .path = path, .map = map, .unit = unit, .arena = arena, .sources = sources});
        group_values(&VEC_LAST(accounts));
        if (unit->slots.count > 0)
            VEC_LAST(accounts).users_callers = find_users_callers(&VEC_LAST(accounts));
    }
}

void rank_accounts(account_vec *accounts, struct arena *arena)
{
    string_vec names = {0};

    VEC_SORT(accounts, compare_accounts);
    VEC_EACH (account, accounts)
        VEC_PUSH(arena, &names, account->unit->contract);
    names = shorten(names, ':', arena);
    for (uint32_t i = 0; i < names.count; i++)
        accounts->at[i].name = names.at[i];
}

static bool ends_with_part(const char *name, size_t length, const char *wanted)
{
    const size_t size = strlen(wanted);

    return size <= length && memcmp(name + length - size, wanted, size) == 0 &&
           (size == length || name[length - size - 1] == ':' || name[length - size - 1] == '.');
}

bool answers_to(const char *name, const char *wanted)
{
    return ends_with_part(name, strlen(name), wanted) ||
           (name[0] != '(' && ends_with_part(name, strcspn(name, "("), wanted));
}

bool is_users_place(const struct account *account, const struct map_place *place)
{
    return place->source != NO_ID && is_users_source(account->map->sources.at[place->source].name);
}

const char *text_at(const struct account *account, const struct map_place *place)
{
    if (place->source == NO_ID || place->begin >= account->sources[place->source].size ||
        place->end > account->sources[place->source].size)
        return NULL;
    return account->map->sources.at[place->source].text + place->begin;
}
