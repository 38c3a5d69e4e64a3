/* search.h - finds producers on this machine. Nothing is downloaded. */
#ifndef EVMSPILL_SOLC_SEARCH_H
#define EVMSPILL_SOLC_SEARCH_H

#include "solc/project.h"

/* The files that the project's setting may mean, the best first. npm's solcjs is given as the
 * soljson.js beside it. The first that is not evmspill-solc itself, and has the version if the
 * setting is one, is the producer. */
string_vec find_producers(const struct project *project, struct arena *arena);

/* Whether the file is a WebAssembly build of solc, for Node to load. */
bool is_soljson(const char *path);

#endif
