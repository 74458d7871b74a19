#include "core/value/quantity.h"

#include "core/base/text.h"
#include "core/value/ascii.h"

#include <math.h>

typedef struct UnitSuffix {
    int64_t size;
    const char *names[5]; /* the first is the one that is written */
} UnitSuffix;

/* In milliseconds. */
static const UnitSuffix DURATION_UNITS[] = {
    {604800000, {"w", "week", "weeks"}},
    {86400000, {"d", "day", "days"}},
    {3600000, {"h", "hr", "hrs", "hour", "hours"}},
    {60000, {"m", "min", "mins", "minute", "minutes"}},
    {1000, {"s", "sec", "secs", "second", "seconds"}},
    {1, {"ms"}},
};

static const UnitSuffix BYTE_UNITS[] = {
    {1, {"B", "", "byte", "bytes"}},        {INT64_C(1) << 10, {"KiB", "K", "KB"}},
    {INT64_C(1) << 20, {"MiB", "M", "MB"}}, {INT64_C(1) << 30, {"GiB", "G", "GB"}},
    {INT64_C(1) << 40, {"TiB", "T", "TB"}},
};

typedef struct QuantityReader {
    const char *at, *end;
} QuantityReader;

static void skip_spaces(QuantityReader *reader)
{
    while (reader->at < reader->end && *reader->at == ' ')
        reader->at++;
}

/* Reads a number and one of the units, which it gives; NULL if they are not there. */
static const UnitSuffix *read_amount(QuantityReader *reader, const UnitSuffix *units, size_t count,
                                     double *amount)
{
    skip_spaces(reader);
    const char *start = reader->at;
    while (reader->at < reader->end && (is_digit(*reader->at) || *reader->at == '.'))
        reader->at++;
    Number number;
    if (!number_parse(start, (size_t)(reader->at - start), &number))
        return NULL;
    skip_spaces(reader);
    const char *name = reader->at;
    while (reader->at < reader->end && !is_digit(*reader->at) && *reader->at != ' ')
        reader->at++;
    const size_t length = (size_t)(reader->at - name);
    skip_spaces(reader);
    for (const UnitSuffix *unit = units; unit < units + count; unit++)
        for (size_t i = 0; i < COUNT_OF(unit->names) && unit->names[i]; i++)
            if (text_is_name(name, length, unit->names[i])) {
                *amount = number_as_double(number) * (double)unit->size;
                return unit;
            }
    return NULL;
}

bool duration_parse(const char *text, size_t length, Number *seconds)
{
    QuantityReader reader = {text, text + length};
    const UnitSuffix *next = DURATION_UNITS, *end = DURATION_UNITS + COUNT_OF(DURATION_UNITS);
    double milliseconds = 0;
    do {
        double amount;
        next = read_amount(&reader, next, (size_t)(end - next), &amount);
        if (!next)
            return false;
        next++;
        milliseconds += amount;
    } while (reader.at < reader.end);
    if (milliseconds >= 0x1p53)
        return false;
    /* To the microsecond, so that 1.1h is a whole number of seconds. */
    const double total = round(milliseconds * 1000) / 1e6;
    *seconds = total == floor(total) ? number_integer((int64_t)total) : number_real(total);
    return true;
}

bool byte_size_parse(const char *text, size_t length, int64_t *bytes)
{
    QuantityReader reader = {text, text + length};
    double amount;
    if (!read_amount(&reader, BYTE_UNITS, COUNT_OF(BYTE_UNITS), &amount) ||
        reader.at < reader.end || amount >= 0x1p63)
        return false;
    *bytes = llround(amount);
    return true;
}

const char *byte_size_text(Arena *arena, double bytes)
{
    const UnitSuffix *unit = BYTE_UNITS;
    while (unit + 1 < BYTE_UNITS + COUNT_OF(BYTE_UNITS) &&
           fabs(bytes) / (double)unit->size >= 1023.95)
        unit++;
    const double tenths = round(bytes / (double)unit->size * 10);
    return arena_printf(arena, "%s %s", number_text(arena, number_real(tenths / 10)),
                        unit->names[0]);
}
