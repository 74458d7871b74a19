/* `dqmon suggest` against a run of 21 rules on the same table. What it suggests must pass. */
#include "tests/bench/timing.h"

#include <stdlib.h>

#define AT_TRIGGER "--trigger-time", BENCH_TRIGGER

static void benchmark(void)
{
    const char *database = bench_payments(bench_rows());
    write_file("usual.yaml",
               "datasets: [{tables: payments}]\nrules: [" PLAIN_RULES KEY_RULES "]\n");
    double suggesting[REPEATS], running[REPEATS];
    for (size_t i = 0; i < REPEATS; i++) {
        const Timed suggested =
            TIME_DQMON("suggest", "--db", database, "--table", "payments", AT_TRIGGER);
        write_file("suggested.yaml", suggested.out);
        suggesting[i] = suggested.seconds;
        running[i] = TIME_DQMON("run", "usual.yaml", "--db", database, AT_TRIGGER).seconds;
    }
    TIME_DQMON("run", "suggested.yaml", "--strict", AT_TRIGGER);

    const double seconds = median_of(suggesting, REPEATS);
    print_heading(
        arena_printf(test_arena, "Suggesting on %s", text_counted(test_arena, bench_rows(), "row")),
        "", "");
    print_figure("against a run of 21 rules", seconds / median_of(running, REPEATS),
                 "times as long", 3);
}

int main(void)
{
    return bench_run(benchmark);
}
