/* verdicts.h - what --prove tells the user. */
#ifndef EVMSPILL_WRITE_VERDICTS_H
#define EVMSPILL_WRITE_VERDICTS_H

#include "compile/driver.h"

struct verdicts {
    string_vec proved; /* a line for each such unit, with its premises */
    uint32_t unproved;
};

/* Call it after compile_contracts(), before anything is written; without --prove it does nothing.
 * Each unproved unit gets a warning. A refuted one is saved in a temporary file, and raises
 * FAULT_INTERNAL. */
struct verdicts state_verdicts(struct compilation *compilation);

#endif
