/* maps.h - keeps a directory of spill maps true of a project, which is built a part at a time. */
#ifndef EVMSPILL_SOLC_MAPS_H
#define EVMSPILL_SOLC_MAPS_H

#include "compile/driver.h"
#include "solc/request.h"

/* Writes the map of each chosen contract, and removes those that earlier builds wrote for contracts
 * that are gone. Their names are those that one build of the whole project would give. */
void update_maps(struct compilation *compilation, const struct request *request,
                 const struct project *project);

#endif
