#include "tests/bench/timing.h"

#include "core/base/cancel.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int64_t bench_rows(void)
{
    const char *rows = getenv("ROWS");
    return rows ? strtoll(rows, NULL, 10) : 1000000;
}

Timed time_program(const char *const *arguments, const char *input)
{
    write_file("input", input ? input : "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "input", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "output",
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t process;
    int status = -1;
    struct rusage usage = {0};
    const double start = monotonic_seconds();
    if (posix_spawnp(&process, arguments[0], &actions, NULL, (char *const *)arguments, environ) ==
        0)
        wait4(process, &status, 0, &usage);
    const double seconds = monotonic_seconds() - start;
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0) {
        fprintf(stderr, "%s %s failed:\n%.2000s\n", arguments[0], arguments[1],
                read_file("output"));
        exit(EXIT_FAILURE);
    }
    return (Timed){seconds, usage.ru_maxrss, read_file("output")};
}

Timed time_sqlite(const char *database, const char *sql)
{
    const char *tuned = arena_printf(test_arena,
                                     ".output /dev/null\nPRAGMA mmap_size = 2147418112;"
                                     "PRAGMA threads = 8;\n.output stdout\n%s;\n",
                                     sql);
    return time_program((const char *const[]){"sqlite3", "-bail", database, NULL}, tuned);
}

static int ascending(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median_of(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, ascending);
    return samples[count / 2];
}

void print_heading(const char *title, const char *ours, const char *theirs)
{
    printf("\n%-44s %10s %10s\n", title, ours, theirs);
}

void print_ratio(const char *name, double ours, double theirs, double target)
{
    printf("  %-42s %8.3f s %8.3f s %6.1fx", name, ours, theirs, theirs / ours);
    if (target > 0)
        printf("  %s %gx", theirs / ours < target ? "UNDER" : "target", target);
    printf("\n");
    fflush(stdout);
}

void print_figure(const char *name, double figure, const char *unit, double limit)
{
    printf("  %-42s %8.2f %-20s  %s %g\n", name, figure, unit, figure > limit ? "OVER" : "limit",
           limit);
    fflush(stdout);
}

int bench_run(void (*benchmark)(void))
{
    if (scratch_enter(NULL) != 0)
        return EXIT_FAILURE;
    benchmark();
    return scratch_leave(NULL);
}
