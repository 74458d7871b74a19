#include "core/report/figure.h"
#include "core/value/zone.h"
#include "tests/support/job.h"

#include <math.h>

static void numbers_read_in_their_units(void **state)
{
    static const struct {
        double number;
        Unit unit;
        const char *text;
    } cases[] = {
        {1141, UNIT_COUNT, "1,141"},
        {-1234.567, UNIT_NUMBER, "-1,234.57"},
        {-0.5, UNIT_NUMBER, "-0.5"},
        {-0.0, UNIT_NUMBER, "0"},
        {0.000412, UNIT_NUMBER, "0.00041"},
        {3e-12, UNIT_NUMBER, "3e-12"},
        {1.5e300, UNIT_NUMBER, "1.5e+300"},
        {-INFINITY, UNIT_NUMBER, "-Inf"},
        {999.999, UNIT_NUMBER, "1,000"},
        {100, UNIT_NUMBER, "100"},
        {1.1394, UNIT_PERCENT, "1.1%"},
        {0.01141, UNIT_PERCENT, "0.011%"},
        {99.996, UNIT_PERCENT, "99.996%"},
        {100, UNIT_PERCENT, "100%"},
        {0, UNIT_SECONDS, "0s"},
        {0.004, UNIT_SECONDS, "0.004s"},
        {97265, UNIT_SECONDS, "1d 3h"},
        {86405, UNIT_SECONDS, "1d"},
        {-125, UNIT_SECONDS, "-2m 5s"},
        {512, UNIT_BYTES, "512 B"},
        {1610612736, UNIT_BYTES, "1.5 GiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(figure_text(test_arena, number_real(cases[i].number), cases[i].unit),
                            cases[i].text);
    assert_string_equal(figure_text(test_arena, number_integer(INT64_MIN), UNIT_NUMBER),
                        "-9,223,372,036,854,775,808");
}

static void a_value_never_seems_to_be_on_the_other_side_of_its_threshold(void **state)
{
    static const struct {
        const char *rule;
        double value;
        const char *text;
    } cases[] = {
        {"missing_percent(a) <= 1", 1.0004, "1.0004%"},
        {"missing_percent(a) < 1", 0.99996, "0.99996%"},
        {"missing_percent(a) < 5", 1.0004, "1%"},
        {"{assertion: avg(a) < 9, warn: when > 2.5}", 2.5001, "2.5001"},
        {"avg(a) between 1 and 2.125", 2.125, "2.125"},
        {"sum(a) = 0.3", 0.1 + 0.2, "0.3"},
        {"freshness(a) <= 1d", 86405, "1d 5s"},
        {"freshness(a) < 1d3h30m", 99060, "1d 3h 31m"},
        {"table_size <= 1048576", 1048577, "1,048,577 B"},
        {"change for row_count < 5", 12, "+12"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Job *job =
            job_from(monitor_of_t(NULL, arena_printf(test_arena, "- %s\n", cases[i].rule)));
        const Result result = {.check = job->targets.items[0].checks.items,
                               .has_value = true,
                               .value = number_real(cases[i].value)};
        assert_string_equal(figure_of_result(test_arena, &result), cases[i].text);
    }
}

static void instants_show_their_zone(void **state)
{
    const Instant morning = 1749974400 * INSTANT_SECOND;
    assert_string_equal(figure_instant(test_arena, morning, zone_utc()), "2025-06-15 08:00 UTC");
    assert_string_equal(
        figure_instant(test_arena, morning + 30500000, zone_find("America/New_York")),
        "2025-06-15 04:00:30 -04:00");
}

static void stored_values_fit_on_a_line(void **state)
{
    static const struct {
        Value value;
        const char *text;
    } cases[] = {
        {{.type = VALUE_NULL}, "NULL"},
        {{VALUE_INTEGER, .integer = 4528539}, "4528539"},
        {{VALUE_REAL, .real = 18.4}, "18.4"},
        {{VALUE_TEXT, 4, .bytes = "a\0\033b"}, "a??b"},
        {{VALUE_BLOB, 2, .bytes = "\0\xff"}, "x'00ff'"},
        {{VALUE_BLOB, 8, .bytes = "12345678"}, "x'31323..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(figure_of_value(test_arena, &cases[i].value, 10), cases[i].text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(numbers_read_in_their_units),
        TEST(a_value_never_seems_to_be_on_the_other_side_of_its_threshold),
        TEST(instants_show_their_zone),
        TEST(stored_values_fit_on_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
