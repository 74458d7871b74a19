#include "core/run/backfill.h"
#include "core/value/zone.h"
#include "tests/support/testing.h"

static const Instant now = 1767268800 * INSTANT_SECOND; /* 2026-01-01 12:00 UTC */

/* The times in Berlin as "day hour:minute offset", or else the error. */
static const char *times(const char *from, const char *to, const char *every)
{
    const Zone *zone = zone_find("Europe/Berlin");
    const BackfillPeriod period = {phrase_new(test_arena, "--from", from),
                                   phrase_new(test_arena, "--to", to),
                                   every ? phrase_new(test_arena, "--every", every) : NULL};
    Diagnostics diagnostics = {.arena = test_arena};
    const Instants all = backfill_times(test_arena, &period, zone, now, &diagnostics);
    Strings texts = {0};
    FOR_EACH (time, &all) {
        const char *text = instant_text(test_arena, *time, zone);
        LIST_PUSH(test_arena, &texts, arena_printf(test_arena, "%.8s%.3s", text + 8, text + 19));
    }
    return all.count ? text_join(test_arena, &texts, " ")
                     : diagnostics_first_error(&diagnostics, 0);
}

static void both_ends_are_included(void **state)
{
    assert_string_equal(times("2025-06-01", "20250601", NULL), "01T00:00+02");
    assert_string_equal(times("2025-06-01", "2025-06-15", "1w"),
                        "01T00:00+02 08T00:00+02 15T00:00+02");
    assert_string_equal(times("2025-06-01 08:00", "2025-06-02", NULL), "01T08:00+02 02T08:00+02");
    assert_string_equal(times("2025-06-01 08:00", "2025-06-02 07:00", NULL), "01T08:00+02");
    assert_string_equal(times("2025-06-01", "2025-06-02", "12h"),
                        "01T00:00+02 01T12:00+02 02T00:00+02");
    assert_string_equal(times("2025-12-31 20:00", "2026-01-01", NULL), "31T20:00+01");
}

static void steps_follow_the_wall_clock(void **state)
{
    assert_string_equal(times("2025-03-29 08:00", "2025-03-30 08:00", NULL),
                        "29T08:00+01 30T08:00+02");
    assert_string_equal(times("2025-03-30 01:00", "2025-03-30 04:00", "1h"),
                        "30T01:00+01 30T03:00+02 30T04:00+02");
    assert_string_equal(times("2025-10-26 01:00", "2025-10-26 03:00", "1h"),
                        "26T01:00+02 26T02:00+02 26T03:00+01");
}

static void a_bad_period_is_refused(void **state)
{
    assert_contains(times("2025-06-02", "2025-06-01", NULL), "before --from");
    assert_contains(times("2025-06-01", "2026-01-03", NULL), "future");
    assert_contains(times("2025-06-01", "2025-06-02", "0s"), "at least a second");
    assert_contains(times("0001-01-01", "2025-06-02", "1s"), "the limit is 10,000");
    assert_contains(times("2025-02-30", "2025-06-02", NULL), "2025-02-30");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(both_ends_are_included),
        TEST(steps_follow_the_wall_clock),
        TEST(a_bad_period_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
