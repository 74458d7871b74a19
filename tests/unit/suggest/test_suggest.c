#include "core/db/sql.h"
#include "core/suggest/words.h"
#include "core/suggest/writing.h"
#include "tests/support/job.h"

#include <string.h>

#define NOW "2025-06-15T08:00:00Z"
#define ROWS "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
#define HASH "(i * 1103515245 %% 2147483647 * 48271 %% 2147483647)"

typedef struct Suggested {
    Advice advice;
    const char *text;       /* of the monitor with all the rules */
    const char *assertions; /* each between line ends */
} Suggested;

static void assert_passes(const char *text, const char *at)
{
    Diagnostics diagnostics = {.arena = test_arena};
    Job *job = job_from(text, .at = at, .diagnostics = &diagnostics);
    job_check(job, NULL, &diagnostics);
    const Outcome *outcome = run_job(test_arena, job, &(RunOptions){0}, &diagnostics);
    assert_string_equal(diagnostics_listed(&diagnostics), "");
    FOR_EACH (result, &outcome->results)
        if (result->status != STATUS_PASS)
            fail_msg("%s: %s\n%s", result->check->rule->assertion, status_name(result->status),
                     text);
}

static Advice advice_on(const Monitor *monitor, size_t target, const Cancel *cancel)
{
    const Inputs inputs = {.trigger_time = phrase_new(test_arena, "", NOW)};
    return suggest_rules(test_arena, monitor, &inputs, target, &(RunOptions){.cancel = cancel});
}

/* Whatever is suggested has to pass. */
static Suggested suggest_in(const char *text, size_t target)
{
    const Job *job = job_from(text);
    Suggested suggested = {.advice = advice_on(job->monitor, target, NULL), .assertions = "\n"};
    if (suggested.advice.error)
        fail_msg("%s", suggested.advice.error);
    suggested.text =
        suggestions_add(test_arena, job->targets.items[target].dataset, &suggested.advice.rules)
            .text;
    assert_non_null(suggested.text);
    FOR_EACH (rule, &suggested.advice.rules)
        suggested.assertions =
            arena_printf(test_arena, "%s%s\n", suggested.assertions, rule->assertion);
    assert_passes(suggested.text, NOW);
    return suggested;
}

static const char *bare_monitor(const char *table)
{
    return literal_monitor_text(test_arena, &(NewMonitor){.database = "data.db", .table = table});
}

static Suggested suggest_for(const char *table)
{
    return suggest_in(bare_monitor(table), 0);
}

/* 100 orders a day, the 6,000th of them on the morning of NOW. */
static void add_orders(int after, int last)
{
    run_sql(
        "data.db",
        "CREATE TABLE IF NOT EXISTS customers AS " ROWS " SELECT i AS id FROM n;"
        "CREATE TABLE IF NOT EXISTS orders(order_id, customer_id REFERENCES customers(id), dt,"
        "  status, email, amount, quantity, total_so_far, batch_name, is_gift, shipped_at);" ROWS
        "INSERT INTO orders SELECT i, 1 + h %% 500,"
        "  strftime('%%Y%%m%%d', '2025-06-15', ((i + 69) / 100 - 60) || ' days'),"
        "  CASE h %% 3 WHEN 0 THEN 'new' WHEN 1 THEN 'paid' ELSE 'sent' END,"
        "  iif(h %% 53, 'u' || h || '@example.com', NULL), 1e6 / (1 + h %% 99991), 1 + h %% 7,"
        "  i * 3, 'b' || (i / 1000), h %% 11 = 0, iif(i < 6500, '2025-01-01 10:00:00', NULL)"
        " FROM (SELECT i, " HASH " AS h FROM n) WHERE i > %d",
        500, last, after);
}

static void a_live_table_gets_the_rules_that_an_engineer_would_write(void **state)
{
    add_orders(0, 6000);
    const Suggested suggested = suggest_for("orders");
    static const char *const wanted[] = {
        "row_count >= 2000",
        "filter: dt = '$[yyyymmdd-1]'\n    onEmpty: evaluate",
        "freshness(dt) < 3d",
        "# By its name, it identifies a row.\n  - duplicate_count(order_id) = 0",
        "orphan_count(customer_id) = 0",
        "missing_count(status) = 0",
        "missing_percent(email) < 5%",
        "format: email",
        "format: date_yyyymmdd",
        "invalid_count(status) = 0",
        "invalid_count(quantity) = 0\n    valid:\n      min: 0\n      max: 50",
        "values: [0, 1]",
        "required: [order_id, customer_id, dt,",
    };
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_contains(suggested.text, wanted[i]);
    assert_lacks(suggested.assertions, "invalid_count(order_id)");
    assert_lacks(suggested.assertions, "duplicate_count(email)");
}

static void the_rules_hold_as_the_table_grows_and_fail_when_it_breaks(void **state)
{
    add_orders(0, 6000);
    const char *text = suggest_for("orders").text;
    add_orders(6000, 42500);
    assert_passes(text, "2026-06-15T08:00:00Z");

    run_sql("data.db", "DELETE FROM orders WHERE dt = '20260614'; INSERT INTO orders(order_id, "
                       "customer_id, status, quantity) VALUES (1, 0, 'lost', 1000)");
    Diagnostics diagnostics = {.arena = test_arena};
    const Outcome *outcome =
        run_job(test_arena, job_from(text, .at = "2026-06-15"), &(RunOptions){0}, &diagnostics);
    Strings failed = {0};
    FOR_EACH (result, &outcome->results)
        if (result->status == STATUS_FAIL)
            LIST_PUSH(test_arena, &failed, result->check->rule->subject);
    const char *subjects = text_join(test_arena, &failed, " ");
    assert_contains(subjects, "row_count duplicate_count(order_id) orphan_count(customer_id)");
    assert_contains(subjects, "invalid_count(status) invalid_count(quantity)");
}

static void few_rows_teach_little(void **state)
{
    run_sql("data.db", "CREATE TABLE t(id INT, state TEXT, amount REAL)");
    assert_string_equal(suggest_for("t").assertions, "\nschema\n");
    run_sql("data.db", ROWS "INSERT INTO t SELECT i, iif(i %% 2, 'a', 'b'), i FROM n", 8);
    assert_string_equal(suggest_for("t").assertions, "\nrow_count > 0\nschema\n");
}

static void what_may_grow_gets_no_upper_bound(void **state)
{
    run_sql("data.db",
            "CREATE TABLE t AS " ROWS " SELECT 1000 + i / 10.0 AS meter, " HASH " %% 9000 AS payer,"
            " 1e6 / (1 + " HASH " %% 9001) AS price FROM n",
            1000);
    const Suggested suggested = suggest_for("t");
    assert_contains(suggested.assertions,
                    "(meter) = 0\ninvalid_count(payer) = 0\ninvalid_count(price)");
    assert_lacks(suggested.text, "max:");
}

static void declared_keys_need_no_rows(void **state)
{
    run_sql("data.db", "CREATE TABLE p(a, b, PRIMARY KEY (a, b));"
                       "CREATE TABLE t(x, y, code UNIQUE, part, lost REFERENCES gone,"
                       "  PRIMARY KEY (y, x), FOREIGN KEY (x, y) REFERENCES p) WITHOUT ROWID;"
                       "CREATE UNIQUE INDEX partial ON t(part) WHERE part > 0;"
                       "CREATE UNIQUE INDEX computed ON t(part, lower(code))");
    const Suggested suggested = suggest_for("t");
    assert_string_equal(suggested.assertions,
                        "\nduplicate_count(y, x) = 0\nduplicate_count(code) = 0\n"
                        "orphan_count(x, y) = 0\nmissing_count(x) = 0\nmissing_count(y) = 0\n"
                        "schema\n");
    assert_contains(text_join(test_arena, &suggested.advice.remarks, " "), "against gone");
}

static void a_pair_is_a_key_only_if_chance_does_not_explain_it(void **state)
{
    run_sql("data.db",
            "CREATE VIEW grid AS " ROWS " SELECT i / 20 AS shop_id, i %% 20 AS item_id FROM n;"
            "CREATE VIEW sparse AS " ROWS " SELECT i / 2 AS shop_id, i %% 401 AS item_id FROM n",
            600, 600);
    assert_contains(suggest_for("grid").assertions, "duplicate_count(shop_id, item_id) = 0");
    assert_lacks(suggest_for("sparse").assertions, "duplicate");
}

static void what_the_sample_missed_is_allowed_for(void **state)
{
    run_sql("data.db",
            "CREATE VIEW t AS " ROWS " SELECT iif(i = 19990, 1, i) AS id,"
            "  iif(i = 19991, 'odd', iif(i %% 2, 'a', 'b')) AS state, iif(i = 19992, '', 5) AS n,"
            "  iif(i > 17000, 'late', iif(i %% 2, 'a', 'b')) AS phase FROM n",
            20000);
    const char *assertions = suggest_for("t").assertions;
    assert_contains(assertions, "duplicate_percent(id) < 0.5%");
    assert_contains(assertions, "invalid_percent(state) < 0.5%");
    assert_contains(assertions, "missing_percent(n) < 0.5%");
    assert_lacks(assertions, "invalid_percent(phase)");
}

static void the_partition_follows_the_column_s_spelling_and_rhythm(void **state)
{
    static const struct {
        const char *column, *value, *where, *wanted;
    } cases[] = {
        {"day", "date(t)", "1", "filter: day = '$[yyyy-mm-dd-1]'"},
        {"ds", "strftime('%Y%m%d', t) + 0", "1", "filter: ds = '$[yyyymmdd-1]'"},
        {"order", "datetime(t)", "1", "\"order\" >= ''$[yyyy-mm-dd-1]'' AND"},
        {"created", "unixepoch(t)", "1", ">= '$[yyyy-mm-dd-1]' AND created < '$[yyyy-mm-dd]'"},
        {"dt", "date(t)", "t < '2025-06-14'", "filter: dt = '$[yyyy-mm-dd-2]'"},
        {"dt", "date(t)", "strftime('%w', t) NOT IN ('0', '6')", "dt >= '$[yyyy-mm-dd-9]'"},
        {"seen", "datetime(t)", "strftime('%w', t) = '1'", "freshness(seen) < 20d"},
        {"dt", "date(t)", "t < '2025-06-01'", NULL},
        {"phone", "unixepoch(t)", "1", NULL},
        {"ends", "datetime(t, '20 days')", "1", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_sql("data.db",
                "DROP TABLE IF EXISTS t; CREATE TABLE t AS " ROWS " SELECT %s AS \"%s\" FROM"
                " (SELECT datetime('2025-06-15 08:00', -i || ' hours') AS t FROM n) WHERE %s",
                1000, cases[i].value, cases[i].column, cases[i].where);
        const Suggested suggested = suggest_for("t");
        if (cases[i].wanted) {
            assert_contains(suggested.text, cases[i].wanted);
        } else {
            assert_lacks(suggested.text, "filter");
            assert_lacks(suggested.assertions, "freshness");
        }
    }
}

static void any_name_or_value_stays_itself(void **state)
{
    static const char *const texts[] = {
        "two words", "a\"b",     "it's",        "a: b #c", "select",  "null",   "007",
        "${X}",      "$[yyyy]",  "{{{today}}}", "\\${X}",  "${{{{",   "a,b(c)", "名前",
        "line\nend", " padded ", "[x]",         "a.b",     "\x1b[2J", "- * &y", "`q`",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *name = sql_name(test_arena, texts[i]);
        run_sql("data.db",
                "CREATE TABLE %s(%s TEXT NOT NULL REFERENCES %s(%s), kind);" ROWS
                "INSERT INTO %s SELECT date('2025-06-15', -(i / 10) || ' days'), iif(i %% 2, 'x',"
                " %s) FROM n",
                name, name, name, name, 200, name, sql_string(test_arena, texts[i]));
        const Suggested suggested = suggest_for(texts[i]);
        assert_contains(suggested.text, "Yesterday's rows");
        assert_contains(suggested.assertions, "orphan_count(");
        if (!text_is_stand_in(texts[i], strlen(texts[i])))
            assert_contains(suggested.assertions, "invalid_count(kind) = 0\nschema");
        assert_lacks(suggested.text, "\x1b");
    }
}

static void awkward_values_make_no_wrong_rule(void **state)
{
    run_sql("data.db",
            "CREATE TABLE t AS " ROWS " SELECT iif(i %% 2, x'00ff', 'a') AS bytes, 0 AS \"\","
            "  iif(i %% 2, CAST(x'ff' AS TEXT), 'a' || char(0)) AS broken, NULL AS void,"
            "  iif(i = 7, 9e999, 1.5 + i %% 9) AS endless, 9223372036854775807 - i %% 9 AS huge,"
            "  iif(i %% 3, printf('%%.2000c', 'x'), 'y') AS long, iif(i %% 50, i %% 9, '') AS csv"
            " FROM n",
            300);
    run_sql("data.db", "ALTER TABLE t ADD \"\xff\" INT; ALTER TABLE t ADD odd REFERENCES \"\xff\"");
    const Suggested suggested = suggest_for("t");
    assert_lacks(suggested.text, "valid:\n      values");
    assert_contains(suggested.assertions, "invalid_count(csv) = 0");
}

static void stand_ins_and_slips_are_not_called_valid(void **state)
{
    run_sql("data.db",
            "CREATE TABLE t AS " ROWS " SELECT"
            " CASE WHEN i %% 97 = 0 THEN '?' WHEN i %% 50 = 0 THEN 'n/a' WHEN i %% 3 THEN 'paid'"
            "  ELSE 'none' END AS status,"
            " CASE WHEN i %% 301 = 0 THEN 'us ' WHEN i %% 3 THEN 'US' ELSE 'NA' END AS region,"
            " iif(i %% 3, '+', '-') AS sign,"
            " iif(i %% 4, 'u' || i || '@example.com', 'NULL') AS email FROM n",
            2000);
    const Suggested suggested = suggest_for("t");
    static const char *const wanted[] = {
        "missing_percent(status) < 10%\n    missing:\n      values: [n/a, \"?\"]",
        "values: [paid, none]",
        "values: [US, NA]",
        "missing_count(sign) = 0",
        "invalid_percent(region) < 1%",
        "format: email",
    };
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_contains(suggested.text, wanted[i]);
    assert_lacks(suggested.assertions, "missing_count(email)");
    assert_contains(suggested.advice.remarks.items[0], "email often lacks a value");
}

static void a_wide_table_brings_no_flood(void **state)
{
    Buffer columns = {0};
    for (int i = 0; i < 600; i++)
        buffer_printf(&columns, "i %% 7 AS c%d, ", i);
    run_sql("data.db", "CREATE TABLE t AS " ROWS " SELECT %s i AS id FROM n", 200,
            buffer_finish(&columns, test_arena));
    const Suggested suggested = suggest_for("t");
    assert_in_range(suggested.advice.rules.count, 60, 65);
    assert_contains(suggested.assertions, "duplicate_count(id) = 0");
    assert_contains(suggested.text, "c599, id]");
}

static void a_monitor_gets_only_what_it_lacks(void **state)
{
    add_orders(0, 6000);
    const Suggested suggested = suggest_in(
        "variables: [{name: S, type: String, default: paid}]\r\n"
        "datasets:\r\n"
        "  - {tables: customers, dataSource: {path: data.db}, rules: [row_count > 0]}\r\n"
        "  - tables: orders  # mine\r\n"
        "    dataSource: {path: data.db}\r\n"
        "    filter: status = '${S}'\r\n"
        "    rules:\r\n"
        "      - missing_percent(STATUS) < 1\r\n"
        "      - {assertion: duplicate_count(order_id) = 0, enabled: false}\r\n",
        1);
    assert_in_range(suggested.advice.rows, 1800, 2200);
    assert_contains(suggested.text, "orders  # mine\r\n");
    assert_contains(suggested.text, "some.\r\n      - ");
    assert_contains(suggested.assertions, "\nrow_count > 0\norphan_count");
    assert_lacks(suggested.assertions, "missing_count(status)");
    assert_string_equal(suggest_in(suggested.text, 1).assertions, "\n");
}

static void json_stays_json(void **state)
{
    run_sql("data.db", "CREATE TABLE t(id INTEGER PRIMARY KEY)");
    const char *text =
        suggest_in("{\"datasets\": [{\"tables\": \"t\", \"dataSource\": {\"path\": \"data.db\"}}]}",
                   0)
            .text;
    assert_contains(text, "\"duplicate_count(id) = 0\"");
    assert_lacks(text, "#");
}

static void failures_are_told(void **state)
{
    run_sql("data.db",
            "CREATE TABLE t(a); CREATE VIEW late AS " ROWS
            " SELECT iif(i < 19999, i, abs(-9223372036854775807 - (i > 0))) AS n FROM n WHERE n",
            20000);
    assert_contains(advice_on(job_from(bare_monitor("tt"))->monitor, 0, NULL).error, "no table");
    assert_contains(advice_on(job_from(bare_monitor("late"))->monitor, 0, NULL).error, "overflow");
    Cancel cancel = {0};
    cancel_request(&cancel);
    assert_contains(advice_on(job_from(bare_monitor("t"))->monitor, 0, &cancel).error,
                    "interrupted");
}

static void names_are_read_as_words(void **state)
{
    assert_string_equal(name_words(test_arena, "BillingPostalCode2"), "billing postal code 2");
    assert_string_equal(name_words(test_arena, "__customerID"), "customer id");
    assert_true(words_end_in("customer id", "key id"));
    assert_false(words_end_in("paid", "key id"));
    assert_true(words_include("is a gift", "has is"));
    assert_false(words_include("", "has is"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_live_table_gets_the_rules_that_an_engineer_would_write),
        TEST(the_rules_hold_as_the_table_grows_and_fail_when_it_breaks),
        TEST(few_rows_teach_little),
        TEST(what_may_grow_gets_no_upper_bound),
        TEST(declared_keys_need_no_rows),
        TEST(a_pair_is_a_key_only_if_chance_does_not_explain_it),
        TEST(what_the_sample_missed_is_allowed_for),
        TEST(the_partition_follows_the_column_s_spelling_and_rhythm),
        TEST(any_name_or_value_stays_itself),
        TEST(awkward_values_make_no_wrong_rule),
        TEST(stand_ins_and_slips_are_not_called_valid),
        TEST(a_wide_table_brings_no_flood),
        TEST(a_monitor_gets_only_what_it_lacks),
        TEST(json_stays_json),
        TEST(failures_are_told),
        TEST(names_are_read_as_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
