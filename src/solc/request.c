#include "solc/request.h"

#include "cli/arguments.h"

struct flag_reading {
    struct options *options;
    const string_vec *flags;
    struct arena *arena;
};

static void read_flags(void *argument)
{
    const struct flag_reading *reading = argument;
    struct arena *arena = reading->arena;
    const int count = (int)reading->flags->count + 1;
    char **words = ARENA_NEW(arena, char *, (size_t)count + 1);
    struct arguments arguments;

    for (int i = 0; i < count; i++)
        words[i] = arena_printf(arena, "%s", i > 0 ? reading->flags->at[i - 1] : "evmspill");
    start_arguments(&arguments, count, words);
    for (int id; (id = next_argument(&arguments)) != ARGUMENT_END;) {
        if (id == ARGUMENT_WRONG)
            trap_raise(arena->trap, FAULT_USAGE, "%s", arguments.problem.text);
        if (id < OPTION_BASE_PATH || id >= OPTION_COUNT || id == OPTION_DUMP)
            trap_raise(arena->trap, FAULT_USAGE, "--%s has no use here", arguments.table[id].name);
        options_set(reading->options, option_table[id].name, arguments.value, arena);
    }
    if (arguments.first_operand < count)
        trap_raise(arena->trap, FAULT_USAGE, "%s is no option", words[arguments.first_operand]);
}

void apply_flags(struct options *options, const string_vec *flags, struct arena *arena)
{
    struct trap *trap = arena->trap;

    if (!trap_run(trap, read_flags, &(struct flag_reading){options, flags, arena}))
        trap_raise(trap, trap->fault, "in EVMSPILL_FLAGS, or the flags of evmspill.json: %s",
                   arena_printf(arena, "%s", trap->message));
}

/* The text of the sources is passed on as it came. */
static bool unfold(const struct json *value)
{
    return value->depth != 2 || strcmp(value->parent->key, "sources") != 0;
}

static bool is_true(const struct json *value)
{
    return value != NULL && value->kind == JSON_BOOLEAN && blob_is(value->text, "true");
}

/* The producer refuses a value of the wrong kind, in its own words. */
static void read_optimiser(struct settings *settings, const struct json *optimiser)
{
    const struct json *runs = json_get(optimiser, "runs");
    word number;

    settings->level = is_true(json_get(optimiser, "enabled")) ? LEVEL_O2 : LEVEL_O0;
    if (runs != NULL && runs->kind == JSON_NUMBER &&
        word_parse(blob_chars(runs->text), runs->text.size, 10, &number))
        settings->runs = (uint32_t)MIN_OF(word_clamp(number), UINT32_MAX);
}

static void read_libraries(struct libraries *libraries, const struct json *files,
                           struct arena *arena)
{
    JSON_EACH (file, files)
        JSON_EACH (library, file)
            if (json_string(library) != NULL)
                libraries_add(libraries, arena_printf(arena, "%s:%s", file->key, library->key),
                              json_string(library), arena);
}

static void read_evm_version(struct settings *settings, const char *name, struct trap *trap)
{
    if (name == NULL || settings->evm_version != EVM_VERSION_COUNT)
        return;
    settings->evm_version = find_evm_version(name);
    if (settings->evm_version == EVM_VERSION_COUNT)
        trap_raise(trap, FAULT_INPUT, "the EVM version is %s, and evmspill knows only %s to %s",
                   name, evm_version_names[0], evm_version_names[EVM_VERSION_COUNT - 1]);
}

static void read_options(struct request *request, const struct project *project,
                         struct arena *arena)
{
    struct options *options = &request->options;
    const struct json *settings = request->settings;

    *options = default_options();
    options->settings.report = project->map_directory != NULL;
    read_optimiser(&options->settings, json_get(settings, "optimizer"));
    read_libraries(&options->libraries, json_get(settings, "libraries"), arena);
    apply_flags(options, &project->flags, arena);
    read_evm_version(&options->settings, json_string(json_get(settings, "evmVersion")),
                     arena->trap);
}

struct request read_request(struct blob text, const struct project *project,
                            enum producer_kind kind, struct arena *arena)
{
    const struct json_filter filter = {.unfold = unfold};
    struct request request = {0};

    (void)blob_skip(&text, BYTE_ORDER_MARK);
    request.root = json_parse("the request", text, &filter, arena);
    request.settings = json_get(request.root, "settings");
    if (request.root->kind != JSON_OBJECT ||
        (request.settings != NULL && request.settings->kind != JSON_OBJECT))
        trap_raise(arena->trap, FAULT_INPUT, "the request and its settings must be JSON objects");
    if (!read_selection(&request.selection, json_get(request.settings, "outputSelection"), arena))
        trap_raise(
            arena->trap, FAULT_INPUT,
            "settings.outputSelection must map each file and contract to an array of strings");
    request.needs_bytecode = selects_bytecode_anywhere(&request.selection);
    if (!request.needs_bytecode)
        return request;
    if ((kind == PRODUCER_FORK || kind == PRODUCER_SOLX) &&
        is_true(json_get(request.settings, "viaIR")))
        trap_raise(
            arena->trap, FAULT_INPUT,
            "viaIR is on: turn it off (via_ir = false in foundry.toml, viaIR: false for "
            "Hardhat). evmspill needs no via-IR to cure \"stack too deep\", and this producer "
            "gives assembly only without it. The two pipelines differ in meaning, so the "
            "switch is yours to make: see \"Solidity IR-based Codegen Changes\" in Solidity's "
            "manual.");
    read_options(&request, project, arena);
    return request;
}

/* Code for osaka is code for amsterdam, which not every producer knows. */
const char *producer_evm_version(const char *name)
{
    return find_evm_version(name) == EVM_AMSTERDAM ? evm_version_names[EVM_OSAKA] : name;
}

static void translate_settings(struct request *request, enum producer_kind kind,
                               struct arena *arena)
{
    const struct settings *ours = &request->options.settings;
    const bool decided = request->needs_bytecode && ours->evm_version != EVM_VERSION_COUNT;
    const char *version = decided ? evm_version_names[ours->evm_version]
                                  : json_string(json_get(request->settings, "evmVersion"));

    if (version != NULL) {
        json_remove(request->settings, "evmVersion");
        (void)json_add(arena, request->settings, "evmVersion", JSON_STRING,
                       producer_evm_version(version));
    }
    translate_selection(&request->selection, kind,
                        (struct extras){.metadata = !decided, .names = ours->report},
                        request->settings, arena);
}

struct blob translate_request(struct request *request, enum producer_kind kind, struct arena *arena)
{
    byte_vec text = {0};

    if (request->settings != NULL)
        translate_settings(request, kind, arena);
    json_write(arena, request->root, &text);
    return blob_of_vec(&text);
}
