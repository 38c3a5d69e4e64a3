/* assemble.h - from legal assembly to bytes. */
#ifndef EVMSPILL_ASSEMBLE_ASSEMBLE_H
#define EVMSPILL_ASSEMBLE_ASSEMBLE_H

#include "asm/assembly.h"

/* Zero bytes that are filled later: 20 for a library, 32 for an immutable. */
struct hole {
    uint32_t offset;
    const char *name;
};

typedef VEC(struct hole) hole_vec;

struct bytecode {
    byte_vec bytes;      /* code, sub-assemblies, data, auxdata */
    uint32_t *item_pc;   /* by item, and one more for the end of the code */
    uint32_t *label_pc;  /* by label */
    hole_vec libraries;  /* ascending, those of the sub-assemblies included */
    hole_vec immutables; /* ascending, its own only */
};

struct unit;

/* Sub-assemblies and data that no item refers to are left out. A DUPX or SWAPX raises FAULT_INPUT.
 * Returns false if a label of a table does not fit its entry. */
bool assemble(const struct assembly *assembly, const struct unit *const *subs,
              enum evm_version evm_version, struct arena *arena, struct bytecode *result);

#endif
