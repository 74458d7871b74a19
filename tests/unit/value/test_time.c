#include "tests/support/testing.h"
#include "tests/support/times.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *const ZONES[] = {"America/New_York",  "Europe/Dublin",  "Australia/Lord_Howe",
                                    "Pacific/Apia",      "Asia/Kathmandu", "Africa/Casablanca",
                                    "America/Sao_Paulo", "Asia/Gaza"};

static time_t random_seconds(Random *random, const char *from, const char *to)
{
    const time_t first = instant_of(from) / INSTANT_SECOND, last = instant_of(to) / INSTANT_SECOND;
    return first + (time_t)random_below(random, (size_t)(last - first));
}

static void the_calendar_agrees_with_the_c_library(void **state)
{
    Random random = {1};
    for (int i = 0; i < 50000; i++) {
        const time_t seconds = random_seconds(&random, "0000-01-01", "9999-12-31 23:59:59");
        const WallTime wall = seconds * INSTANT_SECOND + i;
        struct tm known;
        gmtime_r(&seconds, &known);
        const Civil civil = wall_to_civil(wall);
        const Civil expected = {known.tm_year + 1900,
                                known.tm_mon + 1,
                                known.tm_mday,
                                known.tm_hour,
                                known.tm_min,
                                known.tm_sec,
                                i};
        assert_memory_equal(&civil, &expected, sizeof civil);
        assert_true(civil_is_real(&civil));
        assert_int_equal(wall_from_civil(&civil), wall);
        assert_int_equal(wall_weekday(wall), (known.tm_wday + 6) % 7);
        assert_int_equal(wall_day_of_year(wall), known.tm_yday + 1);
    }
    assert_string_equal(wall_text(WALL_FIRST), "0000-01-01 00:00:00");
    assert_string_equal(wall_text(WALL_LAST), "9999-12-31 23:59:59.999999");
}

static void adding_months_keeps_to_the_month(void **state)
{
    static const struct {
        const char *from;
        int64_t months;
        const char *to;
    } cases[] = {{"2023-03-31 10:00", -1, "2023-02-28 10:00"},
                 {"2024-01-31", 1, "2024-02-29"},
                 {"2096-02-29", 48, "2100-02-28"},
                 {"2023-01-15", -13, "2021-12-15"},
                 {"2023-07-31", 2, "2023-09-30"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WallTime wall = wall_of(cases[i].from);
        assert_true(wall_add_months(&wall, cases[i].months));
        assert_int_equal(wall, wall_of(cases[i].to));
    }
    WallTime wall = wall_of("9999-12-01");
    assert_false(wall_add_months(&wall, 1));
    assert_false(wall_add_months(&wall, INT64_MAX));
    assert_false(wall_add(&wall, INT64_MAX, INSTANT_DAY));
    assert_int_equal(wall, wall_of("9999-12-01"));
}

static void zones_are_found_by_their_iana_names_alone(void **state)
{
    assert_ptr_equal(zone_find("utc"), zone_utc());
    assert_ptr_equal(zone_find("Asia/Tokyo"), zone_find("Asia/Tokyo"));
    assert_string_equal(zone_name(zone_find("Asia/Tokyo")), "Asia/Tokyo");
    static const char *const others[] = {"",
                                         "Asia",
                                         "Asia/",
                                         "Mars/Olympus",
                                         "UTC+8",
                                         "localtime",
                                         "zone.tab",
                                         "Asia/../UTC",
                                         "/usr/share/zoneinfo/UTC",
                                         "right/UTC"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_null(zone_find(others[i]));
    assert_string_equal(zone_nearest(test_arena, "asia/shangai"), "Asia/Shanghai");
    assert_string_equal(zone_nearest(test_arena, "New York"), "America/New_York");
    assert_null(zone_nearest(test_arena, "qqqqqqqq"));
}

static void offsets_agree_with_the_c_library(void **state)
{
    Random random = {2};
    for (size_t z = 0; z < COUNT_OF(ZONES); z++) {
        setenv("TZ", ZONES[z], 1);
        tzset();
        const Zone *zone = zone_find(ZONES[z]);
        for (int i = 0; i < 5000; i++) {
            const time_t seconds = random_seconds(&random, "1880-01-01", "2060-01-01");
            const Instant instant = seconds * INSTANT_SECOND;
            struct tm known;
            assert_int_equal(zone_offset(zone, instant), localtime_r(&seconds, &known)->tm_gmtoff);
            const WallTime wall = zone_to_wall(zone, instant);
            assert_int_equal(zone_to_wall(zone, zone_to_instant(zone, wall)), wall);
            assert_true(zone_to_instant(zone, wall) <= instant);
        }
    }
}

static void the_zone_of_the_process_is_neither_used_nor_changed(void **state)
{
    setenv("TZ", "XXX-3", 1);
    tzset();
    assert_int_equal(zone_offset(zone_find("Asia/Kolkata"), 0), 19800);
    assert_int_equal(zone_offset(zone_find("Asia/Kolkata"), INT64_MAX), 19800);
    struct tm local;
    assert_int_equal(localtime_r(&(time_t){0}, &local)->tm_hour, 3);
    assert_string_equal(getenv("TZ"), "XXX-3");
}

static void skipped_and_repeated_times_have_one_meaning(void **state)
{
    static const char *const cases[][3] = {
        {"America/New_York", "2024-03-10 01:59:59", "2024-03-10T01:59:59-05:00"},
        {"America/New_York", "2024-03-10 02:30", "2024-03-10T03:30:00-04:00"},
        {"America/New_York", "2024-03-10 03:00", "2024-03-10T03:00:00-04:00"},
        {"America/New_York", "2024-11-03 01:30", "2024-11-03T01:30:00-04:00"},
        {"America/New_York", "2024-11-03 02:00", "2024-11-03T02:00:00-05:00"},
        {"America/New_York", "9999-07-01", "9999-07-01T00:00:00-04:00"},
        {"America/New_York", "1800-01-01", "1800-01-01T04:56:02Z"},
        {"Europe/Berlin", "2024-10-27 02:30", "2024-10-27T02:30:00+02:00"},
        {"America/Sao_Paulo", "2018-11-04", "2018-11-04T01:00:00-02:00"},
        {"Pacific/Apia", "2011-12-30 12:00", "2011-12-31T12:00:00+14:00"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Zone *zone = zone_find(cases[i][0]);
        assert_string_equal(
            instant_text(test_arena, zone_to_instant(zone, wall_of(cases[i][1])), zone),
            cases[i][2]);
    }
}

static void *read_many_years(void *zone)
{
    for (int year = 2100; year < 2200; year++)
        if (zone_offset(zone, wall_from_civil(&(Civil){year, 7, .day = 1})) !=
            zone_offset(zone, instant_of("2024-07-01")))
            return NULL;
    return zone;
}

static void threads_read_different_zones_at_once(void **state)
{
    pthread_t other;
    void *outcome;
    assert_int_equal(
        pthread_create(&other, NULL, read_many_years, (void *)zone_find("Europe/Paris")), 0);
    assert_non_null(read_many_years((void *)zone_find("America/Denver")));
    pthread_join(other, &outcome);
    assert_non_null(outcome);
}

static const char *read_in_tokyo(Value value)
{
    Instant instant;
    return value_as_instant(&value, zone_find("Asia/Tokyo"), &instant) ? wall_text(instant)
                                                                       : "none";
}

static void every_stored_form_is_read(void **state)
{
    static const char *const cases[][2] = {
        {"2024-02-29", "2024-02-28 15:00:00"},
        {"2024/02/29 09:30", "2024-02-29 00:30:00"},
        {"2024-02-29T09:30:15.5", "2024-02-29 00:30:15.500"},
        {"2024-02-29 09:30:15,123456789Z", "2024-02-29 09:30:15.123456"},
        {"2024-02-29 09:30:00 UTC", "2024-02-29 09:30:00"},
        {"2024-02-29T09:30-03", "2024-02-29 12:30:00"},
        {"2024-02-29 09:30:00 +0530", "2024-02-29 04:00:00"},
        {"2024-02-29T09:30:00+05:45", "2024-02-29 03:45:00"},
        {"20240229", "2024-02-28 15:00:00"},
        {"20240229093015", "2024-02-29 00:30:15"},
        {"20240229.0", "2024-02-28 15:00:00"},
        {"999999999", "2001-09-09 01:46:39"},
        {"1700000000", "2023-11-14 22:13:20"},
        {"1700000000.25", "2023-11-14 22:13:20.250"},
        {"999999999001", "2001-09-09 01:46:39.001"},
        {"1700000000123", "2023-11-14 22:13:20.123"},
        {"2460370", "2024-02-29 12:00:00"},
        {"2460369.89583333", "2024-02-29 09:30:00"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Value text = text_value(cases[i][0]);
        assert_string_equal(read_in_tokyo(text), cases[i][1]);
        Number number;
        if (!value_as_number(&text, &number))
            continue;
        assert_string_equal(read_in_tokyo((Value){VALUE_REAL, .real = number_as_double(number)}),
                            cases[i][1]);
        if (!number.is_real)
            assert_string_equal(read_in_tokyo((Value){VALUE_INTEGER, .integer = number.integer}),
                                cases[i][1]);
    }
}

static void nothing_else_is_an_instant(void **state)
{
    static const char *const cases[] = {"",
                                        "2023-02-29",
                                        "1900-02-29",
                                        "2024-04-31",
                                        "2024-13-01",
                                        "2024-00-10",
                                        "2024-1-1",
                                        "2024-01/01",
                                        "01/02/2024",
                                        " 2024-01-01",
                                        "2024-01-01x",
                                        "2024-01-01T",
                                        "2024-01-01T10",
                                        "2024-01-01 24:00",
                                        "2024-01-01 10:60",
                                        "2024-01-01 10:00:6",
                                        "2024-01-01 10:00:00.",
                                        "2024-01-01 10:00 ",
                                        "2024-01-01 10:00+15:00",
                                        "2024-01-01 10:00+01:",
                                        "2024-01-01 10:00+01:75",
                                        "2024-01-01 10:00 PST",
                                        "20x4-01-01",
                                        "20230229",
                                        "20240101.5",
                                        "20240101250000",
                                        "12345678901",
                                        "0123456789",
                                        "1999999",
                                        "3000001",
                                        "-1700000000",
                                        "1.7e9",
                                        "170000000000000"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(read_in_tokyo(text_value(cases[i])), "none");
    static const int64_t integers[] = {0,         2024,      20230229, 12345678901,
                                       -20240101, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        assert_string_equal(read_in_tokyo((Value){VALUE_INTEGER, .integer = integers[i]}), "none");
    assert_string_equal(read_in_tokyo((Value){VALUE_BLOB, 10, .bytes = "2024-01-01"}), "none");
    assert_string_equal(read_in_tokyo((Value){VALUE_REAL, .real = 1e300}), "none");
}

static void no_byte_past_the_text_is_read(void **state)
{
    static const char *const wholes[] = {"2024-02-29T09:30:15.123 +05:30", "20240229093015.25"};
    size_t read = 0;
    for (size_t i = 0; i < COUNT_OF(wholes); i++)
        for (uint32_t length = 1; length <= strlen(wholes[i]); length++) {
            char *exact = memcpy(heap_alloc(length, 1), wholes[i], length);
            read += !text_equal(read_in_tokyo((Value){VALUE_TEXT, length, .bytes = exact}), "none");
            free(exact);
        }
    assert_int_equal(read, 16);
}

static void a_moment_tells_what_was_written(void **state)
{
    Moment moment;
    assert_true(moment_parse_iso("2024-01-01", 10, &moment) && !moment.has_time &&
                !moment.has_zone);
    assert_true(moment_parse_iso("2024-01-01 00:00", 16, &moment) && moment.has_time &&
                !moment.has_zone);
    assert_true(moment_parse_iso("2024-01-01 00:00Z", 17, &moment) && moment.has_zone);
    assert_false(moment_parse_iso("2024/01/01", 10, &moment));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_calendar_agrees_with_the_c_library),
        TEST(adding_months_keeps_to_the_month),
        TEST(zones_are_found_by_their_iana_names_alone),
        TEST(offsets_agree_with_the_c_library),
        TEST(the_zone_of_the_process_is_neither_used_nor_changed),
        TEST(skipped_and_repeated_times_have_one_meaning),
        TEST(threads_read_different_zones_at_once),
        TEST(every_stored_form_is_read),
        TEST(nothing_else_is_an_instant),
        TEST(no_byte_past_the_text_is_read),
        TEST(a_moment_tells_what_was_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
