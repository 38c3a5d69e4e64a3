/* naming.h - completes a unit's report from the sources: names, lines and columns. */
#ifndef EVMSPILL_MAP_NAMING_H
#define EVMSPILL_MAP_NAMING_H

#include "map/sources.h"

/* `signatures` are those of the contract's external functions. The report stays as it is. */
struct map_unit name_unit(struct sources *sources, const struct compiled *unit,
                          const string_vec *signatures);

#endif
