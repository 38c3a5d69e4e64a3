/* links.h - the two ends of a proof: from the input to the first IR, and from items to bytes. */
#ifndef EVMSPILL_PROVE_LINKS_H
#define EVMSPILL_PROVE_LINKS_H

#include "asm/assembly.h"
#include "prove/finding.h"
#include "unit/bytecode.h"

/* Shows that `program` gives the result of its unit's assembly, where label i has the number
 * `first_label + i`. `exported` has those numbers as the unit's parent is given them, and `subs`
 * are the unit's own. It may add constants to the program, and changes nothing else. */
struct finding prove_input(struct program *program, uint32_t first_label, const uint32_t *exported,
                           const struct bytecode *const *subs, struct arena *scratch);

/* What code that was not lifted leaves open, beyond expand/replay.c. A `location` is an item. */
struct finding prove_unlifted(const struct assembly *input);

/* Shows that the bytes and holes of `bytecode` are those of `items`, or refutes it. A `location` is
 * an item. */
struct finding prove_output(const struct assembly *items, const struct bytecode *bytecode,
                            const struct bytecode *const *subs, enum evm_version evm_version,
                            struct arena *scratch);

#endif
