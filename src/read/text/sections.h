/* sections.h - cuts what solc prints into contracts, and finds the assembly among their outputs. */
#ifndef EVMSPILL_READ_TEXT_SECTIONS_H
#define EVMSPILL_READ_TEXT_SECTIONS_H

#include "read/text/names.h"

struct section {
    struct blob name; /* in its banner; `at` is NULL for what precedes the first */
    struct blob code; /* what follows the heading of the assembly, or all if there is none */
    uint32_t line;    /* on which `code` starts */
    bool has_heading;
    bool starts_with_other_output; /* such as "Binary:" */
};

typedef VEC(struct section) section_vec;

/* Removes the first line from `text`, and returns it without the white space at its end. */
struct blob blob_take_line(struct blob *text);

/* The first section is what precedes the first banner, and may be empty. */
section_vec split_sections(struct blob text, struct arena *arena);

#endif
