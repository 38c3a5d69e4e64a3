/* hashes.h - KECCAK256 of bytes that are known or unchanged: folded, or taken from an earlier one.
 */
#ifndef EVMSPILL_OPT_MEMORY_HASHES_H
#define EVMSPILL_OPT_MEMORY_HASHES_H

#include "opt/memory/facts.h"

enum {
    MAX_PIECES = 8
};

/* The first bytes of a word. */
struct piece {
    value_id word;
    uint32_t size;
};

struct hash {
    value_id value;
    uint32_t epoch;
    uint32_t size; /* in bytes */
    uint32_t count;
    struct piece pieces[MAX_PIECES];
};

/* The hashes of one function so far. It starts zeroed, and grows in program.scratch. */
struct hashes {
    VEC(struct hash) list;
    struct table latest; /* by a digest of the pieces: an index into `list` */
};

/* Returns a value that can stand for the KECCAK256 `value` of the bytes at `input`, or NO_ID.
 * Blocks must come in reverse post-order. Needs estimate_frequency(). */
value_id find_equal_hash(struct hashes *hashes, const struct alias_analysis *aliases,
                         struct facts *facts, value_id value, const struct memory_location *input);

#endif
