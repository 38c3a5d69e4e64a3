/* bytecode.h - an assembled unit, and all that its parent needs of it. */
#ifndef EVMSPILL_UNIT_BYTECODE_H
#define EVMSPILL_UNIT_BYTECODE_H

#include "support/vec.h"

enum {
    ADDRESS_BYTES = 20
};

/* Zero bytes that are filled later: 20 for a library, 32 for an immutable. */
struct hole {
    uint32_t offset;
    const char *name;
};

typedef VEC(struct hole) hole_vec;

/* An item may have no bytes: a marker, or the constant base of the ASSIGNIMMUTABLE after it. */
struct bytecode {
    byte_vec bytes;         /* code, 0xfe, sub-assemblies, data, auxdata */
    uint32_t auxdata_size;  /* with our mark */
    uint32_t *item_pc;      /* by item, and one more for the end of the code */
    uint32_t *label_pc;     /* by label; 0 for one that no item defines */
    uint32_t *label_values; /* by label of the input: what a parent's push of it yields */
    hole_vec libraries;     /* ascending, those of the sub-assemblies included */
    hole_vec immutables;    /* ascending, its own only */
};

#endif
