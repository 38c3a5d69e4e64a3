/* libraries.h - the addresses of libraries, as solc's --libraries gives them. */
#ifndef EVMSPILL_COMPILE_LIBRARIES_H
#define EVMSPILL_COMPILE_LIBRARIES_H

#include "evm/word.h"
#include "support/table.h"
#include "support/text.h"

struct library {
    const char *name; /* file:Name */
    word hash;
    struct blob address;
};

/* A zeroed set is empty. */
struct libraries {
    VEC(struct library) list;
    struct table by_hash;
};

/* `address` is 0x and 40 hex digits. A wrong one, or a name given twice, raises FAULT_USAGE. */
void libraries_add(struct libraries *libraries, const char *name, const char *address,
                   struct arena *arena);

/* `text` is entries of the form file:Name=0xADDRESS between commas or spaces, or the path of a file
 * that holds them. Addresses in mixed case must have their checksum. */
void libraries_parse(struct libraries *libraries, const char *text, struct arena *arena);

/* The hash that a library's placeholder shows. */
word library_hash(const char *name);

const struct library *libraries_find(const struct libraries *libraries, const char *name);

#endif
