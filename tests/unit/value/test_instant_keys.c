#include "tests/support/testing.h"
#include "tests/support/times.h"

#include "core/value/instant_keys.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

static int compare(const Value *a, const Value *b)
{
    if (a->type == VALUE_TEXT && b->type == VALUE_TEXT) {
        assert_int_equal(strcmp(a->bytes, b->bytes) < 0, strcasecmp(a->bytes, b->bytes) < 0);
        return strcmp(a->bytes, b->bytes);
    }
    if (a->type == VALUE_TEXT || b->type == VALUE_TEXT)
        return a->type == VALUE_TEXT ? 1 : -1;
    Number first, second;
    value_as_number(a, &first);
    value_as_number(b, &second);
    return number_compare(first, second);
}

static bool holds(const KeyIntervals *keys, Value value)
{
    FOR_EACH (interval, keys)
        if (compare(&interval->low, &value) <= 0 && compare(&value, &interval->high) < 0)
            return true;
    return false;
}

static const char *written(Random *random, Instant instant, const Zone *zone)
{
    Moment moment = moment_at(instant, zone);
    moment.has_time = random_below(random, 4);
    moment.has_zone = moment.has_time && random_below(random, 2);
    if (moment.has_zone) {
        moment.offset = ((int)random_below(random, 5) - 2) * LARGEST_OFFSET / 2;
        moment.wall = instant + moment.offset * INSTANT_SECOND;
    }
    Buffer text = {0};
    moment_write(&text, &moment, random_below(random, 2) ? 'T' : ' ');
    if (random_below(random, 2))
        text.bytes[4] = text.bytes[7] = '/';
    return buffer_finish(&text, test_arena);
}

static const char *spelling(Random *random, Instant instant, const Zone *zone)
{
    const Civil civil = wall_to_civil(zone_to_wall(zone, instant));
    const char *date = arena_printf(test_arena, "%04d%02d%02d", civil.year, civil.month, civil.day);
    switch (random_below(random, 10)) {
    case 0:
        return date;
    case 1:
        return arena_printf(test_arena, "%s%02d%02d%02d", date, civil.hour, civil.minute,
                            civil.second);
    case 2:
        return arena_printf(test_arena, "%" PRId64, instant / INSTANT_SECOND);
    case 3:
        return arena_printf(test_arena, "%" PRId64, instant / 1000);
    case 4:
        return arena_printf(test_arena, "%.7f", (double)instant / 1e6 - 3e-7);
    case 5:
        return arena_printf(test_arena, "%.9f", (double)instant / 864e8 + JULIAN_DAY_OF_1970);
    default:
        return written(random, instant, zone);
    }
}

static Value stored(Random *random, const char *text, KeyStorage storage)
{
    Number number;
    if (storage == KEYS_TEXT || (storage == KEYS_AS_GIVEN && random_below(random, 2)) ||
        !number_parse(text, strlen(text), &number))
        return text_value(text);
    return number.is_real ? (Value){VALUE_REAL, .real = number.real}
                          : (Value){VALUE_INTEGER, .integer = number.integer};
}

static Instant near(Random *random, Instant instant)
{
    static const int64_t steps[] = {
        0, 1, INSTANT_SECOND, INSTANT_HOUR / 2, INSTANT_HOUR, INSTANT_DAY, 200 * INSTANT_DAY};
    return instant + RANDOM_PICK(random, steps) * ((int64_t)random_below(random, 25) - 12);
}

static void check_shape(const KeyIntervals *keys, KeyStorage storage)
{
    FOR_EACH (interval, keys) {
        assert_true(compare(&interval->low, &interval->high) < 0);
        assert_true(interval == keys->items || compare(&interval[-1].high, &interval->low) < 0);
        Number number;
        if (storage == KEYS_TEXT)
            assert_int_equal(interval->low.type, VALUE_TEXT);
        if (storage == KEYS_NUMERIC && interval->low.type == VALUE_TEXT)
            assert_false(value_as_number(&interval->low, &number) ||
                         value_as_number(&interval->high, &number));
    }
}

static void no_spelling_of_an_instant_is_lost(void **state)
{
    static const char *const zones[] = {"UTC", "America/New_York", "Pacific/Apia", "Asia/Manila"};
    static const char *const places[] = {
        "2024-03-10 07:00",    "2024-11-03 06:00",    "2025-01-01",       "2001-09-09 01:46:40",
        "1973-03-03 09:46:40", "2286-11-20 17:46:40", "2011-12-30 10:00", "1000-01-01",
        "0020-01-01",          "1840-01-01",          "9980-12-31"};
    Random random = {1};
    size_t inside = 0;
    for (int round = 0; round < 1500; round++) {
        const Zone *zone = zone_find(RANDOM_PICK(&random, zones));
        const KeyStorage storage = (KeyStorage)random_below(&random, 3);
        const Instant start = near(&random, instant_of(RANDOM_PICK(&random, places))),
                      end = near(&random, start);
        const Instant from = round % 7 == 0 ? INT64_MIN : MIN(start, end),
                      to = round % 5 == 0 ? INT64_MAX : MAX(start, end);
        const KeyIntervals keys = instant_keys(test_arena, from, to, zone, storage);
        check_shape(&keys, storage);
        for (int i = 0; i < 100; i++) {
            const char *text = spelling(&random, near(&random, i % 2 ? start : end), zone);
            const Value value = stored(&random, text, storage);
            Instant instant;
            if (!value_as_instant(&value, zone, &instant) || instant < from || instant > to)
                continue;
            inside++;
            if (!holds(&keys, value))
                fail_msg("round %d lost %s", round, text);
        }
    }
    assert_true(inside > 30000);
}

static void a_closed_period_leaves_out_its_neighbours_in_every_spelling(void **state)
{
    const KeyIntervals keys = instant_keys(test_arena, instant_of("2024-12-10"),
                                           instant_of("2025-01-20"), zone_utc(), KEYS_AS_GIVEN);
    static const char *const others[] = {
        "2024-12-09 09:00", "2024-12-08T23:00", "2025-01-21",     "2024/06/01", "2025/06/01",
        "20241209",         "20250121",         "20250121000000", "1700000000", "2460000.5"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(holds(&keys, text_value(others[i])));
    assert_false(holds(&keys, (Value){VALUE_INTEGER, .integer = 20241209}));
    assert_false(holds(&keys, (Value){VALUE_INTEGER, .integer = 1733788798}));
}

static void an_open_period_still_narrows_dashed_dates(void **state)
{
    const Instant edge = instant_of("2024-06-15");
    const KeyIntervals later = instant_keys(test_arena, edge, INT64_MAX, zone_utc(), KEYS_TEXT);
    assert_false(holds(&later, text_value("2024-06-01")) ||
                 holds(&later, text_value("2015-06-01")));
    const KeyIntervals earlier = instant_keys(test_arena, INT64_MIN, edge, zone_utc(), KEYS_TEXT);
    assert_false(holds(&earlier, text_value("2024-07-01")) ||
                 holds(&earlier, text_value("2030-06-01")));
    assert_true(later.count <= 24 && earlier.count <= 24);
    assert_int_equal(instant_keys(test_arena, edge, edge - 1, zone_utc(), KEYS_TEXT).count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_spelling_of_an_instant_is_lost),
        TEST(a_closed_period_leaves_out_its_neighbours_in_every_spelling),
        TEST(an_open_period_still_narrows_dashed_dates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
