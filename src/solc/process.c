/* The three streams are unlinked temporary files, not pipes. Neither side can then block the other,
 * and npm's solcjs, which exits without draining a pipe, loses none of its output. */
#include "solc/process.h"

#include <ctype.h>
#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/file.h"
#include "read/input.h"

extern char **environ;

enum {
    STREAM_COUNT = 3,
    MAX_COMPLAINT_BYTES = 1024
};

struct run {
    const struct process *process;
    struct arena *arena;
    int streams[STREAM_COUNT]; /* by the child's descriptor; -1 until opened */
};

static int open_temporary(struct arena *arena)
{
    const char *chosen = getenv("TMPDIR");
    const char *folder = chosen != NULL && chosen[0] != '\0' ? chosen : "/tmp";
    char *path = arena_printf(arena, "%s/evmspill-XXXXXX", folder);
    const int descriptor = mkstemp(path);

    if (descriptor < 0)
        trap_raise(arena->trap, FAULT_SYSTEM, "cannot make a temporary file in %s: %s", folder,
                   strerror(errno));
    (void)unlink(path);
    return descriptor;
}

static void write_input(const struct run *run)
{
    const struct blob input = run->process->input;

    for (size_t done = 0; done < input.size;) {
        const ssize_t written =
            pwrite(run->streams[STDIN_FILENO], input.bytes + done, input.size - done, (off_t)done);

        if (written < 0)
            trap_raise(run->arena->trap, FAULT_SYSTEM, "cannot write a temporary file: %s",
                       strerror(errno));
        done += (size_t)written;
    }
}

/* Returns the status of waitpid(). */
static int spawn_and_wait(const struct run *run)
{
    const string_vec *arguments = &run->process->arguments;
    char **vector = ARENA_NEW(run->arena, char *, (size_t)arguments->count + 1);
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    int status = 0;
    int error = posix_spawn_file_actions_init(&actions);

    memcpy((void *)vector, (const void *)arguments->at, arguments->count * sizeof *vector);
    if (error == 0) {
        for (int i = 0; i < STREAM_COUNT && error == 0; i++)
            error = posix_spawn_file_actions_adddup2(&actions, run->streams[i], i);
        if (error == 0)
            error = posix_spawnp(&child, vector[0], &actions, NULL, vector, environ);
        (void)posix_spawn_file_actions_destroy(&actions);
    }
    while (error == 0 && waitpid(child, &status, 0) < 0)
        error = errno == EINTR ? 0 : errno;
    if (error != 0)
        trap_raise(run->arena->trap, FAULT_SYSTEM, "cannot run the producer %s: %s", vector[0],
                   strerror(error));
    return status;
}

const char *printable(struct blob text, struct arena *arena)
{
    text = blob_trim_end(text);
    char *copy = arena_alloc(arena, text.size + 1, 1);

    for (size_t i = 0; i < text.size; i++)
        copy[i] = (char)(isprint(text.bytes[i]) || text.bytes[i] == '\n' ? text.bytes[i] : '?');
    return copy;
}

static void require_success(const struct run *run, int status)
{
    uint8_t start[MAX_COMPLAINT_BYTES];
    const ssize_t size = pread(run->streams[STDERR_FILENO], start, sizeof start, 0);
    const char *complaint =
        printable((struct blob){start, size > 0 ? (size_t)size : 0}, run->arena);
    const char *separator = complaint[0] != '\0' ? ":\n" : "";
    const char *program = run->process->arguments.at[0];

    if (WIFSIGNALED(status))
        trap_raise(run->arena->trap, FAULT_SYSTEM,
                   "the producer %s was killed by signal %d (%s)%s%s", program, WTERMSIG(status),
                   strsignal(WTERMSIG(status)), separator, complaint);
    if (WEXITSTATUS(status) != 0)
        trap_raise(run->arena->trap, FAULT_SYSTEM, "the producer %s exited with status %d%s%s",
                   program, WEXITSTATUS(status), separator, complaint);
    if (complaint[0] != '\0')
        (void)fprintf(stderr, "%s\n", complaint);
}

static void run_with_streams(void *argument)
{
    struct run *run = argument;
    const struct process *process = run->process;

    for (int i = 0; i < STREAM_COUNT; i++)
        run->streams[i] = open_temporary(run->arena);
    write_input(run);
    require_success(run, spawn_and_wait(run));
    (void)lseek(run->streams[STDOUT_FILENO], 0, SEEK_SET);
    with_descriptor_contents(run->streams[STDOUT_FILENO], "the producer's output", INPUT_MAX_BYTES,
                             run->arena->trap, process->use, process->context);
}

void run_process(const struct process *process, struct arena *arena)
{
    struct run run = {process, arena, {-1, -1, -1}};
    const bool ran = trap_run(arena->trap, run_with_streams, &run);

    for (int i = 0; i < STREAM_COUNT; i++)
        if (run.streams[i] >= 0)
            (void)close(run.streams[i]);
    if (!ran)
        trap_rethrow(arena->trap);
}
