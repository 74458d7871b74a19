#include "core/value/instant_keys.h"

#include "core/value/moment.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How many years beyond each end of the period are kept out of the intervals of digits. Each costs
 * one more interval. */
enum { YEARS_SPARED = 12 };

typedef struct Keys {
    Arena *arena;
    KeyStorage storage;
    KeyIntervals intervals;
    LIST(int) spared_years; /* ascending */
} Keys;

static Value text_key(const char *text)
{
    return (Value){VALUE_TEXT, (uint32_t)strlen(text), .bytes = text};
}

static void add_text(Keys *keys, const char *low, const char *high)
{
    if (strcmp(low, high) < 0)
        LIST_PUSH(keys->arena, &keys->intervals, (KeyInterval){text_key(low), text_key(high)});
}

/* Text of `width` digits from `first` to `last`, with any fraction. Among such text sort the dashed
 * dates of every year that it starts with, so those of the nearby years are stepped over. */
static void add_digits(Keys *keys, int64_t first, int64_t last, int width)
{
    const char *low = arena_printf(keys->arena, "%0*" PRId64, width, first);
    const char *high = arena_printf(keys->arena, "%0*" PRId64 "~", width, last);
    FOR_EACH (year, &keys->spared_years) {
        const char *dates = arena_printf(keys->arena, "%04d-", *year);
        if (strcmp(low, dates) < 0 && strcmp(dates, high) < 0) {
            add_text(keys, low, dates);
            low = arena_printf(keys->arena, "%04d0", *year);
        }
    }
    add_text(keys, low, high);
}

/* The numbers from `first` to `last` that have `width` digits, as numbers and as text. */
static void add_numbers(Keys *keys, int64_t first, int64_t last, int width,
                        bool may_start_with_zero)
{
    const int64_t smallest = llround(pow(10, width - 1)), largest = 10 * smallest - 1;
    const int64_t low = MAX(first, smallest), high = MIN(last, largest);
    if (keys->storage != KEYS_TEXT && low <= high)
        LIST_PUSH(
            keys->arena, &keys->intervals,
            (KeyInterval){{VALUE_INTEGER, .integer = low}, {VALUE_INTEGER, .integer = high + 1}});
    const int64_t text_low = may_start_with_zero ? first : low;
    if (keys->storage != KEYS_NUMERIC && text_low <= high)
        add_digits(keys, text_low, high, width);
}

/* A fraction is rounded as it is read, so each form starts a little early. */
static void add_counts(Keys *keys, Instant from, Instant to)
{
    for (int width = 9; width <= 10; width++) {
        add_numbers(keys, floor_divide(from - 10, INSTANT_SECOND), floor_divide(to, INSTANT_SECOND),
                    width, false);
        add_numbers(keys, floor_divide(from - 10, 1000), floor_divide(to, 1000), width + 3, false);
    }
    const Instant julian_1970 = (int64_t)(2 * JULIAN_DAY_OF_1970) * (INSTANT_DAY / 2);
    const int64_t first = floor_divide(from + julian_1970 - INSTANT_SECOND, INSTANT_DAY);
    const int64_t last = floor_divide(to + julian_1970 + INSTANT_SECOND, INSTANT_DAY);
    add_numbers(keys, MAX(first, JULIAN_FIRST - 1), MIN(last, JULIAN_LAST), 7, false);
}

static int64_t compact_date(const Civil *civil)
{
    return civil->year * 10000 + civil->month * 100 + civil->day;
}

static int64_t compact_time(const Civil *civil)
{
    const int time = civil->hour * 10000 + civil->minute * 100 + civil->second;
    return compact_date(civil) * 1000000 + time;
}

static void add_compact(Keys *keys, WallTime from, WallTime to)
{
    const Civil first = wall_to_civil(from), last = wall_to_civil(to);
    const Civil first_midnight = wall_to_civil(MIN(from + INSTANT_DAY - 1, WALL_LAST));
    add_numbers(keys, compact_date(&first_midnight), compact_date(&last), 8, true);
    add_numbers(keys, compact_time(&first), compact_time(&last), 14, true);
}

static const char *date_key(Keys *keys, const Civil *civil, char separator, const char *time)
{
    return arena_printf(keys->arena, "%04d%c%02d%c%02d%s", civil->year, separator, civil->month,
                        separator, civil->day, time);
}

/* On one day the bare date sorts first, then the times after a space, then those after a T. */
static void add_dates(Keys *keys, WallTime from, WallTime to, char separator)
{
    Arena *arena = keys->arena;
    const Civil first = wall_to_civil(from), last = wall_to_civil(to);
    const char *low = date_key(keys, &first, separator,
                               first.hour ? arena_printf(arena, " %02d", first.hour) : "");
    const char *high = date_key(keys, &last, separator, arena_printf(arena, "T%02d~", last.hour));
    if (first.year < last.year) {
        add_text(keys, low, arena_printf(arena, "%04d%c~", first.year, separator));
        low = arena_printf(arena, "%04d%c", last.year, separator);
    }
    if (first.year + 1 < last.year)
        add_text(keys, arena_printf(arena, "%04d-", first.year + 1),
                 arena_printf(arena, "%04d-", last.year));
    add_text(keys, low, high);
}

static void spare_years(Keys *keys, WallTime from, WallTime to)
{
    const int first = wall_to_civil(from).year, last = wall_to_civil(to).year;
    for (int year = MAX(first - YEARS_SPARED, 0); from > WALL_FIRST && year <= first; year++)
        LIST_PUSH(keys->arena, &keys->spared_years, year);
    for (int year = last; to < WALL_LAST && year <= MIN(last + YEARS_SPARED, 9999); year++)
        LIST_PUSH(keys->arena, &keys->spared_years, year);
}

static int compare_keys(const Value *a, const Value *b)
{
    if (a->type != b->type)
        return a->type == VALUE_INTEGER ? -1 : 1;
    if (a->type == VALUE_TEXT)
        return strcmp(a->bytes, b->bytes);
    return (a->integer > b->integer) - (a->integer < b->integer);
}

static int compare_intervals(const void *a, const void *b)
{
    return compare_keys(&((const KeyInterval *)a)->low, &((const KeyInterval *)b)->low);
}

static KeyIntervals merged(KeyIntervals intervals)
{
    KeyInterval *items = intervals.items;
    if (!items)
        return intervals;
    qsort(items, intervals.count, sizeof *items, compare_intervals);
    size_t last = 0;
    for (size_t i = 1; i < intervals.count; i++) {
        if (compare_keys(&items[i].low, &items[last].high) > 0)
            items[++last] = items[i];
        else if (compare_keys(&items[i].high, &items[last].high) > 0)
            items[last].high = items[i].high;
    }
    intervals.count = last + 1;
    return intervals;
}

static WallTime in_range(WallTime wall)
{
    return MIN(MAX(wall, WALL_FIRST), WALL_LAST);
}

/* The earliest (`side` -1) or latest (1) wall time that can mean `instant` or one beside it. */
static WallTime extreme_wall(const Zone *zone, Instant instant, int side)
{
    const int before = side * zone_offset(zone, instant - INSTANT_DAY);
    const int after = side * zone_offset(zone, instant + INSTANT_DAY);
    return in_range(instant + side * INSTANT_SECOND * MAX(before, after));
}

KeyIntervals instant_keys(Arena *arena, Instant from, Instant to, const Zone *zone,
                          KeyStorage storage)
{
    from = MAX(from, WALL_FIRST - INSTANT_DAY);
    to = MIN(to, WALL_LAST + INSTANT_DAY);
    Keys keys = {.arena = arena, .storage = storage};
    if (from > to)
        return keys.intervals;

    const WallTime wall_from = extreme_wall(zone, from, -1), wall_to = extreme_wall(zone, to, 1);
    const WallTime written_from = in_range(MIN(wall_from, from - LARGEST_OFFSET * INSTANT_SECOND));
    const WallTime written_to = in_range(MAX(wall_to, to + LARGEST_OFFSET * INSTANT_SECOND));
    spare_years(&keys, written_from, written_to);
    add_counts(&keys, from, to);
    add_compact(&keys, wall_from, wall_to);
    add_dates(&keys, written_from, written_to, '-');
    add_dates(&keys, written_from, written_to, '/');
    return merged(keys.intervals);
}
