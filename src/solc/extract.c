#include "solc/extract.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "io/file.h"
#include "solc/diagnostic.h"
#include "solc/request.h"

/* The code, and all that gives the spill map its names. */
#define SELECTION(code)                                                                            \
    "{\"*\":{\"\":[\"ast\"],\"*\":[\"abi\",\"" code "\",\"evm.methodIdentifiers\",\"metadata\"]}}"

struct job {
    const struct extraction *extraction;
    struct import_paths paths;
    struct arena *arena;
    const char *name; /* of the source */
};

/* The base path, then each include path; NULL past the last. */
static const char *search_folder(const struct import_paths *paths, uint32_t index)
{
    if (index == 0)
        return paths->base_path != NULL ? paths->base_path : ".";
    return index <= paths->include_paths.count ? paths->include_paths.at[index - 1] : NULL;
}

/* What follows the last part of `path` that is `folder`, by any spelling or link; or NULL. */
static const char *path_within(const char *folder, const char *path, struct arena *arena)
{
    const char *rest = NULL;
    struct stat wanted;
    struct stat found;

    if (stat(folder, &wanted) != 0)
        return NULL;
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/'))
        if (stat(arena_string(arena, path, (size_t)(slash + 1 - path)), &found) == 0 &&
            found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino)
            rest = slash + 1;
    return rest != NULL && strncmp(rest, "../", strlen("../")) != 0 ? rest : NULL;
}

/* As solc names a file on its command line: by its path from the folder that holds it. Names go
 * into the metadata, so the place of the checkout must stay out of them. */
static const char *portable_name(const struct job *job, const char *path)
{
    char here[PATH_MAX];
    const char *whole =
        getcwd(here, sizeof here) != NULL ? path_from(here, path, job->arena) : path;
    const char *folder = NULL;

    for (uint32_t i = 0; (folder = search_folder(&job->paths, i)) != NULL; i++) {
        const char *rest = path_within(folder, whole, job->arena);

        if (rest != NULL)
            return rest;
    }
    if (path[0] == '/')
        print_message(OWN_NAME, "warning",
                      arena_printf(job->arena,
                                   "%s is outside the base path and the include paths, so the "
                                   "bytecode will depend on where it is",
                                   path));
    return path;
}

static const char *portable_remapping(const struct job *job, const char *remapping)
{
    const char *target = strchr(remapping, '=') + 1;

    if (target[0] != '/')
        return remapping;
    return arena_printf(job->arena, "%.*s%s", (int)(target - remapping), remapping,
                        portable_name(job, target));
}

static struct blob make_request(const struct job *job)
{
    const struct extraction *extraction = job->extraction;
    struct arena *arena = job->arena;
    struct json *root = json_add(arena, NULL, NULL, JSON_OBJECT, NULL);
    struct json *sources = json_add(arena, root, "sources", JSON_OBJECT, NULL);
    struct json *source = json_add(arena, sources, job->name, JSON_OBJECT, NULL);
    struct json *settings = json_add(arena, root, "settings", JSON_OBJECT, NULL);
    struct json *remappings = json_add(arena, settings, "remappings", JSON_ARRAY, NULL);
    struct blob content = read_file(extraction->source, INPUT_MAX_BYTES, arena);
    byte_vec text = {0};

    (void)json_add(arena, root, "language", JSON_STRING, "Solidity");
    json_add(arena, source, "content", JSON_STRING, NULL)->text = content;
    (void)json_add(arena, settings, "outputSelection", JSON_OBJECT,
                   extraction->via_ir ? SELECTION("ir") : SELECTION(ASSEMBLY_OUTPUT));
    if (extraction->via_ir)
        (void)json_add(arena, settings, "viaIR", JSON_BOOLEAN, "true");
    if (extraction->evm_version != NULL)
        (void)json_add(arena, settings, "evmVersion", JSON_STRING,
                       producer_evm_version(extraction->evm_version));
    VEC_EACH (remapping, &extraction->remappings)
        (void)json_add(arena, remappings, NULL, JSON_STRING, portable_remapping(job, *remapping));
    json_write(arena, root, &text);
    return blob_of_vec(&text);
}

/* The file behind a source's name, or NULL. */
static const char *find_source(const struct job *job, const char *name)
{
    const char *folder = NULL;

    for (uint32_t i = 0; (folder = search_folder(&job->paths, i)) != NULL; i++) {
        const char *path =
            strcmp(folder, ".") == 0 ? name : arena_printf(job->arena, "%s/%s", folder, name);

        if (access(path, F_OK) == 0)
            return path;
    }
    return NULL;
}

/* A name that make cannot spell must not become make's syntax: a wildcard stands for the character.
 */
static void append_word(const char *path, byte_vec *out, struct arena *arena)
{
    for (const char *next = path; *next != '\0'; next++) {
        const bool unspellable = strchr("\t\n\r;=%|\\()", *next) != NULL;

        if (*next == '$')
            VEC_PUSH(arena, out, '$');
        else if (strchr(" #:*?[", *next) != NULL)
            VEC_PUSH(arena, out, '\\');
        VEC_PUSH(arena, out, unspellable ? '?' : (uint8_t)*next);
    }
}

static string_vec find_imports(const struct job *job, const struct json *answer)
{
    string_vec paths = {0};

    JSON_EACH (source, json_get(answer, "sources")) {
        const char *path = find_source(job, source->key);

        if (path != NULL && strcmp(source->key, job->name) != 0)
            VEC_PUSH(job->arena, &paths, path);
    }
    return paths;
}

/* Each import also gets an empty rule, so that deleting it does not stop make. */
static struct blob list_dependences(const struct job *job, const string_vec *imports)
{
    struct arena *arena = job->arena;
    byte_vec out = {0};

    VEC_EACH (path, imports) {
        append_word(job->extraction->output, &out, arena);
        text_append(arena, &out, blob_of(": "));
        append_word(*path, &out, arena);
        VEC_PUSH(arena, &out, '\n');
        append_word(*path, &out, arena);
        text_append(arena, &out, blob_of(":\n"));
    }
    return blob_of_vec(&out);
}

static void take_answer(void *context, struct blob text)
{
    const struct job *job = context;
    const struct extraction *extraction = job->extraction;
    struct arena *arena = job->arena;
    struct json *answer = parse_outline(text, arena);

    drop_stale_warnings(answer, arena);
    if (!extraction->via_ir)
        advise_via_ir(answer, "add --via-ir (for evmspill.mk, to EVMSPILL_SOLC_FLAGS)", arena);
    JSON_EACH (entry, json_get(answer, "errors"))
        if (json_string(json_get(entry, "formattedMessage")) != NULL)
            print_escaped(stderr, json_string(json_get(entry, "formattedMessage")));
    if (has_errors(answer) || json_get(answer, "contracts") == NULL)
        trap_raise(arena->trap, FAULT_INPUT, "%s: the producer gave no %s", extraction->source,
                   extraction->via_ir ? "Yul" : "assembly");
    const string_vec imports = find_imports(job, answer);
    const struct output_file files[] = {
        {extraction->depfile, list_dependences(job, &imports)},
        {extraction->output, text},
    };
    const size_t first = extraction->depfile != NULL ? 0 : 1;
    require_distinct_files(files + first, COUNT_OF(files) - first, &imports, arena);
    write_files(files + first, COUNT_OF(files) - first, arena);
}

/* Like solc's command line, this lets imports come from beside the file, and from a remapping. */
static void allow_folder_of(struct job *job, const char *path)
{
    const char *slash = strrchr(path, '/');

    if (slash != NULL)
        VEC_PUSH(job->arena, &job->paths.allow_paths,
                 arena_string(job->arena, path, (size_t)(slash + 1 - path)));
}

void extract_assembly(const struct extraction *extraction, const struct project *project,
                      const struct import_paths *paths, struct arena *arena)
{
    const struct output_file files[] = {{.path = extraction->output},
                                        {.path = extraction->depfile}};
    const char *source = extraction->source;
    struct job job = {extraction, *paths, arena, NULL};

    require_distinct_files(files, extraction->depfile != NULL ? 2 : 1, &(string_vec){&source, 1, 1},
                           arena);
    const struct producer producer = choose_producer(project, arena);
    const char *choice = describe_choice(project, &producer, arena);
    if (choice != NULL)
        print_message(OWN_NAME, "note", choice);
    if (extraction->via_ir)
        require_yul(&producer, arena->trap);
    job.name = portable_name(&job, source);
    if (paths->base_path == NULL && paths->include_paths.count > 0)
        job.paths.base_path = ".";
    allow_folder_of(&job, extraction->source);
    VEC_EACH (remapping, &extraction->remappings)
        allow_folder_of(&job, strchr(*remapping, '=') + 1);
    ask_producer(&producer, &job.paths, make_request(&job), take_answer, &job, arena);
}
