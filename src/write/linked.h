/* linked.h - a unit's bytecode with the addresses of libraries filled in. */
#ifndef EVMSPILL_WRITE_LINKED_H
#define EVMSPILL_WRITE_LINKED_H

#include "compile/libraries.h"
#include "compile/unit.h"

struct linked_code {
    struct blob bytes;
    hole_vec unlinked;
};

/* A NULL unit gives empty code. */
struct linked_code link_code(const struct compiled *unit, const struct libraries *libraries,
                             struct arena *arena);

/* Appends the hex digits, with solc's placeholder in each hole. */
void append_code_hex(struct arena *arena, byte_vec *out, const struct linked_code *code);

/* "__$", 34 hex digits and "$__". */
const char *library_placeholder(const char *name, struct arena *arena);

#endif
