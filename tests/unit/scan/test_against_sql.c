/* Every metric against plain SQL, on seeded dirty tables of every shape. */
#include "tests/support/outcome.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 6000 };

/* In each query, `r` is the rows after the filters, and `x` the numbers of the column `mixed`. */
static const struct {
    const char *rule, *sql;
} METRICS[] = {
    {"row_count >= 0", "SELECT count(*) FROM r"},
    {"missing_count(word) >= 0", "SELECT count(*) FROM r WHERE word IS NULL OR word = ''"},
    {"missing_percent(price) >= 0", "SELECT 100.0 * sum(price IS NULL) / count(*) FROM r"},
    {"missing_count(word) >= 0, missing: {values: [w1], regex: '7$', empty: false}",
     "SELECT count(*) FROM r WHERE word IS NULL OR word = 'w1' COLLATE BINARY OR word GLOB '*7'"},
    {"invalid_count(small) >= 0, valid: {min: 2, max: 7}",
     "SELECT count(*) FROM r WHERE small < 2 OR small > 7"},
    {"valid_count(word) >= 0, valid: {maxLength: 3}",
     "SELECT count(*) FROM r WHERE length(word) <= 3"},
    {"distinct_count(mixed) >= 0", "SELECT count(DISTINCT mixed) FROM r"},
    {"distinct_count(word) >= 0", "SELECT count(DISTINCT word) FROM r"},
    {"duplicate_count(price) >= 0", "SELECT count(price) - count(DISTINCT price) FROM r"},
    {"'distinct_count(small, word, mixed) >= 0'",
     "SELECT count(*) FROM (SELECT DISTINCT small, word, mixed FROM r"
     " WHERE small NOTNULL AND word NOTNULL AND mixed NOTNULL)"},
    {"orphan_count(mixed) >= 0, references: {table: p, fields: [id]}",
     "SELECT count(mixed) FROM r WHERE NOT EXISTS (SELECT 1 FROM p WHERE p.id = r.mixed)"},
    {"'orphan_count(word, small) >= 0', references: {table: p, fields: [word, small]}",
     "SELECT count(word || small) FROM r"
     " WHERE NOT EXISTS (SELECT 1 FROM p WHERE p.word = r.word AND p.small = r.small)"},
    {"failed_count >= 0, condition: price > 40 OR small IS NULL",
     "SELECT count(*) FROM r WHERE price > 40 OR small IS NULL"},
    {"min(mixed) > -1e9", "SELECT min(x) FROM x"},
    {"max(mixed) > -1e9", "SELECT max(x) FROM x"},
    {"sum(mixed) > -1e9", "SELECT sum(x) FROM x"},
    {"avg(price) > -1e9", "SELECT avg(price) FROM r"},
    {"var_pop(mixed) >= 0", "SELECT avg(x * x) - avg(x) * avg(x) FROM x"},
    {"stddev(small) >= 0", "SELECT sqrt((sum(small * small) - sum(small) * avg(small)) /"
                           " (count(small) - 1)) FROM r"},
    {"median(mixed) > -1e9", "SELECT avg(x) FROM (SELECT x FROM x ORDER BY x"
                             " LIMIT (SELECT 2 - count(*) % 2 FROM x)"
                             " OFFSET (SELECT (count(*) - 1) / 2 FROM x))"},
    {"'percentile(mixed, 0.9) > -1e9'",
     "SELECT x FROM x ORDER BY x LIMIT 1 OFFSET (SELECT (9 * count(*) + 9) / 10 - 1 FROM x)"},
    {"min_length(mixed) >= 0", "SELECT min(length(mixed)) FROM r"},
    {"max_length(word) >= 0", "SELECT max(length(word)) FROM r"},
    {"avg_length(price) >= 0", "SELECT avg(length(price)) FROM r"},
    {"freshness(day) >= 0", "SELECT unixepoch('2025-06-15 08:00') - max(unixepoch(day)) FROM r"},
    {"own > -1e9, own: {expression: total(price * small)}", "SELECT total(price * small) FROM r"},
};

/* Each means the same to dqmon and to SQLite. */
static const char *const FILTERS[] = {
    NULL,
    "small > 2",
    "small = 3 AND price < 45",
    "day >= '2025-03-01' AND day < '2025-03-20'",
    "small = 4 AND day >= '2025-02-01'",
    "k BETWEEN 500 AND 1400 OR small = 1",
    "word IN (SELECT word FROM p WHERE id % 2 = 0)",
};

#define COLUMNS "small INTEGER, price REAL, word TEXT COLLATE NOCASE, mixed, day TEXT"

static const char *const SHAPES[] = {
    "CREATE TABLE t(k INTEGER, " COLUMNS "); INSERT INTO t SELECT * FROM base",
    "CREATE TABLE t(k INTEGER PRIMARY KEY, " COLUMNS "); INSERT INTO t SELECT * FROM base;"
    "CREATE INDEX a ON t(small, day); CREATE INDEX b ON t(day)",
    "CREATE TABLE t(k INTEGER, " COLUMNS ", rowid, \"true\"); CREATE INDEX a ON t(small);"
    "INSERT INTO t(oid, k, small, price, word, mixed, day) SELECT CASE WHEN k < 3 THEN"
    " -9223372036854775807 + k WHEN k % 3 THEN k * k * k ELSE 9223372036854775807 - k END, * FROM "
    "base",
    "CREATE TABLE t(k INTEGER PRIMARY KEY, " COLUMNS ") WITHOUT ROWID;"
    "INSERT INTO t SELECT * FROM base",
    "CREATE VIEW t AS SELECT * FROM base",
};

static const char *mixed_value(Random *random)
{
    static const char *const patterns[] = {"%d", "%d.0", "%d.5", "'%d'", "' %d.25 '", "-%d"};
    static const char *const dirt[] = {"NULL", "''", "'n/a'", "x'31'", "'é'"};
    if (random_below(random, 8) == 0)
        return RANDOM_PICK(random, dirt);
    const char *pattern = RANDOM_PICK(random, patterns), *hole = strstr(pattern, "%d");
    return arena_printf(test_arena, "%.*s%zu%s", (int)(hole - pattern), pattern,
                        random_below(random, 900), hole + 2);
}

static void make_tables(Random *random, const char *shape)
{
    Buffer sql = {0};
    buffer_add(&sql, "BEGIN; CREATE TABLE base(k INTEGER, " COLUMNS "); INSERT INTO base VALUES");
    for (int k = 1; k <= ROWS; k++)
        buffer_printf(
            &sql,
            "%s(%d, nullif(%zu, 0), nullif(%zu, 7) / 10.0, nullif(replace('%s%zu', 'w0', ''),"
            " 'w5'), %s, date('2025-01-01', '%zu days'))",
            k > 1 ? "," : "", k, random_below(random, 10), random_below(random, 500),
            random_below(random, 2) ? "w" : "W", random_below(random, 150), mixed_value(random),
            random_below(random, 160));
    run_sql(
        "data.db",
        "%s; %s; CREATE TABLE p(id INTEGER, word TEXT, small TEXT); CREATE INDEX p_id ON p(id);"
        "CREATE INDEX p_word ON p(word); INSERT INTO p SELECT nullif(k, 9), word, small FROM base"
        " WHERE k %% 3 = 0 AND k < %d; COMMIT",
        buffer_finish(&sql, test_arena), shape, random_below(random, 2) ? 300 : ROWS);
}

static double expected(size_t metric, const char *filter, const char *rule_filter)
{
    return strtod(
        run_sql(
            "data.db",
            "WITH r AS (SELECT * FROM base WHERE (%s) AND (%s)), x AS (SELECT mixed + 0 AS x FROM r"
            " WHERE typeof(mixed) <> 'blob' AND mixed GLOB '*[0-9]*') %s",
            filter ? filter : "1", rule_filter ? rule_filter : "1", METRICS[metric].sql),
        NULL);
}

static void compare_with_sql(Random *random, const char *filter, bool share_rule_filter)
{
    const char *rule_filters[COUNT_OF(METRICS)];
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(METRICS); i++) {
        const char *own = random_below(random, 2) ? "price > 5 AND price <> 20" : NULL;
        rule_filters[i] = share_rule_filter ? "small < 5" : own;
        buffer_printf(&text, "- {assertion: %s, filter: %s}\n", METRICS[i].rule,
                      rule_filters[i] ? rule_filters[i] : "null");
    }
    const char *rules = buffer_finish(&text, test_arena);
    const Outcome *alone = run_rules(filter, rules, .jobs = 1);
    for (size_t i = 0; i < COUNT_OF(METRICS); i++) {
        const Result *result = &alone->results.items[i];
        const double wanted = expected(i, filter, rule_filters[i]);
        if (!result->has_value ||
            fabs(number_as_double(result->value) - wanted) > 1e-9 * fabs(wanted))
            fail_msg("%s where %s: %.15g, not %.15g %s", METRICS[i].rule, filter ? filter : "1",
                     number_as_double(result->value), wanted, outcome_notes(alone, i));
    }
    const Outcome *together = run_rules(filter, rules, .jobs = 4, .memory_limit = 1000);
    assert_string_equal(outcome_summary(together), outcome_summary(alone));
    for (size_t i = 0; i < COUNT_OF(METRICS); i++)
        assert_string_equal(outcome_notes(together, i), outcome_notes(alone, i));
}

static void metrics_agree_with_plain_sql(void **state)
{
    for (size_t shape = 0; shape < COUNT_OF(SHAPES); shape++) {
        Random random = {shape};
        remove("data.db");
        make_tables(&random, SHAPES[shape]);
        for (size_t i = 0; i < COUNT_OF(FILTERS); i++)
            if (strstr(SHAPES[shape], "INDEX") || i % 3 == 0)
                compare_with_sql(&random, FILTERS[i], (shape + i) % 4 == 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(metrics_agree_with_plain_sql)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
