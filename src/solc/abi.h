/* abi.h - gets one contract's ABI out of the producer's output, for a Makefile. */
#ifndef EVMSPILL_SOLC_ABI_H
#define EVMSPILL_SOLC_ABI_H

#include "support/arena.h"

/* `contract` is Name or file:Name, and may be an interface. It may be NULL if there is only one. */
void extract_abi(const char *input_path, const char *contract, const char *output,
                 struct arena *arena);

#endif
