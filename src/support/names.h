/* names.h - dense IDs for distinct names, in the order of their first appearance. */
#ifndef EVMSPILL_SUPPORT_NAMES_H
#define EVMSPILL_SUPPORT_NAMES_H

#include "support/table.h"
#include "support/text.h"

/* A zeroed set is empty. It points into the text that it was given. */
struct names {
    VEC(struct blob) texts;
    struct table by_hash;
};

uint32_t names_find(const struct names *names, struct blob name); /* or NO_ID */
uint32_t names_intern(struct names *names, struct blob name, struct arena *arena);

#endif
