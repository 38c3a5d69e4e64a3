/* origin.h - the user's code behind a value that lies in a helper which the producer wrote. */
#ifndef EVMSPILL_INSPECT_ORIGIN_H
#define EVMSPILL_INSPECT_ORIGIN_H

#include "inspect/account.h"

struct origin {
    const char *text; /* NULL if the value is the user's own, or the map shows no way to it */
    VEC(struct map_place) places; /* that the text names, the best first */
};

/* By function: a few of the user's calls that reach it through helpers alone. */
const users_call_vec *find_users_callers(const struct account *account);

struct origin origin_of(const struct account *account, const struct map_value *value);

#endif
