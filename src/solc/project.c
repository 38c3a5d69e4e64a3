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

const char *path_from(const char *folder, const char *path, struct arena *arena)
{
    return path[0] == '/' ? path : arena_printf(arena, "%s/%s", folder, path);
}

bool is_version(const char *text)
{
    int length = 0;

    (void)sscanf(text, "%*[0-9].%*[0-9].%*[0-9]%n", &length);
    return length > 0 && text[length] == '\0';
}

static bool holds(const char *folder, const char *name, struct arena *arena)
{
    return access(path_from(folder, name, arena), F_OK) == 0;
}

static enum build_tool tool_of(const char *folder, struct arena *arena)
{
    static const char *const extensions[] = {"ts", "js", "mjs", "cjs"};

    if (holds(folder, "foundry.toml", arena))
        return TOOL_FOUNDRY;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (holds(folder, arena_printf(arena, "hardhat.config.%s", extensions[i]), arena))
            return TOOL_HARDHAT;
    return TOOL_NONE;
}

static bool is_root(const char *folder, struct arena *arena)
{
    return tool_of(folder, arena) != TOOL_NONE || holds(folder, ".git", arena);
}

/* What a folder holds may name or be a program to run, so one above that is no project's root is
 * never read. */
static void find_folders(struct project *project, const char *base_path, struct arena *arena)
{
    char folder[PATH_MAX];

    if (base_path != NULL) {
        VEC_PUSH(arena, &project->package_folders, base_path);
        project->root = is_root(base_path, arena) ? base_path : NULL;
    }
    VEC_PUSH(arena, &project->package_folders, ".");
    if (project->root == NULL && is_root(".", arena))
        project->root = ".";
    if (getcwd(folder, sizeof folder) == NULL)
        folder[0] = '\0';
    for (char *slash; (slash = strrchr(folder, '/')) != NULL;) {
        *slash = '\0';
        if (!is_root(folder, arena) && !holds(folder, "package.json", arena))
            continue;
        VEC_PUSH(arena, &project->package_folders, arena_printf(arena, "%s", folder));
        if (project->root == NULL && is_root(folder, arena))
            project->root = VEC_LAST(&project->package_folders);
    }
    if (project->root == NULL)
        project->root = base_path != NULL ? base_path : ".";
    project->tool = tool_of(project->root, arena);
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

static void read_member(struct project *project, const char *folder, const struct json *member,
                        struct arena *arena)
{
    const char *path = path_from(folder, FILE_NAME, arena);

    if (strcmp(member->key, "producer") == 0) {
        const char *name = string_of(path, member, arena);

        project->producer = strchr(name, '/') != NULL ? path_from(folder, name, arena) : name;
    } else if (strcmp(member->key, "mapDir") == 0) {
        project->map_directory = path_from(folder, string_of(path, member, arena), arena);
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
    const char *path = path_from(folder, FILE_NAME, arena);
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

static bool are_same(const string_vec *a, const string_vec *b)
{
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++)
        if (strcmp(a->at[i], b->at[i]) != 0)
            return false;
    return a->count == b->count;
}

/* Unlike the other variables, this one counts when it is empty. */
static void override_flags(struct project *project, struct arena *arena)
{
    const char *text = getenv("EVMSPILL_FLAGS");
    string_vec flags = {0};

    if (text == NULL)
        return;
    split_words(&flags, text, arena);
    project->has_passing_flags = !are_same(&flags, &project->flags);
    project->flags = flags;
}

static const char *pinned_version(const char *command)
{
    const char *slash = strrchr(command, '/');
    struct blob name = blob_of(slash != NULL ? slash + 1 : command);

    return blob_skip(&name, "solc-") && is_version(blob_chars(name)) ? blob_chars(name) : NULL;
}

struct project read_project(const char *command, const char *base_path, struct arena *arena)
{
    struct project project = {0};

    find_folders(&project, base_path, arena);
    const char *const folders[] = {base_path, ".", project.root};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (folders[i] != NULL && holds(folders[i], FILE_NAME, arena)) {
            read_settings_file(&project, folders[i], arena);
            break;
        }
    }
    project.producer = variable_or("EVMSPILL_PRODUCER", project.producer);
    if (pinned_version(command) != NULL)
        project.producer = pinned_version(command);
    project.map_directory = variable_or("EVMSPILL_MAP_DIR", project.map_directory);
    override_flags(&project, arena);
    return project;
}
