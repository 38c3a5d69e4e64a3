/* options.h - what the user asks for. One table serves the commands, their help and the API. */
#ifndef EVMSPILL_COMPILE_OPTIONS_H
#define EVMSPILL_COMPILE_OPTIONS_H

#include "compile/libraries.h"
#include "evmspill.h"
#include "unit/settings.h"

/* Start from default_options(). */
struct options {
    /* Until the input decides them, `evm_version` is EVM_VERSION_COUNT and `reach` is 0. */
    struct settings settings;
    struct libraries libraries;
    string_vec library_lists; /* as they were given; each may be the path of a file */
    uint32_t jobs;            /* 0 for one a processor */
    const char *base_path;

    const char *contract;
    enum evmspill_output format;
    bool has_format;
    const char *output;
    const char *map;
    const char *output_dir;
};

/* Those before OPTION_BASE_PATH say what to write, and where. */
enum option_id {
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_CONTRACT,
    OPTION_MAP,
    OPTION_OUTPUT_DIR,
    OPTION_PASSES,
    OPTION_BASE_PATH,
    OPTION_OPTIMISE,
    OPTION_RUNS,
    OPTION_EVM_VERSION,
    OPTION_LIBRARIES,
    OPTION_REACH,
    OPTION_ASSUME_MEMORY_SAFE,
    OPTION_PROVE,
    OPTION_JOBS,
    OPTION_DUMP,
    OPTION_DISABLE,
    OPTION_VERIFY,
    OPTION_COUNT,
};

struct option_info {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* what the help calls it, or NULL if there is none */
    const char *help;
};

extern const struct option_info option_table[OPTION_COUNT];

struct options default_options(void);

/* Copies `value`. An unknown name or a wrong value raises FAULT_USAGE. */
void options_set(struct options *options, const char *name, const char *value, struct arena *arena);

/* EVM_VERSION_COUNT if there is none of that name. */
enum evm_version find_evm_version(const char *name);

#endif
