/* dump.h - the IR as stable text. Values and blocks are numbered in the order printed, so the text
 * does not depend on what earlier passes made and deleted. */
#ifndef EVMSPILL_IR_DUMP_H
#define EVMSPILL_IR_DUMP_H

#include "ir/ir.h"

/* Both append to `text`, which grows in `arena`; that must not be program.scratch. ir_dump() prints
 * the functions that the entry reaches. */
void ir_dump(const struct program *program, struct arena *arena, byte_vec *text);
void ir_dump_function(const struct function *fn, struct arena *arena, byte_vec *text);

#endif
