/* driver.h - compiles the chosen contracts of one input.
 *
 * Start a compilation as `(struct compilation){.arena = arena, .input = input, .options = ...}`,
 * choose contracts, and call compile_contracts(). src/write turns the result into outputs. */
#ifndef EVMSPILL_COMPILE_DRIVER_H
#define EVMSPILL_COMPILE_DRIVER_H

#include "compile/options.h"
#include "compile/pool.h"
#include "read/input.h"

struct warning {
    const struct contract *contract; /* or NULL */
    const char *message;             /* names the contract itself */
    const char *code;                /* solc's number for the same warning, or NULL */
};

struct compilation {
    struct arena *arena;
    struct input *input;
    struct options options;
    struct progress progress;
    id_vec chosen; /* indices of contracts; those without code are passed over */

    struct settings settings; /* with the EVM version and the reach decided */
    struct compiled *units;   /* by index in input.units; one that is not needed has no input */
    VEC(struct warning) warnings;
    struct names warning_messages;
    struct pool pools[PHASE_COUNT];
};

/* The contracts with code. Given a Name or file:Name, the one that it means, or FAULT_USAGE. */
id_vec choose_contracts(const struct input *input, const char *name, struct arena *arena);

/* Raises FAULT_USAGE with `problem`, then the contracts' names, one a line. */
_Noreturn void fail_with_contracts(const struct input *input, const id_vec *contracts,
                                   const char *problem, struct arena *arena);

/* Compiles the chosen contracts and all that they embed, and proves them if asked. Call it once. */
void compile_contracts(struct compilation *compilation);

/* NULL if the contract has no such code, or it was not compiled. */
const struct compiled *creation_unit(const struct compilation *compilation,
                                     const struct contract *contract);
const struct compiled *runtime_unit(const struct compilation *compilation,
                                    const struct contract *contract);

/* Copies the message. One that has been given before is dropped. */
void add_warning(struct compilation *compilation, struct warning warning);

/* Frees the units' results, also after a fault. Call it before the arena is freed. */
void compilation_free(struct compilation *compilation);

#endif
