/* read.h - reads a spill map that may come from anyone.
 *
 * A map with a DTD is refused, so there are no entities, and nothing else is ever opened. In the
 * result every ID and index is in range, spans ascend, and holes and accesses lie in the code. */
#ifndef EVMSPILL_INSPECT_READ_H
#define EVMSPILL_INSPECT_READ_H

#include "map/model.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    MAP_MAX_BYTES = 1 << 28
};

/* Raises FAULT_INPUT with a message that starts with `path`. With a `schema`, which is the text of
 * an XSD, the map must be valid against it too. */
struct spill_map *read_map(const char *path, struct blob xml, const char *schema,
                           struct arena *arena);

#endif
