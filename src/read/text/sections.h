/* sections.h - cuts what solc prints into contracts, and finds the assembly among their outputs. */
#ifndef EVMSPILL_READ_TEXT_SECTIONS_H
#define EVMSPILL_READ_TEXT_SECTIONS_H

#include "support/text.h"

struct section {
    struct blob name; /* in its banner; `bytes` is NULL for what precedes the first */
    struct blob code; /* what follows the heading of the assembly, or all if there is none */
    uint32_t line;    /* on which `code` starts */
    bool has_heading;
    bool starts_with_other_output; /* such as "Binary:" */
};

typedef VEC(struct section) section_vec;

/* If the line is "======= file:Name =======", leaves only the name in it. */
bool strip_banner(struct blob *line);

/* The first section is what precedes the first banner, and may be empty. */
section_vec split_sections(struct blob text, struct arena *arena);

#endif
