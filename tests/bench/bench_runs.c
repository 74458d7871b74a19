/* `dqmon run` against the best SQL found for the sqlite3 shell. The values must agree. */
#include "tests/bench/timing.h"
#include "tests/support/program.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Workload {
    const char *name;
    double target;
    const char *table, *filter, *rules;
    const char *sql; /* gives the rules' values, in order */
} Workload;

#define PLAIN_SQL                                                                                 \
    "SELECT count(*), count(*) - count(id), count(*) - count(contact), count(*) - count(total),"  \
    "min(total), max(total), avg(total), sum(total), avg(total * total) - avg(total) * "          \
    "avg(total),"                                                                                 \
    "min(items), max(items), min(length(contact)), avg(length(contact)),"                         \
    "unixepoch('" BENCH_TRIGGER "') - unixepoch(max(made_at)),"                                   \
    "count(*) FILTER (WHERE state NOT IN ('settled', 'open', 'declined')),"                       \
    "count(*) FILTER (WHERE items NOT BETWEEN 1 AND 10), count(*) FILTER (WHERE country = 'NL')," \
    "sum(total) FILTER (WHERE state = 'open') FROM payments;"
#define GROUPS(key) \
    "(SELECT count(*) FROM (SELECT 1 FROM payments WHERE " key " NOTNULL GROUP BY " key "))"
#define KEY_SQL                                      \
    "SELECT " GROUPS("account") "," GROUPS(          \
        "contact") "; PRAGMA cache_size = -1000000;" \
                   "SELECT count(id) - count(DISTINCT id) FROM payments"
#define THREE_RULES_WHERE(filter)                                                       \
    "payments", filter, "row_count >= 0, missing_count(contact) >= 0, avg(total) >= 0", \
        "SELECT count(*), count(*) - count(contact), avg(total) FROM payments WHERE " filter
#define COUNT_WHERE(filter) \
    "payments", filter, "row_count >= 0", "SELECT count(*) FROM payments WHERE " filter

static const Workload WORKLOADS[] = {
    {"18 plain rules", 4, "payments", "", PLAIN_RULES, PLAIN_SQL},
    {"21 rules, with distinct values", 8, "payments", "", PLAIN_RULES KEY_RULES, PLAIN_SQL KEY_SQL},
    {"a month through an index", 1.3,
     THREE_RULES_WHERE("made_at >= '2024-03-01' AND made_at < '2024-04-01'")},
    {"the same, rows in no time order", 1,
     THREE_RULES_WHERE("due_at >= '2024-03-01' AND due_at < '2024-04-01'")},
    {"the same, only counting", 1,
     COUNT_WHERE("made_at >= '2024-03-01' AND made_at < '2024-04-01'")},
    {"a month with no index", 1.5, THREE_RULES_WHERE("day >= '2024-03-01' AND day < '2024-04-01'")},
    {"a day with no index", 1.5, THREE_RULES_WHERE("day = '2024-03-09'")},
    {"a filter on a number and text", 1.5, THREE_RULES_WHERE("total > 2000 AND state = 'open'")},
    {"a text key", 4, "payments", "", "distinct_count(reference) > 0",
     "SELECT " GROUPS("reference")},
    {"a composite key", 4, "payments", "", "'distinct_count(account, day) > 0'",
     "SELECT count(*) FROM (SELECT 1 FROM payments GROUP BY account, day)"},
    {"a reference", 4, "payments", "",
     "{assertion: orphan_count(account) >= 0, references: {table: accounts, fields: id}}",
     "SELECT count(*) FROM payments WHERE account NOT IN (SELECT id FROM accounts)"},
    {"a percentile", 4, "payments", "", "'percentile(total, 0.95) > 0'",
     "SELECT total FROM payments WHERE total NOTNULL ORDER BY total DESC"
     " LIMIT 1 OFFSET (SELECT count(total) / 20 FROM payments)"},
    {"a regex", 1, "payments", "",
     "{assertion: invalid_count(contact) >= 0, valid: {regex: '^\\w+@\\w+\\.\\w+$'}}",
     "SELECT count(*) FROM payments WHERE contact NOT REGEXP '^\\w+@\\w+\\.\\w+$'"},
    {"a view", 1, "settled", "", "row_count > 0, missing_count(contact) >= 0, avg(gross) > 0",
     "SELECT count(*), count(*) - count(contact), avg(gross) FROM settled"},
    {"three custom expressions", 1, "payments", "",
     "{assertion: a > 0, a: {expression: sum(total * items)}}, {assertion: b > 0, b: {expression: "
     "max(total / items)}},"
     "{assertion: c > 0, c: {expression: avg(items * items)}}",
     "SELECT sum(total * items), max(total / items), avg(items * items) FROM payments"},
};

static void write_monitor(const Workload *workload, const char *database)
{
    write_file(
        "m.yaml",
        arena_printf(
            test_arena,
            "datasets: [{tables: %s, filter: \"%s\", dataSource: {path: '%s'}}]\nrules: [%s]\n",
            workload->table, workload->filter, database, workload->rules));
}

#define RUN_ARGUMENTS "run", "m.yaml", "--format", "json", "--trigger-time", BENCH_TRIGGER

static double median_run(size_t repeats)
{
    double *seconds = ARENA_ARRAY(test_arena, double, repeats);
    for (size_t i = 0; i < repeats; i++)
        seconds[i] = TIME_DQMON(RUN_ARGUMENTS).seconds;
    return median_of(seconds, repeats);
}

static void check_values(const Workload *workload, const char *report, const char *printed)
{
    const char *values = json_at(report, "results.*.value");
    for (const char *ours = values, *theirs = printed; *ours || *theirs;) {
        char *our_end, *their_end;
        const double got = strtod(ours, &our_end), wanted = strtod(theirs, &their_end);
        if (our_end == ours || their_end == theirs || fabs(got - wanted) > 1e-9 * fabs(wanted)) {
            fprintf(stderr, "%s: dqmon gives %s, sqlite3 gives %s", workload->name, values,
                    printed);
            exit(EXIT_FAILURE);
        }
        ours = our_end;
        theirs = their_end + strspn(their_end, "|\n");
    }
}

static void compare(const Workload *workload, const char *database)
{
    double ours[REPEATS], theirs[REPEATS];
    write_monitor(workload, database);
    TIME_DQMON(RUN_ARGUMENTS);
    for (size_t i = 0; i < REPEATS; i++) {
        const Timed run = TIME_DQMON(RUN_ARGUMENTS), shell = time_sqlite(database, workload->sql);
        check_values(workload, run.out, shell.out);
        ours[i] = run.seconds;
        theirs[i] = shell.seconds;
    }
    print_ratio(workload->name, median_of(ours, REPEATS), median_of(theirs, REPEATS),
                workload->target);
}

static void time_sizes(void)
{
    const Workload *all = &WORKLOADS[1];
    print_heading("The 21 rules, recording history", "", "");
    write_monitor(all, bench_payments(1000));
    print_figure("1,000 rows, the whole process", 1000 * median_run(21), "ms", 10);
    write_monitor(all, bench_payments(bench_rows() / 10));
    const double tenth = median_run(REPEATS);
    write_monitor(all, bench_payments(bench_rows()));
    const double whole = median_run(REPEATS);
    print_figure("ten times the rows", whole / tenth, "times as long", 12);
    const Timed limited = TIME_DQMON(RUN_ARGUMENTS, "--memory-limit", "64M");
    print_figure("--memory-limit 64M: time", limited.seconds / whole, "times as long", 2);
    print_figure("--memory-limit 64M: peak resident memory", (double)limited.peak_kilobytes / 1024,
                 "MiB", 64);
}

static void benchmark(void)
{
    const char *database = bench_payments(bench_rows()), *wanted = getenv("WORK");
    print_heading(text_counted(test_arena, bench_rows(), "row"), "dqmon run", "sqlite3");
    for (size_t i = 0; i < COUNT_OF(WORKLOADS); i++)
        if (!wanted || strstr(WORKLOADS[i].name, wanted))
            compare(&WORKLOADS[i], database);
    if (!wanted || strstr("sizes", wanted))
        time_sizes();
}

int main(void)
{
    return bench_run(benchmark);
}
