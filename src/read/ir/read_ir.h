/* read_ir.h - reads the IR's text form, as ir/dump.h prints it. */
#ifndef EVMSPILL_READ_IR_READ_IR_H
#define EVMSPILL_READ_IR_READ_IR_H

#include "read/input.h"

bool is_ir_text(struct blob text);

/* Adds the units of `text` to `input`, each with a verified program of compact functions, and a
 * contract for each name that creation code has. They need no linking. */
void read_ir(struct input *input, struct blob text, struct arena *scratch);

#endif
