/* catalogue.h - finds the units of a map by their bytecode or contract, without a look at each. */
#ifndef EVMSPILL_INSPECT_CATALOGUE_H
#define EVMSPILL_INSPECT_CATALOGUE_H

#include "inspect/account.h"
#include "support/names.h"

/* From a key to indices of accounts, in order. */
struct unit_index {
    struct names keys;
    VEC(id_vec) lists;
};

struct catalogue {
    const account_vec *accounts;
    struct arena *arena;
    struct unit_index by_size;     /* one unit for each arrangement of holes */
    struct unit_index by_digest;   /* and size and holes */
    struct unit_index by_contract; /* runtime code alone */
};

struct catalogue build_catalogue(const account_vec *accounts, struct arena *arena);

/* The units whose code this is, with any constructor arguments after it, in order. */
id_vec find_units_of_code(const struct catalogue *catalogue, struct blob code);

id_vec find_runtime_units(const struct catalogue *catalogue, const char *contract);

#endif
