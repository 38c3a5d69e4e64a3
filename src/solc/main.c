/* main.c - evmspill-solc, which build tools run in place of solc. */
#include <getopt.h>

#include "cli/terminal.h"
#include "io/file.h"
#include "solc/abi.h"
#include "solc/answer.h"
#include "solc/extract.h"
#include "solc/indent.h"
#include "solc/process.h"
#include "solc/verify.h"
#include "solc/version.h"

static const char help[] =
    "Usage: evmspill-solc [PATH OPTION]... --standard-json [--pretty-json] [REQUEST]\n"
    "       evmspill-solc [PATH OPTION]... --assembly=FILE [OPTION]... [PREFIX=PATH]... SOURCE\n"
    "       evmspill-solc --abi=FILE [--contract=NAME] ASSEMBLY\n"
    "       evmspill-solc [PATH OPTION]... --verify=CODE [--contract=NAME] REQUEST|METADATA\n"
    "Stand in for solc: get Yul or assembly from a producer, and compile it with evmspill.\n\n"
    "  --standard-json       answer a request, by default from standard input\n"
    "  --pretty-json         with --standard-json: indent the answer\n"
    "  --json-indent=N       the same, by N spaces (default: 2)\n"
    "  --assembly=FILE       write the producer's output for SOURCE, for evmspill to read\n"
    "  --via-ir              with --assembly: get Yul, which stock solc never finds too deep\n"
    "  --depfile=FILE        with --assembly: list what SOURCE imports, for make\n"
    "  --evm-version=NAME    with --assembly: the EVM version to compile for\n"
    "  --abi=FILE            write an ABI from what --assembly wrote\n"
    "  --verify=CODE         build deployed code again, and compare: a file, or hex after 0x\n"
    "  --contract=NAME       with --abi or --verify: only Name or file:Name\n"
    "  --help                print this help\n"
    "  --version             print the version as solc does\n\n"
    "Path options, as in solc:\n"
    "  --base-path=DIR  --include-path=DIR  --allow-paths=DIR,...  --no-import-callback\n\n"
    "Environment, or the keys of evmspill.json in the project's root:\n"
    "  EVMSPILL_PRODUCER  producer   a compiler or a version (default: the solc that is at hand)\n"
    "  EVMSPILL_FLAGS     flags      options of evmspill\n"
    "  EVMSPILL_MAP_DIR   mapDir     where to keep the spill maps\n\n"
    "See evmspill-solc(1) for more.\n";

static const struct option long_options[] = {
    {"abi", required_argument, NULL, 'A'},
    {"allow-paths", required_argument, NULL, 'p'},
    {"assembly", required_argument, NULL, 'a'},
    {"base-path", required_argument, NULL, 'b'},
    {"contract", required_argument, NULL, 'c'},
    {"depfile", required_argument, NULL, 'd'},
    {"evm-version", required_argument, NULL, 'e'},
    {"help", no_argument, NULL, 'h'},
    {"include-path", required_argument, NULL, 'i'},
    {"json-indent", required_argument, NULL, 'j'},
    {"no-import-callback", no_argument, NULL, 'n'},
    {"pretty-json", no_argument, NULL, 'P'},
    {"standard-json", no_argument, NULL, 's'},
    {"verify", required_argument, NULL, 'V'},
    {"version", no_argument, NULL, 'v'},
    {"via-ir", no_argument, NULL, 'y'},
    {NULL, 0, NULL, 0},
};

enum mode {
    MODE_NONE,
    MODE_HELP,
    MODE_VERSION,
    MODE_STANDARD_JSON,
    MODE_ASSEMBLY,
    MODE_ABI,
    MODE_VERIFY
};

enum {
    DEFAULT_INDENT = 2,
    MAX_INDENT = 16
};

struct command {
    struct arena *arena;
    int count;
    char **words;

    enum mode mode;
    struct import_paths paths;
    struct extraction extraction;
    bool is_pretty;
    uint32_t indent;
    const char *abi;
    const char *contract;
    const char *deployed;
    string_vec operands;
    enum match match;
};

static void set_mode(struct command *command, enum mode mode)
{
    if (command->mode >= MODE_STANDARD_JSON && mode >= MODE_STANDARD_JSON && mode != command->mode)
        trap_raise(command->arena->trap, FAULT_USAGE,
                   "--standard-json, --assembly, --abi and --verify exclude each other");
    if (command->mode == MODE_NONE || mode < command->mode)
        command->mode = mode;
}

static uint32_t read_indent(const char *text, struct trap *trap)
{
    word number;

    if (!word_parse(text, strlen(text), 10, &number) || word_clamp(number) > MAX_INDENT)
        trap_raise(trap, FAULT_USAGE, "--json-indent takes a number from 0 to %d, not \"%s\"",
                   MAX_INDENT, text);
    return (uint32_t)word_clamp(number);
}

static void read_option(struct command *command, int letter)
{
    switch (letter) {
    case 'h':
        set_mode(command, MODE_HELP);
        break;
    case 'v':
        set_mode(command, MODE_VERSION);
        break;
    case 's':
        set_mode(command, MODE_STANDARD_JSON);
        break;
    case 'a':
        set_mode(command, MODE_ASSEMBLY);
        command->extraction.output = optarg;
        break;
    case 'A':
        set_mode(command, MODE_ABI);
        command->abi = optarg;
        break;
    case 'V':
        set_mode(command, MODE_VERIFY);
        command->deployed = optarg;
        break;
    case 'c':
        command->contract = optarg;
        break;
    case 'j':
        command->indent = read_indent(optarg, command->arena->trap);
        command->is_pretty = true;
        break;
    case 'P':
        command->is_pretty = true;
        break;
    case 'y':
        command->extraction.via_ir = true;
        break;
    case 'd':
        command->extraction.depfile = optarg;
        break;
    case 'e':
        command->extraction.evm_version = optarg;
        break;
    case 'b':
        command->paths.base_path = optarg[0] != '\0' ? optarg : NULL;
        break;
    case 'i':
        VEC_PUSH(command->arena, &command->paths.include_paths, optarg);
        break;
    case 'p':
        VEC_PUSH(command->arena, &command->paths.allow_paths, optarg);
        break;
    case 'n':
        command->paths.no_import_callback = true;
        break;
    default:
        trap_raise(command->arena->trap, FAULT_USAGE, "%s",
                   describe_bad_option(letter, command->words, long_options).text);
    }
}

static void read_command_line(struct command *command)
{
    for (int letter;
         (letter = getopt_long(command->count, command->words, ":h", long_options, NULL)) != -1;)
        read_option(command, letter);
    for (int i = optind; i < command->count; i++)
        VEC_PUSH(command->arena, &command->operands, command->words[i]);
}

static void refuse_misplaced_options(const struct command *command)
{
    const struct extraction *extraction = &command->extraction;
    struct trap *trap = command->arena->trap;

    if (command->mode != MODE_ASSEMBLY &&
        (extraction->depfile != NULL || extraction->evm_version != NULL || extraction->via_ir))
        trap_raise(trap, FAULT_USAGE,
                   "--depfile, --evm-version and --via-ir are for --assembly; a request has its "
                   "own settings");
    if (command->mode < MODE_ABI && command->contract != NULL)
        trap_raise(trap, FAULT_USAGE, "--contract is for --abi and --verify");
    if (command->mode != MODE_STANDARD_JSON && command->is_pretty)
        trap_raise(trap, FAULT_USAGE, "--pretty-json and --json-indent are for --standard-json");
}

static struct project project_of(const struct command *command)
{
    return read_project(command->words[0], command->paths.base_path, command->arena);
}

static struct blob describe_version(const struct command *command)
{
    if (is_tried_as_producer())
        return blob_of(OWN_NAME "\n");
    const struct project project = project_of(command);
    return answer_version(&project, command->arena);
}

static struct blob answer(const struct command *command)
{
    const string_vec *operands = &command->operands;

    if (operands->count > 1)
        trap_raise(command->arena->trap, FAULT_USAGE, "more than one request is given");
    const struct blob text =
        answer_request(command->words[0], operands->count > 0 ? operands->at[0] : "-",
                       &command->paths, command->arena);
    return command->is_pretty ? indent_json(text, command->indent, command->arena) : text;
}

static void extract(struct command *command)
{
    struct extraction *extraction = &command->extraction;

    VEC_EACH (operand, &command->operands) {
        if (strchr(*operand, '=') != NULL)
            VEC_PUSH(command->arena, &extraction->remappings, *operand);
        else
            extraction->source = *operand;
    }
    if (command->operands.count != extraction->remappings.count + 1)
        trap_raise(command->arena->trap, FAULT_USAGE, "--assembly needs one source file");
    const struct project project = project_of(command);
    extract_assembly(extraction, &project, &command->paths, command->arena);
}

static void write_abi(const struct command *command)
{
    if (command->operands.count != 1)
        trap_raise(command->arena->trap, FAULT_USAGE, "--abi needs one file of assembly");
    extract_abi(command->operands.at[0], command->contract, command->abi, command->arena);
}

/* The account quotes names from the input. */
static struct blob verify(struct command *command)
{
    byte_vec report = {0};
    byte_vec shown = {0};

    if (command->operands.count != 1)
        trap_raise(command->arena->trap, FAULT_USAGE,
                   "--verify needs one request or one file of metadata");
    command->match = verify_deployment(
        &(struct verification){command->deployed, command->operands.at[0], command->contract},
        project_of(command), &command->paths, &report, command->arena);
    for (struct blob rest = blob_of_vec(&report); rest.size > 0;)
        text_printf(command->arena, &shown, "%s\n",
                    printable(blob_take_line(&rest), command->arena));
    return blob_of_vec(&shown);
}

static void run(void *argument)
{
    struct command *command = argument;
    struct output_file output = {"-", blob_of(help)};

    read_command_line(command);
    if (command->mode == MODE_NONE)
        trap_raise(command->arena->trap, FAULT_USAGE,
                   "give --standard-json, --assembly, --abi or --verify");
    if (command->mode >= MODE_STANDARD_JSON)
        refuse_misplaced_options(command);
    if (command->mode == MODE_ASSEMBLY) {
        extract(command);
        return;
    }
    if (command->mode == MODE_ABI) {
        write_abi(command);
        return;
    }
    if (command->mode == MODE_VERSION)
        output.contents = describe_version(command);
    else if (command->mode == MODE_STANDARD_JSON)
        output.contents = answer(command);
    else if (command->mode == MODE_VERIFY)
        output.contents = verify(command);
    write_files(&output, 1, command->arena);
}

int main(int argc, char **argv)
{
    struct trap trap = {0};
    struct arena arena = {.trap = &trap};

    survive_failed_writes();
    struct command command = {
        .arena = &arena, .count = argc, .words = argv, .indent = DEFAULT_INDENT};
    const bool done = trap_run(&trap, run, &command);
    arena_free(&arena);
    return done ? (int)command.match : (int)print_fault(OWN_NAME, trap.fault, trap.message);
}
