/* trap.h - how a stage gives up.
 *
 * All memory belongs to arenas, so a stage that fails jumps straight back to the driver that owns
 * them. A trap belongs to one thread. */
#ifndef EVMSPILL_SUPPORT_TRAP_H
#define EVMSPILL_SUPPORT_TRAP_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

enum fault {
    FAULT_NONE,
    FAULT_INPUT,      /* the input is wrong or past a limit */
    FAULT_UNLIFTABLE, /* the input may be valid, but has no SSA form that we can find */
    FAULT_SYSTEM,     /* out of memory, or a failed read or write */
    FAULT_USAGE,      /* the options are wrong */
    FAULT_INTERNAL,   /* a broken invariant: our own bug */
};

enum {
    TRAP_MESSAGE_SIZE = 2048
};

/* In a function whose last named parameter is `format`: prints its arguments into an array. */
#define FORMAT_MESSAGE(array, format)                                                              \
    do {                                                                                           \
        va_list arguments_;                                                                        \
        va_start(arguments_, format);                                                              \
        (void)vsnprintf((array), sizeof(array), (format), arguments_);                             \
        va_end(arguments_);                                                                        \
    } while (0)

struct trap {
    jmp_buf *target; /* set by trap_run() */
    enum fault fault;
    char message[TRAP_MESSAGE_SIZE];
};

/* Runs `body`; returns false if it raised, with the fault and message in `trap`. Calls nest. */
bool trap_run(struct trap *trap, void (*body)(void *), void *argument);

_Noreturn void trap_raise(struct trap *trap, enum fault fault, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Passes the fault that an inner trap_run() caught on to the enclosing one. */
_Noreturn void trap_rethrow(struct trap *trap);

#endif
