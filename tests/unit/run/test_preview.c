#include "tests/support/outcome.h"

#include "core/run/browse.h"
#include "core/run/peek.h"
#include "core/run/preview.h"
#include "core/value/zone.h"

#include <stdio.h>

static const RunOptions OPTIONS = {.jobs = 3};

static void release_previewer(void *previewer)
{
    previewer_free(previewer);
}

static Previewer *start(const char *rowid)
{
    run_sql("data.db",
            "CREATE TABLE t(n INTEGER, digit INTEGER, kind TEXT, day TEXT); %s INSERT INTO "
            "t(rowid, n, digit, kind, day)"
            " SELECT %s, i, nullif(i %% 10, 0), iif(i %% 4, 'common', 'rare'), date('2020-01-01', "
            "(i / 100) || ' days') FROM n;"
            "CREATE INDEX by_digit ON t(digit)",
            numbers_up_to(20000), rowid);
    Previewer *previewer = previewer_new();
    arena_on_free(test_arena, release_previewer, previewer);
    return previewer;
}

static const Preview *preview_of(Previewer *previewer, const char *filter,
                                 PreviewListener *listener)
{
    Job *job = job_from(monitor_of_t(filter, "- row_count >= 0\n"));
    const PreviewRequest request = {
        .job = job, .target = job->targets.items, .sample_size = 3, .listener = listener};
    Diagnostics diagnostics = {.arena = test_arena};
    return previewer_count(test_arena, previewer, &request, &OPTIONS, &diagnostics);
}

static void assert_count(int64_t count, const char *condition)
{
    assert_string_equal(arena_printf(test_arena, "%d", (int)count),
                        run_sql("data.db", "SELECT count(*) FROM t WHERE %s", condition));
}

/* Grows and cuts back one filter as a typist would, so that earlier counts and rows are reused. */
static void type_filters(Previewer *previewer)
{
    static const char *const terms[] = {"digit = 3",
                                        "digit > 1",
                                        "n < 9000",
                                        "kind = 'rare'",
                                        "n % 7 = 0",
                                        "day >= '2020-03-01'",
                                        "(n = 33 OR digit IS NULL)"};
    Random random = {3};
    Strings typed = {0};
    for (int step = 0; step < 40; step++) {
        const size_t kept = random_below(&random, 5);
        typed.count = MIN(typed.count, kept);
        LIST_PUSH(test_arena, &typed, RANDOM_PICK(&random, terms));
        const Preview *preview =
            preview_of(previewer, text_join(test_arena, &typed, " AND "), NULL);
        assert_true(preview->exact);
        assert_int_equal(preview->total, 20000);
        assert_int_equal(preview->terms.count, typed.count);
        for (Strings prefix = {typed.items, 1, 1}; prefix.count <= typed.count; prefix.count++)
            assert_count(preview->terms.items[prefix.count - 1].matched,
                         text_join(test_arena, &prefix, " AND "));
        assert_int_equal(preview->sample->rows.count, MIN(preview->matched, 3));
    }
}

static void counts_are_exact_term_by_term(void **state)
{
    type_filters(start("i"));
}

static void counts_are_exact_on_sparse_rowids(void **state)
{
    type_filters(start("iif(i % 2, -i * 1000003, i * i * i)"));
}

static void a_change_or_a_new_file_starts_the_count_afresh(void **state)
{
    Previewer *previewer = start("i");
    assert_int_equal(preview_of(previewer, "n > 19990", NULL)->matched, 10);
    run_sql("data.db", "INSERT INTO t(n, digit) VALUES (30000, 1)");
    assert_int_equal(preview_of(previewer, "n > 19990 AND digit = 1", NULL)->matched, 2);
    run_sql("new.db", "CREATE TABLE t AS SELECT 99999 AS n");
    assert_int_equal(rename("new.db", "data.db"), 0);
    assert_int_equal(preview_of(previewer, "n > 19990", NULL)->total, 1);
}

typedef struct Listener {
    PreviewListener listener;
    int estimates;
} Listener;

static void hear(PreviewListener *listener, const Preview *preview)
{
    assert_false(preview->exact);
    assert_in_range(preview->total, 19000, 21000);
    ((Listener *)listener)->estimates++;
}

static void an_estimate_comes_first_and_is_never_called_exact(void **state)
{
    Listener listener = {{hear}, 0};
    assert_true(preview_of(start("i"), "kind = 'rare'", &listener.listener)->exact);
    assert_true(listener.estimates > 0);
}

static const char *live_summary(Previewer *previewer, const char *rules)
{
    Diagnostics diagnostics = {.arena = test_arena};
    Job *job = job_from(monitor_of_t("n <= 100", rules));
    return outcome_summary(previewer_run(test_arena, previewer, job, &OPTIONS, &diagnostics));
}

static void a_new_threshold_is_judged_without_measuring_again(void **state)
{
    Previewer *previewer = start("i");
    preview_of(previewer, "n <= 100", NULL);
    const char *passed =
        live_summary(previewer, "- {assertion: m >= 0, m: {query: SELECT abs(random())}}\n");
    const char *failed =
        live_summary(previewer, "- {assertion: m < 0, m: {query: SELECT abs(random())}}\n");
    assert_string_equal(failed, arena_printf(test_arena, "fail%s", passed + 4));
    assert_string_equal(live_summary(previewer, "- sum(n) > 0\n"), "pass 5050");
    assert_string_equal(
        live_summary(previewer, "- {assertion: sum(n) > 0, missing: {values: 50}}\n"), "pass 5000");
    run_sql("data.db", "DELETE FROM t WHERE n = 100");
    assert_string_equal(live_summary(previewer, "- sum(n) > 0\n"), "pass 4950");
}

static void a_peek_finds_the_commonest_values_and_the_last_day(void **state)
{
    start("i");
    const char *error;
    Connection *connection = connection_open(test_arena, &(Database){.path = "data.db"},
                                             (ConnectionOptions){.zone = zone_utc()}, &error);
    const Table *table = catalog_find(connection_catalog(connection), NULL, "t");
    const Peek kinds = peek_column(test_arena, connection, table, table_column(table, "kind"));
    assert_int_equal(kinds.commonest.values.count, 2);
    assert_string_equal(kinds.commonest.values.items[0].value.bytes, "common");
    assert_false(kinds.has_newest);
    const Peek days = peek_column(test_arena, connection, table, table_column(table, "day"));
    assert_string_equal(instant_text(test_arena, days.newest, zone_utc()), "2020-07-19T00:00:00Z");
    connection_close(connection);
}

static void a_glance_shows_the_first_rows_and_counts_no_view(void **state)
{
    run_sql(
        "data.db",
        "CREATE TABLE t AS %s SELECT i, -i AS negative FROM n; CREATE VIEW v AS SELECT i, i FROM t",
        numbers_up_to(250));
    const char *error;
    Connection *connection =
        connection_open(test_arena, &(Database){.path = "data.db"}, (ConnectionOptions){0}, &error);
    connection_close_with(test_arena, connection);
    Catalog *catalog = connection_catalog(connection);
    Glance glance = table_glance(test_arena, connection, catalog_find(catalog, NULL, "t"));
    assert_true(glance.exact);
    assert_int_equal(glance.rows, 250);
    assert_int_equal(glance.sample.rows.count, GLANCE_ROWS);
    assert_int_equal(glance.sample.rows.items[2][1].integer, -3);

    glance = table_glance(test_arena, connection, catalog_find(catalog, NULL, "v"));
    assert_null(glance.error);
    assert_false(glance.exact);
    assert_int_equal(glance.sample.rows.items[2][1].integer, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(counts_are_exact_term_by_term),
        TEST(counts_are_exact_on_sparse_rowids),
        TEST(a_change_or_a_new_file_starts_the_count_afresh),
        TEST(an_estimate_comes_first_and_is_never_called_exact),
        TEST(a_new_threshold_is_judged_without_measuring_again),
        TEST(a_peek_finds_the_commonest_values_and_the_last_day),
        TEST(a_glance_shows_the_first_rows_and_counts_no_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
