/* settings.h - everything that shapes the code of one unit. assemble/stamp.c records each. */
#ifndef EVMSPILL_UNIT_SETTINGS_H
#define EVMSPILL_UNIT_SETTINGS_H

#include "evm/opcode.h"

enum level {
    LEVEL_O0,
    LEVEL_O2,
    LEVEL_OS
};

enum {
    DEFAULT_RUNS = 200,
    MIN_REACH = 4
};

struct settings {
    enum level level;
    uint32_t runs;
    uint32_t reach; /* MIN_REACH to EVM_REACH; EVM_EXTENDED_REACH where DUPN exists */
    enum evm_version evm_version;
    bool assume_memory_safe;
    bool report;          /* gather what the spill map needs; never changes the code */
    bool prove;           /* never changes the code */
    bool verify;          /* run the IR verifier after every pass */
    const char *dump;     /* the pass after which to print the IR, or NULL */
    const char *passes;   /* run only these, separated by commas, and give the IR; or NULL */
    const char *disabled; /* passes and features to switch off, separated by commas, or NULL */
};

/* Whether `name` is absent from `disabled`. */
bool settings_enable(const struct settings *settings, const char *name);

#endif
