/* assemble.h - from legal assembly to bytes. */
#ifndef EVMSPILL_ASSEMBLE_ASSEMBLE_H
#define EVMSPILL_ASSEMBLE_ASSEMBLE_H

#include "asm/assembly.h"
#include "unit/bytecode.h"
#include "unit/settings.h"

enum {
    /* The most words that the code of an ASSIGNIMMUTABLE puts on top of its two operands. */
    ASSIGN_IMMUTABLE_EXTRA_WORDS = 2
};

/* Raises FAULT_INPUT at the first opcode that `evm_version` lacks. */
void require_opcodes(const struct assembly *assembly, enum evm_version evm_version,
                     struct trap *trap);

/* `subs` are those of its unit, assembled. Subs and data whose offset no item pushes are left out.
 * A DUPX or SWAPX raises FAULT_INPUT. Returns false if a label of a table does not fit its entry.
 */
bool assemble(const struct assembly *assembly, const struct bytecode *const *subs,
              const struct settings *settings, struct arena *arena, struct bytecode *result);

#endif
