#include "solc/foundry_cache.h"

#include <errno.h>
#include <unistd.h>

#include "io/file.h"

#define DEFAULT_FOLDER "cache"
#define STAMP DEFAULT_FOLDER "/evmspill-commit"
#define CACHE_FILE "solidity-files-cache.json"

enum {
    MAX_FILE_BYTES = 1 << 20
};

static struct blob read_if_there(const char *path, struct arena *arena)
{
    return access(path, R_OK) == 0 ? read_file(path, MAX_FILE_BYTES, arena) : blob_of("");
}

static bool is_stamped(const struct project *project, const char *commit, struct arena *arena)
{
    return blob_is(read_if_there(path_from(project->root, STAMP, arena), arena), commit);
}

static void remove_file(const char *path, struct arena *arena)
{
    if (unlink(path) != 0 && errno != ENOENT && errno != ENOTDIR && access(path, F_OK) == 0)
        trap_raise(arena->trap, FAULT_SYSTEM,
                   "cannot remove %s, which stands for code that other settings made: %s", path,
                   strerror(errno));
}

static void remove_cache(const struct project *project, const char *folder, struct arena *arena)
{
    if (folder != NULL)
        remove_file(path_from(path_from(project->root, folder, arena), CACHE_FILE, arena), arena);
}

/* The string after `cache_path =` in a line of TOML, or NULL. */
static const char *cache_path_in(struct blob line, struct arena *arena)
{
    const char *text = strstr(blob_chars(blob_copy(arena, line)), "cache_path");
    const char *equals = text != NULL ? strchr(text, '=') : NULL;
    const char *open = equals != NULL ? strpbrk(equals, "\"'") : NULL;
    const char *close = open != NULL ? strchr(open + 1, *open) : NULL;

    return close != NULL ? arena_string(arena, open + 1, (size_t)(close - open - 1)) : NULL;
}

struct stamping {
    const struct project *project;
    const char *commit;
    struct arena *arena;
};

static void write_stamp(void *argument)
{
    const struct stamping *stamping = argument;
    struct arena *arena = stamping->arena;
    const struct output_file stamp = {path_from(stamping->project->root, STAMP, arena),
                                      blob_of(stamping->commit)};

    make_directories(path_from(stamping->project->root, DEFAULT_FOLDER, arena), arena);
    write_files(&stamp, 1, arena);
}

/* The caches of all profiles go, since they share the stamp. A stamp that cannot be written costs
 * only another build. */
void renew_foundry_cache(const struct project *project, const char *commit, struct arena *arena)
{
    if (project->tool != TOOL_FOUNDRY || is_stamped(project, commit, arena))
        return;
    struct blob settings = read_if_there(path_from(project->root, "foundry.toml", arena), arena);

    remove_file(path_from(project->root, STAMP, arena), arena);
    remove_cache(project, DEFAULT_FOLDER, arena);
    remove_cache(project, getenv("FOUNDRY_CACHE_PATH"), arena);
    while (settings.size > 0)
        remove_cache(project, cache_path_in(blob_take_line(&settings), arena), arena);
    (void)trap_run(arena->trap, write_stamp, &(struct stamping){project, commit, arena});
}

void note_foundry_build(const struct project *project, const char *commit, struct arena *arena)
{
    if (project->tool == TOOL_FOUNDRY && !is_stamped(project, commit, arena))
        remove_file(path_from(project->root, STAMP, arena), arena);
}
