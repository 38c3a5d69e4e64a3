#include "cli/arguments.h"

enum {
    LONG_OPTION = 256, /* added to an ID, to keep it apart from the letters */
    HELP_COLUMN = 20
};

void start_arguments(struct arguments *arguments, int count, char **words)
{
    *arguments = (struct arguments){.count = count, .words = words};
    for (int id = 0; id < OPTION_COUNT; id++)
        arguments->table[id] = (struct option){
            option_table[id].name,
            option_table[id].argument != NULL ? required_argument : no_argument,
            NULL,
            LONG_OPTION + id,
        };
    arguments->table[ARGUMENT_HELP] =
        (struct option){"help", no_argument, NULL, LONG_OPTION + ARGUMENT_HELP};
    arguments->table[ARGUMENT_VERSION] =
        (struct option){"version", no_argument, NULL, LONG_OPTION + ARGUMENT_VERSION};
    optind = 0;
}

int next_argument(struct arguments *arguments)
{
    const int result =
        getopt_long(arguments->count, arguments->words, ":ho:O:j:", arguments->table, NULL);

    arguments->value = optarg;
    arguments->first_operand = optind;
    if (result == -1)
        return ARGUMENT_END;
    if (result >= LONG_OPTION)
        return result - LONG_OPTION;
    if (result == 'h')
        return ARGUMENT_HELP;
    for (int id = 0; id < OPTION_COUNT; id++)
        if (option_table[id].letter == result)
            return id;
    arguments->problem = describe_bad_option(result, arguments->words, arguments->table);
    return ARGUMENT_WRONG;
}

static void print_option(FILE *stream, const struct option_info *option)
{
    const bool has_value = option->argument != NULL;
    const size_t length = strlen(option->name) + (has_value ? 1 + strlen(option->argument) : 0);

    if (option->letter != 0)
        (void)fprintf(stream, "  -%c, ", option->letter);
    else
        (void)fputs("      ", stream);
    (void)fprintf(stream, "--%s%s%s%*s%s\n", option->name, has_value ? "=" : "",
                  has_value ? option->argument : "", HELP_COLUMN - (int)length, "", option->help);
}

void print_option_help(FILE *stream)
{
    for (int id = 0; id < OPTION_COUNT; id++)
        print_option(stream, &option_table[id]);
    print_option(stream, &(struct option_info){"help", 'h', NULL, "print this help"});
    print_option(stream, &(struct option_info){"version", 0, NULL, "print the version"});
}
