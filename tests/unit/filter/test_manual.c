/* The examples of dqmon-filter(7). */
#include "tests/support/filters.h"

#include "core/base/text.h"

#include <string.h>

static const char SHOP[] =
    "CREATE TABLE t(id, status, amount, created, region, dt, hh, email, customer_id, sku, due);"
    "CREATE TABLE customers(id); CREATE TABLE refunds(order_id, amount);"
    "CREATE VIRTUAL TABLE notes USING fts5(body)";

static const char *after(const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    return found ? found + strlen(mark) : NULL;
}

static const char *rest_of_line(const char *text)
{
    return arena_copy(test_arena, text, strcspn(text, "\n"));
}

static void each_displayed_line_is_a_filter_that_runs(void **state)
{
    Bench *bench = bench_new(SHOP);
    bench->place.alias = "o";
    bench_declare(bench, "REGION", VARIABLE_STRING, "EU");
    size_t count = 0;
    const char *at = read_file(source_path("man/dqmon-filter.7"));
    while ((at = after(at, "\n.Bd -literal"))) {
        for (; !text_starts_with(at = after(at, "\n"), ".Ed"); count++) {
            bench_rows(bench, rest_of_line(at));
            assert_int_equal(bench->diagnostics.count, 0);
        }
    }
    assert_true(count > 20);
}

static void each_time_expression_has_the_value_beside_it(void **state)
{
    Bench *bench = bench_new(SHOP);
    size_t count = 0;
    const char *at = after(read_file(source_path("man/dqmon-filter.7")), "Sy Expression Ta");
    for (; text_starts_with(at = after(at, "\n"), ".It Li "); count++) {
        const char *expression = at + strlen(".It Li ");
        expression = arena_copy(test_arena, expression, (size_t)(strstr(at, " Ta ") - expression));
        assert_string_equal(bench_must_bind(bench, expression, FILTER_CONDITION)->text,
                            arena_printf(test_arena, "'%s'", rest_of_line(after(at, " Ta "))));
    }
    assert_true(count > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_displayed_line_is_a_filter_that_runs),
        TEST(each_time_expression_has_the_value_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
