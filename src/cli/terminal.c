#include "cli/terminal.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "io/file.h"

#define QUIET_SECONDS 0.5

enum {
    DELETE = 0x7f,
    C1_LEAD = 0xc2, /* with 0x80 to 0x9f, the UTF-8 of the second set of control characters */
    C1_FIRST = 0x80,
    C1_LAST = 0x9f,
    PROGRESS_WIDTH = 60
};

static void die_tidily(int number)
{
    remove_temporary_files();
    (void)raise(number);
}

void survive_failed_writes(void)
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction tidy = {.sa_handler = die_tidily, .sa_flags = SA_RESETHAND};

    (void)sigfillset(&tidy.sa_mask);
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction old;

        if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            (void)sigaction(fatal[i], &tidy, NULL);
    }
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

static size_t control_length(const unsigned char *text)
{
    if (text[0] == C1_LEAD && text[1] >= C1_FIRST && text[1] <= C1_LAST)
        return 2;
    return (text[0] < ' ' && text[0] != '\n' && text[0] != '\t') || text[0] == DELETE;
}

void print_escaped(FILE *stream, const char *text)
{
    const unsigned char *next = (const unsigned char *)text;

    while (*next != '\0') {
        size_t plain = 0;

        while (control_length(next + plain) == 0)
            plain++;
        (void)fwrite(next, 1, plain, stream);
        next += plain;
        for (size_t left = *next != '\0' ? control_length(next) : 0; left > 0; left--)
            (void)fprintf(stream, "\\x%02x", *next++);
    }
}

void print_message(const char *program, const char *severity, const char *message)
{
    (void)fprintf(stderr, "%s: %s: ", program, severity);
    print_escaped(stderr, message);
    (void)fputc('\n', stderr);
}

enum exit_status print_fault(const char *program, enum fault fault, const char *message)
{
    print_message(program, fault == FAULT_INTERNAL ? "internal error" : "error", message);
    if (fault == FAULT_USAGE) {
        (void)fprintf(stderr, "Try '%s --help'.\n", program);
        return EXIT_USAGE;
    }
    if (fault != FAULT_INTERNAL)
        return EXIT_FAILED;
    (void)fputs("This is a fault of evmspill. Please report it, with the input.\n", stderr);
    return EXIT_INTERNAL;
}

/* Within a run of letters, optind stays, and `word` is an earlier one. */
static bool is_long_culprit(int result, const char *word, const struct option *table)
{
    if (optopt == 0)
        return true;
    for (; strncmp(word, "--", 2) == 0 && table->name != NULL; table++)
        if (table->val == optopt && strncmp(table->name, word + 2, strcspn(word + 2, "=")) == 0)
            return result == ':' || (table->has_arg == no_argument && strchr(word, '=') != NULL);
    return false;
}

struct option_problem describe_bad_option(int result, char *const *words,
                                          const struct option *table)
{
    const char letter[] = {'-', (char)optopt, '\0'};
    const bool is_long = is_long_culprit(result, words[optind - 1], table);
    const char *given = is_long ? words[optind - 1] : letter;
    const char *fault = is_long && optopt != 0 ? "takes no value" : "is no option";
    struct option_problem problem;

    (void)snprintf(problem.text, sizeof problem.text, "%.*s %s", (int)strcspn(given, "="), given,
                   result == ':' ? "needs a value" : fault);
    return problem;
}

enum exit_status finish_output(const char *program)
{
    const bool lost = ferror(stdout) != 0;

    if (fclose(stdout) == 0 && !lost)
        return EXIT_DONE;
    (void)fprintf(stderr, "%s: error: <stdout>: cannot write: %s\n", program, strerror(errno));
    return EXIT_FAILED;
}

bool start_progress(struct progress_line *line, const char *program)
{
    *line = (struct progress_line){.program = program};
    return isatty(STDERR_FILENO) != 0 && clock_gettime(CLOCK_MONOTONIC, &line->start) == 0;
}

static double seconds_since(struct timespec start)
{
    struct timespec now = start;

    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)(now.tv_sec - start.tv_sec) + 1e-9 * (double)(now.tv_nsec - start.tv_nsec);
}

void show_progress(void *line, size_t done, size_t total)
{
    struct progress_line *progress = line;
    const double seconds = seconds_since(progress->start);

    if (done < total && seconds >= QUIET_SECONDS) {
        (void)fprintf(stderr, "\r%s: %s %zu of %zu units", progress->program,
                      progress->compiled ? "checked" : "compiled", done, total);
        if (progress->compiled)
            (void)fprintf(stderr, " in %.0f s", seconds);
        progress->shown = true;
    } else if (progress->shown) {
        (void)fprintf(stderr, "\r%*s\r", PROGRESS_WIDTH, "");
    }
    progress->compiled |= done == total;
}
