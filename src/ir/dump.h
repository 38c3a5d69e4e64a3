/* dump.h - the IR as stable text. */
#ifndef EVMSPILL_IR_DUMP_H
#define EVMSPILL_IR_DUMP_H

#include "ir/ir.h"

/* Appends the functions that the entry reaches to `text`, which grows in `arena`. */
void ir_dump(const struct program *program, struct arena *arena, byte_vec *text);

#endif
