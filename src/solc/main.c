/* main.c - evmspill-solc, which build tools run in place of solc. */
#include <getopt.h>

#include "cli/terminal.h"
#include "evm/keccak.h"
#include "io/file.h"
#include "solc/answer.h"
#include "solc/extract.h"
#include "solc/request.h"
#include "write/outputs.h"

static const char program[] = "evmspill-solc";

static const char help[] =
    "Usage: evmspill-solc [PATH OPTION]... --standard-json [REQUEST]\n"
    "       evmspill-solc [PATH OPTION]... --assembly=FILE [OPTION]... [PREFIX=PATH]... SOURCE\n"
    "Stand in for solc: get assembly from a producer, and compile it with evmspill.\n\n"
    "  --standard-json       answer a request, by default from standard input\n"
    "  --assembly=FILE       write the producer's assembly of SOURCE, for evmspill to read\n"
    "  --depfile=FILE        with --assembly: list what SOURCE imports, for make\n"
    "  --evm-version=NAME    with --assembly: the EVM version to compile for\n"
    "  --help                print this help\n"
    "  --version             print the version as solc does\n\n"
    "Path options, as in solc:\n"
    "  --base-path=DIR  --include-path=DIR  --allow-paths=DIR,...  --no-import-callback\n\n"
    "Environment, or the keys of evmspill.json in the project's root:\n"
    "  EVMSPILL_PRODUCER  producer   solx, its fork of solc, or stock solc\n"
    "  EVMSPILL_FLAGS     flags      options of evmspill\n"
    "  EVMSPILL_MAP_DIR   mapDir     where to keep the spill maps\n\n"
    "See evmspill-solc(1) for more.\n";

static const struct option long_options[] = {
    {"allow-paths", required_argument, NULL, 'p'},
    {"assembly", required_argument, NULL, 'a'},
    {"base-path", required_argument, NULL, 'b'},
    {"depfile", required_argument, NULL, 'd'},
    {"evm-version", required_argument, NULL, 'e'},
    {"help", no_argument, NULL, 'h'},
    {"include-path", required_argument, NULL, 'i'},
    {"no-import-callback", no_argument, NULL, 'n'},
    {"standard-json", no_argument, NULL, 's'},
    {"version", no_argument, NULL, 'v'},
    {NULL, 0, NULL, 0},
};

enum mode {
    MODE_NONE,
    MODE_HELP,
    MODE_VERSION,
    MODE_STANDARD_JSON,
    MODE_ASSEMBLY
};

enum {
    COMMIT_BYTES = 4
};

struct command {
    struct arena *arena;
    int count;
    char **words;

    enum mode mode;
    struct import_paths paths;
    struct extraction extraction;
    string_vec operands;
};

static void set_mode(struct command *command, enum mode mode)
{
    if (command->mode >= MODE_STANDARD_JSON && mode >= MODE_STANDARD_JSON && mode != command->mode)
        trap_raise(command->arena->trap, FAULT_USAGE,
                   "--standard-json and --assembly exclude each other");
    if (command->mode == MODE_NONE || mode < command->mode)
        command->mode = mode;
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

/* Foundry reads the last line. Hardhat caches by the commit, so that changes with the code. */
static struct blob describe_version(const struct command *command)
{
    struct arena *arena = command->arena;
    const struct project project = read_project(command->paths.base_path, arena);
    const struct producer producer = identify_producer(project.producer, arena);
    struct options options = default_options();
    byte_vec facts = {0};
    byte_vec commit = {0};
    uint8_t digest[WORD_BYTES];

    apply_flags(&options, &project.flags, arena);
    text_append(arena, &facts, producer.banner);
    text_append(arena, &facts, blob_of(evmspill_version()));
    VEC_EACH (flag, &project.flags)
        text_append(arena, &facts, blob_of(arena_printf(arena, "\n%s", *flag)));
    VEC_EACH (library, &options.libraries.list) /* which a flag may give as a file */
        text_append(arena, &facts, library->address);
    word_to_bytes(keccak256(facts.at, facts.count), digest);
    hex_append(arena, &commit, (struct blob){digest, COMMIT_BYTES});
    return blob_of(arena_printf(arena, "%s %s, a stand-in for solc\nVersion: %s+commit.%s\n",
                                program, evmspill_version(), producer.version,
                                text_string(arena, &commit)));
}

static struct blob answer(const struct command *command)
{
    const string_vec *operands = &command->operands;

    if (operands->count > 1)
        trap_raise(command->arena->trap, FAULT_USAGE, "more than one request is given");
    if (command->extraction.depfile != NULL || command->extraction.evm_version != NULL)
        trap_raise(
            command->arena->trap, FAULT_USAGE,
            "--depfile and --evm-version are for --assembly; a request has its own settings");
    return answer_request(operands->count > 0 ? operands->at[0] : "-", &command->paths,
                          command->arena);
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
    check_output_paths(&(struct options){.output = extraction->output}, extraction->source,
                       command->arena->trap);
    if (extraction->depfile != NULL)
        check_output_paths(&(struct options){.output = extraction->depfile}, extraction->source,
                           command->arena->trap);
    extract_assembly(extraction, &command->paths, command->arena);
}

static void run(void *argument)
{
    struct command *command = argument;
    struct output_file output = {"-", blob_of(help)};

    read_command_line(command);
    if (command->mode == MODE_NONE)
        trap_raise(command->arena->trap, FAULT_USAGE, "give --standard-json or --assembly");
    if (command->mode == MODE_ASSEMBLY) {
        extract(command);
        return;
    }
    if (command->mode == MODE_VERSION)
        output.contents = describe_version(command);
    else if (command->mode == MODE_STANDARD_JSON)
        output.contents = answer(command);
    write_files(&output, 1, command->arena);
}

int main(int argc, char **argv)
{
    struct trap trap = {0};
    struct arena arena = {.trap = &trap};

    survive_failed_writes();
    const bool done =
        trap_run(&trap, run, &(struct command){.arena = &arena, .count = argc, .words = argv});
    arena_free(&arena);
    return done ? EXIT_DONE : (int)print_fault(program, trap.fault, trap.message);
}
