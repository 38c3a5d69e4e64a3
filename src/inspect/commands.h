/* commands.h - the subcommands of evmspill-map. Each prints into a screen and returns its verdict:
 * false if a check failed or the maps differ. Any other failure is raised. */
#ifndef EVMSPILL_INSPECT_COMMANDS_H
#define EVMSPILL_INSPECT_COMMANDS_H

#include "inspect/account.h"
#include "inspect/screen.h"

struct named_bytes {
    const char *path;
    struct blob bytes;
};

struct query {
    VEC(struct named_bytes) maps;
    bool json;
    const char *function; /* or NULL, as is the next */
    const char *contract;
    bool creation;
    id_vec pcs;
    VEC(struct named_bytes) bytecodes;
    uint32_t max_slots; /* or NO_ID */
    bool no_relocation;
    bool proved;
};

bool run_summary(const struct query *query, struct screen *screen);
bool run_show(const struct query *query, struct screen *screen);
bool run_at(const struct query *query, struct screen *screen);
bool run_diff(const struct query *query, struct screen *screen);
bool run_check(const struct query *query, struct screen *screen);
bool run_html(const struct query *query, struct screen *screen);

/* The ranked accounts of `count` maps. With a `contract`, of that alone, which must be there. */
account_vec open_accounts(const struct named_bytes *maps, uint32_t count, const char *contract,
                          struct arena *arena);

/* The distinct contracts of some accounts, as a phrase. */
const char *list_contracts(const account_vec *accounts, struct arena *arena);

#endif
