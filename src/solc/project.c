#include "solc/project.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/file.h"
#include "io/json.h"

#define FILE_NAME "evmspill.json"
#define SPACES " \t\r\n"

enum {
    MAX_FILE_BYTES = 1 << 20
};

static bool holds(const char *folder, const char *name, struct arena *arena)
{
    return access(arena_printf(arena, "%s/%s", folder, name), F_OK) == 0;
}

static bool is_root(const char *folder, struct arena *arena)
{
    static const char *const signs[] = {
        "foundry.toml",       "hardhat.config.ts",  "hardhat.config.js",
        "hardhat.config.mjs", "hardhat.config.cjs", ".git",
    };

    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (holds(folder, signs[i], arena))
            return true;
    return false;
}

/* The file names a program to run, so a folder above that is no project's root is never read. */
static const char *find_folder(const char *base_path, struct arena *arena)
{
    char *folder = arena_alloc(arena, PATH_MAX, 1);

    if (base_path != NULL && holds(base_path, FILE_NAME, arena))
        return base_path;
    if (holds(".", FILE_NAME, arena))
        return ".";
    if (getcwd(folder, PATH_MAX) == NULL)
        return NULL;
    while (!is_root(folder, arena)) {
        char *slash = strrchr(folder, '/');

        if (slash == NULL)
            return NULL;
        *slash = '\0';
    }
    return holds(folder, FILE_NAME, arena) ? folder : NULL;
}

static void split_words(string_vec *words, const char *text, struct arena *arena)
{
    for (text += strspn(text, SPACES); *text != '\0'; text += strspn(text, SPACES)) {
        const size_t length = strcspn(text, SPACES);

        VEC_PUSH(arena, words, arena_string(arena, text, length));
        text += length;
    }
}

static const char *string_of(const char *path, const struct json *value, struct arena *arena)
{
    const char *text = json_string(value);

    if (text == NULL || text[0] == '\0')
        trap_raise(arena->trap, FAULT_USAGE, "%s: \"%s\" needs a string that is not empty", path,
                   value->depth > 1 ? value->parent->key : value->key);
    return text;
}

static const char *beside(const char *folder, const char *path, struct arena *arena)
{
    return path[0] == '/' ? path : arena_printf(arena, "%s/%s", folder, path);
}

static void read_member(struct project *project, const char *folder, const struct json *member,
                        struct arena *arena)
{
    const char *path = beside(folder, FILE_NAME, arena);

    if (strcmp(member->key, "producer") == 0) {
        const char *name = string_of(path, member, arena);

        project->producer = strchr(name, '/') != NULL ? beside(folder, name, arena) : name;
    } else if (strcmp(member->key, "mapDir") == 0) {
        project->map_directory = beside(folder, string_of(path, member, arena), arena);
    } else if (strcmp(member->key, "flags") != 0) {
        trap_raise(arena->trap, FAULT_USAGE,
                   "%s: unknown key \"%s\"; the keys are \"producer\", \"flags\" and \"mapDir\"",
                   path, member->key);
    } else if (member->kind == JSON_STRING) {
        split_words(&project->flags, json_string(member), arena);
    } else if (member->kind == JSON_ARRAY) {
        JSON_EACH (flag, member)
            VEC_PUSH(arena, &project->flags, string_of(path, flag, arena));
    } else {
        trap_raise(arena->trap, FAULT_USAGE, "%s: \"flags\" needs a string or an array", path);
    }
}

static void read_settings_file(struct project *project, const char *folder, struct arena *arena)
{
    const char *path = beside(folder, FILE_NAME, arena);
    struct blob text = read_file(path, MAX_FILE_BYTES, arena);

    (void)blob_skip(&text, BYTE_ORDER_MARK);
    const struct json *root = json_parse(path, text, NULL, arena);
    if (root->kind != JSON_OBJECT)
        trap_raise(arena->trap, FAULT_USAGE, "%s: wanted a JSON object", path);
    JSON_EACH (member, root)
        read_member(project, folder, member, arena);
}

static const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = getenv(name);

    return value != NULL && value[0] != '\0' ? value : otherwise;
}

struct project read_project(const char *base_path, struct arena *arena)
{
    const char *folder = find_folder(base_path, arena);
    const char *flags = variable_or("EVMSPILL_FLAGS", NULL);
    struct project project = {0};

    if (folder != NULL)
        read_settings_file(&project, folder, arena);
    project.producer = variable_or("EVMSPILL_PRODUCER", project.producer);
    project.map_directory = variable_or("EVMSPILL_MAP_DIR", project.map_directory);
    if (flags != NULL) {
        project.flags.count = 0;
        split_words(&project.flags, flags, arena);
    }
    if (project.producer == NULL)
        trap_raise(arena->trap, FAULT_USAGE,
                   "no producer is set. evmspill needs a Solidity compiler to give it assembly: "
                   "download solx from https://github.com/NomicFoundation/solx/releases, or build "
                   "its fork of solc from https://github.com/NomicFoundation/solx-solidity. Stock "
                   "solc works too, but still stops at \"stack too deep\". Name the program in "
                   "EVMSPILL_PRODUCER, or as \"producer\" in an " FILE_NAME
                   " in the project's root.");
    return project;
}
