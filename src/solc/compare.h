/* compare.h - holds deployed code against a contract of a standard-JSON answer. */
#ifndef EVMSPILL_SOLC_COMPARE_H
#define EVMSPILL_SOLC_COMPARE_H

#include "io/json.h"

struct comparison {
    const char *contract; /* file:Name */
    struct blob built;    /* with its holes filled as the deployed code fills the first of each */
    size_t agreed;        /* the bytes that are equal, up to the first that is not */
    string_vec fillings;  /* what the holes hold, a line for each immutable and library */
};

/* `entry` is contracts.FILE.NAME. `built` is empty if that has no runtime code. */
struct comparison compare_code(const struct json *entry, struct blob deployed, struct arena *arena);

#endif
