#include "core/template/time_reader.h"

#include "core/base/text.h"
#include "core/value/ascii.h"

#include <string.h>

char time_peek(TimeReader *reader)
{
    const char *text = reader->phrase->text;
    while (reader->at < reader->end && is_space(text[reader->at]))
        reader->at++;
    if (reader->at == reader->end)
        return '\0';
    return text[reader->at];
}

static bool is_of_number(char byte)
{
    return is_digit(byte) || byte == '.';
}

Span time_take(TimeReader *reader)
{
    const char first = time_peek(reader), *text = reader->phrase->text;
    const size_t start = reader->at;
    bool (*belongs)(char) = is_letter(first) ? is_letter : is_of_number;
    while (reader->at < reader->end && belongs(text[reader->at]))
        reader->at++;
    uint32_t character;
    if (reader->at == start && start < reader->end)
        reader->at += utf8_decode(text + start, reader->end - start, &character);
    return (Span){start, reader->at};
}

const char *time_text(const TimeReader *reader, Span span)
{
    return arena_copy(reader->arena, reader->phrase->text + span.start, span.end - span.start);
}

Diagnostic *time_expected(TimeReader *reader, Span found, const char *what)
{
    if (found.start == found.end)
        return diagnose(reader->diagnostics, LEVEL_ERROR, reader->phrase, found,
                        "expected %s before the time expression ends", what);
    return diagnose(reader->diagnostics, LEVEL_ERROR, reader->phrase, found,
                    "expected %s, not \"%s\"", what, time_text(reader, found));
}

Span span_trimmed(const Phrase *phrase, Span span)
{
    while (span.start < span.end && is_space(phrase->text[span.start]))
        span.start++;
    while (span.start < span.end && is_space(phrase->text[span.end - 1]))
        span.end--;
    return span;
}

static Moment shifted_moment(const Scope *scope, Shifted shifted)
{
    const bool is_same_day = shifted.wall == zone_to_wall(scope->zone, scope->trigger);
    const Instant start = is_same_day ? scope->trigger : zone_to_instant(scope->zone, shifted.wall);
    Moment moment = moment_at(start + shifted.elapsed, scope->zone);
    /* A time of day that was skipped on that day is still the one that was asked for. */
    if (!shifted.elapsed)
        moment.wall = shifted.wall;
    return moment;
}

static const char *written(Arena *arena, const DatePattern *pattern, const Moment *moment)
{
    Buffer text = {0};
    date_pattern_write(pattern, moment, &text);
    return buffer_finish(&text, arena);
}

/* On some days yymmddhh or yyyyddmm also looks like yyyymmdd, but not on this one. */
static bool writes_compact_dates(Arena *arena, const DatePattern *pattern)
{
    const Civil telling = {2031, 2, 23, 14, 45, 56, 0};
    const char *text = written(arena, pattern, &(Moment){.wall = wall_from_civil(&telling)});
    Moment read;
    return moment_parse_compact(text, strlen(text), &read) &&
           wall_to_civil(read.wall).year == telling.year;
}

bool time_fill(TimeReader *reader, Span inside, const Scope *scope, Shifted shifted,
               const DatePattern *pattern, Filling *filling)
{
    Moment moment = shifted_moment(scope, shifted);
    if (shifted.is_lost || !wall_is_in_range(moment.wall)) {
        diagnose(reader->diagnostics, LEVEL_ERROR, reader->phrase, inside,
                 "the time expression \"%s\" falls outside the years 0000 to 9999",
                 time_text(reader, inside));
        return false;
    }
    const char *text = written(reader->arena, pattern, &moment);
    const size_t length = strlen(text);
    *filling = (Filling){text, .is_date = moment_parse_iso(text, length, &moment) ||
                                          (moment_parse_compact(text, length, &moment) &&
                                           writes_compact_dates(reader->arena, pattern))};
    return true;
}
