/* table.h - a hash table from 64-bit keys to IDs, with linear probing. A zeroed table is empty.
 *
 * Keys wider than 64 bits are stored by their hash: walk the candidates with table_probe() and
 * compare each. Nothing iterates over a table, so hash order never reaches the output. */
#ifndef EVMSPILL_SUPPORT_TABLE_H
#define EVMSPILL_SUPPORT_TABLE_H

#include "support/vec.h"

struct table_entry {
    uint64_t key;
    uint32_t id; /* NO_ID in a free entry */
};

struct table {
    struct table_entry *entries;
    uint32_t count;
    uint32_t capacity;
};

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U + 0x632be59bd9b4e019U;
    return hash ^ (hash >> 29);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* The next ID stored under `key`, or NO_ID. Start with `*cursor` at 0. */
uint32_t table_probe(const struct table *table, uint64_t key, uint32_t *cursor);

/* The ID of a key that is stored at most once, or NO_ID. */
uint32_t table_get(const struct table *table, uint64_t key);

/* An empty table that takes `count` keys before it grows. */
struct table table_with_room(struct arena *arena, uint32_t count);

/* table_add() keeps earlier IDs of the same key; table_set() replaces the one there is. */
void table_add(struct arena *arena, struct table *table, uint64_t key, uint32_t id);
void table_set(struct arena *arena, struct table *table, uint64_t key, uint32_t id);

#endif
