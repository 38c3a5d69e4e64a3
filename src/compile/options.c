#include "compile/options.h"

#include <strings.h>

#include "compile/passes.h"

enum {
    MAX_JOBS = 1024
};

/* Gives each choice in turn, then NULL. */
typedef const char *choice_list(uint32_t index);

static uint32_t find_choice(choice_list *choices, struct blob value)
{
    for (uint32_t i = 0; choices(i) != NULL; i++)
        if (strlen(choices(i)) == value.size &&
            strncasecmp(choices(i), blob_chars(value), value.size) == 0)
            return i;
    return NO_ID;
}

static uint32_t choose(const char *option, choice_list *choices, struct blob value,
                       struct arena *arena)
{
    const uint32_t index = find_choice(choices, value);
    const char *all = choices(0);

    if (index != NO_ID)
        return index;
    for (uint32_t i = 1; choices(i) != NULL; i++)
        all = arena_printf(arena, "%s%s %s", all, choices(i + 1) != NULL ? "," : " or", choices(i));
    trap_raise(arena->trap, FAULT_USAGE, "%s takes %s, not \"%.*s\"", option, all, (int)value.size,
               blob_chars(value));
}

static uint32_t parse_number(const char *option, const char *value, uint32_t least, uint32_t most,
                             struct arena *arena)
{
    word number;

    if (!word_parse(value, strlen(value), 10, &number) || word_clamp(number) < least ||
        word_clamp(number) > most)
        trap_raise(arena->trap, FAULT_USAGE, "%s takes a number from %u to %u, not \"%s\"", option,
                   least, most, value);
    return (uint32_t)word_clamp(number);
}

static const char *format_name(uint32_t index)
{
    static const char *const names[] = {[EVMSPILL_BIN] = "bin",
                                        [EVMSPILL_BIN_RUNTIME] = "bin-runtime",
                                        [EVMSPILL_JSON] = "json",
                                        [EVMSPILL_ASM] = "asm"};

    return index < COUNT_OF(names) ? names[index] : NULL;
}

static const char *level_name(uint32_t index)
{
    static const char *const names[] = {[LEVEL_O0] = "0", [LEVEL_O2] = "2", [LEVEL_OS] = "s"};

    return index < COUNT_OF(names) ? names[index] : NULL;
}

static const char *version_name(uint32_t index)
{
    return index < EVM_VERSION_COUNT ? evm_version_names[index] : NULL;
}

enum evm_version find_evm_version(const char *name)
{
    return MIN_OF(find_choice(version_name, blob_of(name)), (uint32_t)EVM_VERSION_COUNT);
}

static const char *pass_name(uint32_t index)
{
    return distinct_pass(index) != NULL ? distinct_pass(index)->name : NULL;
}

static const char *dump_name(uint32_t index)
{
    static const char *const ends[] = {"lift", "final", "astar"};

    return index < COUNT_OF(ends) ? ends[index] : pass_name(index - COUNT_OF(ends));
}

/* Beside the passes, there are features that rewrite no IR. */
static const char *switch_name(uint32_t index)
{
    static const char *const features[] = {"lift",    "search",    "astar",
                                           "weights", "colouring", "share-tails"};

    if (index < COUNT_OF(features))
        return features[index];
    index -= COUNT_OF(features);
    for (uint32_t i = 0; distinct_pass(i) != NULL; i++)
        if (!distinct_pass(i)->required && index-- == 0)
            return distinct_pass(i)->name;
    return NULL;
}

/* The names may come in any letter case, and over several options. */
static void add_names(const char **list, const char *option, choice_list *choices,
                      const char *names, struct arena *arena)
{
    do {
        const struct blob name = {(const uint8_t *)names, strcspn(names, ",")};
        const char *known = choices(choose(option, choices, name, arena));

        *list =
            *list == NULL || **list == '\0' ? known : arena_printf(arena, "%s,%s", *list, known);
        names += name.size;
    } while (*names++ != '\0');
}

static void apply(struct options *options, enum option_id id, const char *value,
                  struct arena *arena)
{
    struct settings *settings = &options->settings;

    switch (id) {
    case OPTION_OUTPUT:
        options->output = value;
        break;
    case OPTION_FORMAT:
        options->format = choose("--format", format_name, blob_of(value), arena);
        options->has_format = true;
        break;
    case OPTION_CONTRACT:
        options->contract = value;
        break;
    case OPTION_MAP:
        options->map = value;
        break;
    case OPTION_OUTPUT_DIR:
        options->output_dir = value;
        break;
    case OPTION_PASSES:
        if (strcmp(value, "none") == 0)
            settings->passes = "";
        else
            add_names(&settings->passes, "--passes", pass_name, value, arena);
        break;
    case OPTION_BASE_PATH:
        options->base_path = value;
        break;
    case OPTION_OPTIMISE:
        settings->level = choose("-O", level_name, blob_of(value), arena);
        break;
    case OPTION_RUNS:
        settings->runs = parse_number("--runs", value, 0, UINT32_MAX, arena);
        break;
    case OPTION_EVM_VERSION:
        settings->evm_version = choose("--evm-version", version_name, blob_of(value), arena);
        break;
    case OPTION_LIBRARIES:
        libraries_parse(&options->libraries, value, arena);
        VEC_PUSH(arena, &options->library_lists, value);
        break;
    case OPTION_REACH:
        settings->reach = parse_number("--reach", value, MIN_REACH, EVM_EXTENDED_REACH, arena);
        break;
    case OPTION_ASSUME_MEMORY_SAFE:
        settings->assume_memory_safe = true;
        break;
    case OPTION_PROVE:
        settings->prove = true;
        break;
    case OPTION_JOBS:
        options->jobs = parse_number("--jobs", value, 1, MAX_JOBS, arena);
        break;
    case OPTION_DUMP:
        settings->dump = dump_name(choose("--dump", dump_name, blob_of(value), arena));
        break;
    case OPTION_DISABLE:
        add_names(&settings->disabled, "--disable", switch_name, value, arena);
        break;
    case OPTION_VERIFY:
        settings->verify = true;
        break;
    case OPTION_COUNT:
        break;
    }
}

const struct option_info option_table[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", 'o', "FILE", "write to FILE (default: standard output)"},
    [OPTION_FORMAT] = {"format", 0, "FORMAT", "bin (default), bin-runtime, json or asm"},
    [OPTION_CONTRACT] = {"contract", 0, "NAME", "compile only Name or file:Name"},
    [OPTION_MAP] = {"map", 0, "FILE", "write the spill map of all that is compiled"},
    [OPTION_OUTPUT_DIR] = {"output-dir", 0, "DIR",
                           "write each Name.bin, .bin-runtime and .spill.xml"},
    [OPTION_PASSES] = {"passes", 0, "PASS,...", "run only these, or none, and write the IR"},
    [OPTION_BASE_PATH] = {"base-path", 0, "DIR", "where the sources are, for names in the map"},
    [OPTION_OPTIMISE] = {"optimise", 'O', "LEVEL", "0: stack only; 2: gas (default); s: size"},
    [OPTION_RUNS] = {"runs", 0, "N", "weigh gas against size as solc does (default: 200)"},
    [OPTION_EVM_VERSION] = {"evm-version", 0, "NAME",
                            "london to amsterdam (default: from the input)"},
    [OPTION_LIBRARIES] = {"libraries", 0, "LIST",
                          "link file:Name=0xADDRESS,... or a file of those"},
    [OPTION_REACH] = {"reach", 0, "N", "deepest DUP or SWAP: 4 to 16, or 235 on amsterdam"},
    [OPTION_ASSUME_MEMORY_SAFE] = {"assume-memory-safe", 0, NULL,
                                   "trust all inline assembly to be memory-safe"},
    [OPTION_PROVE] = {"prove", 0, NULL, "prove that the code means what the input means"},
    [OPTION_JOBS] = {"jobs", 'j', "N", "use N threads (default: one a processor)"},
    [OPTION_DUMP] = {"dump", 0, "PASS", "print the IR after PASS on standard error"},
    [OPTION_DISABLE] = {"disable", 0, "NAME,...", "switch off passes or features"},
    [OPTION_VERIFY] = {"verify", 0, NULL, "verify the IR after every pass"},
};

struct options default_options(void)
{
    return (struct options){
        .settings = {.level = LEVEL_O2, .runs = DEFAULT_RUNS, .evm_version = EVM_VERSION_COUNT},
        .base_path = ".",
    };
}

void options_set(struct options *options, const char *name, const char *value, struct arena *arena)
{
    enum option_id id = 0;

    while (id < OPTION_COUNT && strcmp(option_table[id].name, name) != 0)
        id++;
    if (id == OPTION_COUNT)
        trap_raise(arena->trap, FAULT_USAGE, "unknown option \"--%s\"", name);
    if (option_table[id].argument == NULL && value != NULL)
        trap_raise(arena->trap, FAULT_USAGE, "--%s takes no value", name);
    if (option_table[id].argument != NULL && (value == NULL || value[0] == '\0'))
        trap_raise(arena->trap, FAULT_USAGE, "--%s needs a value", name);
    apply(options, id, value != NULL ? arena_string(arena, value, strlen(value)) : "", arena);
}
