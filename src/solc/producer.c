/* The banners, in the parts that tell them apart:
 *
 *   solc      solc, the solidity compiler commandline interface \n Version: 0.8.34+commit...
 *   solcjs    0.8.34+commit.80d5c536.Emscripten.clang
 *   soljson   soljson 0.8.34, from our own script
 *   the fork  solc, the LLVM Solidity compiler commandline interface \n Version: ... \n LLVM: ...
 *   solx      solx v0.1.8, LLVM-based Solidity compiler for the EVM, ... \n Version: ... */
#include "solc/producer.h"

#include <regex.h>
#include <stdlib.h>

#include "solc/process.h"
#include "solc/search.h"

/* Set for the producer, so that evmspill-solc notices if it is its own. */
#define NESTING_VARIABLE "EVMSPILL_SOLC_RUNNING"

#define VERSION_PATTERN "([0-9]+\\.[0-9]+\\.[0-9]+)"

/* Deep expressions need as much stack as a native solc has. */
#define NODE_STACK "--stack-size=4000"

/* The text of soljson.js. */
static const char soljson_script[] = {
#include "src/solc/soljson.inc"
};

enum {
    MAX_BANNER_BYTES = 4096,
    QUOTED_BYTES = 200
};

struct exchange {
    const char *path;
    struct arena *arena;
    struct blob banner;
    void (*use)(void *context, struct blob answer);
    void *context;
};

static _Noreturn void reject(const struct exchange *exchange, const char *wanted, struct blob text)
{
    const struct blob start = {text.bytes, MIN_OF(text.size, QUOTED_BYTES)};

    trap_raise(exchange->arena->trap, FAULT_INPUT, "the producer %s printed %s where %s was wanted",
               exchange->path,
               text.size == 0
                   ? "nothing"
                   : arena_printf(exchange->arena, "\"%s\"", printable(start, exchange->arena)),
               wanted);
}

static void keep_banner(void *context, struct blob output)
{
    struct exchange *exchange = context;

    exchange->banner = blob_of(
        arena_string(exchange->arena, blob_chars(output), MIN_OF(output.size, MAX_BANNER_BYTES)));
}

static const char *find_version(const struct exchange *exchange)
{
    const char *banner = blob_chars(exchange->banner);
    regex_t pattern;
    regmatch_t match[2];

    if (regcomp(&pattern,
                is_soljson(exchange->path) ? VERSION_PATTERN
                                           : VERSION_PATTERN "(-[^+[:space:]]*)?\\+commit\\.",
                REG_EXTENDED) != 0)
        trap_raise(exchange->arena->trap, FAULT_SYSTEM, "out of memory");
    const bool found = regexec(&pattern, banner, COUNT_OF(match), match, 0) == 0;
    regfree(&pattern);
    if (!found)
        reject(exchange, "a version such as 0.8.34+commit.80d5c536", exchange->banner);
    return arena_string(exchange->arena, banner + match[1].rm_so,
                        (size_t)(match[1].rm_eo - match[1].rm_so));
}

static enum producer_kind kind_of(struct blob banner)
{
    if (blob_skip(&banner, "soljson"))
        return PRODUCER_SOLC;
    if (blob_skip(&banner, "solx"))
        return PRODUCER_SOLX;
    if (strstr(blob_chars(banner), "LLVM") != NULL)
        return PRODUCER_FORK;
    return strstr(blob_chars(banner), "Version:") == NULL ? PRODUCER_SOLCJS : PRODUCER_SOLC;
}

static void start_command(struct process *process, const char *path, struct arena *arena)
{
    static const char *const node[] = {
        "node", NODE_STACK, "--input-type=module", "--eval", soljson_script, "--",
    };

    process->name = path;
    for (size_t i = 0; is_soljson(path) && i < COUNT_OF(node); i++)
        VEC_PUSH(arena, &process->arguments, node[i]);
    VEC_PUSH(arena, &process->arguments, path);
}

/* False if it is evmspill-solc, by whatever link, copy or script. */
static bool identify(const char *path, struct producer *producer, struct arena *arena)
{
    struct exchange exchange = {.path = path, .arena = arena};
    struct process process = {.use = keep_banner, .context = &exchange};

    start_command(&process, path, arena);
    VEC_PUSH(arena, &process.arguments, "--version");
    run_process(&process, arena);
    if (strncmp(blob_chars(exchange.banner), OWN_NAME, strlen(OWN_NAME)) == 0)
        return false;
    const char *version = find_version(&exchange);
    *producer = (struct producer){path, kind_of(exchange.banner), exchange.banner, version};
    return true;
}

bool is_tried_as_producer(void)
{
    return getenv(NESTING_VARIABLE) != NULL;
}

static _Noreturn void fail_to_find(const char *setting, struct trap *trap)
{
    if (setting == NULL)
        trap_raise(trap, FAULT_USAGE,
                   "no producer is set, and no solc is in node_modules or on the PATH. evmspill "
                   "needs a Solidity compiler: run `npm install solc` in the project, or give a "
                   "program or a version in EVMSPILL_PRODUCER, or as \"producer\" in an "
                   "evmspill.json in the project's root.");
    if (is_version(setting))
        trap_raise(trap, FAULT_USAGE,
                   "solc %s is not among Foundry's or Hardhat's compilers, in node_modules or on "
                   "the PATH, and evmspill downloads nothing. Run `npm install "
                   "solc-%s@npm:solc@%s` in the project.",
                   setting, setting, setting);
    trap_raise(trap, FAULT_USAGE, "the producer must not be " OWN_NAME " itself");
}

struct producer choose_producer(const struct project *project, struct arena *arena)
{
    const char *setting = project->producer;
    const string_vec paths = find_producers(project, arena);
    struct producer producer;

    if (setenv(NESTING_VARIABLE, "1", 1) != 0)
        trap_raise(arena->trap, FAULT_SYSTEM, "out of memory");
    VEC_EACH (path, &paths)
        if (identify(*path, &producer, arena) &&
            (setting == NULL || !is_version(setting) || strcmp(producer.version, setting) == 0))
            return producer;
    fail_to_find(setting, arena->trap);
}

const char *describe_choice(const struct project *project, const struct producer *producer,
                            struct arena *arena)
{
    if (project->producer != NULL && !is_version(project->producer))
        return NULL;
    return arena_printf(arena, "the producer is solc %s, from %s", producer->version,
                        producer->path);
}

bool is_older(const char *version, const char *than)
{
    for (;;) {
        char *ends[2];
        const unsigned long left = strtoul(version, &ends[0], 10);
        const unsigned long right = strtoul(than, &ends[1], 10);

        if (left != right || *ends[0] != '.' || *ends[1] != '.')
            return left < right;
        version = ends[0] + 1;
        than = ends[1] + 1;
    }
}

/* solcjs puts remarks that start with ">>>" before its answer. */
static void pass_answer(void *context, struct blob output)
{
    const struct exchange *exchange = context;

    output = blob_skip_space(output);
    while (blob_skip(&output, ">>>")) {
        const uint8_t *end = memchr(output.bytes, '\n', output.size);

        output = blob_skip_space(
            blob_from(output, end != NULL ? (size_t)(end - output.bytes) : output.size));
    }
    if (output.size == 0 || output.bytes[0] != '{')
        reject(exchange, "a JSON object", output);
    exchange->use(exchange->context, output);
}

static void add_option(struct process *process, const char *name, const char *value,
                       struct arena *arena)
{
    VEC_PUSH(arena, &process->arguments, name);
    if (value != NULL)
        VEC_PUSH(arena, &process->arguments, value);
}

/* solc takes --allow-paths once. solcjs reads imports exactly when it has a base path. */
static void add_paths(struct process *process, enum producer_kind kind,
                      const struct import_paths *paths, struct arena *arena)
{
    const char *base_path = paths->base_path;
    const char *allowed = NULL;

    if (kind == PRODUCER_SOLCJS && paths->no_import_callback)
        return;
    if (kind == PRODUCER_SOLCJS && base_path == NULL)
        base_path = ".";
    if (base_path != NULL)
        add_option(process, "--base-path", base_path, arena);
    VEC_EACH (path, &paths->include_paths)
        add_option(process, "--include-path", *path, arena);
    VEC_EACH (path, &paths->allow_paths)
        allowed = allowed == NULL ? *path : arena_printf(arena, "%s,%s", allowed, *path);
    if (kind != PRODUCER_SOLCJS && allowed != NULL)
        add_option(process, "--allow-paths", allowed, arena);
    if (paths->no_import_callback)
        add_option(process, "--no-import-callback", NULL, arena);
}

void ask_producer(const struct producer *producer, const struct import_paths *paths,
                  struct blob request, void (*use)(void *context, struct blob answer),
                  void *context, struct arena *arena)
{
    struct exchange exchange = {producer->path, arena, {NULL, 0}, use, context};
    struct process process = {.input = request, .use = pass_answer, .context = &exchange};

    start_command(&process, producer->path, arena);
    add_paths(&process, producer->kind, paths, arena);
    add_option(&process, "--standard-json", NULL, arena);
    run_process(&process, arena);
}
