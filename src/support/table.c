#include "support/table.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 16
};

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const uint8_t *next = bytes;

    for (size_t left = size; left > 0; left -= MIN_OF(left, sizeof(uint64_t))) {
        uint64_t word = 0;

        if (left >= sizeof word)
            memcpy(&word, next + size - left, sizeof word); /* a fixed size is one load */
        else
            memcpy(&word, next + size - left, left);
        hash = hash_mix(hash, word);
    }
    return hash_mix(hash, size);
}

/* The next entry that is free or has the key. */
static struct table_entry *seek(const struct table *table, uint64_t key, uint32_t *cursor)
{
    const uint32_t home = (uint32_t)(hash_mix(0, key) >> 32);

    for (;;) {
        struct table_entry *entry = &table->entries[(home + (*cursor)++) & (table->capacity - 1)];

        if (entry->id == NO_ID || entry->key == key)
            return entry;
    }
}

uint32_t table_probe(const struct table *table, uint64_t key, uint32_t *cursor)
{
    return table->count == 0 ? NO_ID : seek(table, key, cursor)->id;
}

uint32_t table_get(const struct table *table, uint64_t key)
{
    uint32_t cursor = 0;

    return table_probe(table, key, &cursor);
}

static void place(struct table *table, uint64_t key, uint32_t id)
{
    uint32_t cursor = 0;
    struct table_entry *entry = seek(table, key, &cursor);

    while (entry->id != NO_ID)
        entry = seek(table, key, &cursor);
    *entry = (struct table_entry){key, id};
    table->count++;
}

struct table table_with_room(struct arena *arena, uint32_t count)
{
    uint32_t capacity = FIRST_CAPACITY;

    while (capacity / 2 < count)
        capacity *= 2;
    struct table_entry *entries = arena_reserve(arena, capacity, sizeof *entries);
    return (struct table){memset(entries, 0xff, capacity * sizeof *entries), 0, capacity};
}

void table_add(struct arena *arena, struct table *table, uint64_t key, uint32_t id)
{
    if (2 * table->count >= table->capacity) {
        const struct table old = *table;

        *table = table_with_room(arena, old.capacity);
        for (uint32_t i = 0; i < old.capacity; i++)
            if (old.entries[i].id != NO_ID)
                place(table, old.entries[i].key, old.entries[i].id);
    }
    place(table, key, id);
}

void table_set(struct arena *arena, struct table *table, uint64_t key, uint32_t id)
{
    uint32_t cursor = 0;
    struct table_entry *entry = table->count == 0 ? NULL : seek(table, key, &cursor);

    if (entry != NULL && entry->id != NO_ID)
        entry->id = id;
    else
        table_add(arena, table, key, id);
}
