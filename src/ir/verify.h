/* verify.h - checks the invariants that ir/ir.h states. */
#ifndef EVMSPILL_IR_VERIFY_H
#define EVMSPILL_IR_VERIFY_H

#include "ir/ir.h"

/* Both raise FAULT_INTERNAL, naming `stage`, and change nothing in the program. ir_verify() checks
 * every function that the entry reaches. */
void ir_verify(struct program *program, const char *stage);
void ir_verify_function(struct function *fn, const char *stage);

/* The functions that the entry reaches, ascending, in `arena`. It needs no analysis. */
id_vec ir_reachable_functions(const struct program *program, struct arena *arena);

bool ir_may_be_in_body(enum op op);

#endif
