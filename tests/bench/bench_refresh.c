/* `dqmon refresh` against the best DELETE and upsert found for the sqlite3 shell. The tables must
 * end up the same. */
#include "core/db/connection.h"
#include "tests/bench/timing.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <xxhash.h>

enum { ROWS_READ = 200000, PAGE = 4096, PAGES_AT_ONCE = 256 };

/* Of the rows read, 85% were cleaned, 5% correct older rows, and 10% are new. */
typedef struct Workload {
    const char *name;
    const char *changes; /* an UPDATE's SET and WHERE, for the source */
} Workload;

static const Workload WORKLOADS[] = {
    {"a tenth changed", "state = 'refunded', total = total + 1 WHERE id % 10 = 0"},
    {"every total changed", "total = coalesce(total, 0) + 1"},
    {"every key new", "id = id + 1000000000"},
};

#define OTHER_COLUMNS \
    "account, made_at, day, due_at, state, country, reference, contact, total, items"

/* The shell may take a gigabyte of cache. With no index there is no ON CONFLICT. */
#define SHELL_START                                                                      \
    "ATTACH 'source.db' AS w; PRAGMA cache_size = -1000000; PRAGMA temp_store = MEMORY;" \
    "BEGIN IMMEDIATE;"
#define SHELL_INDEXED                                                                            \
    SHELL_START "DELETE FROM payments WHERE made_at >= '%s';"                                    \
                "INSERT OR FAIL INTO payments SELECT * FROM w.fresh WHERE true ON CONFLICT (id)" \
                " DO UPDATE SET (" OTHER_COLUMNS ") = (excluded.account, excluded.made_at,"      \
                " excluded.day, excluded.due_at, excluded.state, excluded.country,"              \
                " excluded.reference, excluded.contact, excluded.total, excluded.items); COMMIT"
#define SHELL_UNINDEXED                                                                   \
    SHELL_START "CREATE TEMP TABLE s(id INTEGER PRIMARY KEY, " OTHER_COLUMNS ");"         \
                "INSERT OR REPLACE INTO s SELECT * FROM w.fresh;"                         \
                "DELETE FROM payments WHERE made_at >= '%s' OR id IN (SELECT id FROM s);" \
                "INSERT OR FAIL INTO payments SELECT * FROM s; COMMIT"

#define REFRESH "refresh", "m.yaml", "--yes", "--trigger-time", BENCH_TRIGGER

/* Writes only the pages that differ, and leaves none for the timed commit to flush. */
static void copy_file(const char *from, const char *to)
{
    const int source = open(from, O_RDONLY), copy = open(to, O_RDWR | O_CREAT, 0600);
    char *wanted = heap_alloc(PAGES_AT_ONCE, PAGE), *found = heap_alloc(PAGES_AT_ONCE, PAGE);
    off_t at = 0;
    for (ssize_t length; (length = pread(source, wanted, (size_t)PAGES_AT_ONCE * PAGE, at)) > 0;
         at += length) {
        const ssize_t present = pread(copy, found, (size_t)length, at);
        for (ssize_t i = 0; i < length; i += PAGE)
            if (i >= present || memcmp(wanted + i, found + i, PAGE) != 0)
                assert_int_equal(pwrite(copy, wanted + i, PAGE, at + i), PAGE);
    }
    assert_int_equal(ftruncate(copy, at) | fsync(copy) | close(copy) | close(source), 0);
    free(wanted);
    free(found);
}

/* It does not depend on the order of the rows. */
static uint64_t checksum(void)
{
    sqlite3 *db;
    sqlite3_stmt *rows;
    uint64_t sum = 0;
    sqlite3_open("data.db", &db);
    sqlite3_prepare_v2(db, "SELECT * FROM payments", -1, &rows, NULL);
    while (sqlite3_step(rows) == SQLITE_ROW) {
        uint64_t hash = 0;
        for (int i = 0; i < sqlite3_column_count(rows); i++) {
            const Value value = value_of_column(rows, i);
            hash += value.type;
            hash = value.type >= VALUE_TEXT
                       ? XXH3_64bits_withSeed(value.bytes, value.length, hash)
                       : XXH3_64bits_withSeed(&value.integer, sizeof value.integer, hash);
        }
        sum += hash;
    }
    assert_int_equal(sqlite3_finalize(rows), SQLITE_OK);
    sqlite3_close(db);
    return sum;
}

/* Writes the source and the monitor, and gives the time from which rows are cleaned. */
static const char *prepare(const Workload *workload, int64_t read)
{
    const int64_t rows = bench_rows(), cleaned = read * 85 / 100, fresh = read / 10;
    const int64_t corrected = read - cleaned - fresh, spacing = (rows - cleaned) / corrected;
    remove("source.db");
    const char *from = run_sql(
        "source.db",
        "ATTACH 'before.db' AS b; CREATE TABLE fresh AS SELECT * FROM b.payments WHERE 0;"
        "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %" PRId64 ")"
        " INSERT INTO fresh SELECT p.* FROM n CROSS JOIN payments AS p ON p.rowid = i * %" PRId64
        ";"
        "INSERT INTO fresh SELECT * FROM payments WHERE rowid > %" PRId64 ";"
        "INSERT INTO fresh SELECT id + %" PRId64 ", " OTHER_COLUMNS
        " FROM payments WHERE rowid > %" PRId64 "; UPDATE fresh SET %s;"
        "SELECT made_at FROM payments WHERE rowid = %" PRId64,
        corrected, spacing, rows - cleaned, fresh, rows - fresh, workload->changes,
        rows - cleaned + 1);
    write_file("m.yaml",
               arena_printf(test_arena,
                            "datasets: [{tables: payments, dataSource: {path: data.db}}]\n"
                            "extract: {source: {path: source.db}, key: id,\n"
                            "  query: SELECT * FROM fresh, preClean: made_at >= '%s'}\n",
                            from));
    return from;
}

static double children_cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void compare(const Workload *workload, bool is_indexed)
{
    enum { OURS, THEIRS, SIDES };
    const char *from = prepare(workload, ROWS_READ);
    const char *sql = is_indexed ? arena_printf(test_arena, SHELL_INDEXED, from)
                                 : arena_printf(test_arena, SHELL_UNINDEXED, from);
    double seconds[SIDES][REPEATS], cpu[SIDES][REPEATS];
    uint64_t sums[SIDES];
    for (size_t i = 0; i < REPEATS; i++)
        for (size_t side = OURS; side < SIDES; side++) {
            copy_file("before.db", "data.db");
            const double used = children_cpu_seconds();
            seconds[side][i] =
                (side == OURS ? TIME_DQMON(REFRESH) : time_sqlite("data.db", sql)).seconds;
            cpu[side][i] = children_cpu_seconds() - used;
            sums[side] = i ? sums[side] : checksum();
        }
    if (sums[OURS] != sums[THEIRS]) {
        fprintf(stderr, "%s: dqmon and sqlite3 leave different tables\n", workload->name);
        exit(EXIT_FAILURE);
    }
    print_ratio(workload->name, median_of(seconds[OURS], REPEATS),
                median_of(seconds[THEIRS], REPEATS), 1);
    print_ratio("  in CPU time", median_of(cpu[OURS], REPEATS), median_of(cpu[THEIRS], REPEATS), 0);
}

/* The usual limit, when it is given, turns mapping off, so that all resident memory is private. */
static void measure_memory(void)
{
    print_heading("Peak private memory", "", "");
    for (int64_t read = ROWS_READ; read <= 4L * ROWS_READ; read *= 4) {
        prepare(&WORKLOADS[1], read);
        copy_file("before.db", "data.db");
        const Timed run = TIME_DQMON(REFRESH, "--memory-limit", "1G");
        print_figure(arena_printf(test_arena, "%s read", text_counted(test_arena, read, "row")),
                     (double)run.peak_kilobytes / 1024, "MiB", 128);
    }
}

static void benchmark(void)
{
    const char *wanted = getenv("WORK");
    copy_file(bench_payments(bench_rows()), "before.db");
    run_sql("before.db", "UPDATE payments SET id = rowid WHERE id IS NOT rowid");
    for (int is_indexed = 0; is_indexed <= 1; is_indexed++) {
        if (is_indexed)
            run_sql("before.db", "CREATE UNIQUE INDEX by_id ON payments(id)");
        print_heading(arena_printf(test_arena, "%s into %s, key %s",
                                   text_grouped(test_arena, ROWS_READ),
                                   text_grouped(test_arena, bench_rows()),
                                   is_indexed ? "indexed" : "unindexed"),
                      "dqmon", "sqlite3");
        for (size_t i = 0; i < COUNT_OF(WORKLOADS); i++)
            if (!wanted || strstr(WORKLOADS[i].name, wanted))
                compare(&WORKLOADS[i], is_indexed);
    }
    if (!wanted || strstr("memory", wanted))
        measure_memory();
}

int main(void)
{
    return bench_run(benchmark);
}
