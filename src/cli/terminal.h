/* terminal.h - what the commands share in talking to the user. */
#ifndef EVMSPILL_CLI_TERMINAL_H
#define EVMSPILL_CLI_TERMINAL_H

#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

#include "support/trap.h"

enum exit_status {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_USAGE = 2,
    EXIT_UNPROVED = 3,
    EXIT_INTERNAL = 70
};

/* Makes a closed pipe and a file size limit fail a write, where they would kill the process.
 * A hangup, Ctrl-C or SIGTERM still kills it, but leaves no temporary file. */
void survive_failed_writes(void);

/* Prints text that may come from the input, with control characters but tab and newline as \xNN. */
void print_escaped(FILE *stream, const char *text);

/* Prints "program: severity: message" on standard error. */
void print_message(const char *program, const char *severity, const char *message);

/* Prints a fault with what to do about it, and returns its exit status. */
enum exit_status print_fault(const char *program, enum fault fault, const char *message);

enum {
    OPTION_PROBLEM_SIZE = 256
};

struct option_problem {
    char text[OPTION_PROBLEM_SIZE];
};

/* What is wrong, just after getopt_long() has returned ':' or '?' as its `result`. */
struct option_problem describe_bad_option(int result, char *const *words,
                                          const struct option *table);

/* Closes standard output, and returns EXIT_FAILED with a message if something was lost. */
enum exit_status finish_output(const char *program);

/* Start one with start_progress(), and pass it to show_progress(). */
struct progress_line {
    const char *program;
    struct timespec start;
    bool shown;
    bool compiled; /* what is counted now is proofs */
};

/* False, so that there is nothing to show, unless standard error is a terminal. */
bool start_progress(struct progress_line *line, const char *program);

/* Shows nothing in the first half second, and erases the line when done == total. */
void show_progress(void *line, size_t done, size_t total);

#endif
