/* Where each tool keeps its compilers:
 *
 *   Foundry   ~/.svm/V/solc-V, or the same under svm in the user's data folder
 *   Hardhat   hardhat-nodejs/compilers-v3/PLATFORM/ in the user's cache folder; v2 for Hardhat 2
 *   npm       node_modules/solc, or any other name that the package was installed under */
#include "solc/search.h"

#include <glob.h>
#include <limits.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/text.h"

#define SOLJSON "soljson.js"
#define HARDHAT_BUILDS "hardhat-nodejs/compilers-v[23]/*/"

struct search {
    struct arena *arena;
    string_vec found;
};

/* A kind of folder that each user has. */
struct user_folder {
    const char *variable;
    const char *in_home[2]; /* on Linux, and on macOS */
};

static const struct user_folder data_folder = {"XDG_DATA_HOME",
                                               {".local/share", "Library/Application Support"}};
static const struct user_folder cache_folder = {"XDG_CACHE_HOME", {".cache", "Library/Caches"}};

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash != NULL ? slash + 1 : path;
}

bool is_soljson(const char *path)
{
    struct blob name = blob_of(last_part(path));
    const char *extension = strrchr(path, '.');

    return (blob_skip(&name, "soljson") || blob_skip(&name, "solc-emscripten")) &&
           extension != NULL && strcmp(extension, ".js") == 0;
}

static void add_file(struct search *search, const char *path)
{
    char real[PATH_MAX];

    if (realpath(path, real) != NULL &&
        (strcmp(last_part(real), "solc.js") == 0 || strcmp(last_part(real), "solcjs") == 0)) {
        const char *soljson =
            arena_printf(search->arena, "%.*s" SOLJSON, (int)(last_part(real) - real), real);

        path = access(soljson, R_OK) == 0 ? soljson : path;
    }
    VEC_PUSH(search->arena, &search->found, path);
}

/* Hardhat leaves a mark beside a build that this machine cannot run. */
static void add_if_usable(struct search *search, const char *path)
{
    struct stat status;

    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        access(path, is_soljson(path) ? R_OK : X_OK) == 0 &&
        access(arena_printf(search->arena, "%s.does.not.work", path), F_OK) != 0)
        add_file(search, arena_printf(search->arena, "%s", path));
}

/* `folder` is no pattern, and may be NULL. */
static void add_matches(struct search *search, const char *folder, const char *pattern)
{
    byte_vec escaped = {0};
    glob_t matches;

    if (folder == NULL || folder[0] == '\0')
        return;
    for (; *folder != '\0'; folder++) {
        if (strchr("*?[\\", *folder) != NULL)
            VEC_PUSH(search->arena, &escaped, '\\');
        VEC_PUSH(search->arena, &escaped, (uint8_t)*folder);
    }
    if (glob(path_from(text_string(search->arena, &escaped), pattern, search->arena), 0, NULL,
             &matches) != 0)
        return;
    for (size_t i = 0; i < matches.gl_pathc; i++)
        add_if_usable(search, matches.gl_pathv[i]);
    globfree(&matches);
}

/* The account's own home counts too, since Foundry is shown other compilers by a change of HOME. */
static void add_from_home(struct search *search, const char *pattern)
{
    const struct passwd *account = getpwuid(getuid());
    const char *home = getenv("HOME");

    add_matches(search, home, pattern);
    if (account != NULL && (home == NULL || strcmp(home, account->pw_dir) != 0))
        add_matches(search, account->pw_dir, pattern);
}

static void add_from(struct search *search, const struct user_folder *folder, const char *pattern)
{
    add_matches(search, getenv(folder->variable), pattern);
    for (size_t i = 0; i < COUNT_OF(folder->in_home); i++)
        add_from_home(search, path_from(folder->in_home[i], pattern, search->arena));
}

static void add_packages(struct search *search, const struct project *project, const char *name)
{
    VEC_EACH (folder, &project->package_folders)
        add_matches(search, *folder, arena_printf(search->arena, "node_modules/%s/" SOLJSON, name));
}

static void add_from_path(struct search *search, const char *name)
{
    const char *rest = getenv("PATH");

    while (rest != NULL && *rest != '\0') {
        const size_t length = strcspn(rest, ":");

        if (length > 0)
            add_if_usable(search, arena_printf(search->arena, "%.*s/%s", (int)length, rest, name));
        rest += length + (rest[length] == ':');
    }
}

/* Native builds come first, since they are faster. */
static void add_version(struct search *search, const struct project *project, const char *version)
{
    struct arena *arena = search->arena;
    const char *in_svm = arena_printf(arena, "svm/%s/solc-%s", version, version);

    add_from_home(search, arena_printf(arena, ".%s", in_svm));
    add_from(search, &data_folder, in_svm);
    add_from(search, &cache_folder,
             arena_printf(arena, HARDHAT_BUILDS "solc-[lm]*-v%s+commit.????????", version));
    add_from(search, &cache_folder, arena_printf(arena, HARDHAT_BUILDS "solc-v%s", version));
    add_packages(search, project, "*");
    add_from(search, &cache_folder,
             arena_printf(arena, HARDHAT_BUILDS "sol*-v%s+commit.*.js", version));
    add_from_path(search, "solc");
}

string_vec find_producers(const struct project *project, struct arena *arena)
{
    const char *setting = project->producer;
    struct search search = {arena, {0}};

    if (setting == NULL) {
        add_packages(&search, project, "solc");
        add_from_path(&search, "solc");
        add_from_path(&search, "solcjs");
    } else if (is_version(setting)) {
        add_version(&search, project, setting);
    } else {
        if (strchr(setting, '/') == NULL)
            add_from_path(&search, setting);
        if (search.found.count == 0)
            add_file(&search, setting);
    }
    return search.found;
}
