/* assemble.h - from legal assembly to bytes. */
#ifndef EVMSPILL_ASSEMBLE_ASSEMBLE_H
#define EVMSPILL_ASSEMBLE_ASSEMBLE_H

#include "asm/assembly.h"

enum {
    ADDRESS_BYTES = 20,
    /* The most words that the code of an ASSIGNIMMUTABLE puts on top of its two operands. */
    ASSIGN_IMMUTABLE_EXTRA_WORDS = 2
};

/* Zero bytes that are filled later: 20 for a library, 32 for an immutable. */
struct hole {
    uint32_t offset;
    const char *name;
};

typedef VEC(struct hole) hole_vec;

/* An item may have no bytes: a marker, or the constant base of the ASSIGNIMMUTABLE after it. */
struct bytecode {
    byte_vec bytes;      /* code, 0xfe, sub-assemblies, data, auxdata with our version */
    uint32_t *item_pc;   /* by item, and one more for the end of the code */
    uint32_t *label_pc;  /* by label; 0 for one that no item defines */
    hole_vec libraries;  /* ascending, those of the sub-assemblies included */
    hole_vec immutables; /* ascending, its own only */
};

struct unit;

/* Raises FAULT_INPUT at the first opcode that `evm_version` lacks. */
void require_opcodes(const struct assembly *assembly, enum evm_version evm_version,
                     struct trap *trap);

/* Sub-assemblies and data whose offset no item pushes are left out. A DUPX or SWAPX raises
 * FAULT_INPUT. Returns false if a label of a table does not fit its entry. */
bool assemble(const struct assembly *assembly, const struct unit *const *subs,
              enum evm_version evm_version, struct arena *arena, struct bytecode *result);

#endif
