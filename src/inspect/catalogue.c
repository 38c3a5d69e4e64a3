/* A digest leaves out the holes. So bytecode is hashed once for each size that it could have, and
 * each arrangement of holes that a unit of that size has. */
#include "inspect/catalogue.h"

static struct blob size_key(const uint32_t *size)
{
    return (struct blob){(const uint8_t *)size, sizeof *size};
}

static struct blob digest_key(const struct map_unit *unit, const char *digest, struct arena *arena)
{
    byte_vec key = {0};

    text_append(arena, &key, size_key(&unit->size));
    VEC_EACH (hole, &unit->holes)
        text_append(arena, &key, (struct blob){(const uint8_t *)hole, sizeof *hole});
    text_append(arena, &key, blob_of(digest));
    return blob_of_vec(&key);
}

static void enter(struct unit_index *index, struct blob key, uint32_t account, struct arena *arena)
{
    const uint32_t id = names_intern(&index->keys, key, arena);

    if (id == index->lists.count)
        VEC_PUSH(arena, &index->lists, (id_vec){0});
    VEC_PUSH(arena, &index->lists.at[id], account);
}

static id_vec look_up(const struct unit_index *index, struct blob key)
{
    const uint32_t id = names_find(&index->keys, key);

    return id == NO_ID ? (id_vec){0} : index->lists.at[id];
}

struct catalogue build_catalogue(const account_vec *accounts, struct arena *arena)
{
    struct catalogue catalogue = {.accounts = accounts, .arena = arena};
    struct names arrangements = {0};

    for (uint32_t i = 0; i < accounts->count; i++) {
        const struct map_unit *unit = accounts->at[i].unit;
        const uint32_t known = arrangements.texts.count;

        if (names_intern(&arrangements, digest_key(unit, "", arena), arena) == known)
            enter(&catalogue.by_size, size_key(&unit->size), i, arena);
        enter(&catalogue.by_digest, digest_key(unit, unit->keccak256, arena), i, arena);
        if (unit->code == CODE_RUNTIME)
            enter(&catalogue.by_contract, blob_of(unit->contract), i, arena);
    }
    return catalogue;
}

/* Adds the units that are the first `size` bytes of some code. Only creation code may have more. */
static void find_units_of_size(const struct catalogue *catalogue, struct blob code, uint32_t size,
                               id_vec *found)
{
    struct arena *arena = catalogue->arena;
    const id_vec patterns = look_up(&catalogue->by_size, size_key(&size));

    VEC_EACH (pattern, &patterns) {
        const struct map_unit *unit = catalogue->accounts->at[*pattern].unit;
        const char *digest = hash_bytecode(unit, code.bytes, arena);
        const id_vec equal = look_up(&catalogue->by_digest, digest_key(unit, digest, arena));

        VEC_EACH (index, &equal)
            if (size == code.size || catalogue->accounts->at[*index].unit->code == CODE_CREATION)
                VEC_PUSH(arena, found, *index);
    }
}

id_vec find_units_of_code(const struct catalogue *catalogue, struct blob code)
{
    id_vec found = {0};

    for (size_t size = code.size % WORD_BYTES; size <= code.size; size += WORD_BYTES)
        find_units_of_size(catalogue, code, (uint32_t)size, &found);
    id_vec_sort(&found);
    return found;
}

id_vec find_runtime_units(const struct catalogue *catalogue, const char *contract)
{
    return look_up(&catalogue->by_contract, blob_of(contract));
}
