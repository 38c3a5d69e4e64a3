/* stamp.h - marks bytecode as ours, so that it cannot pass for solc's. */
#ifndef EVMSPILL_ASSEMBLE_STAMP_H
#define EVMSPILL_ASSEMBLE_STAMP_H

#include "asm/assembly.h"

/* Where `auxdata` is a CBOR map followed by its length in two bytes, the same with a last entry
 * "evmspill": our version in three bytes, the form that solc gives its own. It takes the place of
 * an earlier stamp. Any other auxdata comes back as it is. */
struct blob stamp_auxdata(struct blob auxdata, struct arena *arena);

#endif
