#include "core/bind/binder.h"

#include "core/template/placeholder.h"
#include "core/value/quantity.h"

#include <math.h>
#include <string.h>

const Phrase *bind_phrase(JobBinder *binder, const Phrase *phrase, Uses *uses)
{
    const char *text = phrase ? placeholders_fill(binder->arena, phrase, &binder->job->scope, uses,
                                                  binder->diagnostics)
                              : NULL;
    return text ? phrase_restated(binder->arena, phrase, text) : NULL;
}

Phrases bind_phrases(JobBinder *binder, const Phrases *phrases, Uses *uses)
{
    Phrases bound = {0};
    FOR_EACH (phrase, phrases) {
        const Phrase *filled = bind_phrase(binder, *phrase, uses);
        if (filled)
            LIST_PUSH(binder->arena, &bound, filled);
    }
    return bound;
}

const Filter *bind_sql(JobBinder *binder, const Phrase *phrase, FilterKind kind, Uses *uses)
{
    const Filter *filter =
        phrase ? filter_parse(binder->arena, phrase, kind, &binder->job->scope, binder->diagnostics)
               : NULL;
    if (filter && uses)
        uses_merge(binder->arena, uses, filter_uses(filter));
    return filter;
}

static bool read_percentage(const char *text, size_t length, Number *number)
{
    return length && text[length - 1] == '%' && number_parse(text, length - 1, number);
}

/* A change of an age or a size may be negative. */
static bool read_duration(const char *text, size_t length, Number *number)
{
    const bool is_negative = *text == '-';
    if (!duration_parse(text + is_negative, length - is_negative, number))
        return false;
    *number = is_negative ? number_real(-number_as_double(*number)) : *number;
    return true;
}

static bool read_size(const char *text, size_t length, Number *number)
{
    const bool is_negative = *text == '-';
    int64_t bytes;
    if (!byte_size_parse(text + is_negative, length - is_negative, &bytes))
        return false;
    *number = number_integer(is_negative ? -bytes : bytes);
    return true;
}

/* How a unit may be written, beside as a plain number. */
static const struct {
    bool (*read)(const char *text, size_t length, Number *number);
    const char *wanted;
} SPELLINGS[] = {
    [UNIT_NONE] = {NULL, "a number"},
    [UNIT_COUNT] = {NULL, "a number"},
    [UNIT_NUMBER] = {NULL, "a number"},
    [UNIT_PERCENT] = {read_percentage, "a percentage such as 5%"},
    [UNIT_SECONDS] = {read_duration, "a duration such as 45s, 30m or 1d12h"},
    [UNIT_BYTES] = {read_size, "a size such as 4096 or 64M"},
};

bool bind_number(JobBinder *binder, const Phrase *phrase, Span span, Unit unit, Uses *uses,
                 Number *number)
{
    const Phrase *filled = bind_phrase(binder, phrase_part(binder->arena, phrase, span), uses);
    if (!filled)
        return false;
    const char *text = filled->text;
    if ((number_parse(text, filled->length, number) ||
         (SPELLINGS[unit].read && SPELLINGS[unit].read(text, filled->length, number))) &&
        isfinite(number_as_double(*number)))
        return true;
    const char *advice = read_percentage(text, filled->length, number)
                             ? "; a percentage suits a _percent metric, or \"change percent for\""
                         : strchr(text, ',') ? "; write it with no comma, as in 1200.5"
                                             : "";
    diagnose(binder->diagnostics, LEVEL_ERROR, phrase, span, "\"%s\" is not %s%s", text,
             SPELLINGS[unit].wanted, advice);
    return false;
}
