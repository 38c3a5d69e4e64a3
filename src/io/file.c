#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/names.h"

enum {
    FIRST_READ = 64 << 10,
    MAX_LINKS = 40,
    REASON_SIZE = 128,
    NEW_FILE_MODE = 0666,
    PERMISSIONS = 0777
};

static _Noreturn void fail(struct trap *trap, const char *action, const char *name)
{
    char reason[REASON_SIZE] = "";

    (void)strerror_r(errno, reason, sizeof reason);
    trap_raise(trap, FAULT_SYSTEM, "%s: cannot %s: %s", name, action, reason);
}

static bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *file_display_name(const char *path)
{
    return is_standard_stream(path) ? "<stdin>" : path;
}

struct reading {
    int descriptor;
    const char *name;
    size_t limit;
    struct trap *trap;
    void (*use)(void *, struct blob);
    void *context;
    uint8_t *buffer;
};

static void check_size(const struct reading *reading, uintmax_t size)
{
    if (size > reading->limit)
        trap_raise(reading->trap, FAULT_INPUT, "%s: larger than the limit of %zu bytes",
                   reading->name, reading->limit);
}

/* One more than a file's size, so that its end is seen without growing. */
static size_t first_capacity(const struct reading *reading)
{
    struct stat status;

    if (fstat(reading->descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return FIRST_READ;
    check_size(reading, (uintmax_t)status.st_size);
    return (size_t)status.st_size + 1;
}

static void read_and_use(void *argument)
{
    struct reading *reading = argument;
    size_t capacity = 0;
    size_t size = 0;

    for (;;) {
        if (size == capacity) {
            capacity = size == 0 ? first_capacity(reading) : 2 * size;
            capacity = capacity < FIRST_READ ? FIRST_READ : capacity;
            uint8_t *grown = realloc(reading->buffer, capacity);
            if (grown == NULL)
                trap_raise(reading->trap, FAULT_SYSTEM, "out of memory");
            reading->buffer = grown;
        }
        const ssize_t count = read(reading->descriptor, reading->buffer + size, capacity - size);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            fail(reading->trap, "read", reading->name);
        size += count > 0 ? (size_t)count : 0;
        check_size(reading, size);
    }
    reading->use(reading->context, (struct blob){reading->buffer, size});
}

static void run_reading(struct reading *reading, bool owns_descriptor)
{
    const bool done = trap_run(reading->trap, read_and_use, reading);

    free(reading->buffer);
    if (owns_descriptor)
        (void)close(reading->descriptor);
    if (!done)
        trap_rethrow(reading->trap);
}

void with_descriptor_contents(int descriptor, const char *name, size_t limit, struct trap *trap,
                              void (*use)(void *context, struct blob contents), void *context)
{
    run_reading(&(struct reading){descriptor, name, limit, trap, use, context, NULL}, false);
}

void with_file_contents(const char *path, size_t limit, struct trap *trap,
                        void (*use)(void *context, struct blob contents), void *context)
{
    const bool opens = !is_standard_stream(path);
    const int descriptor = opens ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;

    if (descriptor < 0)
        fail(trap, "open", path);
    run_reading(
        &(struct reading){descriptor, file_display_name(path), limit, trap, use, context, NULL},
        opens);
}

struct copy {
    struct arena *arena;
    struct blob contents;
};

static void keep_copy(void *context, struct blob contents)
{
    struct copy *copy = context;

    copy->contents = blob_copy(copy->arena, contents);
}

struct blob read_file(const char *path, size_t limit, struct arena *arena)
{
    struct copy copy = {.arena = arena};

    with_file_contents(path, limit, arena->trap, keep_copy, &copy);
    return copy.contents;
}

struct staged_file {
    const char *target;            /* past any symbolic links; NULL for what is written in place */
    const char *_Atomic temporary; /* NULL unless it exists */
    bool is_standard_output;
};

struct writing {
    const struct output_file *files;
    struct staged_file *staged;
    size_t count;
    struct arena *arena;
    int descriptor; /* the one that is open, or -1 */
};

/* A signal's handler has no other way to find it. */
static _Thread_local const struct writing *_Atomic current_writing;

static void write_all(int descriptor, struct blob rest, const char *name, struct trap *trap)
{
    while (rest.size > 0) {
        const ssize_t count = write(descriptor, rest.bytes, rest.size);

        if (count < 0 && errno != EINTR)
            fail(trap, "write", name);
        rest = blob_from(rest, count > 0 ? (size_t)count : 0);
    }
}

static void write_and_close(struct writing *writing, const struct output_file *file)
{
    const int descriptor = writing->descriptor;

    if (descriptor < 0)
        fail(writing->arena->trap, "write", file->path);
    write_all(descriptor, file->contents, file->path, writing->arena->trap);
    writing->descriptor = -1;
    if (close(descriptor) != 0)
        fail(writing->arena->trap, "write", file->path);
}

/* The length of a path up to and with its last slash. */
static int directory_length(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash != NULL ? (int)(slash + 1 - path) : 0;
}

/* Unlike realpath(), this follows a link to a file that does not exist yet. */
static const char *follow_links(const char *path, struct arena *arena)
{
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(path, target, sizeof target);

        if (length <= 0)
            break;
        path = arena_printf(arena, "%.*s%.*s", target[0] == '/' ? 0 : directory_length(path), path,
                            (int)length, target);
    }
    return path;
}

static bool is_standard_output(const struct stat *status)
{
    struct stat output;

    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
           output.st_ino == status->st_ino;
}

/* What all paths to one file have in common, or NULL if it may be shared, as /dev/null may. A file
 * that does not exist yet is a name in its directory. */
static const char *identity_of(const char *path, bool is_input, struct arena *arena)
{
    const int stream = is_input ? STDIN_FILENO : STDOUT_FILENO;
    const char *name = "";
    struct stat status;

    if ((is_standard_stream(path) ? fstat(stream, &status) : stat(path, &status)) == 0) {
        if (is_input ? !S_ISREG(status.st_mode)
                     : S_ISCHR(status.st_mode) && !is_standard_stream(path))
            return NULL;
    } else {
        path = follow_links(path, arena);
        name = path + directory_length(path);
        if (stat(arena_printf(arena, "%.*s.", (int)(name - path), path), &status) != 0)
            return NULL;
    }
    return arena_printf(arena, "%ju %ju %s", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino,
                        name);
}

static const char *output_name(const char *path)
{
    return is_standard_stream(path) ? "<stdout>" : path;
}

void require_distinct_files(const struct output_file *files, size_t count, const string_vec *inputs,
                            struct arena *arena)
{
    struct names identities = {0};
    string_vec paths = {0}; /* by the ID of an identity */

    for (size_t i = 0; i < count; i++) {
        const char *identity = identity_of(files[i].path, false, arena);
        const uint32_t id =
            identity != NULL ? names_intern(&identities, blob_of(identity), arena) : NO_ID;

        if (id < paths.count)
            trap_raise(arena->trap, FAULT_USAGE, "the outputs %s and %s are the same file",
                       output_name(paths.at[id]), output_name(files[i].path));
        if (id == paths.count)
            VEC_PUSH(arena, &paths, files[i].path);
    }
    VEC_EACH (input, inputs) {
        const char *identity = identity_of(*input, true, arena);
        const uint32_t id = identity != NULL ? names_find(&identities, blob_of(identity)) : NO_ID;

        if (id < paths.count)
            trap_raise(arena->trap, FAULT_USAGE, "the output %s would replace the input %s",
                       output_name(paths.at[id]), file_display_name(*input));
    }
}

static void open_temporary(struct writing *writing, struct staged_file *staged, size_t serial)
{
    do {
        const char *name =
            arena_printf(writing->arena, "%.*s.evmspill-%ld-%zu", directory_length(staged->target),
                         staged->target, (long)getpid(), serial);

        staged->temporary = name; /* first, in case a signal comes as the file is made */
        writing->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        staged->temporary = writing->descriptor >= 0 ? name : NULL;
        serial += writing->count;
    } while (writing->descriptor < 0 && errno == EEXIST);
}

static void stage(struct writing *writing, size_t index)
{
    const struct output_file *file = &writing->files[index];
    struct staged_file *staged = &writing->staged[index];
    struct stat status;

    if (is_standard_stream(file->path)) {
        staged->is_standard_output = true;
        return;
    }
    const bool exists = stat(file->path, &status) == 0;
    if (!exists && errno != ENOENT)
        fail(writing->arena->trap, "write", file->path);
    staged->is_standard_output = exists && is_standard_output(&status);
    if (staged->is_standard_output || (exists && !S_ISREG(status.st_mode)))
        return;
    staged->target = follow_links(file->path, writing->arena);
    open_temporary(writing, staged, index);
    if (exists && writing->descriptor >= 0)
        (void)fchmod(writing->descriptor, status.st_mode & PERMISSIONS);
    write_and_close(writing, file);
}

static void write_staged(void *argument)
{
    struct writing *writing = argument;
    const struct output_file *files = writing->files;
    struct staged_file *staged = writing->staged;

    for (size_t i = 0; i < writing->count; i++)
        stage(writing, i);
    for (size_t i = 0; i < writing->count; i++) {
        if (staged[i].target == NULL && !staged[i].is_standard_output) {
            writing->descriptor = open(files[i].path, O_WRONLY | O_CLOEXEC);
            write_and_close(writing, &files[i]);
        }
    }
    for (size_t i = 0; i < writing->count; i++)
        if (staged[i].is_standard_output)
            write_all(STDOUT_FILENO, files[i].contents, output_name("-"), writing->arena->trap);
    for (size_t i = 0; i < writing->count; i++) {
        if (staged[i].temporary != NULL && rename(staged[i].temporary, staged[i].target) != 0)
            fail(writing->arena->trap, "replace", files[i].path);
        staged[i].temporary = NULL;
    }
}

void remove_temporary_files(void)
{
    const struct writing *writing = current_writing;

    for (size_t i = 0; writing != NULL && i < writing->count; i++)
        if (writing->staged[i].temporary != NULL)
            (void)unlink(writing->staged[i].temporary);
}

void write_files(const struct output_file *files, size_t count, struct arena *arena)
{
    struct writing writing = {files, ARENA_NEW(arena, struct staged_file, count), count, arena, -1};

    require_distinct_files(files, count, &(string_vec){0}, arena);
    current_writing = &writing;
    const bool done = trap_run(arena->trap, write_staged, &writing);

    if (writing.descriptor >= 0)
        (void)close(writing.descriptor);
    remove_temporary_files();
    current_writing = NULL;
    if (!done)
        trap_rethrow(arena->trap);
}

void make_directories(const char *path, struct arena *arena)
{
    const size_t length = strlen(path);
    char *prefix = arena_string(arena, path, length);

    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        prefix[end] = '\0';
        if (mkdir(prefix, PERMISSIONS) != 0 && errno != EEXIST)
            fail(arena->trap, "make the directory", prefix);
        prefix[end] = path[end];
    }
}
