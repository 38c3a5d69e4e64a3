/* An index in the directory lists the maps that we wrote, and no other file is ever removed:
 *
 *   {"src/A.sol:A": {"map": "A", "source": "src/A.sol"}}
 *
 * `source` is the file as it was found from the project's root, if it was. A lock keeps builds that
 * run side by side from losing each other's entries. */
#include "solc/maps.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "read/facts.h"
#include "write/outputs.h"
#include "write/spill_map.h"

#define INDEX ".evmspill-index"
#define LOCK ".evmspill-lock"

enum {
    LOCK_MODE = 0666
};

struct entry {
    const char *contract; /* file:Name */
    const char *source;   /* or NULL */
    const char *old_map;  /* of one that an earlier build wrote */
    uint32_t index;       /* in the input, of one that this build made; else NO_ID */
};

struct built_source {
    const struct json *ast;     /* or NULL */
    const struct json *content; /* or NULL */
};

struct update {
    struct compilation *compilation;
    const struct request *request;
    const struct project *project;
    struct arena *arena;
    struct names source_names;
    VEC(struct built_source) sources; /* by the same IDs */
    VEC(struct entry) entries;
    string_vec old_maps;
};

static const char *in_directory(const struct update *update, const char *name)
{
    return path_from(update->project->map_directory, name, update->arena);
}

static const char *map_path(const struct update *update, const char *name)
{
    return in_directory(update, arena_printf(update->arena, "%s.spill.xml", name));
}

static bool exists_in_project(const struct update *update, const char *path)
{
    return access(path_from(update->project->root, path, update->arena), F_OK) == 0;
}

/* Hardhat puts "project/" before the path. */
static const char *find_source(const struct update *update, const char *name)
{
    struct blob path = blob_of(name);

    if (exists_in_project(update, name))
        return name;
    return blob_skip(&path, "project/") && exists_in_project(update, blob_chars(path))
               ? blob_chars(path)
               : NULL;
}

/* Whether this build was asked for the contract, so that it has a new map or no code. */
static bool is_superseded(const struct update *update, const char *contract)
{
    const char *colon = strrchr(contract, ':');

    if (colon == NULL)
        return true;
    const char *file = arena_string(update->arena, contract, (size_t)(colon - contract));
    return names_find(&update->source_names, blob_of(file)) != NO_ID &&
           selects_code(&update->request->selection, file, colon + 1);
}

static void read_index(struct update *update)
{
    struct arena *arena = update->arena;
    const char *path = in_directory(update, INDEX);

    if (access(path, F_OK) != 0)
        return;
    const struct json *index =
        json_parse(path, read_file(path, INPUT_MAX_BYTES, arena), NULL, arena);
    JSON_EACH (member, index) {
        const struct entry entry = {member->key, json_string(json_get(member, "source")),
                                    json_string(json_get(member, "map")), NO_ID};

        if (entry.old_map == NULL || strchr(entry.old_map, '/') != NULL)
            continue;
        VEC_PUSH(arena, &update->old_maps, entry.old_map);
        if (!is_superseded(update, entry.contract) &&
            (entry.source == NULL || exists_in_project(update, entry.source)) &&
            access(map_path(update, entry.old_map), F_OK) == 0)
            VEC_PUSH(arena, &update->entries, entry);
    }
}

static struct built_source *source_named(struct update *update, const char *name)
{
    const uint32_t id = names_intern(&update->source_names, blob_of(name), update->arena);

    if (id == update->sources.count)
        VEC_PUSH(update->arena, &update->sources, (struct built_source){0});
    return &update->sources.at[id];
}

static void add_built(struct update *update)
{
    const struct compilation *compilation = update->compilation;

    VEC_EACH (index, &compilation->chosen) {
        const struct contract *contract = &compilation->input->contracts.at[*index];

        (void)source_named(update, contract->file);
        if (creation_unit(compilation, contract) != NULL)
            VEC_PUSH(
                update->arena, &update->entries,
                (struct entry){contract->name, find_source(update, contract->file), NULL, *index});
    }
    JSON_EACH (source, json_get(compilation->input->document, "sources"))
        source_named(update, source->key)->ast = json_get(source, "ast");
    JSON_EACH (source, json_get(update->request->root, "sources"))
        source_named(update, source->key)->content = source_content(source, update->arena);
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const struct entry *)left)->contract, ((const struct entry *)right)->contract);
}

static string_vec name_maps(const struct update *update)
{
    struct input whole = {.arena = update->arena, .path = in_directory(update, INDEX)};
    id_vec all = {0};

    VEC_EACH (entry, &update->entries) {
        VEC_PUSH(update->arena, &all, whole.contracts.count);
        (void)input_add_contract(&whole, entry->contract);
    }
    return contract_file_names(&whole, &all, update->arena);
}

static struct blob write_index(const struct update *update, const string_vec *names)
{
    struct arena *arena = update->arena;
    struct json *index = json_add(arena, NULL, NULL, JSON_OBJECT, NULL);
    byte_vec text = {0};

    for (uint32_t i = 0; i < names->count; i++) {
        const struct entry *entry = &update->entries.at[i];
        struct json *member = json_add(arena, index, entry->contract, JSON_OBJECT, NULL);

        (void)json_add(arena, member, "map", JSON_STRING, names->at[i]);
        if (entry->source != NULL)
            (void)json_add(arena, member, "source", JSON_STRING, entry->source);
    }
    json_write(arena, index, &text);
    return blob_of_vec(&text);
}

/* A map learns of sources from the input's document. It is shown one with the request's text of
 * each, whose name need not be a path; and with only those that the contract is made from, so that
 * the time for one map does not grow with the project. */
static struct blob render_map(struct update *update, uint32_t index)
{
    struct arena *arena = update->arena;
    struct input *input = update->compilation->input;
    struct json *whole = input->document;
    struct json *shown = json_add(arena, NULL, NULL, JSON_OBJECT, NULL);
    struct json *sources = json_add(arena, shown, "sources", JSON_OBJECT, NULL);
    const struct json *used =
        json_get(contract_metadata(input, &input->contracts.at[index], arena), "sources");

    JSON_EACH (name, used != NULL ? used : json_get(update->request->root, "sources")) {
        const struct built_source *source = source_named(update, name->key);
        struct json *entry = json_add(arena, sources, name->key, JSON_OBJECT, NULL);

        if (source->ast != NULL)
            (void)add_folded_copy(entry, source->ast, arena);
        if (source->content != NULL)
            (void)add_folded_copy(entry, source->content, arena);
    }
    input->document = shown;
    const struct blob map = render_spill_map(update->compilation, &(id_vec){&index, 1, 1}, false);
    input->document = whole;
    return map;
}

/* An earlier map is written again if it must change its name. */
static void write_maps(struct update *update, const string_vec *names)
{
    struct arena *arena = update->arena;
    output_file_vec files = {0};

    for (uint32_t i = 0; i < names->count; i++) {
        const struct entry *entry = &update->entries.at[i];
        struct output_file file = {.path = map_path(update, names->at[i])};

        if (entry->index != NO_ID)
            file.contents = render_map(update, entry->index);
        else if (strcmp(entry->old_map, names->at[i]) != 0)
            file.contents = read_file(map_path(update, entry->old_map), INPUT_MAX_BYTES, arena);
        else
            continue;
        VEC_PUSH(arena, &files, file);
    }
    VEC_PUSH(arena, &files,
             (struct output_file){in_directory(update, INDEX), write_index(update, names)});
    write_files(files.at, files.count, arena);
}

static void remove_unused(const struct update *update, const string_vec *names)
{
    struct names used = {0};

    VEC_EACH (name, names)
        (void)names_intern(&used, blob_of(*name), update->arena);
    VEC_EACH (name, &update->old_maps)
        if (names_find(&used, blob_of(*name)) == NO_ID && unlink(map_path(update, *name)) != 0 &&
            errno != ENOENT)
            trap_raise(update->arena->trap, FAULT_SYSTEM, "cannot remove the stale map %s: %s",
                       map_path(update, *name), strerror(errno));
}

static void update_locked(void *argument)
{
    struct update *update = argument;

    add_built(update);
    read_index(update);
    VEC_SORT(&update->entries, compare_entries);
    const string_vec names = name_maps(update);
    write_maps(update, &names);
    remove_unused(update, &names);
}

void update_maps(struct compilation *compilation, const struct request *request,
                 const struct project *project)
{
    struct arena *arena = compilation->arena;
    struct update update = {
        .compilation = compilation, .request = request, .project = project, .arena = arena};
    const char *path = in_directory(&update, LOCK);

    make_directories(project->map_directory, arena);
    const int lock = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, LOCK_MODE);
    if (lock < 0)
        trap_raise(arena->trap, FAULT_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    (void)lockf(lock, F_LOCK, 0); /* not every file system has locks */
    const bool done = trap_run(arena->trap, update_locked, &update);
    (void)close(lock);
    if (!done)
        trap_rethrow(arena->trap);
}
