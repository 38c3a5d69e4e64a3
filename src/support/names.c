#include "support/names.h"

uint32_t names_find(const struct names *names, struct blob name)
{
    const uint64_t hash = hash_bytes(0, name.bytes, name.size);
    uint32_t cursor = 0;

    for (;;) {
        const uint32_t id = table_probe(&names->by_hash, hash, &cursor);

        if (id == NO_ID || blob_equal(names->texts.at[id], name))
            return id;
    }
}

uint32_t names_intern(struct names *names, struct blob name, struct arena *arena)
{
    const uint32_t id = names_find(names, name);

    if (id != NO_ID)
        return id;
    table_add(arena, &names->by_hash, hash_bytes(0, name.bytes, name.size), names->texts.count);
    VEC_PUSH(arena, &names->texts, name);
    return names->texts.count - 1;
}
