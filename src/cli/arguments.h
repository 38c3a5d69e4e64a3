/* arguments.h - walks a command line by the table of compile/options.h, with getopt_long(). */
#ifndef EVMSPILL_CLI_ARGUMENTS_H
#define EVMSPILL_CLI_ARGUMENTS_H

#include <getopt.h>
#include <stdio.h>

#include "cli/terminal.h"
#include "compile/options.h"

/* Beside each enum option_id. */
enum {
    ARGUMENT_HELP = OPTION_COUNT,
    ARGUMENT_VERSION,
    ARGUMENT_WRONG,
    ARGUMENT_END
};

struct arguments {
    int count;
    char **words; /* the first is the program's name */
    struct option table[ARGUMENT_WRONG + 1];
    const char *value;             /* of the last option, or NULL */
    struct option_problem problem; /* after ARGUMENT_WRONG */
    int first_operand;             /* after ARGUMENT_END */
};

/* getopt_long() has global state, so only one walk may be under way. It may reorder `words`. */
void start_arguments(struct arguments *arguments, int count, char **words);
int next_argument(struct arguments *arguments);

void print_option_help(FILE *stream);

#endif
