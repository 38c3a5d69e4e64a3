/* dump.h - the IR's text form, which docs/internals/ir.md describes and read/ir reads back. */
#ifndef EVMSPILL_IR_DUMP_H
#define EVMSPILL_IR_DUMP_H

#include "ir/ir.h"

enum {
    IR_NAME_SIZE = 24
};

extern const char *const constant_names[CONSTANT_KINDS];

/* How the text spells an operation. Returns `name`. */
const char *ir_op_name(enum op op, char name[IR_NAME_SIZE]);

/* Appends the whole unit. Its locations are numbered afresh, without those that nothing uses. */
void ir_dump(const struct program *program, struct arena *arena, byte_vec *text);

/* Appends one function, which need not pass the verifier. Values are numbered in the order that
 * they stand, and blocks by position. */
void ir_dump_function(const struct function *fn, struct arena *arena, byte_vec *text);

#endif
