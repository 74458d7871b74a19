/* $[yyyymmdd-1] and $[add_months(yyyymmdd,-1)]. */
#include "core/template/time_reader.h"

#include "core/base/text.h"
#include "core/value/ascii.h"

#include <math.h>
#include <string.h>

/* More days or months than lie between any two dates; anything larger is cut down to it. */
#define FAR_AWAY 1e7

static const char ADD_MONTHS[] = "add_months";

static const char *const COMMON_PATTERNS[] = {"yyyymmdd",
                                              "yyyy-mm-dd",
                                              "yyyymm",
                                              "yyyy-mm",
                                              "yyyy",
                                              "yyyymmddhh24",
                                              "yyyymmddhh24miss",
                                              "yyyy-mm-dd hh24:mi:ss",
                                              "hh24",
                                              "hh24miss",
                                              "hh24:mi:ss",
                                              "mm",
                                              "dd",
                                              "mi",
                                              "ss"};

static bool read_factor(TimeReader *reader, double *factor, Span *span)
{
    *span = time_take(reader);
    Number number;
    if (!number_parse(reader->phrase->text + span->start, span->end - span->start, &number)) {
        time_expected(reader, *span, "a number");
        return false;
    }
    *factor = number_as_double(number);
    return true;
}

static bool read_product(TimeReader *reader, double *product)
{
    Span span;
    if (!read_factor(reader, product, &span))
        return false;
    for (char sign; (sign = time_peek(reader)) == '*' || sign == '/';) {
        reader->at++;
        double factor;
        if (!read_factor(reader, &factor, &span))
            return false;
        if (sign == '/' && factor == 0) {
            diagnose(reader->diagnostics, LEVEL_ERROR, reader->phrase, span,
                     "the time expression divides by zero");
            return false;
        }
        *product = sign == '*' ? *product * factor : *product / factor;
    }
    return true;
}

/* Reads all that is left as products, each with a sign, which the first may lack. */
static bool read_sum(TimeReader *reader, double *sum)
{
    *sum = 0;
    for (bool is_first = true; is_first || time_peek(reader); is_first = false) {
        const char sign = time_peek(reader);
        if (sign == '+' || sign == '-') {
            reader->at++;
        } else if (!is_first) {
            time_expected(reader, time_take(reader), "+, -, * or /");
            return false;
        }
        double product;
        if (!read_product(reader, &product))
            return false;
        *sum += sign == '-' ? -product : product;
    }
    *sum = fmax(fmin(*sum, FAR_AWAY), -FAR_AWAY);
    return true;
}

static void report_pattern(TimeReader *reader, Span span, const PatternProblem *problem)
{
    Nearest nearest = {.typed = time_text(reader, span)};
    for (size_t i = 0; !problem->right && i < COUNT_OF(COMMON_PATTERNS); i++)
        nearest_offer(&nearest, COMMON_PATTERNS[i]);
    if (nearest.best) {
        diagnostic_suggest(reader->diagnostics, time_expected(reader, span, "a date pattern"),
                           nearest.best);
        return;
    }
    const Span part = {span.start + problem->span.start, span.start + problem->span.end};
    diagnose(reader->diagnostics, LEVEL_ERROR, reader->phrase, part, "%s", problem->message)->fix =
        (Fix){span, problem->right};
}

static bool read_pattern(TimeReader *reader, Span span, Offset *offset)
{
    /* As literal text, these would hide a shift that was not understood. */
    static const char *const strays[] = {"*", "(", ")", "\u2212", "\u2013", "\u2014"};
    span = span_trimmed(reader->phrase, span);
    const char *text = time_text(reader, span);
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        const char *stray = strstr(text, strays[i]);
        if (stray) {
            const size_t at = span.start + (size_t)(stray - text);
            time_expected(reader, (Span){at, at + strlen(strays[i])}, "a shift such as -1 or -7*2");
            return false;
        }
    }
    PatternProblem problem;
    offset->pattern = date_pattern_compile(reader->arena, text, PATTERN_OFFSET, &problem);
    if (!offset->pattern)
        report_pattern(reader, span, &problem);
    return offset->pattern;
}

/* The shift is the arithmetic at the end, from its first sign. In yyyy-mm-01 the 01 is the day. */
static size_t find_shift(const char *text, Span span)
{
    size_t at = span.end;
    while (at > span.start && strchr("0123456789+-*/. ", text[at - 1]))
        at--;
    const bool follows_month = at > span.start && strchr("yYmM", text[at - 1]) &&
                               !memmem(text + span.start, at - span.start, "dd", 2);
    while (follows_month && at + 3 <= span.end && text[at] == '-' && text[at + 1] == '0' &&
           is_digit(text[at + 2]))
        at += 3;
    while (at < span.end && text[at] != '+' && text[at] != '-')
        at++;
    return at;
}

static bool read_shift(TimeReader *reader, Offset *offset)
{
    offset->shift_span = span_trimmed(reader->phrase, (Span){reader->at, reader->end});
    const char sign = time_peek(reader);
    if (sign && sign != '+' && sign != '-') {
        time_expected(reader, time_take(reader), "a shift such as -1");
        return false;
    }
    double days = 0;
    if (sign && !read_sum(reader, &days))
        return false;
    /* Rounding to the millisecond takes away the error in fractions such as 1/24. */
    offset->shift = llround(days * 86400000) * 1000;
    return true;
}

/* Reads "add_months(pattern, months)", whose parenthesis opens at `open`. */
static bool read_add_months(TimeReader *reader, size_t open, Offset *offset)
{
    const char *text = reader->phrase->text;
    const Span name = span_trimmed(reader->phrase, (Span){reader->at, open});
    if (!text_same_name(time_text(reader, name), ADD_MONTHS)) {
        time_expected(reader, name, "add_months, the only function in $[...]")->fix =
            (Fix){name, ADD_MONTHS};
        return false;
    }
    const char *close = memrchr(text + open, ')', reader->end - open);
    const char *comma = close ? memrchr(text + open, ',', (size_t)(close - text) - open) : NULL;
    if (!comma) {
        diagnose(
            reader->diagnostics, LEVEL_ERROR, reader->phrase, (Span){name.start, reader->end},
            "add_months takes a pattern and a number of months, as in add_months(yyyymmdd,-1)");
        return false;
    }
    TimeReader argument = *reader;
    const Span count = {(size_t)(comma - text) + 1, (size_t)(close - text)};
    argument.at = count.start;
    argument.end = count.end;
    double months;
    if (!read_pattern(reader, (Span){open + 1, count.start - 1}, offset) ||
        !read_sum(&argument, &months))
        return false;
    offset->months = llround(months);
    if (fabs(months - (double)offset->months) > 1e-9) {
        time_expected(reader, span_trimmed(reader->phrase, count), "a whole number of months");
        return false;
    }
    reader->at = count.end + 1;
    return true;
}

bool offset_expression_parse(Arena *arena, const Phrase *phrase, Span inside, Offset *offset,
                             Diagnostics *diagnostics)
{
    TimeReader reader = {arena, phrase, inside.start, inside.end, diagnostics};
    *offset = (Offset){0};
    size_t at = inside.start;
    while (at < inside.end && (is_letter(phrase->text[at]) || strchr("_ ", phrase->text[at])))
        at++;
    if (at < inside.end && phrase->text[at] == '(')
        return read_add_months(&reader, at, offset) && read_shift(&reader, offset);
    reader.at = find_shift(phrase->text, inside);
    return read_pattern(&reader, (Span){inside.start, reader.at}, offset) &&
           read_shift(&reader, offset);
}

bool offset_expression_evaluate(Arena *arena, const Phrase *phrase, Span inside, const Scope *scope,
                                Filling *filling, Diagnostics *diagnostics)
{
    Offset offset;
    if (!offset_expression_parse(arena, phrase, inside, &offset, diagnostics))
        return false;
    Shifted shifted = {zone_to_wall(scope->zone, scope->trigger),
                       .elapsed = offset.shift % INSTANT_DAY};
    shifted.is_lost = !wall_add_months(&shifted.wall, offset.months) ||
                      !wall_add(&shifted.wall, offset.shift / INSTANT_DAY, INSTANT_DAY);
    TimeReader reader = {arena, phrase, .diagnostics = diagnostics};
    return time_fill(&reader, inside, scope, shifted, offset.pattern, filling);
}
