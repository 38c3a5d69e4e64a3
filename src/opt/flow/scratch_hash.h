/* scratch_hash.h - a KECCAK256 of the scratch space, as a function of the words just stored there.
 * So the slot of a mapping's entry, or of an array's data, can move like arithmetic. */
#ifndef EVMSPILL_OPT_FLOW_SCRATCH_HASH_H
#define EVMSPILL_OPT_FLOW_SCRATCH_HASH_H

#include "ir/ir.h"

enum {
    SCRATCH_WORDS = 2
};

/* What the first words of memory hold. */
struct scratch {
    uint32_t count;
    value_id words[SCRATCH_WORDS];
};

/* What the instruction at `index` of a block's body hashes. The count is 0 if it is no such hash.
 */
struct scratch read_scratch_hash(const struct function *fn, const struct block *block,
                                 uint32_t index);

/* Moves the hash to the end of a block, as move_to_end() does, behind new stores of its words. What
 * they overwrite is loaded into `saved`, which starts empty and serves all that move to the block.
 */
void move_scratch_hash(struct function *fn, value_id value, const struct scratch *hashed,
                       block_id block, struct scratch *saved);

/* Puts that back. `stores` removes what is not needed. */
void restore_scratch(struct function *fn, block_id block, const struct scratch *saved);

#endif
