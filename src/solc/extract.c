#include "solc/extract.h"

#include <unistd.h>

#include "cli/terminal.h"
#include "io/file.h"
#include "solc/diagnostic.h"
#include "solc/request.h"

/* The assembly, and all that gives the spill map its names. */
static const char selection[] = "{\"*\":{\"\":[\"ast\"],\"*\":[\"abi\",\"evm.legacyAssembly\","
                                "\"evm.methodIdentifiers\",\"metadata\"]}}";

struct job {
    const struct extraction *extraction;
    struct import_paths paths;
    struct arena *arena;
};

/* The base path, then each include path; NULL past the last. */
static const char *search_folder(const struct import_paths *paths, uint32_t index)
{
    if (index == 0)
        return paths->base_path != NULL ? paths->base_path : ".";
    return index <= paths->include_paths.count ? paths->include_paths.at[index - 1] : NULL;
}

/* As solc names a file on its command line: by its path from the folder that holds it. */
static const char *source_name(const struct job *job)
{
    const char *folder = NULL;

    for (uint32_t i = 0; (folder = search_folder(&job->paths, i)) != NULL; i++) {
        struct blob rest = blob_of(job->extraction->source);

        if (blob_skip(&rest, folder) && (blob_skip(&rest, "/") || rest.bytes[-1] == '/'))
            return blob_chars(rest);
    }
    return job->extraction->source;
}

static struct blob make_request(const struct job *job)
{
    const struct extraction *extraction = job->extraction;
    struct arena *arena = job->arena;
    struct json *root = json_add(arena, NULL, NULL, JSON_OBJECT, NULL);
    struct json *sources = json_add(arena, root, "sources", JSON_OBJECT, NULL);
    struct json *source = json_add(arena, sources, source_name(job), JSON_OBJECT, NULL);
    struct json *settings = json_add(arena, root, "settings", JSON_OBJECT, NULL);
    struct json *remappings = json_add(arena, settings, "remappings", JSON_ARRAY, NULL);
    struct blob content = read_file(extraction->source, INPUT_MAX_BYTES, arena);
    byte_vec text = {0};

    (void)json_add(arena, root, "language", JSON_STRING, "Solidity");
    json_add(arena, source, "content", JSON_STRING, NULL)->text = content;
    (void)json_add(arena, settings, "outputSelection", JSON_OBJECT, selection);
    if (extraction->evm_version != NULL)
        (void)json_add(arena, settings, "evmVersion", JSON_STRING,
                       producer_evm_version(extraction->evm_version));
    VEC_EACH (remapping, &extraction->remappings)
        (void)json_add(arena, remappings, NULL, JSON_STRING, *remapping);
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

/* Each import also gets an empty rule, so that deleting it does not stop make. */
static struct blob list_dependences(const struct job *job, const struct json *answer)
{
    struct arena *arena = job->arena;
    byte_vec out = {0};

    JSON_EACH (source, json_get(answer, "sources")) {
        const char *path = find_source(job, source->key);

        if (path == NULL || strcmp(source->key, source_name(job)) == 0)
            continue;
        append_word(job->extraction->output, &out, arena);
        text_append(arena, &out, blob_of(": "));
        append_word(path, &out, arena);
        VEC_PUSH(arena, &out, '\n');
        append_word(path, &out, arena);
        text_append(arena, &out, blob_of(":\n"));
    }
    return blob_of_vec(&out);
}

static void take_answer(void *context, struct blob text)
{
    const struct job *job = context;
    const struct extraction *extraction = job->extraction;
    struct json *answer = parse_outline(text, job->arena);

    drop_stale_warnings(answer);
    JSON_EACH (entry, json_get(answer, "errors"))
        if (json_string(json_get(entry, "formattedMessage")) != NULL)
            print_escaped(stderr, json_string(json_get(entry, "formattedMessage")));
    if (has_errors(answer) || json_get(answer, "contracts") == NULL)
        trap_raise(job->arena->trap, FAULT_INPUT, "%s: the producer gave no assembly",
                   extraction->source);
    const struct output_file files[] = {
        {extraction->depfile, list_dependences(job, answer)},
        {extraction->output, text},
    };
    const size_t first = extraction->depfile != NULL ? 0 : 1;
    write_files(files + first, COUNT_OF(files) - first, job->arena);
}

/* Like solc's command line, this lets imports come from beside the file, and from a remapping. */
static void allow_folder_of(struct job *job, const char *path)
{
    const char *slash = strrchr(path, '/');

    if (slash != NULL)
        VEC_PUSH(job->arena, &job->paths.allow_paths,
                 arena_string(job->arena, path, (size_t)(slash + 1 - path)));
}

void extract_assembly(const struct extraction *extraction, const struct import_paths *paths,
                      struct arena *arena)
{
    const struct project project = read_project(paths->base_path, arena);
    const struct producer producer = identify_producer(project.producer, arena);
    struct job job = {extraction, *paths, arena};

    if (paths->base_path == NULL && paths->include_paths.count > 0)
        job.paths.base_path = ".";
    allow_folder_of(&job, extraction->source);
    VEC_EACH (remapping, &extraction->remappings)
        allow_folder_of(&job, strchr(*remapping, '=') + 1);
    ask_producer(&producer, &job.paths, make_request(&job), take_answer, &job, arena);
}
