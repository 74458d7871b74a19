#include "core/value/moment.h"

#include "core/value/ascii.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMPACT_DATE_LENGTH = 8,
    COMPACT_TIME_LENGTH = 14,
    DATE_LENGTH = 10,
    MINUTES_END = 16, /* of "yyyy-mm-dd hh:mm" */
    SECONDS_END = 19,
    NOT_DIGITS = 100000 /* too large for any field */
};

static inline int two_digits(const char *text)
{
    const unsigned tens = (unsigned)text[0] - '0', units = (unsigned)text[1] - '0';
    return tens < 10 && units < 10 ? (int)(tens * 10 + units) : NOT_DIGITS;
}

/* Reads eight characters at once, because this is done for every row. `shape` has a 0 for each
 * digit. Byte N of the result is the number that the digits at N and N + 1 make. */
static inline bool read_shape(const char *text, const char shape[static 8], uint64_t *pairs)
{
    const uint64_t each = UINT64_C(0x0101010101010101);
    uint64_t word, wanted, room = 0;
    memcpy(&word, text, sizeof word);
    memcpy(&wanted, shape, sizeof wanted);
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++)
        room |= (uint64_t)(shape[i] == '0' ? 0x7F - 9 : 0x7F) << 8 * i;
    word = le64toh(word ^ wanted);
    *pairs = word * 10 + (word >> 8);
    return !(((word + room) | word) & each * 0x80);
}

static inline int pair_at(uint64_t pairs, unsigned at)
{
    return (uint8_t)(pairs >> 8 * at);
}

size_t fraction_parse(const char *text, size_t length, int *microsecond)
{
    static const int worth[] = {100000, 10000, 1000, 100, 10, 1};
    size_t count = 0;
    int sum = 0;
    for (; count < length && is_digit(text[count]); count++)
        sum += count < COUNT_OF(worth) ? (text[count] - '0') * worth[count] : 0;
    *microsecond = sum;
    return count;
}

size_t offset_parse(const char *text, size_t length, int *offset)
{
    *offset = 0;
    if (length >= 1 && (text[0] == 'Z' || text[0] == 'z'))
        return 1;
    if (length < 3)
        return 0;
    if (text[0] != '+' && text[0] != '-')
        return memcmp(text, "UTC", 3) == 0 || memcmp(text, "GMT", 3) == 0 ? 3 : 0;
    const size_t minutes_at = length > 3 && text[3] == ':' ? 4 : 3;
    const bool has_minutes = minutes_at + 2 <= length && is_digit(text[minutes_at]);
    const int minutes = has_minutes ? two_digits(text + minutes_at) : 0;
    const int seconds = two_digits(text + 1) * 3600 + minutes * 60;
    if (minutes >= 60 || seconds > LARGEST_OFFSET)
        return 0;
    *offset = text[0] == '-' ? -seconds : seconds;
    return has_minutes ? minutes_at + 2 : 3;
}

/* Reads what follows the date, which must be all the rest. */
static inline bool read_time(const char *text, size_t length, Civil *civil, Moment *moment)
{
    if (length < MINUTES_END || (text[DATE_LENGTH] != ' ' && text[DATE_LENGTH] != 'T'))
        return false;
    uint64_t pairs;
    size_t at = MINUTES_END;
    if (length < SECONDS_END || !read_shape(text + 11, "00:00:00", &pairs)) {
        civil->hour = text[13] == ':' ? two_digits(text + 11) : NOT_DIGITS;
        civil->minute = two_digits(text + 14);
    } else {
        civil->hour = pair_at(pairs, 0);
        civil->minute = pair_at(pairs, 3);
        civil->second = pair_at(pairs, 6);
        at = SECONDS_END;
        if (at + 1 < length && (text[at] == '.' || text[at] == ',') && is_digit(text[at + 1]))
            at += 1 + fraction_parse(text + at + 1, length - at - 1, &civil->microsecond);
    }
    moment->has_time = true;
    if (at == length)
        return true;
    moment->has_zone = true;
    if (at + 1 == length)
        return text[at] == 'Z' || text[at] == 'z';
    at += text[at] == ' ';
    return at < length && offset_parse(text + at, length - at, &moment->offset) == length - at;
}

/* The day that a thread last read, since a table's next row is likely to have it too. */
static _Thread_local struct {
    char text[DATE_LENGTH];
    WallTime midnight;
} last_day = {{'1', '9', '7', '0', '-', '0', '1', '-', '0', '1'}, 0};

static bool read_day(const char *text, char separator)
{
    uint64_t pairs;
    if (!(separator == '-' ? read_shape(text, "0000-00-", &pairs)
                           : read_shape(text, "0000/00/", &pairs)))
        return false;
    const Civil civil = {.year = pair_at(pairs, 0) * 100 + pair_at(pairs, 2),
                         .month = pair_at(pairs, 5),
                         .day = two_digits(text + 8)};
    if (!civil_is_real(&civil))
        return false;
    memcpy(last_day.text, text, DATE_LENGTH);
    last_day.midnight = wall_from_civil(&civil);
    return true;
}

bool moment_parse_separated(const char *text, size_t length, char separator, Moment *moment)
{
    if (length < DATE_LENGTH || text[4] != separator ||
        (memcmp(text, last_day.text, DATE_LENGTH) != 0 && !read_day(text, separator)))
        return false;
    Civil time = {.year = 1970, .month = 1, .day = 1};
    *moment = (Moment){0};
    if (length > DATE_LENGTH && !(read_time(text, length, &time, moment) && civil_is_real(&time)))
        return false;
    moment->wall = last_day.midnight + wall_from_civil(&time);
    return true;
}

bool moment_parse_iso(const char *text, size_t length, Moment *moment)
{
    return moment_parse_separated(text, length, '-', moment);
}

bool moment_parse_compact(const char *text, size_t length, Moment *moment)
{
    uint64_t pairs;
    if ((length != COMPACT_DATE_LENGTH && length != COMPACT_TIME_LENGTH) ||
        !read_shape(text, "00000000", &pairs))
        return false;
    Civil civil = {.year = pair_at(pairs, 0) * 100 + pair_at(pairs, 2),
                   .month = pair_at(pairs, 4),
                   .day = pair_at(pairs, 6)};
    if (length == COMPACT_TIME_LENGTH) {
        civil.hour = two_digits(text + 8);
        civil.minute = two_digits(text + 10);
        civil.second = two_digits(text + 12);
    }
    if (!civil_is_real(&civil))
        return false;
    *moment = (Moment){.wall = wall_from_civil(&civil), .has_time = length == COMPACT_TIME_LENGTH};
    return true;
}

bool wall_from_compact(int64_t digits, WallTime *wall)
{
    const bool has_time = digits >= 100000000;
    const int64_t date = has_time ? digits / 1000000 : digits;
    if (date < 10000000 || date >= 100000000)
        return false;
    const int day = (int)date, time = has_time ? (int)(digits % 1000000) : 0;
    const Civil civil = {.year = day / 10000,
                         .month = day / 100 % 100,
                         .day = day % 100,
                         .hour = time / 10000,
                         .minute = time / 100 % 100,
                         .second = time % 100};
    if (!civil_is_real(&civil))
        return false;
    *wall = wall_from_civil(&civil);
    return true;
}

Moment moment_at(Instant instant, const Zone *zone)
{
    const int offset = zone_offset(zone, instant);
    return (Moment){instant + offset * INSTANT_SECOND, offset, .has_time = true, .has_zone = true};
}

void digits_write(Buffer *out, int number, int width)
{
    if (number >= 10 || width > 1)
        digits_write(out, number / 10, width - 1);
    buffer_add_char(out, (char)('0' + number % 10));
}

static void field_write(Buffer *out, char before, int number, int width)
{
    buffer_add_char(out, before);
    digits_write(out, number, width);
}

void offset_write(Buffer *out, int offset, bool colon)
{
    field_write(out, offset < 0 ? '-' : '+', abs(offset) / 3600, 2);
    if (colon)
        buffer_add_char(out, ':');
    digits_write(out, abs(offset) / 60 % 60, 2);
}

void moment_write(Buffer *out, const Moment *moment, char separator)
{
    /* The mean solar times of long ago have offsets that cannot be written; UTC stands in. */
    const bool is_odd =
        moment->has_zone && (moment->offset % 60 || abs(moment->offset) > LARGEST_OFFSET);
    const Civil civil = wall_to_civil(moment->wall - is_odd * INSTANT_SECOND * moment->offset);
    if (civil.year < 0)
        buffer_add_char(out, '-');
    digits_write(out, abs(civil.year), 4);
    field_write(out, '-', civil.month, 2);
    field_write(out, '-', civil.day, 2);
    if (!moment->has_time)
        return;
    field_write(out, separator, civil.hour, 2);
    field_write(out, ':', civil.minute, 2);
    field_write(out, ':', civil.second, 2);
    if (civil.microsecond % 1000)
        field_write(out, '.', civil.microsecond, 6);
    else if (civil.microsecond)
        field_write(out, '.', civil.microsecond / 1000, 3);
    if (moment->has_zone && moment->offset && !is_odd)
        offset_write(out, moment->offset, true);
    else if (moment->has_zone)
        buffer_add_char(out, 'Z');
}
