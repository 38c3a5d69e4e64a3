/* usage: measure SECONDS COMMAND [ARGUMENT]...
 *
 * Runs the command with its output discarded and at most that much CPU time. Prints the wall
 * seconds, CPU seconds and peak bytes, more finely than time(1) does, or "timeout". */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time = {0};

    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static _Noreturn void become(char **command, rlim_t seconds)
{
    if (setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1}) == 0 &&
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0 &&
        freopen("/dev/null", "w", stdout) != NULL)
        execvp(command[0], command);
    perror(command[0]);
    _exit(EXIT_FAILURE);
}

int main(int count, char **arguments)
{
    struct rusage usage = {0};
    int status = 0;

    if (count < 3) {
        (void)fputs("usage: measure SECONDS COMMAND [ARGUMENT]...\n", stderr);
        return 2;
    }
    const double start = now();
    const pid_t child = fork();
    if (child == 0)
        become(arguments + 2, strtoul(arguments[1], NULL, 10));
    if (child < 0 || waitpid(child, &status, 0) < 0 || getrusage(RUSAGE_CHILDREN, &usage) != 0) {
        perror("measure");
        return EXIT_FAILURE;
    }
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return puts("timeout") < 0;
    printf("%f %f %ld\n", now() - start, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
           usage.ru_maxrss * 1024);
    return status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
