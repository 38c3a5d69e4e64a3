/* ipfs.h - the hash by which solc's bytecode names its metadata. */
#ifndef EVMSPILL_SOLC_IPFS_H
#define EVMSPILL_SOLC_IPFS_H

#include "support/text.h"

enum {
    IPFS_HASH_BYTES = 34
};

/* The multihash (CID version 0) that IPFS gives a file that is not empty. */
struct blob ipfs_hash(struct blob file, struct arena *arena);

#endif
