/* The editor on a pseudo-terminal, from a key to what it brings on the screen. */
#include "tests/bench/timing.h"
#include "tests/support/screen.h"

#include "core/base/cancel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MANY_RULES = 1000 };

/* Typed into the dataset filter one after the other. Text that starts with a space is added. */
static const struct {
    const char *name, *text;
    double target;
} STEPS[] = {
    {"a broad filter", "total > 1200 AND state = 'open'", 1.3},
    {"a narrow filter", "day = '2024-03-09'", 1.5},
    {"  a further term", " AND country = 'NL'", 10},
    {"a narrow filter, rows scattered", "total > 2495", 1.5},
    {"  a further term", " AND contact LIKE 'client7%'", 5},
};

static void write_monitor(const char *database, int rules)
{
    Buffer text = {0};
    buffer_printf(&text,
                  "datasets:\n  - tables: [payments]\n    dataSource: {path: '%s'}\nrules:\n",
                  database);
    for (int i = 0; i < rules; i++)
        buffer_printf(&text, "  - assertion: max(total) > %d\n    filter: items > %d\n", i, i % 10);
    write_file("m.yaml", buffer_finish(&text, test_arena));
}

static const char *exact_count(int64_t matched)
{
    return arena_printf(test_arena, " %s of %s", text_grouped(test_arena, matched),
                        text_counted(test_arena, bench_rows(), "row"));
}

/* Gives the seconds until the first screen, and leaves the filter's field open. */
static double open_filter(void)
{
    const double start = monotonic_seconds();
    screen_start("m.yaml");
    screen_wait("Dataset payments");
    const double seconds = monotonic_seconds() - start;
    screen_wait(exact_count(bench_rows()));
    screen_press("f");
    screen_wait("Enter accept");
    return seconds;
}

static void quit(void)
{
    screen_press("Ctrl-U Enter");
    screen_wait_gone("Enter accept");
    screen_press("Ctrl-Q");
    screen_wait_exit();
}

static double status_figure(const char *file, const char *label)
{
    const char *text = read_file(arena_printf(test_arena, "/proc/%d/%s", (int)screen_pid(), file));
    return strtod(strstr(text, label) + strlen(label), NULL);
}

typedef struct Timings {
    double first_screen[REPEATS], estimate[REPEATS];
    double ours[COUNT_OF(STEPS)][REPEATS], theirs[COUNT_OF(STEPS)][REPEATS];
    double private_kilobytes;
} Timings;

static void type_steps(const char *database, Timings *timings, size_t repeat)
{
    const char *filter = "";
    timings->first_screen[repeat] = open_filter();
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        const bool is_added = STEPS[i].text[0] == ' ';
        filter = arena_printf(test_arena, "%s%s", is_added ? filter : "", STEPS[i].text);
        if (!is_added) {
            screen_press("Ctrl-U");
            screen_wait(exact_count(bench_rows()));
        }
        screen_wait_idle();
        const Timed shell = time_sqlite(
            database, arena_printf(test_arena, "SELECT count(*) FROM payments WHERE %s", filter));
        const double start = monotonic_seconds();
        screen_type(STEPS[i].text);
        if (i == 0) {
            screen_wait(" ~");
            timings->estimate[repeat] = monotonic_seconds() - start;
        }
        screen_wait(exact_count(strtoll(shell.out, NULL, 10)));
        timings->ours[i][repeat] = monotonic_seconds() - start;
        timings->theirs[i][repeat] = shell.seconds;
        const double kilobytes = status_figure("status", "RssAnon:");
        timings->private_kilobytes = MAX(timings->private_kilobytes, kilobytes);
    }
    quit();
}

static void time_previews(const char *database)
{
    Timings timings = {0};
    write_monitor(database, 1);
    for (size_t repeat = 0; repeat < REPEATS; repeat++)
        type_steps(database, &timings, repeat);
    print_heading("From the keys to the count", "editor", "sqlite3");
    print_ratio("the first estimate", median_of(timings.estimate, REPEATS),
                median_of(timings.theirs[0], REPEATS), 8);
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        print_ratio(STEPS[i].name, median_of(timings.ours[i], REPEATS),
                    median_of(timings.theirs[i], REPEATS), STEPS[i].target);
    print_heading("The editor", "", "");
    print_figure("the first screen", 1000 * median_of(timings.first_screen, REPEATS), "ms", 50);
    print_figure("private memory while previewing", timings.private_kilobytes / 1024, "MiB", 100);
}

/* At a quick typist's pace, so that a count is running at nearly every key. */
static void time_typing(const char *database, int rules)
{
    static const char typed[] = "total > 1234 AND items < 9 AND id > 7";
    enum { KEYS = sizeof typed - 1 };
    double echoes[KEYS], bytes[KEYS];
    write_monitor(database, rules);
    open_filter();
    for (size_t i = 0; i < KEYS; i++) {
        const size_t before = screen_output()->length;
        const double start = monotonic_seconds();
        screen_type(arena_copy(test_arena, typed + i, 1));
        screen_wait_cursor_after(arena_copy(test_arena, typed, i + 1));
        echoes[i] = 1000 * (monotonic_seconds() - start);
        usleep(120000);
        screen_wait("F1 help");
        bytes[i] = (double)(screen_output()->length - before);
    }
    const char *loaded = text_counted(test_arena, rules, "rule");
    print_figure(arena_printf(test_arena, "%s: a key's echo, median", loaded),
                 median_of(echoes, KEYS), "ms", 10);
    print_figure("  the slowest", echoes[KEYS - 1], "ms", 10);
    print_figure("  sent for a key, median", median_of(bytes, KEYS), "bytes", 400);
    if (rules == 1) {
        screen_wait_idle();
        const double sent = (double)screen_output()->length,
                     wakes = status_figure("status", "\nvoluntary_ctxt_switches:");
        sleep(3);
        screen_wait_idle();
        print_figure("  sent in 3 idle seconds", (double)screen_output()->length - sent, "bytes",
                     0);
        print_figure("  woken in 3 idle seconds",
                     status_figure("status", "\nvoluntary_ctxt_switches:") - wakes, "times", 0);
    }
    quit();
}

static void benchmark(void)
{
    const char *database = bench_payments(bench_rows());
    time_previews(database);
    time_typing(database, 1);
    time_typing(database, MANY_RULES);
}

int main(void)
{
    return bench_run(benchmark);
}
