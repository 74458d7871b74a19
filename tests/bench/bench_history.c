/* A large history, and a backfill. */
#include "tests/bench/timing.h"
#include "tests/support/outcome.h"
#include "tests/support/screen.h"

#include <stdlib.h>
#include <unistd.h>

enum { MONITORS = 20, RULES = 20, RUNS = 21, EARLIER_RUNS = 2500 };

static const char *monitor_path(int index)
{
    return arena_printf(test_arena, "monitors/m%02d.yaml", index);
}

static void write_monitors(const char *database)
{
    for (int monitor = 0; monitor < MONITORS; monitor++) {
        Buffer text = {0};
        buffer_printf(&text, "datasets: [{tables: payments, dataSource: {path: '%s'}}]\nrules:\n",
                      database);
        for (int rule = 0; rule < RULES; rule++)
            buffer_printf(&text, "- {assertion: %s sum(total) > -1e9, filter: id > %d}\n",
                          rule % 4 ? "" : "change for", monitor * RULES + rule);
        write_file(monitor_path(monitor), buffer_finish(&text, test_arena));
    }
}

static double median_run(void)
{
    double milliseconds[RUNS];
    for (size_t i = 0; i < RUNS; i++)
        milliseconds[i] =
            1000 * TIME_DQMON("run", monitor_path(0), "--trigger-time", BENCH_TRIGGER).seconds;
    return median_of(milliseconds, RUNS);
}

static void time_large_history(void)
{
    write_monitors(bench_payments(1000));
    TIME_DQMON("run", "monitors", "--trigger-time", BENCH_TRIGGER);
    const double fresh = median_run();
    const char *hours = numbers_up_to(EARLIER_RUNS);
    const char *results = run_sql(
        "state/dqmon/history.db",
        "%s INSERT INTO result SELECT series, time - i * 3600000000, NULL, value + i FROM result, "
        "n;"
        "%s INSERT INTO run SELECT monitor, time - i * 3600000000, status, score, 0 FROM run, n;"
        "SELECT count(*) FROM result",
        hours, hours);
    sync();
    print_heading(text_counted(test_arena, strtoll(results, NULL, 10), "recorded result"), "", "");
    print_figure("a run of 20 rules", median_run() - fresh, "ms slower", 10);
    double milliseconds[REPEATS];
    for (size_t i = 0; i < REPEATS; i++) {
        const double start = monotonic_seconds();
        screen_start("monitors");
        screen_wait("pass");
        milliseconds[i] = 1000 * (monotonic_seconds() - start);
        screen_press("q");
        screen_wait_exit();
    }
    print_figure("the list of 20 monitors", median_of(milliseconds, REPEATS), "ms", 100);
}

static void time_backfill(const char *name, const char *filter)
{
    write_file(
        "daily.yaml",
        arena_printf(test_arena,
                     "datasets: [{tables: payments, filter: \"%s\", dataSource: {path: '%s'}}]\n"
                     "rules: [row_count > 1, missing_percent(contact) < 50, avg(total) > 0, "
                     "distinct_count(account) > 0]\n",
                     filter, bench_payments(bench_rows())));
    double single[REPEATS], sixty[REPEATS];
    for (size_t i = 0; i < REPEATS; i++) {
        single[i] = TIME_DQMON("run", "daily.yaml", "--trigger-time", "2024-06-01").seconds;
        sixty[i] =
            TIME_DQMON("backfill", "daily.yaml", "--from", "2024-06-01", "--to", "2024-07-30")
                .seconds;
    }
    print_figure(name, median_of(sixty, REPEATS) / median_of(single, REPEATS), "single runs", 5);
}

static void benchmark(void)
{
    time_large_history();
    print_heading("Backfilling 60 days with no index", "", "");
    time_backfill("a day at a time", "day = '{{{today}}}'");
    time_backfill("a week at a time", "day > '{{{today - 7 days}}}' AND day <= '{{{today}}}'");
}

int main(void)
{
    return bench_run(benchmark);
}
