#include "core/history/drift.h"
#include "core/run/timeline.h"
#include "tests/support/testing.h"

#include <string.h>

/* What may differ between two runs of a monitor. */
typedef struct Variant {
    const char *rule, *filter, *table, *database, *variable, *time;
} Variant;

static const char schema_rule[] = "{assertion: change for schema, fail: when any changes}";

static const char *or_else(const char *text, const char *usual)
{
    return text ? text : usual;
}

static const Job *bind_variant(Variant variant, Diagnostics *diagnostics)
{
    const char *text =
        arena_printf(test_arena,
                     "variables:\n"
                     "  - {name: REGION, type: String, default: EU}\n"
                     "  - {name: MOST, type: Number, default: 5}\n"
                     "  - {name: SINCE, type: Date, default: 2020-01-01}\n"
                     "  - {name: DAY, type: String, default: '$[yyyymmdd]'}\n"
                     "datasets:\n"
                     "  - tables: %s\n    dataSource: {path: \"%s\"}\n    filter: \"%s\"\n"
                     "rules:\n  - %s\n",
                     or_else(variant.table, "orders"), or_else(variant.database, "/data/shop.db"),
                     or_else(variant.filter, ""), or_else(variant.rule, "row_count > 1"));
    Source *source = ARENA_NEW(test_arena, Source);
    *source = (Source){"m.yaml", text, strlen(text)};
    Inputs inputs = {.trigger_time =
                         phrase_new(test_arena, "time", or_else(variant.time, "2025-06-15T08:00"))};
    if (variant.variable)
        assignments_add(test_arena, &inputs.assignments, variant.variable, diagnostics);
    const Monitor *monitor = monitor_load(test_arena, source, "/data/m.yaml", diagnostics);
    return job_bind(test_arena, monitor, &inputs, diagnostics);
}

static const Job *job_of(Variant variant)
{
    Diagnostics diagnostics = {.arena = test_arena};
    const Job *job = bind_variant(variant, &diagnostics);
    assert_string_equal(or_else(diagnostics_first_error(&diagnostics, 0), ""), "");
    return job;
}

static Series series_of(Variant variant, size_t target)
{
    const Job *job = job_of(variant);
    return *series_of_target(test_arena, job, &job->targets.items[target]);
}

static bool same_key(Series a, Series b)
{
    return memcmp(&a.key, &b.key, sizeof a.key) == 0;
}

static void assert_pairs(const Variant (*pairs)[2], size_t count, bool are_one)
{
    for (size_t i = 0; i < count; i++)
        if (same_key(series_of(pairs[i][0], 0), series_of(pairs[i][1], 0)) != are_one)
            fail_msg("pair %zu", i + 1);
}

static void edits_that_measure_the_same_keep_the_series(void **state)
{
    static const Variant pairs[][2] = {
        {{0}, {.rule = "{name: Enough, assertion: ROW_COUNT > 7, severity: High}"}},
        {{0}, {.rule = "anomaly detection for row_count"}},
        {{0}, {.rule = "row_count < ${MOST}", .variable = "MOST=9"}},
        {{0}, {.table = "main.ORDERS", .database = "shop.db", .variable = "REGION=US"}},
        {{.rule = "sum(n) > 1"}, {.rule = "change percent for sum(\"N\") < 5%"}},
        {{.filter = "a = 1 AND b = 2"}, {.filter = " a = 1\\n  AND b = 2 "}},
        {{.filter = "a = 1"}, {.rule = "{assertion: row_count > 1, filter: a = 1}"}},
        {{.filter = "d = '${DAY}'"}, {.filter = "d = '${DAY}'", .time = "2025-01-01"}},
        {{.filter = "d > '${SINCE}'"}, {.filter = "d > '${SINCE}'", .variable = "SINCE=20240101"}},
        {{.table = "t_$[yyyymmdd]"}, {.table = "t_$[yyyymmdd]", .time = "2025-01-01"}},
        {{.database = "$[yyyymmdd]/a.db"}, {.database = "$[yyyymmdd]/a.db", .time = "2025-01-01"}},
        {{.rule = schema_rule}, {.rule = schema_rule, .filter = "a = 1"}},
        {{.rule = "{assertion: row_count > 1, identity: x}"},
         {.rule = "{assertion: row_count > 1, identity: x}", .filter = "a = 1", .table = "t"}},
    };
    assert_pairs(pairs, COUNT_OF(pairs), true);
}

static void other_measurements_are_other_series(void **state)
{
    static const Variant pairs[][2] = {
        {{0}, {.table = "customers"}},
        {{0}, {.database = "/data/other.db"}},
        {{0}, {.filter = "a = 1"}},
        {{0}, {.rule = "{assertion: row_count > 1, identity: x}"}},
        {{.rule = "sum(a) > 1"}, {.rule = "sum(b) > 1"}},
        {{.rule = "sum(a) > 1"}, {.rule = "avg(a) > 1"}},
        {{.rule = "percentile(a, 0.9) > 1"}, {.rule = "percentile(a, 0.5) > 1"}},
        {{.filter = "a = 'x y'"}, {.filter = "a = 'x  y'"}},
        {{.filter = "r = '${REGION}'"}, {.filter = "r = '${REGION}'", .variable = "REGION=US"}},
        {{.table = "t_${REGION}"}, {.table = "t_${REGION}", .variable = "REGION=US"}},
        {{.rule = "{assertion: invalid_count(a) = 0, valid: {max: '${MOST}'}}"},
         {.rule = "{assertion: invalid_count(a) = 0, valid: {max: '${MOST}'}}",
          .variable = "MOST=6"}},
        {{.rule = "{assertion: invalid_count(a) = 0, valid: {values: [x]}}"},
         {.rule = "{assertion: invalid_count(a) = 0, invalid: {values: [x]}}"}},
        {{.rule = "{assertion: failed_count = 0, condition: a = 1}"},
         {.rule = "{assertion: failed_count = 0, condition: a = 2}"}},
        {{.rule = "{assertion: m = 0, m: {expression: sum(a)}}"},
         {.rule = "{assertion: m = 0, m: {expression: sum(b)}}"}},
    };
    assert_pairs(pairs, COUNT_OF(pairs), false);
    const Variant shared = {.rule = "{assertion: row_count > 1, identity: x}", .table = "[a, b]"};
    assert_false(same_key(series_of(shared, 0), series_of(shared, 1)));
}

static void a_half_typed_monitor_has_no_series(void **state)
{
    static const Variant broken[] = {
        {.filter = "a ="}, {.filter = "a = ${NONE}"}, {.rule = "sum("}};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        const Job *job = bind_variant(broken[i], &(Diagnostics){.arena = test_arena});
        assert_true(same_key(*series_of_target(test_arena, job, job->targets.items), (Series){0}));
    }
}

static bool is_retry(Variant first, const char *time)
{
    Variant second = first;
    second.time = time;
    const Slice slice = series_of(first, 0).slice;
    return slice != NO_SLICE && slice == series_of(second, 0).slice;
}

static void a_retry_is_a_run_whose_filters_resolve_alike(void **state)
{
    static const struct {
        Variant variant;
        bool later_that_day, next_day, follows_trigger;
    } cases[] = {
        {{.filter = "a = 1"}, false, false, false},
        {{.filter = "d = '$[yyyymmdd]'"}, true, false, true},
        {{.filter = "d = '${DAY}'"}, true, false, true},
        {{.filter = "d = CURRENT_DATE"}, true, false, true},
        {{.filter = "d < CURRENT_TIMESTAMP"}, false, false, true},
        {{.filter = "d > '${SINCE}'"}, false, false, false},
        {{.filter = "d > '${SINCE}'", .variable = "SINCE=2025-06-14"}, true, true, false},
        {{.table = "t_$[yyyymmdd]"}, true, false, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (is_retry(cases[i].variant, "2025-06-15T09:30") != cases[i].later_that_day ||
            is_retry(cases[i].variant, "2025-06-16T08:00") != cases[i].next_day ||
            series_of(cases[i].variant, 0).follows_trigger != cases[i].follows_trigger)
            fail_msg("case %zu", i + 1);
}

/* As the first release wrote it. Every later one must read it so: never change this text. */
static const char version_1[] =
    "PRAGMA application_id = 1685155144; PRAGMA user_version = 1;"
    "CREATE TABLE result(series BLOB NOT NULL, time INTEGER NOT NULL, slice INTEGER,"
    " value NOT NULL, PRIMARY KEY(series, time)) WITHOUT ROWID;"
    "CREATE UNIQUE INDEX result_slice ON result(series, slice) WHERE slice NOTNULL;"
    "CREATE TABLE run(monitor TEXT NOT NULL, time INTEGER NOT NULL, status TEXT NOT NULL,"
    " score REAL, backfilled INTEGER NOT NULL, PRIMARY KEY(monitor, time)) WITHOUT ROWID;"
    "INSERT INTO run VALUES ('/data/m.yaml', 1749974400000000, 'warn', 75.0, 0);"
    "INSERT INTO result VALUES"
    " (x'50ceeb2929edceb7bf10ade1fcf14d70', 1749888000000000, NULL, 9007199254740993),"
    " (x'50ceeb2929edceb7bf10ade1fcf14d70', 1749974400000000, NULL, 9007199254740995),"
    " (x'54fd44ec50b9afe725bf3044bf120e7d', 1749974400000000, 403792226510035411, 2.5),"
    " (x'd20432ac73357a808195411c48f8c495', 1749888000000000, NULL, x'6100494e5400'),"
    " (x'd20432ac73357a808195411c48f8c495', 1749974400000000, NULL, x'6100494e5400620000'),"
    " (x'97d163bd58ea6e90fe3a06c168cd5f52', 1749974400000000, NULL, 4);";

static Result last_result(History *history, Variant variant)
{
    const Timeline timeline = timelines_of_job(test_arena, history, job_of(variant), 0).items[0];
    assert_true(timeline.entries.count > 0);
    return timeline.entries.items[timeline.entries.count - 1].result;
}

static void a_file_of_version_1_opens_whole(void **state)
{
    const Variant dated = {
        .rule = "{assertion: invalid_percent(a) < 1, valid: {values: [x, y], minLength: 1},"
                " filter: \"r = '${REGION}'\"}",
        .filter = "d = '$[yyyymmdd]'"};
    run_sql("old.db", "%s", version_1);
    History *history = history_open(test_arena, "old.db", HISTORY_WRITE, NULL);
    const Result change = last_result(history, (Variant){.rule = "change for sum(n) < 5"});
    const Result share = last_result(history, dated);
    const Result schema = last_result(history, (Variant){.rule = schema_rule});
    const Result named =
        last_result(history, (Variant){.rule = "{rule: row_count > 1, identity: x}"});
    const Standing standing = standing_of_monitor(test_arena, history, "/data/m.yaml", 0);
    assert_null(history_close(history));
    assert_int_equal(change.value.integer, 2);
    assert_true(share.value.real == 2.5);
    assert_int_equal(series_of(dated, 0).slice, 403792226510035411);
    assert_string_equal(schema.notes.items[0], "column \"b\" was added");
    assert_int_equal(named.value.integer, 4);
    assert_int_equal(standing.status, STATUS_WARN);
    assert_true(standing.scores[0] == 75);
}

/* Columns are written "name:type,name:type,". */
static Value snapshot(const char *columns)
{
    char *bytes = arena_strdup(test_arena, columns);
    for (char *c = bytes; (c = strpbrk(c, ":,")); c++)
        *c = '\0';
    return (Value){VALUE_BLOB, (uint32_t)strlen(columns), .bytes = bytes};
}

static void drift_names_each_change(void **state)
{
    static const struct {
        const char *after, *description;
        unsigned changes;
    } cases[] = {
        {"A:int,b:char (5),c:,", "", 0},
        {"a:INT,b:CHAR(5),c:,d:,", "column \"d\" was added", SCHEMA_COLUMN_ADD},
        {"a:INT,b:CHAR(5),", "column \"c\" was deleted", SCHEMA_COLUMN_DELETE},
        {"a:INT,b:CHAR(5),c:REAL,", "column \"c\" changed from no type to REAL",
         SCHEMA_COLUMN_TYPE},
        {"a:INT,c:,b:CHAR(5),", "column \"c\" moved from position 3 to 2, and 1 more moved",
         SCHEMA_COLUMN_INDEX},
        {"a:INT,c:,", "column \"b\" was deleted; column \"c\" moved from position 3 to 2",
         SCHEMA_COLUMN_DELETE | SCHEMA_COLUMN_INDEX},
    };
    const Value before = snapshot("a:INT,b:CHAR(5),c:,");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Value after = snapshot(cases[i].after);
        const Drift drift = schema_drift(test_arena, &before, &after);
        assert_string_equal(text_join(test_arena, &drift.descriptions, "; "), cases[i].description);
        assert_int_equal(drift.changes, cases[i].changes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(edits_that_measure_the_same_keep_the_series),
        TEST(other_measurements_are_other_series),
        TEST(a_half_typed_monitor_has_no_series),
        TEST(a_retry_is_a_run_whose_filters_resolve_alike),
        TEST(a_file_of_version_1_opens_whole),
        TEST(drift_names_each_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
