/* foundry_cache.h - keeps Foundry from reusing code that other settings made.
 *
 * Its cache knows a compiler by the release of Solidity alone. But before it reads that cache it
 * asks for the version, which is our chance to remove it. A stamp, cache/evmspill-commit, holds the
 * commit (see version.h) that made all the cached code. Neither function does anything outside a
 * project of Foundry's. */
#ifndef EVMSPILL_SOLC_FOUNDRY_CACHE_H
#define EVMSPILL_SOLC_FOUNDRY_CACHE_H

#include "solc/project.h"

/* For --version: unless the stamp holds `commit`, removes the cache and stamps it anew. */
void renew_foundry_cache(const struct project *project, const char *commit, struct arena *arena);

/* For a build: removes a stamp of another commit, which is there if Foundry asked for the version
 * from outside the project, or not at all. */
void note_foundry_build(const struct project *project, const char *commit, struct arena *arena);

#endif
