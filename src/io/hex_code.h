/* hex_code.h - bytecode in hex, as solc, evmspill or a node prints it. */
#ifndef EVMSPILL_IO_HEX_CODE_H
#define EVMSPILL_IO_HEX_CODE_H

#include "support/text.h"

/* A library that is not linked reads as zeros. Raises FAULT_INPUT, with `name`, for other text. */
struct blob decode_hex_code(const char *name, struct blob text, struct arena *arena);

#endif
