#include "support/trap.h"

#include <string.h>

bool trap_run(struct trap *trap, void (*body)(void *), void *argument)
{
    jmp_buf here;
    jmp_buf *const outer = trap->target;

    trap->target = &here;
    trap->fault = FAULT_NONE;
    if (setjmp(here) != 0) {
        trap->target = outer;
        return false;
    }
    body(argument);
    trap->target = outer;
    return true;
}

void trap_raise(struct trap *trap, enum fault fault, const char *format, ...)
{
    char message[TRAP_MESSAGE_SIZE]; /* an argument may be the previous message */

    FORMAT_MESSAGE(message, format);
    memcpy(trap->message, message, sizeof message);
    trap->fault = fault;
    trap_rethrow(trap);
}

void trap_rethrow(struct trap *trap)
{
    longjmp(*trap->target, 1);
}
