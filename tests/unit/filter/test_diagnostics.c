/* What is said about mistakes: where, in what words, and with what fix. */
#include "tests/support/filters.h"

#include <string.h>

static const char SHOP[] =
    "CREATE TABLE t(id INTEGER, total REAL, status TEXT, \"order\", \"unit price\");"
    "CREATE TABLE clients(id INTEGER, town TEXT)";

typedef struct Case {
    const char *text, *place, *message;
    const char *fixed; /* the text after the fix; NULL if there is none */
} Case;

static const char *part(const char *text, Span span)
{
    assert_true(span.start <= span.end && span.end <= strlen(text));
    return arena_copy(test_arena, text + span.start, span.end - span.start);
}

static void check(Bench *bench, const Case *wanted, FilterKind kind, Level level)
{
    const BoundFilter *bound = bench_bind(bench, wanted->text, kind);
    if (bound)
        filter_probe(bound, bench->place.connection, NULL, &bench->diagnostics);
    if (bench->diagnostics.count != 1)
        fail_msg("%s: %zu diagnostics", wanted->text, bench->diagnostics.count);
    const Diagnostic *found = bench->diagnostics.items;
    const char *text = wanted->text;
    assert_contains(found->message, wanted->message);
    assert_int_equal(found->level, level);
    assert_string_equal(part(text, found->span), wanted->place);
    const char *fixed = found->fix.text ? arena_printf(test_arena, "%s%s%s",
                                                       part(text, (Span){0, found->fix.span.start}),
                                                       found->fix.text, text + found->fix.span.end)
                                        : "no fix";
    assert_string_equal(fixed, wanted->fixed ? wanted->fixed : "no fix");
    if (wanted->fixed)
        bench_must_bind(bench, fixed, kind);
}

#define CHECK(bench, cases, kind, level)         \
    for (size_t i = 0; i < COUNT_OF(cases); i++) \
    check(bench, &(cases)[i], kind, level)

static void points_at_syntax_errors(void **state)
{
    static const Case cases[] = {
        {"total >", "", "expected a value after \">\"", NULL},
        {"total > * 2", "*", "expected a value, found \"*\"", NULL},
        {"(total > 1", "", "expected \")\"", "(total > 1)"},
        {"total > 1) OR 1", ")", "closes nothing", "total > 1 OR 1"},
        {"status = 'paid", "'paid", "no closing quote", "status = 'paid'"},
        {"id = 1 /* why", "/* why", "comment", "id = 1 /* why*/"},
        {"status = ‘paid’", "‘paid’", "straight quotes", "status = 'paid'"},
        {"id = 1 ADN id = 2", "ADN", "did you mean \"AND\"", "id = 1 AND id = 2"},
        {"id BETWEN 1 AND 2", "BETWEN", "BETWEEN", "id BETWEEN 1 AND 2"},
        {"id = 1 total > 2", "total", "expected AND", "id = 1 AND total > 2"},
        {"id = 1, total > 2", ",", "commas", "id = 1 AND total > 2"},
        {"id => 1", "=>", ">=", "id >= 1"},
        {"order = 1", "order", "double quotes", "\"order\" = 1"},
        {"WHERE id = 1", "WHERE", "leave out", "id = 1"},
        {"id = 1;", ";", "whole query", "id = 1"},
        {"query: id = 1; DELETE FROM t", ";", "second statement", NULL},
        {"id = $LOW", "$LOW", "${LOW}", "id = ${LOW}"},
        {"id = :low", ":", "no parameters", NULL},
        {"status = 3rd", "3rd", "quotes", "status = '3rd'"},
        {"status = x'abc'", "x'abc'", "hexadecimal", NULL},
        {"status GLOB 'p*'", "GLOB", "query:", "query: status GLOB 'p*'"},
        {"(id, id) OVERLAPS (1, 2)", "OVERLAPS", "not supported", NULL},
        {"query: status RLIKE 'a)b'", ")", "regular expression", NULL},
        {"status LIKE 'a' ESCAPE '!!'", "'!!'", "one character", NULL},
        {"(id, id) > ALL (SELECT 1, 2)", "(id, id)", "= ANY", NULL},
        {"status > DATE '2025-02-30'", "'2025-02-30'", "not a real date", NULL},
        {"status > DATE '2025-02-03 10:00'", "'2025-02-03 10:00'", "no time",
         "status > TIMESTAMP '2025-02-03 10:00'"},
        {"CAST(status AS TIME) > '08:00'", "TIME", "date_format", NULL},
        {"CAST(status AS time with time zone) > '08:00'", "time with time zone", "time of day",
         NULL},
        {"status + INTERVAL '1' DAY > 1", "status + INTERVAL '1' DAY", "fixed date", NULL},
        {"id > CURRENT_DATE - INTERVAL '9999' YEAR", "CURRENT_DATE - INTERVAL '9999' YEAR",
         "outside", NULL},
        {"id > CURRENT_DATE - INTERVAL '${NONE}' DAY", "${NONE}", "not declared", NULL},
        {"id > CURRENT_DATE - 7", "CURRENT_DATE - 7", "only the year",
         "id > CURRENT_DATE - INTERVAL 7 DAY"},
        {"'{{{today}}}' - status > 1", "'{{{today}}}' - status", "datediff", NULL},
        {"id > 2025-06-10", "2025-06-10", "subtraction", "id > '2025-06-10'"},
        {"1 IN (SELECT a FROM (SELECT 1) q(a, b))", "1 IN (SELECT a FROM (SELECT 1) q(a, b))",
         "as many as", NULL},
        {"${LOW}(id)", "(", "expected AND", NULL},
    };
    Bench *bench = bench_new(SHOP);
    bench_declare(bench, "LOW", VARIABLE_NUMBER, "1");
    CHECK(bench, cases, FILTER_CONDITION, LEVEL_ERROR);
}

static void points_at_names_that_do_not_exist(void **state)
{
    static const Case cases[] = {
        {"(totl) > 1", "totl", "no column \"totl\" in t; did you mean \"total\"?", "(total) > 1"},
        {"unit_price > 1", "unit_price", "unit price", "\"unit price\" > 1"},
        {"status = \"paid\"", "\"paid\"", "single quotes", "status = 'paid'"},
        {"status IN ('a', paid)", "paid", "single quotes", "status IN ('a', 'paid')"},
        {"c.id = 1", "c", "alias: c", NULL},
        {"id IN (SELECT c.twon FROM clients c)", "twon", "in clients",
         "id IN (SELECT c.town FROM clients c)"},
        {"id IN (SELECT clients.id FROM clients c)", "clients", "\"c\"",
         "id IN (SELECT c.id FROM clients c)"},
        {"id IN (SELECT id FROM client)", "client", "no table", "id IN (SELECT id FROM clients)"},
        {"id IN (SELECT id FROM clients, t)", "id", "more than one",
         "id IN (SELECT clients.id FROM clients, t)"},
        {"EXISTS (WITH w(n) AS (SELECT 1) SELECT w.id FROM w)", "id", "no column \"id\" in w",
         NULL},
        {"EXISTS (WITH w AS (SELECT * FROM w, w) SELECT x FROM w)",
         "EXISTS (WITH w AS (SELECT * FROM w, w) SELECT x FROM w)", "circular", NULL},
        {"(lenght(status)) > 1", "lenght", "no function", "(length(status)) > 1"},
        {"status < now()", "now", "CURRENT_TIMESTAMP", "status < CURRENT_TIMESTAMP"},
        {"abs(id, 1)", "abs(id, 1)", "abs(number)", NULL},
        {"total > avg(total)", "avg(total)", "subquery", NULL},
        {"id > ALL (SELECT * FROM clients)", "id > ALL (SELECT * FROM clients)", "one column",
         NULL},
    };
    Bench *bench = bench_new(SHOP);
    CHECK(bench, cases, FILTER_CONDITION, LEVEL_ERROR);
}

static void checks_queries_and_expressions(void **state)
{
    static const Case queries[] = {
        {"DELETE FROM t", "DELETE", "only read", NULL},
        {"ori", "ori", "expected SELECT", NULL},
        {"SELECT 1; SELECT 2", ";", "second statement", NULL},
        {"SELECT ${table}", "${table}", "after FROM", NULL},
        {"SELECT sum(totl) FROM ${table};", "totl", "in t", "SELECT sum(total) FROM ${table};"},
    };
    static const Case expressions[] = {{"sum(total) / abs(id)", "id", "aggregate", NULL}};
    Bench *bench = bench_new(SHOP);
    CHECK(bench, queries, FILTER_QUERY, LEVEL_ERROR);
    CHECK(bench, expressions, FILTER_EXPRESSION, LEVEL_ERROR);
    bench->place.table = NULL;
    check(bench, &(Case){"SELECT 1 FROM ${table}", "${table}", "no meaning", NULL}, FILTER_QUERY,
          LEVEL_ERROR);
}

static void reports_every_unknown_name_and_variable(void **state)
{
    Bench *bench = bench_new(SHOP);
    assert_null(bench_bind(bench, "a = 1 AND b = 2", FILTER_CONDITION));
    assert_int_equal(bench->diagnostics.errors, 2);
    assert_null(bench_bind(bench, "id = ${A} AND AND id = '${B}'", FILTER_CONDITION));
    assert_int_equal(bench->diagnostics.errors, 3);
    assert_null(bench_bind(bench, "to_date(status, '%Y%m%d') IS NULL", FILTER_CONDITION));
    assert_string_equal(bench->diagnostics.items[0].fix.text, "'yyyyMMdd'");
}

static void warns_of_what_is_never_meant(void **state)
{
    static const Case cases[] = {
        {"id=NULL", "id=NULL", "IS NULL", "id IS NULL"},
        {"id != NULL", "id != NULL", "IS NOT NULL", "id IS NOT NULL"},
        {"id NOT IN (1, NULL)", "NULL", "never true", "id NOT IN (1)"},
        {"id NOT IN (NULL, 1)", "NULL", "never true", "id NOT IN (1)"},
        {"status < '2025-06-31'", "'2025-06-31'", "as text", NULL},
        {"id=$[yyyymmdd-1]/status=$[hh24-1/24]", "yyyymmdd-1", "wrong day",
         "id=$[yyyymmdd-1-1/24]/status=$[hh24-1/24]"},
    };
    Bench *bench = bench_new(SHOP);
    CHECK(bench, cases, FILTER_CONDITION, LEVEL_WARNING);
    bench_must_bind(bench, "id = '$[yyyymmdd-1/24]' AND status = '$[hh24-1/24]' AND id IN (NULL)",
                    FILTER_CONDITION);
    assert_int_equal(bench->diagnostics.count, 0);
}

static void probes_the_stored_values(void **state)
{
    static const Case errors[] = {
        {"local > '2025-01-01'", "local", "to_date(local, ", NULL},
        {"local > 5", "local", "'03/04/2025'", NULL},
        {"at >= 20250304", "at", "write '2025-03-04'", "at >= '2025-03-04'"},
        {"day = '20250304'", "'20250304'", "as text", "day = '2025-03-04'"},
        {"EXISTS (SELECT 1 FROM v WHERE v.local < CURRENT_DATE)", "v.local", "none of its values",
         NULL},
        {"late > 5", "late", "'x'", NULL},
        {"late = ${YES}", "late", "'x'", NULL},
        {"late = TRUE", "late", "'x'", NULL},
        {"at > '2025/03/04'", "'2025/03/04'", "as yyyy-mm-dd", NULL},
        {"at > '{{today}}'", "'{{today}}'", "as text", NULL},
        {"at BETWEEN '2025' AND 'now'", "'now'", "as text", NULL},
        {"at > '4.3.2025 10:00'", "'4.3.2025 10:00'", "as text", NULL},
        {"to_date(local, 'yyyy-MM-dd') < CURRENT_DATE", "to_date(local, 'yyyy-MM-dd')",
         "can read no value", NULL},
        {"1 < datediff(at, str_to_date(local, '%Y%m%d'))", "str_to_date(local, '%Y%m%d')",
         "'03/04/2025'", NULL},
        {"date(local) = '2025-03-04'", "date(local)", "can read no value", NULL},
        {"datediff(CURRENT_DATE, local) > 1", "local", "none of its values", NULL},
        {"EXTRACT(YEAR FROM local) IN (2025)", "local", "none of its values", NULL},
    };
    static const Case warnings[] = {
        {"dirty > 5", "dirty", "such as 'n/a'", NULL},
        {"date(day) > at", "date(day)", "such as 'n/a'", NULL},
        {"at <= '2025-03-04'", "'2025-03-04'", "midnight", "at < '2025-03-05'"},
        {"NOT at = {{{today}}}", "{{{today}}}", "midnight",
         "NOT (at >= {{{today}}} AND at < {{{today}}} + INTERVAL '1' DAY)"},
        {"at BETWEEN '2025-01-01' AND '2025-01-31'", "'2025-01-31'", "midnight",
         "at >= '2025-01-01' AND at < '2025-02-01'"},
    };
    static const char *const healthy[] = {"local = '20250304'",
                                          "at < '2025-03-04'",
                                          "blank > 5",
                                          "query: local > 5",
                                          "dirty = '20250304'",
                                          "local = '03/04/2025'",
                                          "to_date(local, 'dd/MM/yyyy') < CURRENT_DATE",
                                          "to_date(local, 'yyyyMMdd') IS NULL",
                                          "coalesce(to_date(local), to_date(at)) < CURRENT_DATE"};
    Bench *bench = bench_new(
        "CREATE TABLE t(local TEXT, at TEXT, day TEXT, dirty INTEGER, blank TEXT, late TEXT);"
        "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000) INSERT INTO t SELECT "
        "'03/04/2025',"
        " '2025-03-04 10:00:00', iif(i % 3, '2025-03-04', 'n/a'), iif(i > 1500, 'n/a', i), iif(i % "
        "2, '', NULL), "
        "iif(i = 77, 'x', NULL) FROM n;"
        "CREATE VIEW v AS SELECT * FROM t");
    bench_declare(bench, "YES", VARIABLE_BOOLEAN, "yes");
    CHECK(bench, errors, FILTER_CONDITION, LEVEL_ERROR);
    CHECK(bench, warnings, FILTER_CONDITION, LEVEL_WARNING);
    for (size_t i = 0; i < COUNT_OF(healthy); i++) {
        assert_true(filter_probe(bench_must_bind(bench, healthy[i], FILTER_CONDITION),
                                 bench->place.connection, NULL, &bench->diagnostics));
        assert_int_equal(bench->diagnostics.count, 0);
    }
    run_sql(connection_database(bench->place.connection)->path, "UPDATE t SET day = date(at)");
    filter_probe(bench_must_bind(bench, "day <= '2025-03-04'", FILTER_CONDITION),
                 bench->place.connection, NULL, &bench->diagnostics);
    assert_int_equal(bench->diagnostics.count, 0);
    run_sql(connection_database(bench->place.connection)->path,
            "UPDATE t SET local = 9 WHERE rowid = 77");
    check(bench, &(Case){"local > 5", "local", "some values", NULL}, FILTER_CONDITION,
          LEVEL_WARNING);
}

static void a_blank_column_is_read_only_once(void **state)
{
    Bench *bench =
        bench_new("CREATE TABLE t(n); CREATE INDEX i ON t(n); INSERT INTO t VALUES (NULL), ('')");
    Connection *connection = bench->place.connection;
    const BoundFilter *bound = bench_must_bind(bench, "n > 5", FILTER_CONDITION);
    BlankColumns blanks = {.arena = test_arena};
    assert_true(filter_probe(bound, connection, &blanks, &bench->diagnostics));
    run_sql(connection_database(connection)->path, "INSERT INTO t VALUES ('x')");
    assert_true(filter_probe(bound, connection, &blanks, &bench->diagnostics));
    assert_false(filter_probe(bound, connection, NULL, &bench->diagnostics));
}

static void half_typed_text_gets_a_calm_message(void **state)
{
    static const char *const filters[] = {
        "total NOT BETWEEN 1.5e3 AND ${LOW} AND status != 'it''s' OR \"unit price\" IS NOT NULL",
        "status >= CURRENT_DATE - INTERVAL '6' DAY /* a week */ AND status < '{{{today}}}' -- ok",
        "id > ALL (SELECT max(c.id) FROM clients c LEFT JOIN t ON t.id = c.id GROUP BY town)",
        "CASE WHEN status LIKE 'a%' ESCAPE '!' THEN CAST(id AS INTEGER) END IN (1, $[dd])",
        "query: status RLIKE '^(a|b)' AND NOT EXISTS (SELECT 1 UNION ALL SELECT 2 ORDER BY 1)",
        "EXTRACT(DAY FROM to_date(status, 'yyyyMMdd')) = POSITION('a' IN TRIM(BOTH FROM status))",
        "status=$[yyyymmdd]/id=${LOW}",
    };
    Bench *bench = bench_new(SHOP);
    bench_declare(bench, "LOW", VARIABLE_NUMBER, "1");
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        bench_must_bind(bench, filters[i], FILTER_CONDITION);
        for (size_t length = 0; length < strlen(filters[i]); length++) {
            const char *text = arena_copy(test_arena, filters[i], length);
            bench_bind(bench, text, FILTER_CONDITION);
            FOR_EACH (diagnostic, &bench->diagnostics)
                if (!diagnostic->unfinished || diagnostic->span.end > length)
                    fail_msg("%s: %s", text, diagnostic->message);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(points_at_syntax_errors),          TEST(points_at_names_that_do_not_exist),
        TEST(checks_queries_and_expressions),   TEST(reports_every_unknown_name_and_variable),
        TEST(warns_of_what_is_never_meant),     TEST(probes_the_stored_values),
        TEST(a_blank_column_is_read_only_once), TEST(half_typed_text_gets_a_calm_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
