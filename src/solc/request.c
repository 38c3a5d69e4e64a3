#include "solc/request.h"

#include "cli/arguments.h"

#define FIRST_YUL_RELEASE "0.8.13"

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

bool is_true(const struct json *value)
{
    return value != NULL && value->kind == JSON_BOOLEAN && blob_is(value->text, "true");
}

/* Metadata has no `enabled` once any detail is changed, and lists what that had switched on. */
static bool is_enabled(const struct json *optimiser)
{
    static const char *const implied[] = {"constantOptimizer", "cse", "deduplicate", "inliner",
                                          "orderLiterals"};
    const struct json *enabled = json_get(optimiser, "enabled");

    for (size_t i = 0; enabled == NULL && i < COUNT_OF(implied); i++)
        if (is_true(json_get(json_get(optimiser, "details"), implied[i])))
            return true;
    return is_true(enabled);
}

/* The producer refuses a value of the wrong kind, in its own words. */
static void read_optimiser(struct settings *settings, const struct json *optimiser)
{
    const struct json *runs = json_get(optimiser, "runs");
    word number;

    settings->level = is_enabled(optimiser) ? LEVEL_O2 : LEVEL_O0;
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

struct request read_request(struct blob text, const struct project *project, struct arena *arena)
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
    const char *language = json_string(json_get(request.root, "language"));
    request.is_yul = language != NULL && strcmp(language, "Yul") == 0;
    request.via_ir = is_true(json_get(request.settings, "viaIR"));
    request.needs_bytecode = selects_code_anywhere(&request.selection);
    if (request.needs_bytecode)
        read_options(&request, project, arena);
    return request;
}

struct json *add_folded_copy(struct json *object, const struct json *member, struct arena *arena)
{
    struct json *copy = json_add(arena, object, member->key, member->kind, NULL);

    copy->text = member->text;
    return copy;
}

const struct json *source_content(const struct json *source, struct arena *arena)
{
    if (source->kind != JSON_OBJECT)
        return NULL;
    const struct json *content =
        json_get(json_parse("the request", source->text, NULL, arena), "content");
    return json_string(content) != NULL ? content : NULL;
}

void require_yul(const struct producer *producer, struct trap *trap)
{
    if (is_older(producer->version, FIRST_YUL_RELEASE))
        trap_raise(trap, FAULT_INPUT,
                   "via-IR needs solc " FIRST_YUL_RELEASE
                   " or later, and the producer %s is %s, where it was experimental",
                   producer->path, producer->version);
}

/* Code for osaka is code for amsterdam, which not every producer knows. */
const char *producer_evm_version(const char *name)
{
    return find_evm_version(name) == EVM_AMSTERDAM ? evm_version_names[EVM_OSAKA] : name;
}

static bool has_evm_version(const struct request *request)
{
    return request->needs_bytecode && request->options.settings.evm_version != EVM_VERSION_COUNT;
}

static void translate_evm_version(struct request *request, struct arena *arena)
{
    const char *version = has_evm_version(request)
                              ? evm_version_names[request->options.settings.evm_version]
                              : json_string(json_get(request->settings, "evmVersion"));

    if (version == NULL)
        return;
    json_remove(request->settings, "evmVersion");
    (void)json_add(arena, request->settings, "evmVersion", JSON_STRING,
                   producer_evm_version(version));
}

static struct blob request_text(const struct request *request, struct arena *arena)
{
    byte_vec text = {0};

    json_write(arena, request->root, &text);
    return blob_of_vec(&text);
}

struct blob request_for_metadata(struct request *request, struct arena *arena)
{
    translate_evm_version(request, arena);
    json_remove(request->settings, "outputSelection");
    (void)json_add(arena, request->settings, "outputSelection", JSON_OBJECT,
                   "{\"*\":{\"*\":[\"metadata\"]}}");
    return request_text(request, arena);
}

struct blob translate_request(struct request *request, const struct producer *producer,
                              struct arena *arena)
{
    const struct extras extras = {
        .yul = request->needs_bytecode && request->via_ir,
        .metadata = request->needs_metadata || !has_evm_version(request),
        .names = request->options.settings.report,
    };

    if (extras.yul)
        require_yul(producer, arena->trap);
    if (request->settings != NULL) {
        translate_evm_version(request, arena);
        translate_selection(&request->selection, producer->kind, extras, request->settings, arena);
    }
    return request_text(request, arena);
}
