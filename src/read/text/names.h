/* names.h - dense IDs for the distinct names in a text. */
#ifndef EVMSPILL_READ_TEXT_NAMES_H
#define EVMSPILL_READ_TEXT_NAMES_H

#include "io/text.h"
#include "support/table.h"

/* For "%.*s" in a message, which a long text must not flood. */
#define SHOWN(text) (int)MIN_OF((text).size, 80), blob_chars(text)

/* A zeroed set is empty. It points into the text that it was given. */
struct names {
    VEC(struct blob) texts;
    struct table by_hash;
};

uint32_t names_find(const struct names *names, struct blob name); /* or NO_ID */
uint32_t names_intern(struct names *names, struct blob name, struct arena *arena);

#endif
