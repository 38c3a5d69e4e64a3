/* project.h - a project's three settings, from the environment or else from its evmspill.json. */
#ifndef EVMSPILL_SOLC_PROJECT_H
#define EVMSPILL_SOLC_PROJECT_H

#include "asm/assembly.h"

struct project {
    const char *producer;
    string_vec flags;
    const char *map_directory; /* or NULL */
};

/* Looks for evmspill.json in `base_path` if that is given, then in the working directory, then in
 * the root of the project around it. With no producer, raises FAULT_USAGE and says how to get one.
 */
struct project read_project(const char *base_path, struct arena *arena);

#endif
