/* The three streams are unlinked temporary files, not pipes. Neither side can then block the other,
 * and npm's solcjs, which exits without draining a pipe, loses none of its output. */
#include "solc/process.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>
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

static const char *temporary_folder(void)
{
    const char *chosen = getenv("TMPDIR");

    return chosen != NULL && chosen[0] != '\0' ? chosen : "/tmp";
}

static _Noreturn void fail_to_write(const struct run *run)
{
    trap_raise(run->arena->trap, FAULT_SYSTEM,
               "cannot write a temporary file in %s: %s. Make room there, or set TMPDIR",
               temporary_folder(), strerror(errno));
}

static int open_temporary(struct arena *arena)
{
    const char *folder = temporary_folder();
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
            fail_to_write(run);
        done += (size_t)written;
    }
}

/* A child that ran out of room may say anything or nothing, but its output cannot grow. */
static void require_room(const struct run *run)
{
    const int output = run->streams[STDOUT_FILENO];
    const off_t end = lseek(output, 0, SEEK_END);

    if (pwrite(output, "\n", 1, end) < 0 || ftruncate(output, end) != 0)
        fail_to_write(run);
}

/* Returns 0, or the number of an error. */
static int spawn(const struct run *run, char **vector, const sigset_t *mask, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int error = posix_spawn_file_actions_init(&actions);

    if (error != 0)
        return error;
    for (int i = 0; i < STREAM_COUNT && error == 0; i++)
        error = posix_spawn_file_actions_adddup2(&actions, run->streams[i], i);
    if (error == 0)
        error = posix_spawnattr_init(&attributes);
    if (error == 0) {
        (void)posix_spawnattr_setsigmask(&attributes, mask);
        (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
        error = posix_spawnp(child, vector[0], &actions, &attributes, vector, environ);
        (void)posix_spawnattr_destroy(&attributes);
    }
    (void)posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void do_nothing(int number)
{
    (void)number;
}

/* The end of a child, and those that would end us. SIGCHLD needs a handler to be sure to wait. */
static sigset_t awaited_signals(void)
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};
    sigset_t signals;

    (void)sigemptyset(&action.sa_mask);
    (void)sigaction(SIGCHLD, &action, NULL);
    (void)sigemptyset(&signals);
    (void)sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            (void)sigaddset(&signals, fatal[i]);
    return signals;
}

/* `signals` are blocked. A fatal one goes to the child, and ends us once it is unblocked. */
static int await(pid_t child, const sigset_t *signals)
{
    int status = 0;
    int number = SIGCHLD;

    while (number == SIGCHLD && waitpid(child, &status, WNOHANG) == 0)
        (void)sigwait(signals, &number);
    if (number != SIGCHLD) {
        (void)kill(child, number);
        (void)raise(number);
    }
    return status;
}

/* Returns the status of waitpid(). */
static int spawn_and_wait(const struct run *run)
{
    const string_vec *arguments = &run->process->arguments;
    char **vector = ARENA_NEW(run->arena, char *, (size_t)arguments->count + 1);
    const sigset_t signals = awaited_signals();
    sigset_t mask;
    pid_t child = 0;

    memcpy((void *)vector, (const void *)arguments->at, arguments->count * sizeof *vector);
    (void)pthread_sigmask(SIG_BLOCK, &signals, &mask);
    const int error = spawn(run, vector, &mask, &child);
    const int status = error == 0 ? await(child, &signals) : 0;
    (void)pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (error != 0)
        trap_raise(run->arena->trap, FAULT_SYSTEM, "cannot run %s: %s",
                   strcmp(vector[0], run->process->name) == 0
                       ? arena_printf(run->arena, "the producer %s", vector[0])
                       : arena_printf(run->arena, "%s, which the producer %s needs", vector[0],
                                      run->process->name),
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
    const char *program = run->process->name;

    if (WIFSIGNALED(status))
        trap_raise(run->arena->trap, FAULT_SYSTEM,
                   "the producer %s was killed by signal %d (%s)%s%s%s", program, WTERMSIG(status),
                   strsignal(WTERMSIG(status)),
                   WTERMSIG(status) == SIGKILL ? ", as happens when memory runs out" : "",
                   separator, complaint);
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
    const int status = spawn_and_wait(run);
    require_room(run);
    require_success(run, status);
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
