/* metadata.h - the request that a contract's own metadata stands for. */
#ifndef EVMSPILL_SOLC_METADATA_H
#define EVMSPILL_SOLC_METADATA_H

#include "io/json.h"
#include "solc/producer.h"

/* The contract that `root` is the metadata of, as file:Name; NULL if it is no metadata. */
const char *metadata_target(const struct json *root, struct arena *arena);

/* Edits metadata into a request with no selection. A source that it does not embed is read from
 * the base path or an include path; raises FAULT_INPUT if none there has the stated hash. */
void turn_into_request(struct json *metadata, const struct import_paths *paths,
                       struct arena *arena);

#endif
