/* main.c - the evmspill-map command. */
#include <getopt.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "config.h"
#include "inspect/commands.h"
#include "inspect/read.h"
#include "io/file.h"

enum {
    MAX_BYTECODE_TEXT = 1 << 28,
};

/* Each is also the bit that allows it in a subcommand. */
enum option_bit {
    WITH_JSON = 1 << 8,
    WITH_CONTRACT = 1 << 9,
    WITH_PC = 1 << 10,
    WITH_CREATION = 1 << 11,
    WITH_BYTECODE = 1 << 12,
    WITH_MAX_SLOTS = 1 << 13,
    WITH_NO_RELOCATION = 1 << 14,
    WITH_PROVED = 1 << 15,
};

static const struct option long_options[] = {
    {"json", no_argument, NULL, WITH_JSON},
    {"contract", required_argument, NULL, WITH_CONTRACT},
    {"pc", required_argument, NULL, WITH_PC},
    {"creation", no_argument, NULL, WITH_CREATION},
    {"bytecode", required_argument, NULL, WITH_BYTECODE},
    {"max-slots", required_argument, NULL, WITH_MAX_SLOTS},
    {"no-relocation", no_argument, NULL, WITH_NO_RELOCATION},
    {"proved", no_argument, NULL, WITH_PROVED},
    {"output", required_argument, NULL, 'o'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

static const struct command {
    const char *name;
    bool (*run)(const struct query *query, struct screen *screen);
    const char *operands;
    uint32_t least;
    uint32_t most;
    unsigned options;
} commands[] = {
    {"summary", run_summary, "MAP...", 1, NO_ID, WITH_JSON | WITH_CONTRACT},
    {"show", run_show, "MAP [FUNCTION]", 1, 2, WITH_JSON | WITH_CONTRACT},
    {"at", run_at, "MAP", 1, 1, WITH_JSON | WITH_CONTRACT | WITH_PC | WITH_CREATION},
    {"diff", run_diff, "OLD NEW", 2, 2, WITH_JSON},
    {"check", run_check, "MAP", 1, 1,
     WITH_JSON | WITH_BYTECODE | WITH_MAX_SLOTS | WITH_NO_RELOCATION | WITH_PROVED},
    {"html", run_html, "MAP", 1, 1, WITH_CONTRACT},
};

static const char help[] =
    "Usage: evmspill-map COMMAND [OPTION]... MAP...\n"
    "Inspect what evmspill spilled, why, and what it costs. A MAP of - is standard input.\n"
    "\n"
    "  summary MAP...         contracts and functions, the costliest first\n"
    "  show MAP [FUNCTION]    the source, with its spills and advice\n"
    "  at MAP --pc=N          what the slots hold at a program counter\n"
    "      --creation           of the creation code, not the runtime code\n"
    "  diff OLD NEW           what a change did; exits 1 if the maps differ\n"
    "  check MAP              validate and audit the map; exits 1 on any failure\n"
    "      --bytecode=FILE      it must describe this creation or runtime code\n"
    "      --max-slots=N        no unit may have more slots\n"
    "      --no-relocation      no unit may be relocated\n"
    "      --proved             every unit must have been proved\n"
    "  html MAP -o FILE       a report in one file\n"
    "\n"
    "      --contract=NAME    only Name or file:Name (summary, show, at, html)\n"
    "      --json             the same facts, for scripts\n"
    "  -o, --output=FILE      default: standard output\n"
    "      --help, --version\n"
    "\n"
    "See evmspill-map(1), and evmspill-map(5) for the format.\n";

struct invocation {
    int count;
    char **arguments;
    struct arena *arena;
    struct screen screen;
    struct query query;
    const struct command *command;
    unsigned given; /* enum option_bit */
    string_vec operands;
    string_vec bytecodes;
    string_vec inputs; /* the paths that were read */
    const char *output;
    const char *answer; /* to --help or --version */
    bool verdict;
};

/* Decimal, or hex after 0x. Returns NO_ID for anything else. */
static uint32_t parse_count(const char *text)
{
    struct blob digits = blob_of(text);
    const unsigned base = blob_skip(&digits, "0x") || blob_skip(&digits, "0X") ? 16 : 10;
    word number;

    if (!word_parse(blob_chars(digits), digits.size, base, &number))
        return NO_ID;
    return (uint32_t)MIN_OF(word_clamp(number), (uint64_t)NO_ID);
}

static uint32_t count_of(const struct invocation *invocation, const char *option)
{
    if (parse_count(optarg) == NO_ID)
        trap_raise(invocation->arena->trap, FAULT_USAGE, "--%s takes a number, not \"%s\"", option,
                   optarg);
    return parse_count(optarg);
}

static void take_option(struct invocation *invocation, int option)
{
    struct query *query = &invocation->query;
    struct arena *arena = invocation->arena;

    switch (option) {
    case 1:
        VEC_PUSH(arena, &invocation->operands, optarg);
        return;
    case 'o':
        invocation->output = optarg;
        return;
    case 'h':
    case 'V':
        invocation->answer = option == 'h' ? help : "evmspill-map " PACKAGE_VERSION "\n";
        return;
    case ':':
    case '?':
        trap_raise(arena->trap, FAULT_USAGE, "%s",
                   describe_bad_option(option, invocation->arguments, long_options).text);
    case WITH_CONTRACT:
        query->contract = optarg;
        break;
    case WITH_PC:
        VEC_PUSH(arena, &query->pcs, count_of(invocation, "pc"));
        break;
    case WITH_BYTECODE:
        VEC_PUSH(arena, &invocation->bytecodes, optarg);
        break;
    case WITH_MAX_SLOTS:
        query->max_slots = count_of(invocation, "max-slots");
        break;
    default:
        break;
    }
    invocation->given |= (unsigned)option;
}

static void parse_arguments(struct invocation *invocation)
{
    for (;;) {
        const int option =
            getopt_long(invocation->count, invocation->arguments, "-:ho:", long_options, NULL);

        if (option == -1)
            break;
        take_option(invocation, option);
    }
    for (int i = optind; i < invocation->count; i++)
        VEC_PUSH(invocation->arena, &invocation->operands, invocation->arguments[i]);
    invocation->query.json = (invocation->given & WITH_JSON) != 0;
    invocation->query.creation = (invocation->given & WITH_CREATION) != 0;
    invocation->query.no_relocation = (invocation->given & WITH_NO_RELOCATION) != 0;
    invocation->query.proved = (invocation->given & WITH_PROVED) != 0;
}

static void choose_command(struct invocation *invocation)
{
    struct trap *trap = invocation->arena->trap;
    const struct command *command = commands;

    if (invocation->operands.count == 0)
        trap_raise(trap, FAULT_USAGE, "give a command: summary, show, at, diff, check or html");
    while (strcmp(command->name, invocation->operands.at[0]) != 0)
        if (++command == commands + COUNT_OF(commands))
            trap_raise(trap, FAULT_USAGE,
                       "%s is not one of summary, show, at, diff, check and html",
                       invocation->operands.at[0]);
    invocation->command = command;
    if (invocation->operands.count - 1 < command->least ||
        invocation->operands.count - 1 > command->most)
        trap_raise(trap, FAULT_USAGE, "%s takes %s", command->name, command->operands);
    for (const struct option *option = long_options; option->val >= WITH_JSON; option++)
        if ((invocation->given & ~command->options & (unsigned)option->val) != 0)
            trap_raise(trap, FAULT_USAGE, "%s does not take --%s", command->name, option->name);
    if (command->run == run_at && invocation->query.pcs.count == 0)
        trap_raise(trap, FAULT_USAGE, "at needs --pc=N");
}

static struct named_bytes read_named(struct invocation *invocation, const char *path, size_t limit)
{
    struct arena *arena = invocation->arena;

    VEC_PUSH(arena, &invocation->inputs, path);
    return (struct named_bytes){file_display_name(path), read_file(path, limit, arena)};
}

static void read_operands(struct invocation *invocation)
{
    struct arena *arena = invocation->arena;
    struct query *query = &invocation->query;

    if (invocation->command->run == run_show && invocation->operands.count > 2)
        query->function = VEC_POP(&invocation->operands);
    for (uint32_t i = 1; i < invocation->operands.count; i++)
        VEC_PUSH(arena, &query->maps,
                 read_named(invocation, invocation->operands.at[i], MAP_MAX_BYTES));
    VEC_EACH (path, &invocation->bytecodes)
        VEC_PUSH(arena, &query->bytecodes, read_named(invocation, *path, MAX_BYTECODE_TEXT));
}

static const char *environment(const char *name)
{
    const char *value = getenv(name);

    return value == NULL ? "" : value;
}

static void measure_screen(struct invocation *invocation)
{
    struct screen *screen = &invocation->screen;
    const bool terminal = strcmp(invocation->output, "-") == 0 && isatty(STDOUT_FILENO);
    struct winsize size = {0};

    if (terminal && invocation->command->run == run_html)
        trap_raise(invocation->arena->trap, FAULT_USAGE, "html needs -o FILE");
    screen->colour =
        terminal && *environment("NO_COLOR") == '\0' && strcmp(environment("TERM"), "dumb") != 0;
    screen->width = parse_count(environment("COLUMNS"));
    if (screen->width == NO_ID && terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0)
        screen->width = size.ws_col;
    if (screen->width == 0)
        screen->width = NO_ID;
}

static void run(void *argument)
{
    struct invocation *invocation = argument;
    struct output_file file = {"-", {0}};

    parse_arguments(invocation);
    if (invocation->answer != NULL) {
        file.contents = blob_of(invocation->answer);
    } else {
        choose_command(invocation);
        measure_screen(invocation);
        read_operands(invocation);
        invocation->verdict = invocation->command->run(&invocation->query, &invocation->screen);
        file = (struct output_file){invocation->output, blob_of_vec(&invocation->screen.bytes)};
    }
    require_distinct_files(&file, 1, &invocation->inputs, invocation->arena);
    write_files(&file, 1, invocation->arena);
}

static enum exit_status report_failure(const struct invocation *invocation)
{
    const struct trap *trap = invocation->arena->trap;
    const bool diffing = invocation->command != NULL && invocation->command->run == run_diff;
    const enum exit_status status = print_fault("evmspill-map", trap->fault, trap->message);

    return diffing && status == EXIT_FAILED ? EXIT_USAGE : status;
}

int main(int count, char **arguments)
{
    struct trap trap = {0};
    struct arena arena = {.trap = &trap};
    struct arena scratch = {.trap = &trap};
    struct invocation invocation = {
        .count = count,
        .arguments = arguments,
        .arena = &arena,
        .screen = {.arena = &arena, .scratch = &scratch},
        .query = {.max_slots = NO_ID},
        .output = "-",
        .verdict = true,
    };
    enum exit_status status = EXIT_DONE;

    survive_failed_writes();
    (void)setlocale(LC_CTYPE, "C.UTF-8"); /* a map is UTF-8 whatever the user's locale is */
    if (!trap_run(&trap, run, &invocation))
        status = report_failure(&invocation);
    else if (!invocation.verdict)
        status = EXIT_FAILED;
    arena_free(&scratch);
    arena_free(&arena);
    return (int)status;
}
