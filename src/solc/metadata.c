/* The settings of metadata are a request's, but for the target and the form of the libraries. */
#include "solc/metadata.h"

#include <strings.h>
#include <unistd.h>

#include "evm/keccak.h"
#include "io/file.h"
#include "read/read.h"

const char *metadata_target(const struct json *root, struct arena *arena)
{
    const struct json *target =
        json_first(json_get(json_get(root, "settings"), "compilationTarget"));

    return json_string(target) != NULL
               ? arena_printf(arena, "%s:%s", target->key, json_string(target))
               : NULL;
}

static bool has_hash(struct blob text, const char *hash, struct arena *arena)
{
    uint8_t digest[WORD_BYTES];
    byte_vec digits = {0};

    word_to_bytes(keccak256(text.bytes, text.size), digest);
    text_append(arena, &digits, blob_of("0x"));
    hex_append(arena, &digits, (struct blob){digest, sizeof digest});
    return hash != NULL && strcasecmp(text_string(arena, &digits), hash) == 0;
}

static struct blob find_source(const struct json *source, const struct import_paths *paths,
                               struct arena *arena)
{
    const char *base = paths->base_path != NULL ? paths->base_path : ".";
    const char *changed = NULL;

    for (uint32_t i = 0; i <= paths->include_paths.count; i++) {
        const char *path =
            path_from(i == 0 ? base : paths->include_paths.at[i - 1], source->key, arena);

        if (access(path, F_OK) != 0)
            continue;
        const struct blob text = read_file(path, INPUT_MAX_BYTES, arena);
        if (has_hash(text, json_string(json_get(source, "keccak256")), arena))
            return text;
        changed = path;
    }
    if (changed != NULL)
        trap_raise(arena->trap, FAULT_INPUT,
                   "%s has another hash than the metadata states; even its line ends count",
                   changed);
    trap_raise(
        arena->trap, FAULT_INPUT,
        "the source %s is neither in the metadata nor under --base-path or an --include-path",
        source->key);
}

static void embed_source(struct json *source, const struct import_paths *paths, struct arena *arena)
{
    if (source->kind != JSON_OBJECT)
        trap_raise(arena->trap, FAULT_INPUT, "the metadata's source %s is no object", source->key);
    if (json_get(source, "content") == NULL)
        json_add(arena, source, "content", JSON_STRING, "")->text =
            find_source(source, paths, arena);
    json_remove(source, "license");
    json_remove(source, "urls");
}

/* From { "file:Name": address } to { "file": { "Name": address } }. */
static void nest_libraries(struct json *settings, struct arena *arena)
{
    const struct json *flat = json_get(settings, "libraries");

    json_remove(settings, "libraries");
    struct json *files = json_ensure(arena, settings, "libraries", JSON_OBJECT);
    JSON_EACH (library, flat) {
        const char *colon = strrchr(library->key, ':');
        const char *file =
            arena_string(arena, library->key, colon != NULL ? (size_t)(colon - library->key) : 0);

        if (json_string(library) != NULL)
            (void)json_add(arena, json_ensure(arena, files, file, JSON_OBJECT),
                           colon != NULL ? colon + 1 : library->key, JSON_STRING,
                           json_string(library));
    }
}

void turn_into_request(struct json *metadata, const struct import_paths *paths, struct arena *arena)
{
    struct json *settings = json_get(metadata, "settings");

    json_remove(metadata, "compiler");
    json_remove(metadata, "output");
    json_remove(metadata, "version");
    json_remove(settings, "compilationTarget");
    nest_libraries(settings, arena);
    JSON_EACH (source, json_get(metadata, "sources"))
        embed_source(source, paths, arena);
}
