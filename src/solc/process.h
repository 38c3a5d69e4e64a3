/* process.h - runs another program, directly and with no shell. */
#ifndef EVMSPILL_SOLC_PROCESS_H
#define EVMSPILL_SOLC_PROCESS_H

#include "support/text.h"

struct process {
    const char *name;     /* of the producer, for messages */
    string_vec arguments; /* the program first, which is looked for in PATH if it has no slash */
    struct blob input;

    /* Gets the standard output, which holds only until it returns. */
    void (*use)(void *context, struct blob output);
    void *context;
};

/* Raises FAULT_SYSTEM unless the program starts and exits with status 0. The start of its standard
 * error goes into that message, or else to our own standard error. A signal that ends us meanwhile
 * is passed on to it. */
void run_process(const struct process *process, struct arena *arena);

/* A program's text as a string that is safe to quote: other bytes than ASCII's printable ones and
 * line ends become question marks. */
const char *printable(struct blob text, struct arena *arena);

#endif
