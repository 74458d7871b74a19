/* The Gregorian calendar, with no time zone in sight. */
#pragma once

#include "core/value/instant.h"

/* A reading of a clock: microseconds since that clock showed 1970-01-01 00:00. */
typedef int64_t WallTime;

/* The years 0000 to 9999, which are all that a date can be written in. */
#define WALL_FIRST (-719528 * INSTANT_DAY)
#define WALL_LAST (2932897 * INSTANT_DAY - 1)

typedef struct Civil {
    int year, month, day; /* month and day count from 1 */
    int hour, minute, second, microsecond;
} Civil;

/* Rounds down, also below zero. `divisor` is positive. */
static inline int64_t floor_divide(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

static inline int days_in_month(int year, int month)
{
    if (month == 2)
        return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
    return 30 + ((month + month / 8) & 1);
}

/* Whether there is such a day, in the years 0000 to 9999, and such a time. */
static inline bool civil_is_real(const Civil *civil)
{
    return (unsigned)civil->year <= 9999 && (unsigned)civil->month - 1 < 12 && civil->day >= 1 &&
           (civil->day <= 28 || civil->day <= days_in_month(civil->year, civil->month)) &&
           (unsigned)civil->hour < 24 && (unsigned)civil->minute < 60 &&
           (unsigned)civil->second < 60;
}

/* For a year from -399 on. A day or time past its end runs on into the next. */
static inline WallTime wall_from_civil(const Civil *civil)
{
    /* Years start in March here, which puts the leap day last, and 400 years early. */
    const unsigned is_early = civil->month <= 2;
    const unsigned year = (unsigned)(civil->year + 400) - is_early;
    const unsigned month = (unsigned)civil->month + 12 * is_early - 3;
    const unsigned days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5;
    const int seconds = civil->hour * 3600 + civil->minute * 60 + civil->second;
    return ((int64_t)days + civil->day - 865566) * INSTANT_DAY + seconds * INSTANT_SECOND +
           civil->microsecond;
}

Civil wall_to_civil(WallTime wall);

static inline bool wall_is_in_range(WallTime wall)
{
    return wall >= WALL_FIRST && wall <= WALL_LAST;
}

/* The start of its day. */
WallTime wall_midnight(WallTime wall);

/* 0 for Monday to 6 for Sunday. */
int wall_weekday(WallTime wall);

/* From 1. */
int wall_day_of_year(WallTime wall);

/* These two are false, and change nothing, if the result is not in range. `unit` is a length such
 * as INSTANT_DAY. A day that the new month lacks becomes its last. */
bool wall_add(WallTime *wall, int64_t count, int64_t unit);
bool wall_add_months(WallTime *wall, int64_t months);

/* "January" and "Monday" come first; each ends with NULL. */
extern const char *const month_names[], *const weekday_names[];
