/* The benchmarks' data: a year of card payments, loaded in time order, with some dirt. */
#include "tests/bench/timing.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* `made_at` has an index and `day` has none. `due_at` is in no order, and has an index. */
static const char SCHEMA[] =
    "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
    "CREATE TABLE payments(id INTEGER, account INTEGER, made_at TEXT, day TEXT, due_at TEXT,"
    "  state TEXT, country TEXT, reference TEXT, contact TEXT, total REAL, items INTEGER);"
    "CREATE TABLE accounts(id INTEGER PRIMARY KEY, name TEXT);"
    "CREATE VIEW settled AS SELECT id, account, contact, total * items AS gross FROM payments"
    "  WHERE state = 'settled';"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < (SELECT n FROM "
    "size)),"
    "hashed AS (SELECT i, (i * 1103515245 % 2147483647) * 48271 % 2147483647 AS h,"
    "  1704067200 + i * 31622400 / ((SELECT n FROM size) + 1) AS t FROM n) "
    "INSERT INTO payments SELECT iif(h % 9001 = 0, i - 2, iif(h % 6007, i, NULL)),"
    "  1 + h % ((SELECT n FROM size) / 20 + 7), datetime(t, 'unixepoch'), date(t, 'unixepoch'),"
    "  datetime(1704067200 + h % 31622400, 'unixepoch'),"
    "  CASE WHEN h % 89 = 0 THEN '?' WHEN h % 7 < 4 THEN 'settled' WHEN h % 7 < 6 THEN 'open'"
    "    ELSE 'declined' END,"
    "  substr('DEFRNLGBUSJP', 1 + h % 13 % 6 * 2, 2), printf('P-%08X', h % 1000000007 / 3),"
    "  iif(h % 61 = 0, NULL, 'client' || (h % 700001) || iif(h % 311, '@', ' at ') || "
    "'bank.example'),"
    "  iif(h % 401 = 0, NULL, h % 250007 / 100.0), 1 + h % 12 FROM hashed;"
    "INSERT INTO accounts SELECT DISTINCT account, 'account ' || account FROM payments"
    "  WHERE account % 1000 ORDER BY account;"
    "CREATE INDEX by_made_at ON payments(made_at); CREATE INDEX by_due_at ON payments(due_at)";

const char *bench_payments(int64_t rows)
{
    const char *path =
        arena_printf(test_arena, "%s/payments-%" PRId64 ".db", getenv("BENCH_DATA"), rows);
    if (file_exists(path))
        return path;
    fprintf(stderr, "making %s\n", path);
    const char *partial = arena_printf(test_arena, "%s.partial", path);
    remove(partial);
    run_sql(partial, "CREATE TEMP TABLE size AS SELECT %" PRId64 " AS n; %s", rows, SCHEMA);
    assert_int_equal(rename(partial, path), 0);
    return path;
}
