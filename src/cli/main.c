/* main.c - the evmspill command: options in, messages and an exit status out. */
#include "cli/arguments.h"
#include "cli/terminal.h"
#include "evmspill.h"

static const char program[] = "evmspill";

static enum exit_status print_help(void)
{
    (void)fputs("Usage: evmspill [OPTION]... INPUT\n"
                "Compile EVM assembly with deep stack accesses to legal bytecode.\n"
                "INPUT is a Solidity compiler's standard JSON, combined JSON, --asm-json or --asm\n"
                "output, or assembly written by hand; - is standard input.\n\n",
                stdout);
    print_option_help(stdout);
    (void)fputs("\nExit status: 0 done, 1 bad input or a failed write, 2 usage, 3 unproved,\n"
                "70 our own fault. See evmspill(1) for more.\n",
                stdout);
    return finish_output(program);
}

static enum exit_status report(const struct evmspill *compiler, enum evmspill_status status)
{
    for (size_t i = 0; evmspill_dump(compiler, i) != NULL; i++)
        print_escaped(stderr, evmspill_dump(compiler, i));
    for (size_t i = 0; evmspill_proved(compiler, i) != NULL; i++)
        print_message(program, "note", evmspill_proved(compiler, i));
    for (size_t i = 0; evmspill_warning(compiler, i) != NULL; i++)
        print_message(program, "warning", evmspill_warning(compiler, i));
    switch (status) {
    case EVMSPILL_OK:
        return EXIT_DONE;
    case EVMSPILL_UNPROVED:
        print_message(program, "error", evmspill_error(compiler));
        return EXIT_UNPROVED;
    case EVMSPILL_BAD_USAGE:
        return print_fault(program, FAULT_USAGE, evmspill_error(compiler));
    case EVMSPILL_INTERNAL_ERROR:
        return print_fault(program, FAULT_INTERNAL, evmspill_error(compiler));
    default:
        return print_fault(program, FAULT_INPUT, evmspill_error(compiler));
    }
}

static enum exit_status run(struct evmspill *compiler, int argc, char **argv)
{
    struct arguments arguments;
    struct progress_line progress;

    start_arguments(&arguments, argc, argv);
    for (int id; (id = next_argument(&arguments)) != ARGUMENT_END;) {
        if (id == ARGUMENT_WRONG)
            return print_fault(program, FAULT_USAGE, arguments.problem.text);
        if (id == ARGUMENT_HELP)
            return print_help();
        if (id == ARGUMENT_VERSION) {
            (void)printf("%s %s\n", program, evmspill_version());
            return finish_output(program);
        }
        const enum evmspill_status status =
            evmspill_set_option(compiler, option_table[id].name, arguments.value);
        if (status != EVMSPILL_OK)
            return report(compiler, status);
    }
    if (arguments.first_operand != argc - 1)
        return print_fault(program, FAULT_USAGE,
                           arguments.first_operand < argc ? "more than one input is given"
                                                          : "no input is given");
    if (start_progress(&progress, program))
        evmspill_set_progress(compiler, show_progress, &progress);
    return report(compiler, evmspill_run(compiler, argv[arguments.first_operand]));
}

int main(int argc, char **argv)
{
    struct evmspill *compiler = evmspill_new();

    if (compiler == NULL)
        return (int)print_fault(program, FAULT_SYSTEM, "out of memory");
    survive_failed_writes();
    const enum exit_status status = run(compiler, argc, argv);
    evmspill_free(compiler);
    return (int)status;
}
