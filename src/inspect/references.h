/* references.h - what must hold of a map before anything may index by its numbers. */
#ifndef EVMSPILL_INSPECT_REFERENCES_H
#define EVMSPILL_INSPECT_REFERENCES_H

#include "map/model.h"

/* Raises FAULT_INPUT unless the map keeps the promises of inspect/read.h. */
void check_references(const char *path, const struct spill_map *map, struct trap *trap);

#endif
