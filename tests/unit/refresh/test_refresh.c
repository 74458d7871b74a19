#include "tests/support/job.h"
#include "tests/support/refreshing.h"

#include <stdio.h>

#define ALL "query: SELECT * FROM s"
#define BY_ID ALL ", key: id"
#define PLAIN "CREATE TABLE t(id INT, v); INSERT INTO t VALUES (1,'a'),(2,'b'),(3,'c'),(4,'d');"
#define SOURCE(rows) "CREATE TABLE s(id, v); INSERT INTO s VALUES " rows
#define ROWS "SELECT * FROM t ORDER BY 1, 2"

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that cases are told */
typedef struct Case {
    const char *name;
    const char *table, *source, *extract;
    RefreshEnd end;
    const char *figures;
    const char *rows; /* afterwards; NULL if nothing may change */
    const char *says, *rules, *listing;
    bool is_forced;
} Case;

static void check_case(const Case *c)
{
    print_message("  %s\n", c->name);
    remove("data.db");
    remove("source.db");
    run_sql("data.db", "PRAGMA synchronous = OFF; %s", c->table);
    run_sql("source.db", "PRAGMA synchronous = OFF; %s", c->source ? c->source : "SELECT 1");
    const char *monitor = refresh_monitor(c->extract, c->rules);
    const char *listing = c->listing ? c->listing : ROWS;
    const char *schema = run_sql("data.db", "SELECT sql FROM sqlite_schema");
    const char *before = *schema ? run_sql("data.db", "%s", listing) : NULL;

    const Refreshed dry = refresh_with(
        monitor, (RefreshOptions){.is_dry = true, .is_forced = c->is_forced, .sample_size = 3});
    assert_string_equal(run_sql("data.db", "SELECT sql FROM sqlite_schema"), schema);
    if (before)
        assert_string_equal(run_sql("data.db", "%s", listing), before);

    const Refreshed real = refresh_with(monitor, (RefreshOptions){.is_forced = c->is_forced});
    if (real.refresh->end != c->end)
        fail_msg("ended in %d: %s", (int)real.refresh->end, real.said);
    assert_contains(real.said, c->says ? c->says : "");
    assert_string_equal(refresh_figures(dry.refresh), refresh_figures(real.refresh));
    assert_int_equal(refresh_exit_status(dry.refresh, false),
                     refresh_exit_status(real.refresh, false));
    if (c->figures)
        assert_string_equal(refresh_figures(real.refresh), c->figures);
    if (c->rows || before)
        assert_string_equal(run_sql("data.db", "%s", listing), c->rows ? c->rows : before);
    assert_string_equal(run_sql("data.db", "PRAGMA integrity_check"), "ok");
}

#define CHECK_CASES(cases)                       \
    for (size_t i = 0; i < COUNT_OF(cases); i++) \
    check_case(&(cases)[i])

static void leaves_one_row_for_each_key(void **state)
{
    static const Case cases[] = {
        {"clean, update, insert", PLAIN, SOURCE("(1,'A'),(3,'x'),(5,'e'),(3,'C')"),
         BY_ID ", preClean: id > 2", REFRESH_APPLIED, "4 2 2 1 1 4", "1|A\n2|b\n3|C\n5|e",
         .says = "1 row read gave way"},
        {"no key", PLAIN, SOURCE("(4,'x'),(4,'x')"), ALL ", preClean: id > 1", REFRESH_APPLIED,
         "2 3 2 0 1 3", .rows = "1|a\n4|x\n4|x"},
        {"a row that expires is not lost", PLAIN, NULL, "preClean: id < 3, expire: id = 1",
         REFRESH_APPLIED, "0 2 0 0 1 2", .rows = "3|c\n4|d"},
        {"a filter that is NULL deletes nothing", PLAIN "INSERT INTO t VALUES (NULL,'n')", NULL,
         "expire: NOT id > 1", REFRESH_APPLIED, "0 1 0 0 0 4", .rows = "NULL|n\n2|b\n3|c\n4|d"},
        {"both filters see the table as it was", PLAIN, NULL,
         "preClean: id = (SELECT max(id) FROM t), expire: id = 4", REFRESH_APPLIED, "0 1 0 0 0 3",
         .rows = "1|a\n2|b\n3|c"},
        {"keys stored twice", PLAIN "INSERT INTO t VALUES (1,'z'),(2,'z'),(1,'y')",
         SOURCE("(1,'A')"), BY_ID, REFRESH_APPLIED, "1 2 0 1 0 5",
         .rows = "1|A\n2|b\n2|z\n3|c\n4|d"},
        {"a key both cleaned and not", PLAIN "INSERT INTO t VALUES (1,'z')", SOURCE("(1,'z')"),
         BY_ID ", preClean: v = 'z'", REFRESH_APPLIED, "1 1 0 1 0 4", .rows = "1|z\n2|b\n3|c\n4|d"},
        {"keys take the table's affinity", PLAIN, SOURCE("('1','x'),(1.0,'A'),('2','B')"), BY_ID,
         REFRESH_APPLIED, "3 0 0 2 0 4", .rows = "1|A\n2|B\n3|c\n4|d"},
        {"a text key keeps its zeros", "CREATE TABLE t(id TEXT, v); INSERT INTO t VALUES ('07',0)",
         SOURCE("(7,1)"), BY_ID, REFRESH_APPLIED, "1 0 1 0 0 2", .rows = "07|0\n7|1"},
        {"keys take the table's collation",
         "CREATE TABLE t(id TEXT COLLATE NOCASE, v); INSERT INTO t VALUES ('ab',0),('cd',0)",
         SOURCE("('Ab',1),('AB',2),('CD',0)"), BY_ID ", preClean: id = 'cd'", REFRESH_APPLIED,
         "3 1 1 1 0 2", .rows = "AB|2\nCD|0"},
        {"an index in another collation",
         "CREATE TABLE t(id TEXT, v); CREATE INDEX i ON t(id COLLATE NOCASE);"
         "INSERT INTO t VALUES ('ab',0)",
         SOURCE("('AB',1)"), BY_ID, REFRESH_APPLIED, "1 0 1 0 0 2", .rows = "AB|1\nab|0"},
        {"a composite key without rowid",
         "CREATE TABLE t(a, b, v, PRIMARY KEY (b, a)) WITHOUT ROWID;"
         "INSERT INTO t VALUES (1,1,0),(1,2,0),(2,1,0),(2,2,0)",
         "CREATE TABLE s(v, b, a); INSERT INTO s VALUES (7,2,1),(8,1,2),(9,3,3)",
         ALL ", key: [a, b], preClean: a = 2", REFRESH_APPLIED, "3 2 2 1 1 4",
         .rows = "1|1|0\n1|2|7\n2|1|8\n3|3|9"},
        {"columns called rowid and as ours",
         "CREATE TABLE t(rowid, fate, \"c0\", \"#@\"\"\"); INSERT INTO t VALUES "
         "(5,1,1,1),(5,2,2,2)",
         "CREATE TABLE s(rowid, fate, c0, \"#@\"\"\"); INSERT INTO s VALUES (6,2,3,4)",
         ALL ", key: fate, preClean: c0 = 2", REFRESH_APPLIED, "1 1 1 0 0 2",
         .rows = "5|1|1|1\n6|2|3|4"},
        {"cleaned rows trade unique values",
         "CREATE TABLE t(id INTEGER PRIMARY KEY, v UNIQUE); INSERT INTO t VALUES (1,'a'),(2,'b')",
         SOURCE("(1,'b'),(2,'a')"), BY_ID ", preClean: id > 0", REFRESH_APPLIED, "2 2 2 0 0 2",
         .rows = "1|b\n2|a"},
        {"the same under a computed index",
         "CREATE TABLE t(id, v); CREATE UNIQUE INDEX i ON t(lower(v));"
         "INSERT INTO t VALUES (1,'a'),(2,'b')",
         SOURCE("(1,'b'),(2,'a')"), BY_ID ", preClean: id > 0", REFRESH_APPLIED, "2 2 2 0 0 2",
         .rows = "1|b\n2|a"},
        {"a cleaned row gets its defaults again, an updated one does not",
         "CREATE TABLE t(id, v, w DEFAULT 'new'); INSERT INTO t VALUES (1,0,'old'),(2,0,'old')",
         SOURCE("(1,0),(2,0)"), BY_ID ", preClean: id = 2", REFRESH_APPLIED, "2 1 1 1 0 2",
         .rows = "1|0|old\n2|0|new"},
        {"a generated column", "CREATE TABLE t(id, v AS (id * 2)); INSERT INTO t VALUES (1)",
         SOURCE("(1,0),(2,0)"), BY_ID ", preClean: v > 100", REFRESH_APPLIED, "2 0 1 1 0 2",
         "1|2\n2|4", .says = "\"v\" is generated"},
        {"the table's own file", PLAIN SOURCE("(4,'D')"), NULL,
         "key: id, query: SELECT * FROM s, preClean: id > 2", REFRESH_APPLIED, "1 2 1 0 1 3",
         .rows = "1|a\n2|b\n4|D"},
        {"a table called as one of ours", PLAIN "CREATE TABLE dqmon_feed AS SELECT 9, 9",
         SOURCE("(4,'D')"), BY_ID, REFRESH_APPLIED, "1 0 0 1 0 4", .rows = "1|a\n2|b\n3|c\n4|D"},
        {"foreign keys do not cascade",
         "CREATE TABLE t(id INTEGER PRIMARY KEY); INSERT INTO t VALUES (1),(2);"
         "CREATE TABLE c(p REFERENCES t ON DELETE CASCADE); INSERT INTO c VALUES (1)",
         NULL, "expire: id = 1", REFRESH_APPLIED, "0 1 0 0 0 1", "2|1",
         .listing = "SELECT * FROM t, c"},
    };
    CHECK_CASES(cases);
}

#define TRIGGER(when, body) "CREATE TRIGGER \"" when "\" " when " ON t BEGIN " body "; END;"

static void drops_no_row_unseen(void **state)
{
    static const Case cases[] = {
        {"triggers fire, with their own conflict clauses and quoting",
         PLAIN "CREATE TABLE log(what PRIMARY KEY); INSERT INTO log VALUES ('in');" TRIGGER(
             "AFTER INSERT", "INSERT OR REPLACE INTO log VALUES (\"in\")")
             TRIGGER("AFTER DELETE", "INSERT INTO log VALUES ('out ' || old.id)")
                 TRIGGER("AFTER UPDATE", "INSERT INTO log VALUES ('set ' || new.v)"),
         SOURCE("(1,'A'),(4,'d')"), BY_ID ", preClean: id = 4", REFRESH_APPLIED, "2 1 1 1 0 4",
         "in\nout 4\nset A", .listing = "SELECT * FROM log ORDER BY 1"},
        {"ON CONFLICT REPLACE",
         "CREATE TABLE t(id, v UNIQUE ON CONFLICT REPLACE); INSERT INTO t VALUES (1,'a')",
         SOURCE("(2,'a')"), BY_ID, REFRESH_FAILED, .says = "UNIQUE constraint failed: t.v"},
        {"a stored row read again without a key", PLAIN "CREATE UNIQUE INDEX i ON t(id)",
         SOURCE("(1,'a')"), ALL, REFRESH_FAILED, .says = "t.id; with a key"},
        {"ON CONFLICT IGNORE", "CREATE TABLE t(id, v NOT NULL ON CONFLICT IGNORE)",
         SOURCE("(1,'a'),(2,NULL)"), ALL, REFRESH_FAILED, .says = "NOT NULL constraint"},
        {"ON CONFLICT REPLACE beside a trigger",
         "CREATE TABLE t(id, v UNIQUE ON CONFLICT REPLACE); INSERT INTO t VALUES "
         "(1,'a'),(2,'b');" TRIGGER("AFTER INSERT", "SELECT 1"),
         SOURCE("(2,'a')"), BY_ID, REFRESH_FAILED, .says = "left with 2 rows, but had 1"},
        {"an insertion ignored", PLAIN TRIGGER("BEFORE INSERT", "SELECT RAISE(IGNORE)"),
         SOURCE("(4,'D')"), BY_ID ", preClean: id = 4", REFRESH_FAILED,
         .says = "1 row should have been inserted"},
        {"an update ignored", PLAIN TRIGGER("BEFORE UPDATE", "SELECT RAISE(IGNORE)"),
         SOURCE("(4,'D')"), BY_ID, REFRESH_FAILED, .says = "should have been updated"},
        {"a deletion ignored", PLAIN TRIGGER("BEFORE DELETE", "SELECT RAISE(IGNORE)"), NULL,
         "expire: id = 1", REFRESH_FAILED, .says = "should have been deleted"},
        {"a trigger that rolls back", PLAIN TRIGGER("AFTER INSERT", "SELECT RAISE(ROLLBACK, 'no')"),
         SOURCE("(4,'D')"), BY_ID ", preClean: id = 4", REFRESH_FAILED, .says = "inserted: no"},
        {"a CHECK, after rows were deleted",
         "CREATE TABLE t(id, v CHECK (v > 0)); INSERT INTO t VALUES (1,1),(2,2)",
         SOURCE("(2,5),(3,-1)"), BY_ID ", preClean: id = 1", REFRESH_FAILED, .says = "CHECK"},
    };
    CHECK_CASES(cases);
}

#define DOUBLED "CREATE TABLE t(id, v AS (id * 2)); INSERT INTO t VALUES (1)"

/* A row under another key would not be found, and so be inserted again by each refresh. */
static void stores_each_row_under_the_key_read(void **state)
{
    static const Case cases[] = {
        {"a generated key that agrees", DOUBLED, SOURCE("(1,2),(2,4)"), ALL ", key: v",
         REFRESH_APPLIED, "2 0 1 1 0 2", .rows = "1|2\n2|4"},
        {"by the column's type and collation",
         "CREATE TABLE t(id TEXT, v TEXT COLLATE NOCASE AS ('k' || id))", SOURCE("(1,'K1')"),
         ALL ", key: [id, v]", REFRESH_APPLIED, .rows = "1|k1"},
        {"one that differs", DOUBLED, SOURCE("(2,5),(3,6)"), ALL ", key: v", REFRESH_FAILED,
         .says = "1 row read would be stored under another key, and be added again by every "
                 "refresh: t computes \"v\" itself"},
        {"as part of the key", DOUBLED, SOURCE("(2,5)"), ALL ", key: [id, v]", REFRESH_FAILED,
         .says = "computes \"v\" itself"},
        {"by an update", DOUBLED, SOURCE("(7,2)"), ALL ", key: v", REFRESH_FAILED,
         .says = "another key", .is_forced = true},
        {"computed as NULL", DOUBLED, SOURCE("(NULL,5)"), ALL ", key: v", REFRESH_FAILED,
         .says = "another key"},
        {"changed by a trigger",
         PLAIN TRIGGER("AFTER INSERT", "UPDATE t SET id = -id WHERE rowid = new.rowid"),
         SOURCE("(5,'e')"), BY_ID, REFRESH_FAILED, .says = "a trigger of t changes the key"},
    };
    CHECK_CASES(cases);
}

static void refuses_what_it_cannot_read(void **state)
{
    static const Case cases[] = {
        {"a NULL key", PLAIN, SOURCE("(1,1),(NULL,2)"), BY_ID, REFRESH_FAILED,
         .says = "\"id\" is NULL in row 2"},
        {"a source that fails halfway", PLAIN, SOURCE("(1,'1'),(2,'{')"),
         "query: 'SELECT id, json(v) AS v FROM s', preClean: id = 1", REFRESH_FAILED,
         .says = "failed after 1 row: malformed JSON"},
        {"a surplus column", PLAIN, SOURCE("(1,1)"), "query: 'SELECT *, 1 AS more FROM s'",
         REFRESH_FAILED, .says = "\"more\", which t lacks"},
        {"a column twice", PLAIN, SOURCE("(1,1)"), "query: 'SELECT *, 1 AS V FROM s'",
         REFRESH_FAILED, .says = "two columns"},
        {"a key that is not read", PLAIN, SOURCE("(1,1)"), "query: SELECT v FROM s, key: id",
         REFRESH_FAILED, .says = "no column of the query"},
        {"a misspelt name", PLAIN, NULL, "expire: '\"idd\" <> 1'", REFRESH_FAILED, .says = "idd"},
        {"stored dates that are none", "CREATE TABLE t(id, v); INSERT INTO t VALUES (1,'1/2/2024')",
         NULL, "expire: v < '2025-01-01'", REFRESH_FAILED, .says = "1/2/2024"},
        {"the same in the source", PLAIN, SOURCE("(1,'1/2/2024')"),
         "query: SELECT * FROM s WHERE v > '2020-01-01'", REFRESH_FAILED, .says = "1/2/2024"},
        {"a view", "CREATE VIEW t AS SELECT 1 AS id, 2 AS v", NULL, "expire: id = 1",
         REFRESH_FAILED, .says = "t is a view"},
        {"nothing to clean", "", NULL, "expire: id = 1", REFRESH_FAILED, .says = "no table \"t\""},
    };
    CHECK_CASES(cases);
}

static void guards_against_losses(void **state)
{
    static const Case cases[] = {
        {"half may go", PLAIN, NULL, "expire: id < 3", REFRESH_APPLIED, .rows = "3|c\n4|d"},
        {"more may not", PLAIN, NULL, "expire: id < 4", REFRESH_REFUSED, "0 3 0 0 0 1",
         .says = "from 4 to 1"},
        {"unless forced", PLAIN, NULL, "expire: id < 4", REFRESH_APPLIED, .rows = "4|d",
         .is_forced = true},
        {"all may be read again", PLAIN, SOURCE("(1,1),(2,2)"), ALL ", preClean: id > 0",
         REFRESH_APPLIED, .rows = "1|1\n2|2"},
        {"a late source", PLAIN, "CREATE TABLE s(id, v)", BY_ID ", preClean: id = 4",
         REFRESH_REFUSED, "0 1 0 0 1 3", .says = "reads none"},
        {"a quiet day", PLAIN, "CREATE TABLE s(id, v)", BY_ID ", preClean: id > 4, expire: id = 1",
         REFRESH_APPLIED, .rows = "2|b\n3|c\n4|d"},
        {"a column not read", PLAIN, SOURCE("(4,4)"),
         "query: SELECT id FROM s, key: id, preClean: id = 4", REFRESH_REFUSED, .says = "\"v\""},
        {"several", "CREATE TABLE t(id, v, w)", SOURCE("(4,4)"),
         "query: SELECT id FROM s, key: id, preClean: id = 4", REFRESH_REFUSED,
         .says = "columns \"v\", \"w\""},
        {"expired rows that are read back", PLAIN, SOURCE("(1,'A')"), BY_ID ", expire: id < 3",
         REFRESH_APPLIED, .rows = "1|A\n3|c\n4|d", .says = "expire still matches 1 row"},
        {"one that numbers itself", "CREATE TABLE t(n INTEGER PRIMARY KEY AUTOINCREMENT, id, v)",
         SOURCE("(4,4)"), BY_ID ", preClean: id = 4", REFRESH_APPLIED, .rows = "1|4|4"},
        {"rows that would double", PLAIN, SOURCE("(3,3),(4,4),(NULL,5)"), ALL ", preClean: id = 4",
         REFRESH_REFUSED, "3 1 3 0 0 6", .says = "2 of the 3 rows read"},
        {"every objection at once", PLAIN, SOURCE("(1,1)"),
         ALL ", preClean: id > 1, expire: v = 'a'", REFRESH_REFUSED, .says = "would double"},
        {"a High rule fails", PLAIN, NULL, "expire: id = 1", REFRESH_UNDONE,
         .rules = "{assertion: row_count = 4, severity: High}", .is_forced = true},
        {"a High rule errs", PLAIN, NULL, "expire: id = 1", REFRESH_UNDONE,
         .rules = "{assertion: max(gone) = 4, severity: High}"},
        {"other rules do, and a High one warns", PLAIN, NULL, "expire: id = 1", REFRESH_APPLIED,
         .rows = "2|b\n3|c\n4|d",
         .rules = "row_count = 4, max(gone) = 4, "
                  "{assertion: row_count, warn: when < 4, severity: High}"},
    };
    CHECK_CASES(cases);
}

#define AWKWARD                                                                                \
    SOURCE("(1,9223372036854775807),(2,0.1+0.2),(3,x''),(4,x'00ff'),(5,'007'),(6,''),(7,1.0)," \
           "(8,CAST(x'61006200ff' AS TEXT)),(9,9e999),(10,NULL),(11,zeroblob(0))")
#define EXACTLY(table) \
    "SELECT id, typeof(v), quote(v), hex(CAST(v AS BLOB)) FROM " table " ORDER BY id"

static void carries_values_over_unchanged(void **state)
{
    run_sql("source.db", AWKWARD);
    static const char *const extracts[] = {BY_ID, BY_ID, BY_ID ", preClean: id > 0"};
    write_file("data.db", "");
    for (size_t i = 0; i < COUNT_OF(extracts); i++) {
        const Refreshed done =
            refresh_with(refresh_monitor(extracts[i], NULL), (RefreshOptions){0});
        assert_int_equal(done.refresh->end, REFRESH_APPLIED);
        assert_string_equal(run_sql("data.db", EXACTLY("t")), run_sql("source.db", EXACTLY("s")));
        run_sql("data.db", "UPDATE t SET v = 1");
    }
}

static void creates_the_table(void **state)
{
    static const Case cases[] = {
        {"with the source's types", "",
         "CREATE TABLE s(id INTEGER, \"a b\" DECIMAL(9,2), d DATE);"
         "INSERT INTO s VALUES (1,2.5,'2025-01-01')",
         "query: 'SELECT *, id + 1 AS n FROM s', preClean: id > 0", REFRESH_APPLIED, "1 0 1 0 0 1",
         "CREATE TABLE t (id INTEGER, \"a b\" \"DECIMAL(9,2)\", d DATE, n)",
         .listing = "SELECT sql FROM sqlite_schema"},
        {"but none that changes a value", "",
         "CREATE TABLE s(id INT, v TEXT); INSERT INTO s VALUES (1,'x')",
         "query: \"SELECT * FROM s UNION ALL SELECT '007', 5\"", REFRESH_APPLIED,
         .rows = "1|'x'\n'007'|5", .listing = "SELECT quote(id), quote(v) FROM t"},
        {"not if its cleaning rule is wrong", "", SOURCE("(1,1)"), ALL ", preClean: idd > 0",
         REFRESH_FAILED, .says = "idd"},
    };
    CHECK_CASES(cases);
}

static const char *attached_monitor(const char *table)
{
    return arena_printf(
        test_arena,
        "datasets: [{tables: %s, dataSource: {path: data.db, attach: {w: source.db}}}]\n"
        "extract: {query: SELECT * FROM w.s, key: id, expire: id = 1}\n",
        table);
}

static void tells_an_attached_table_from_its_extract(void **state)
{
    write_file("data.db", "");
    run_sql("source.db", SOURCE("(1,1),(2,2)"));
    assert_contains(refresh_with(attached_monitor("s"), (RefreshOptions){0}).said, "write w.s");
    for (int i = 0; i < 2; i++)
        assert_int_equal(refresh_with(attached_monitor("main.s"), (RefreshOptions){0}).refresh->end,
                         REFRESH_APPLIED);
    assert_string_equal(run_sql("data.db", "SELECT id FROM s ORDER BY 1"), "1\n2");
    assert_int_equal(refresh_with(attached_monitor("w.t"), (RefreshOptions){0}).refresh->end,
                     REFRESH_APPLIED);
    assert_string_equal(run_sql("source.db", "SELECT count(*) FROM s, t"), "4");
}

static void undoes_what_a_high_rule_did_not_check(void **state)
{
    run_sql("data.db", PLAIN);
    const Refresh *refresh =
        refresh_with("datasets: [{tables: t, filter: id = 1, dataSource: {path: data.db}}]\n"
                     "extract: {expire: id = 1}\n"
                     "rules: [{assertion: max(id) = 1, severity: High}]\n",
                     (RefreshOptions){0})
            .refresh;
    assert_int_equal(refresh->end, REFRESH_UNDONE);
    assert_int_equal(refresh_exit_status(refresh, false), EXIT_UNCHECKED);
}

static void does_no_more_than_was_confirmed(void **state)
{
    run_sql("data.db", PLAIN);
    run_sql("source.db", SOURCE("(3,'c'),(4,'d')"));
    const char *monitor = refresh_monitor(BY_ID ", preClean: id > 2", NULL);
    const Refresh *plan = refresh_with(monitor, (RefreshOptions){.is_dry = true}).refresh;
    const RefreshOptions confirmed = {.is_forced = true, .confirmed = plan};
    run_sql("source.db", "UPDATE s SET id = 5 WHERE id = 4");
    assert_int_equal(refresh_with(monitor, confirmed).refresh->end, REFRESH_OUTGROWN);
    assert_string_equal(run_sql("data.db", "SELECT max(id) FROM t"), "4");
    run_sql("source.db", "INSERT INTO s VALUES (4,'d')");
    assert_int_equal(refresh_with(monitor, confirmed).refresh->end, REFRESH_APPLIED);
}

static void never_cleans_without_a_query_that_is_unfit(void **state)
{
    run_sql("data.db", PLAIN);
    static const char *const queries[] = {"SELECT FROM", "SELECT * FROM s WHERE id > ${N}"};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        Diagnostics diagnostics = {.arena = test_arena};
        const char *extract = arena_printf(test_arena, "query: '%s', preClean: id = 1", queries[i]);
        const Job *job =
            job_from(arena_printf(test_arena, "variables: [{name: N, type: Number}]\n%s",
                                  refresh_monitor(extract, NULL)),
                     .diagnostics = &diagnostics);
        assert_int_equal(refresh_run(test_arena, job, &(RefreshOptions){0}, &diagnostics)->end,
                         REFRESH_FAILED);
    }
}

static void forecasts_beside_a_writer(void **state)
{
    run_sql("data.db", PLAIN);
    run_sql("source.db", SOURCE("(3,'c')"));
    sqlite3 *writer;
    sqlite3_open("data.db", &writer);
    assert_int_equal(sqlite3_exec(writer, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    const Refresh *refresh = refresh_forecast(
        test_arena, job_from(refresh_monitor(BY_ID ", preClean: id > 2, expire: id = 1", NULL)),
        &(RefreshOptions){.sample_size = 2}, &(Diagnostics){.arena = test_arena});
    sqlite3_close(writer);
    assert_string_equal(refresh_figures(refresh), "1 3 1 0 1 2");
    assert_int_equal(refresh->deleted.rows.count, 2);
    assert_string_equal(refresh->deleted.rows.items[0][0].bytes, "lost");
    assert_int_equal(refresh->deleted.rows.items[0][1].integer, 4);
    assert_string_equal(refresh->deleted.rows.items[1][0].bytes, "returns");
}

#define ENDLESS "(WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n)"

static const char *forecast_beside_writer_of(const char *file, const char *extract, double seconds)
{
    sqlite3 *writer;
    sqlite3_open(file, &writer);
    assert_int_equal(sqlite3_exec(writer, "BEGIN; CREATE TABLE loaded(n)", NULL, NULL, NULL),
                     SQLITE_OK);
    Diagnostics diagnostics = {.arena = test_arena};
    const Cancel timeout = {.deadline = monotonic_seconds() + seconds};
    refresh_forecast(test_arena, job_from(refresh_monitor(extract, NULL)),
                     &(RefreshOptions){.run.cancel = &timeout}, &diagnostics);
    assert_int_equal(sqlite3_exec(writer, "DROP TABLE loaded; COMMIT", NULL, NULL, NULL),
                     SQLITE_OK);
    sqlite3_close(writer);
    return diagnostics_listed(&diagnostics);
}

static void a_slow_forecast_gives_way_to_a_writer(void **state)
{
    static const char *const query = ALL " WHERE id < " ENDLESS;
    run_sql("data.db", PLAIN);
    run_sql("source.db", SOURCE("(3,'c')"));
    assert_contains(forecast_beside_writer_of("data.db", "expire: id > " ENDLESS, 30), "gave way");
    assert_contains(forecast_beside_writer_of("source.db", query, 30), "gave way");
    run_sql("source.db", "PRAGMA journal_mode = WAL");
    assert_contains(forecast_beside_writer_of("source.db", query, 0.7), "timed out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(leaves_one_row_for_each_key),
        TEST(drops_no_row_unseen),
        TEST(stores_each_row_under_the_key_read),
        TEST(refuses_what_it_cannot_read),
        TEST(guards_against_losses),
        TEST(carries_values_over_unchanged),
        TEST(creates_the_table),
        TEST(tells_an_attached_table_from_its_extract),
        TEST(undoes_what_a_high_rule_did_not_check),
        TEST(does_no_more_than_was_confirmed),
        TEST(never_cleans_without_a_query_that_is_unfit),
        TEST(forecasts_beside_a_writer),
        TEST(a_slow_forecast_gives_way_to_a_writer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
