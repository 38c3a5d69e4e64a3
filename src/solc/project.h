/* project.h - where a project is, and its three settings, from the environment or else from its
 * evmspill.json. */
#ifndef EVMSPILL_SOLC_PROJECT_H
#define EVMSPILL_SOLC_PROJECT_H

#include "asm/assembly.h"

enum build_tool {
    TOOL_NONE,
    TOOL_FOUNDRY,
    TOOL_HARDHAT
};

struct project {
    const char *root; /* the working directory, if nothing marks another */
    enum build_tool tool;
    string_vec package_folders; /* whose node_modules count as the project's, nearest first */

    const char *producer; /* a path, a name or a version; or NULL */
    string_vec flags;
    bool has_passing_flags;    /* from the environment, and not those of the file */
    const char *map_directory; /* or NULL */
};

/* Looks for evmspill.json in `base_path` if that is given, then in the working directory, then in
 * the root of the project around it. `command` is the name that we were run by: solc-VERSION makes
 * that version the producer. */
struct project read_project(const char *command, const char *base_path, struct arena *arena);

/* Whether the text is three numbers between dots. */
bool is_version(const char *text);

/* A path that is relative to `folder`, unless it is absolute. */
const char *path_from(const char *folder, const char *path, struct arena *arena);

#endif
