/* spill_map.h - gathers what the input knows of its sources, and has src/map write the XML. */
#ifndef EVMSPILL_WRITE_SPILL_MAP_H
#define EVMSPILL_WRITE_SPILL_MAP_H

#include "compile/driver.h"
#include "map/write.h"

/* Those of the contracts that were compiled, and all that the input says of their sources. */
struct map_request gather_map_request(const struct compilation *compilation,
                                      const id_vec *contracts, struct arena *arena);

/* The contracts must have been compiled with settings.report. With `embedded`, the map also covers
 * what they embed. It may add warnings. */
struct blob render_spill_map(struct compilation *compilation, const id_vec *contracts,
                             bool embedded);

#endif
