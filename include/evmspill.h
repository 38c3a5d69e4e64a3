/* evmspill.h - compiles EVM assembly with deep stack accesses to legal bytecode. See evmspill(3).
 *
 * The library never prints or exits. A compiler serves one input, and one
 * thread at a time; different compilers are independent. Every string that it returns lasts until
 * evmspill_free(), but for the error message, which lasts until the next call that has a status. */
#ifndef EVMSPILL_H
#define EVMSPILL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct evmspill;

enum evmspill_status {
    EVMSPILL_OK,
    EVMSPILL_BAD_INPUT,
    EVMSPILL_BAD_USAGE,      /* a wrong option, or calls in the wrong order */
    EVMSPILL_SYSTEM_ERROR,   /* out of memory, or a failed read or write */
    EVMSPILL_INTERNAL_ERROR, /* our own fault, as when a proof is refuted */
    EVMSPILL_UNPROVED /* with the option "prove": the outputs are there, but not all are proved */
};

enum evmspill_output {
    EVMSPILL_BIN,         /* one contract's creation code in hex */
    EVMSPILL_BIN_RUNTIME, /* its runtime code in hex */
    EVMSPILL_JSON,        /* the standard-JSON document */
    EVMSPILL_ASM,         /* the result as a text listing */
    EVMSPILL_MAP          /* the spill map in XML; needs EVMSPILL_WITH_MAP */
};

enum {
    EVMSPILL_WITH_MAP = 1 /* a flag of evmspill_compile() */
};

const char *evmspill_version(void);

/* NULL when out of memory. */
struct evmspill *evmspill_new(void);
void evmspill_free(struct evmspill *compiler);

/* `name` is a long option of evmspill(1) without its dashes; `value` is NULL if it takes none. */
enum evmspill_status evmspill_set_option(struct evmspill *compiler, const char *name,
                                         const char *value);

/* `report` is called on the calling thread as units finish; the last call has done == total.
 * With the option "prove" it then counts them again, as they are proved. */
void evmspill_set_progress(struct evmspill *compiler,
                           void (*report)(void *context, size_t done, size_t total), void *context);

/* Compiles an input of any shape. `name` stands for it in messages. */
enum evmspill_status evmspill_compile(struct evmspill *compiler, const char *name, const void *text,
                                      size_t size, unsigned flags);

/* Does what the command does: compiles a file, and writes the outputs that the options ask for. */
enum evmspill_status evmspill_run(struct evmspill *compiler, const char *path);

/* The file:Name of each compiled contract in turn, then NULL. */
const char *evmspill_contract(const struct evmspill *compiler, size_t index);

/* `contract` is Name or file:Name. NULL means all that were compiled, which for hex must be one. */
enum evmspill_status evmspill_output(struct evmspill *compiler, enum evmspill_output output,
                                     const char *contract, const char **text);

/* Why the last call failed, or "". */
const char *evmspill_error(const struct evmspill *compiler);

/* Each warning in turn, and each unit's text for the option "dump" in turn, then NULL. */
const char *evmspill_warning(const struct evmspill *compiler, size_t index);
const char *evmspill_dump(const struct evmspill *compiler, size_t index);

/* A line for each unit that is proved, with what that assumes, then NULL. The rest are warnings. */
const char *evmspill_proved(const struct evmspill *compiler, size_t index);

#ifdef __cplusplus
}
#endif

#endif
