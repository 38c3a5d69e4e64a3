/* verify.h - checks the invariants that ir/ir.h states. */
#ifndef EVMSPILL_IR_VERIFY_H
#define EVMSPILL_IR_VERIFY_H

#include "ir/ir.h"

/* Checks every function that the entry reaches. Raises FAULT_INTERNAL, naming `stage`. */
void ir_verify(struct program *program, const char *stage);

#endif
