/* account.h - a map as its reader thinks of it: values by the function of the source that they
 * belong to, and the costliest of everything first. */
#ifndef EVMSPILL_INSPECT_ACCOUNT_H
#define EVMSPILL_INSPECT_ACCOUNT_H

#include "map/model.h"

struct entry {
    const struct map_value *value;
    uint32_t address;
};

typedef VEC(struct entry) entry_vec;

struct group {
    const char *name;
    entry_vec entries;
    uint32_t slots;
    uint32_t loop_depth;
    uint64_t gas;
    uint64_t bytes;
};

struct source_account {
    const char *short_name; /* without its folder, unless another has the same */
    size_t size;
};

struct users_call {
    const struct map_function *function;
    const struct map_place *place; /* of the call, or else of that function */
};

typedef VEC(struct users_call) users_call_vec;

struct account {
    const char *path; /* of its map */
    const struct spill_map *map;
    const struct map_unit *unit;
    struct arena *arena;
    const char *name; /* of the contract: without its file, unless another has the same */
    VEC(struct group) groups;
    const struct source_account *sources;
    const users_call_vec *users_callers; /* of a unit that spills: see origin.h */
};

typedef VEC(struct account) account_vec;

/* Adds an account of each unit. */
void add_accounts(account_vec *accounts, const char *path, const struct spill_map *map,
                  struct arena *arena);

/* Puts the costliest first, and names them. */
void rank_accounts(account_vec *accounts, struct arena *arena);

/* What the unit pays in all: for its slots and for relocation. */
uint64_t static_gas(const struct map_unit *unit);

const char *function_of(const struct account *account, const struct map_value *value);

/* Whether a user who writes `wanted` may mean this contract or function. Either may be given
 * without what stands before a colon or a dot, and a function without its parameters. */
bool answers_to(const char *name, const char *wanted);

/* False for no place, too. */
bool is_users_place(const struct account *account, const struct map_place *place);

/* The text of a source from the start of a place on, or NULL if the map lacks it. */
const char *text_at(const struct account *account, const struct map_place *place);

#endif
