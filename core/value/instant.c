#include "core/value/instant.h"

#include "core/value/ascii.h"
#include "core/value/moment.h"

#include <math.h>
#include <time.h>

Instant instant_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * INSTANT_SECOND + now.tv_nsec / 1000;
}

/* To the millisecond, as SQLite does: a real holds a Julian day to no better than 40 µs. */
static Instant julian_instant(double day)
{
    return llround((day - JULIAN_DAY_OF_1970) * 86400000) * 1000;
}

static inline bool integer_as_instant(int64_t integer, const Zone *zone, Instant *instant)
{
    WallTime wall;
    if (integer >= UNIX_SECONDS_FIRST && integer < UNIX_SECONDS_END)
        *instant = integer * INSTANT_SECOND;
    else if (integer >= UNIX_MILLISECONDS_FIRST && integer < UNIX_MILLISECONDS_END)
        *instant = integer * 1000;
    else if (integer >= JULIAN_FIRST && integer <= JULIAN_LAST)
        *instant = julian_instant((double)integer);
    else if (wall_from_compact(integer, &wall))
        *instant = zone_to_instant(zone, wall);
    else
        return false;
    return true;
}

static bool real_as_instant(double real, const Zone *zone, Instant *instant)
{
    if (real >= JULIAN_FIRST && real <= JULIAN_LAST)
        *instant = julian_instant(real);
    else if (real >= (double)UNIX_SECONDS_FIRST && real < (double)UNIX_SECONDS_END)
        *instant = llround(real * 1e6);
    else if (real >= (double)UNIX_MILLISECONDS_FIRST && real < (double)UNIX_MILLISECONDS_END)
        *instant = llround(real * 1e3);
    else
        return real > 0 && real < 1e14 && real == floor(real) &&
               integer_as_instant((int64_t)real, zone, instant);
    return true;
}

/* Only digits and a fraction will do: any other spelling would sort where no one looks for it. */
static bool digits_as_instant(const char *text, size_t length, const Zone *zone, Instant *instant)
{
    enum { MOST_DIGITS = 14 };
    size_t at = 0;
    int64_t whole = 0;
    for (; at < MIN(length, MOST_DIGITS) && is_digit(text[at]); at++)
        whole = whole * 10 + (text[at] - '0');
    if (at == 0 || text[0] == '0')
        return false;
    if (at == length)
        return integer_as_instant(whole, zone, instant);
    int millionths;
    if (text[at] != '.' ||
        at + 1 + fraction_parse(text + at + 1, length - at - 1, &millionths) != length)
        return false;
    Number number;
    return number_parse(text, length, &number) && number.real < (double)(whole + 1) &&
           real_as_instant(number.real, zone, instant);
}

static bool text_as_instant(const char *text, size_t length, const Zone *zone, Instant *instant)
{
    Moment moment;
    if (length > 4 && (text[4] == '-' || text[4] == '/')) {
        if (!moment_parse_separated(text, length, text[4], &moment))
            return false;
    } else if (!moment_parse_compact(text, length, &moment)) {
        return digits_as_instant(text, length, zone, instant);
    }
    *instant = moment_instant(&moment, zone);
    return true;
}

bool value_as_instant(const Value *value, const Zone *zone, Instant *instant)
{
    if (value->type == VALUE_TEXT)
        return text_as_instant(value->bytes, value->length, zone, instant);
    if (value->type == VALUE_INTEGER)
        return integer_as_instant(value->integer, zone, instant);
    return value->type == VALUE_REAL && real_as_instant(value->real, zone, instant);
}

const char *instant_text(Arena *arena, Instant instant, const Zone *zone)
{
    const Moment moment = moment_at(instant, zone);
    Buffer text = {0};
    moment_write(&text, &moment, 'T');
    return buffer_finish(&text, arena);
}
