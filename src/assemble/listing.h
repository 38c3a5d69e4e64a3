/* listing.h - the texts that solc gives beside a bytecode. Both are ASCII that JSON need not
 * escape. */
#ifndef EVMSPILL_ASSEMBLE_LISTING_H
#define EVMSPILL_ASSEMBLE_LISTING_H

#include "assemble/assemble.h"

/* `sourceMap`, compressed, with one entry for each instruction of the code. `bytecode` is what
 * assemble() made of `assembly`. */
char *encode_source_map(const struct assembly *assembly, const struct bytecode *bytecode,
                        struct arena *arena);

/* `opcodes`: all the bytes read as instructions, data included. */
char *encode_opcodes(const uint8_t *bytes, size_t size, enum evm_version evm_version,
                     struct arena *arena);

#endif
