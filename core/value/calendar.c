#include "core/value/calendar.h"

enum { DAYS_IN_400_YEARS = 146097, MONTHS_IN_RANGE = 10000 * 12, THURSDAY = 3 };

const char *const month_names[] = {"January",  "February", "March",  "April",     "May",
                                   "June",     "July",     "August", "September", "October",
                                   "November", "December", NULL};
const char *const weekday_names[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                     "Friday", "Saturday", "Sunday",    NULL};

Civil wall_to_civil(WallTime wall)
{
    const int64_t days = floor_divide(wall, INSTANT_DAY);
    const int64_t time = wall - days * INSTANT_DAY;

    /* Counted from 1 March 0000, so that each leap day ends its year, century and era. */
    const int64_t since_march = days + 719468;
    const int64_t era = floor_divide(since_march, DAYS_IN_400_YEARS);
    const int in_era = (int)(since_march - era * DAYS_IN_400_YEARS);
    const int century = MIN(in_era / 36524, 3), in_century = in_era - century * 36524;
    const int year = (4 * in_century + 3) / 1461, in_year = in_century - 1461 * year / 4;
    const int month = (5 * in_year + 2) / 153;
    return (Civil){.year = (int)era * 400 + century * 100 + year + (month >= 10),
                   .month = (month + 2) % 12 + 1,
                   .day = in_year - (153 * month + 2) / 5 + 1,
                   .hour = (int)(time / INSTANT_HOUR),
                   .minute = (int)(time / INSTANT_MINUTE % 60),
                   .second = (int)(time / INSTANT_SECOND % 60),
                   .microsecond = (int)(time % INSTANT_SECOND)};
}

WallTime wall_midnight(WallTime wall)
{
    return floor_divide(wall, INSTANT_DAY) * INSTANT_DAY;
}

int wall_weekday(WallTime wall)
{
    const int64_t days = floor_divide(wall, INSTANT_DAY) + THURSDAY;
    return (int)(days - floor_divide(days, 7) * 7);
}

int wall_day_of_year(WallTime wall)
{
    const Civil new_year = {.year = wall_to_civil(wall).year, .month = 1, .day = 1};
    return (int)((wall - wall_from_civil(&new_year)) / INSTANT_DAY) + 1;
}

bool wall_add(WallTime *wall, int64_t count, int64_t unit)
{
    WallTime sum;
    if (__builtin_mul_overflow(count, unit, &sum) || __builtin_add_overflow(*wall, sum, &sum) ||
        !wall_is_in_range(sum))
        return false;
    *wall = sum;
    return true;
}

bool wall_add_months(WallTime *wall, int64_t months)
{
    Civil civil = wall_to_civil(*wall);
    int64_t month;
    if (__builtin_add_overflow(civil.year * 12 + civil.month - 1, months, &month) || month < 0 ||
        month >= MONTHS_IN_RANGE)
        return false;
    civil.year = (int)(month / 12);
    civil.month = (int)(month % 12) + 1;
    civil.day = MIN(civil.day, days_in_month(civil.year, civil.month));
    *wall = wall_from_civil(&civil);
    return true;
}
