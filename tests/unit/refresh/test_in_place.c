/* Rows that stay where they are must end up as if they had been written afresh. */
#include "tests/support/refreshing.h"

#include <stdio.h>

#define BY_ID "query: SELECT * FROM s, key: id"
#define CLEANING_ALL BY_ID ", preClean: id > 0"

static void start(const char *table, const char *source)
{
    remove("data.db");
    remove("source.db");
    run_sql("data.db", "PRAGMA synchronous = OFF; %s", table);
    run_sql("source.db", "PRAGMA synchronous = OFF; CREATE TABLE s(id, v); INSERT INTO s %s",
            source);
}

static void assert_leaves(const char *extract, const char *listing, const char *rows)
{
    const Refreshed done = refresh_with(refresh_monitor(extract, NULL), (RefreshOptions){0});
    if (done.refresh->end != REFRESH_APPLIED)
        fail_msg("%s", done.said);
    assert_string_equal(run_sql("data.db", "%s", listing), rows);
    assert_string_equal(run_sql("data.db", "PRAGMA integrity_check"), "ok");
}

/* The angle shows the sign of a zero. */
#define EXACTLY(table) "SELECT id, quote(v), atan2(v, -1) FROM " table " ORDER BY id"

static void tells_every_two_values_apart(void **state)
{
    static const char *const definitions[] = {
        "(id, v)",      "(id, v TEXT COLLATE NOCASE)",     "(id, v COLLATE RTRIM)", "(id, v INT)",
        "(id, v REAL)", "(id, v NUMERIC, UNIQUE (id, v))", "(id INT, v ANY) STRICT"};
    static const char values[] =
        "WITH x(v) AS (VALUES (NULL), (0), (0.0), (-1.0 * 0), (1), (1.0), ('1'), ('1.0'), (x'31'),"
        " (''), (x''), ('a'), ('A'), ('a '), (9007199254740993), (9007199254740992.0),"
        " (-9223372036854775808), (-9223372036854775808.0)),"
        " n(i, v) AS (SELECT row_number() OVER (), v FROM x) SELECT 100 * a.i + b.i, ";
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        print_message("  %s\n", definitions[i]);
        start(arena_printf(test_arena,
                           "CREATE TABLE t%s; INSERT INTO t %s a.v FROM n AS a, n AS b;"
                           "CREATE TABLE u%s; INSERT INTO u %s b.v FROM n AS a, n AS b",
                           definitions[i], values, definitions[i], values),
              arena_printf(test_arena, "%s b.v FROM n AS a, n AS b", values));
        assert_leaves(CLEANING_ALL, EXACTLY("t"), run_sql("data.db", EXACTLY("u")));
    }
}

static void lets_updated_rows_trade_unique_values(void **state)
{
    static const char *const definitions[] = {
        "(id INTEGER PRIMARY KEY, v UNIQUE, w)",
        "(id, v INTEGER PRIMARY KEY, w)",
        "(id, v PRIMARY KEY, w, x AS (w)) WITHOUT ROWID",
        "(id INT, v INT, w ANY) STRICT; CREATE UNIQUE INDEX i ON t(-v)",
        "(id, v, w, x AS (v + 1) UNIQUE ON CONFLICT REPLACE)",
    };
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        print_message("  %s\n", definitions[i]);
        start(arena_printf(test_arena,
                           "CREATE TABLE t%s;"
                           "INSERT INTO t VALUES (1,1,'01'),(2,2,2.0),(3,3,NULL),(4,4,4)",
                           definitions[i]),
              "VALUES (1,2),(2,1),(3,5),(5,3)");
        assert_leaves(BY_ID, "SELECT id, v, quote(w) FROM t ORDER BY id",
                      "1|2|'01'\n2|1|2.0\n3|5|NULL\n4|4|4\n5|3|NULL");
    }
}

static void keeps_the_rowids_of_rows_that_trade(void **state)
{
    start("CREATE TABLE t(id, v UNIQUE); INSERT INTO t(rowid, id, v) VALUES (7,1,1),(9,2,2)",
          "VALUES (2,1),(1,2)");
    assert_leaves(BY_ID, "SELECT rowid, * FROM t ORDER BY id", "7|1|2\n9|2|1");
}

static void refuses_an_update_to_a_value_that_is_taken(void **state)
{
    start("CREATE TABLE t(id, v UNIQUE ON CONFLICT REPLACE); INSERT INTO t VALUES (1,1),(2,2)",
          "VALUES (1,2)");
    assert_contains(refresh_with(refresh_monitor(BY_ID, NULL), (RefreshOptions){0}).said,
                    "be updated: UNIQUE constraint failed: t.v");
    assert_string_equal(run_sql("data.db", "SELECT * FROM t ORDER BY id"), "1|1\n2|2");
}

static void gives_an_updated_row_no_number_of_its_own(void **state)
{
    start("CREATE TABLE t(id, v INTEGER PRIMARY KEY); INSERT INTO t VALUES (1,7)",
          "VALUES (1,NULL)");
    assert_contains(refresh_with(refresh_monitor(BY_ID, NULL), (RefreshOptions){0}).said,
                    "be updated: datatype mismatch");
}

static void tells_rows_apart_as_their_primary_key_does(void **state)
{
    static const char table[] =
        "CREATE TABLE t(id, v COLLATE NOCASE, PRIMARY KEY (v COLLATE BINARY)) WITHOUT ROWID;"
        "INSERT INTO t VALUES (1,'A'),(2,'a')";
    start(table, "VALUES (1,'A')");
    assert_leaves(CLEANING_ALL, "SELECT * FROM t", "1|A");
    start(table, "VALUES (2,'b')");
    assert_leaves(BY_ID, "SELECT * FROM t ORDER BY id", "1|A\n2|b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tells_every_two_values_apart),
        TEST(lets_updated_rows_trade_unique_values),
        TEST(keeps_the_rowids_of_rows_that_trade),
        TEST(refuses_an_update_to_a_value_that_is_taken),
        TEST(gives_an_updated_row_no_number_of_its_own),
        TEST(tells_rows_apart_as_their_primary_key_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
