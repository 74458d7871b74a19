/* Writes and reads dates by a compiled pattern. */
#include "core/value/date_steps.h"

#include "core/value/ascii.h"

#include <string.h>
#include <strings.h>

enum { UNREAD = -1, MICROSECOND_DIGITS = 6, OFFSET_WITH_COLON = 6, THURSDAY = 3, UNIX_YEAR = 1970 };

static const char *const HALVES_OF_DAY[] = {"AM", "PM", NULL};

/* For the parts that are words, what those are; a part's number is an index into them. */
static const char *const *const NAMES[PART_COUNT] = {[PART_MONTH_NAME] = month_names,
                                                     [PART_WEEKDAY_NAME] = weekday_names,
                                                     [PART_HALF_OF_DAY] = HALVES_OF_DAY};

static int part_number(DatePart part, const Civil *civil, WallTime wall)
{
    switch (part) {
    case PART_YEAR:
        return MAX(civil->year, 0);
    case PART_SHORT_YEAR:
        return MAX(civil->year, 0) % 100;
    case PART_WEEK_YEAR:
    case PART_WEEK:
        /* An ISO week belongs to the year of its Thursday. */
        wall += (THURSDAY - wall_weekday(wall)) * INSTANT_DAY;
        return part == PART_WEEK ? (wall_day_of_year(wall) + 6) / 7
                                 : MAX(wall_to_civil(wall).year, 0);
    case PART_QUARTER:
        return (civil->month + 2) / 3;
    case PART_MONTH:
    case PART_MONTH_NAME:
        return civil->month - (part == PART_MONTH_NAME);
    case PART_DAY:
    case PART_DAY_ORDINAL:
        return civil->day;
    case PART_DAY_OF_YEAR:
        return wall_day_of_year(wall);
    case PART_WEEKDAY:
        return (wall_weekday(wall) + 1) % 7;
    case PART_WEEKDAY_NAME:
        return wall_weekday(wall);
    case PART_HOUR:
        return civil->hour;
    case PART_HOUR_OF_12:
        return (civil->hour + 11) % 12 + 1;
    case PART_HALF_OF_DAY:
        return civil->hour / 12;
    case PART_MINUTE:
        return civil->minute;
    case PART_SECOND:
        return civil->second;
    default:
        return civil->microsecond;
    }
}

static const char *ordinal_suffix(int day)
{
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    return suffixes[day / 10 == 1 || day % 10 > 3 ? 0 : day % 10];
}

static size_t name_length(const DateStep *step, const char *name)
{
    return step->width ? (size_t)step->width : strlen(name);
}

static void write_step(const DateStep *step, const Civil *civil, const Moment *moment, Buffer *out)
{
    const int number = part_number(step->part, civil, moment->wall);
    if (step->part == PART_LITERAL) {
        buffer_add_char(out, step->literal);
    } else if (step->part == PART_OFFSET_OR_Z && !moment->offset) {
        buffer_add_char(out, 'Z');
    } else if (step->part == PART_OFFSET || step->part == PART_OFFSET_OR_Z) {
        offset_write(out, moment->offset, step->width == OFFSET_WITH_COLON);
    } else if (step->part == PART_FRACTION) {
        const size_t end = out->length + (size_t)step->width;
        digits_write(out, number, MICROSECOND_DIGITS);
        buffer_add(out, "000");
        buffer_truncate(out, end);
    } else if (NAMES[step->part]) {
        const char *name = NAMES[step->part][number];
        buffer_add_bytes(out, name, name_length(step, name));
    } else {
        digits_write(out, number, step->width);
        if (step->part == PART_DAY_ORDINAL)
            buffer_add(out, ordinal_suffix(number));
    }
}

void date_pattern_write(const DatePattern *pattern, const Moment *moment, Buffer *out)
{
    const Civil civil = wall_to_civil(moment->wall);
    FOR_EACH (step, &pattern->steps)
        write_step(step, &civil, moment, out);
}

typedef struct DateReader {
    const char *at, *end;
    PatternFamily family;
    int numbers[PART_COUNT]; /* or UNREAD */
    Moment moment;
} DateReader;

static bool read_word(DateReader *reader, const char *word, size_t length)
{
    if ((size_t)(reader->end - reader->at) < length || strncasecmp(reader->at, word, length) != 0)
        return false;
    reader->at += length;
    return true;
}

static int read_name(DateReader *reader, const DateStep *step)
{
    const char *const *names = NAMES[step->part];
    for (int i = 0; names[i]; i++)
        if (read_word(reader, names[i], name_length(step, names[i])))
            return i;
    return UNREAD;
}

/* MySQL lets a leading zero be left out; Java does only where the pattern has one letter. */
static int read_digits(DateReader *reader, const DateStep *step)
{
    const int most = step->part == PART_DAY_OF_YEAR ? 3 : MAX(step->width, 2);
    const bool is_year = step->width == 4 || step->part == PART_SHORT_YEAR;
    const int least = reader->family == PATTERN_MYSQL && !is_year ? 1 : step->width;
    int number = 0, count = 0;
    for (; count < most && reader->at < reader->end && is_digit(*reader->at); count++)
        number = number * 10 + (*reader->at++ - '0');
    return count >= least ? number : UNREAD;
}

static bool read_step(DateReader *reader, const DateStep *step)
{
    const size_t left = (size_t)(reader->end - reader->at);
    int *number = &reader->numbers[step->part];
    size_t length;
    switch (step->part) {
    case PART_LITERAL:
        return left && *reader->at++ == step->literal;
    case PART_OFFSET:
    case PART_OFFSET_OR_Z:
        reader->moment.has_zone = true;
        length = offset_parse(reader->at, left, &reader->moment.offset);
        break;
    case PART_FRACTION:
        length = fraction_parse(reader->at, MIN(left, (size_t)step->width), number);
        break;
    default:
        *number = NAMES[step->part] ? read_name(reader, step) : read_digits(reader, step);
        return *number != UNREAD &&
               (step->part != PART_DAY_ORDINAL || read_word(reader, ordinal_suffix(*number), 2));
    }
    reader->at += length;
    return length > 0;
}

static int number_or(const DateReader *reader, DatePart part, int otherwise)
{
    return reader->numbers[part] == UNREAD ? otherwise : reader->numbers[part];
}

static Civil civil_read(const DateReader *reader)
{
    const int short_year = reader->numbers[PART_SHORT_YEAR];
    const int century = reader->family == PATTERN_MYSQL && short_year >= 70 ? 1900 : 2000;
    const int hour =
        number_or(reader, PART_HOUR_OF_12, 0) % 12 + 12 * number_or(reader, PART_HALF_OF_DAY, 0);
    return (Civil){
        number_or(reader, PART_YEAR, short_year == UNREAD ? UNIX_YEAR : century + short_year),
        number_or(reader, PART_MONTH, number_or(reader, PART_MONTH_NAME, 0) + 1),
        number_or(reader, PART_DAY, number_or(reader, PART_DAY_ORDINAL, 1)),
        number_or(reader, PART_HOUR, hour),
        number_or(reader, PART_MINUTE, 0),
        number_or(reader, PART_SECOND, 0),
        number_or(reader, PART_FRACTION, 0)};
}

bool date_pattern_read(const DatePattern *pattern, const char *text, size_t length, Moment *moment)
{
    DateReader reader = {text, text + length, .family = pattern->family};
    for (DatePart part = 0; part < PART_COUNT; part++)
        reader.numbers[part] = UNREAD;
    while (reader.at < reader.end && *reader.at == ' ' && pattern->steps.items[0].literal != ' ')
        reader.at++;
    FOR_EACH (step, &pattern->steps)
        if (!read_step(&reader, step))
            return false;
    while (reader.at < reader.end && *reader.at == ' ')
        reader.at++;

    Civil civil = civil_read(&reader);
    if (reader.at < reader.end || !civil_is_real(&civil))
        return false;
    WallTime wall = wall_from_civil(&civil);
    if (reader.numbers[PART_DAY_OF_YEAR] != UNREAD) {
        wall += (reader.numbers[PART_DAY_OF_YEAR] - wall_day_of_year(wall)) * INSTANT_DAY;
        civil = wall_to_civil(wall);
    }
    /* Whatever else was read, such as a weekday, has to agree. */
    FOR_EACH (step, &pattern->steps)
        if (reader.numbers[step->part] != UNREAD &&
            reader.numbers[step->part] != part_number(step->part, &civil, wall))
            return false;
    *moment = reader.moment;
    moment->wall = wall;
    moment->has_time = pattern->fields & DATE_FIELDS_OF_TIME;
    return true;
}
