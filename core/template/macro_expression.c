/* {{{today - 6 days}}} and {{{first day of last month %yyyyMMdd}}}. */
#include "core/template/time_reader.h"

#include "core/base/text.h"

#include <string.h>

/* Words that may stand in one place, and how to ask for one. */
typedef struct WordChoice {
    const char *what;
    const char *const *words; /* ending with NULL */
} WordChoice;

#define CHOICE(what, ...)           \
    {                               \
        what, (const char *const[]) \
        {                           \
            __VA_ARGS__, NULL       \
        }                           \
    }

enum { YESTERDAY, TODAY, TOMORROW, NOW, FIRST, LAST, MONDAY, NO_WORD = -1 };

static const WordChoice BASES =
    CHOICE("today, yesterday, tomorrow, now, first or last day of, or a weekday", "yesterday",
           "today", "tomorrow", "now", "first", "last", "monday", "tuesday", "wednesday",
           "thursday", "friday", "saturday", "sunday");
static const WordChoice DAY = CHOICE("\"day\"", "day"), OF = CHOICE("\"of\"", "of"),
                        WEEK = CHOICE("\"week\"", "week");
static const WordChoice WHICH = CHOICE("last, this or next", "last", "this", "next");

static const WordChoice PERIODS = CHOICE("month, quarter or year", "month", "quarter", "year");
static const int PERIOD_MONTHS[] = {1, 3, 12};

/* Two words to each of the sizes below. */
static const WordChoice UNITS =
    CHOICE("minutes, hours, days, weeks, months or years", "minutes", "minute", "hours", "hour",
           "days", "day", "weeks", "week", "months", "month", "years", "year");
static const struct {
    int64_t length, months;
} UNIT_SIZES[] = {{.length = INSTANT_MINUTE},
                  {.length = INSTANT_HOUR},
                  {.length = INSTANT_DAY},
                  {.length = 7 * INSTANT_DAY},
                  {.months = 1},
                  {.months = 12}};

typedef struct Macro {
    TimeReader reader;
    Shifted shifted;
    bool is_now;
} Macro;

/* The index of the next word, or NO_WORD with a diagnostic. */
static int read_choice(TimeReader *reader, const WordChoice *choice)
{
    const Span span = time_take(reader);
    Nearest nearest = {.typed = time_text(reader, span)};
    for (int i = 0; choice->words[i]; i++) {
        if (text_same_name(nearest.typed, choice->words[i]))
            return i;
        nearest_offer(&nearest, choice->words[i]);
    }
    diagnostic_suggest(reader->diagnostics, time_expected(reader, span, choice->what),
                       nearest.best);
    return NO_WORD;
}

static void add_time(Macro *macro, int64_t count, int64_t unit)
{
    macro->shifted.is_lost |= !wall_add(&macro->shifted.wall, count, unit);
}

static void let_pass(Macro *macro, int64_t count, int64_t unit)
{
    Shifted *shifted = &macro->shifted;
    WallTime reached = shifted->wall + shifted->elapsed;
    shifted->is_lost |= !wall_add(&reached, count, unit);
    shifted->elapsed = reached - shifted->wall;
}

static void add_months(Macro *macro, int64_t months)
{
    macro->shifted.is_lost |= !wall_add_months(&macro->shifted.wall, months);
}

/* What follows "first" or "last". */
static bool read_end_of_period(Macro *macro, bool is_last)
{
    TimeReader *reader = &macro->reader;
    if (read_choice(reader, &DAY) == NO_WORD || read_choice(reader, &OF) == NO_WORD)
        return false;
    const int which = read_choice(reader, &WHICH);
    const int period = which == NO_WORD ? NO_WORD : read_choice(reader, &PERIODS);
    if (period == NO_WORD)
        return false;
    const Civil today = wall_to_civil(macro->shifted.wall);
    const int length = PERIOD_MONTHS[period];
    add_time(macro, 1 - today.day, INSTANT_DAY);
    add_months(macro, (which - 1 + is_last) * length - (today.month - 1) % length);
    add_time(macro, -is_last, INSTANT_DAY);
    return true;
}

static bool read_week(Macro *macro, int weekday)
{
    const int which = read_choice(&macro->reader, &WHICH);
    if (which == NO_WORD || read_choice(&macro->reader, &WEEK) == NO_WORD)
        return false;
    add_time(macro, (which - 1) * 7 + weekday - wall_weekday(macro->shifted.wall), INSTANT_DAY);
    return true;
}

static bool read_base(Macro *macro)
{
    const int base = read_choice(&macro->reader, &BASES);
    macro->is_now = base == NOW;
    if (base == NO_WORD || base == NOW)
        return macro->is_now;
    macro->shifted.wall = wall_midnight(macro->shifted.wall);
    if (base >= MONDAY)
        return read_week(macro, base - MONDAY);
    if (base >= FIRST)
        return read_end_of_period(macro, base == LAST);
    add_time(macro, base - TODAY, INSTANT_DAY);
    return true;
}

static bool read_shift(Macro *macro)
{
    TimeReader *reader = &macro->reader;
    const char sign = time_peek(reader);
    Span span = time_take(reader);
    if (sign != '+' && sign != '-') {
        time_expected(reader, span, "a shift such as - 6 days, or a pattern such as %yyyyMMdd");
        return false;
    }
    span = time_take(reader);
    Number number;
    if (!number_parse(reader->phrase->text + span.start, span.end - span.start, &number) ||
        number.is_real) {
        time_expected(reader, span, "a whole number");
        return false;
    }
    const int unit = read_choice(reader, &UNITS);
    if (unit == NO_WORD)
        return false;
    const int64_t count = sign == '-' ? -number.integer : number.integer;
    const int64_t length = UNIT_SIZES[unit / 2].length;
    if (!length)
        add_months(macro, MAX(MIN(count, INT32_MAX), INT32_MIN) * UNIT_SIZES[unit / 2].months);
    else if (length < INSTANT_DAY && macro->is_now)
        let_pass(macro, count, length);
    else
        add_time(macro, count, length);
    return true;
}

/* Reads from the % to the end. NULL, with a diagnostic, if that is no pattern. */
static const DatePattern *read_pattern(TimeReader *reader)
{
    const Span whole = span_trimmed(reader->phrase, (Span){reader->at, reader->end});
    const Span after = span_trimmed(reader->phrase, (Span){whole.start + 1, whole.end});
    const char *text = time_text(reader, after), *space = strrchr(text, ' ');
    /* Each letter of "days" means something in a pattern. */
    for (const char *const *unit = UNITS.words; space && *unit; unit++)
        if (text_same_name(space + strspn(space, " +-0123456789"), *unit)) {
            diagnose(reader->diagnostics, LEVEL_ERROR, reader->phrase, whole,
                     "the pattern comes last, after any shift, as in today - 1 days %%yyyyMMdd");
            return NULL;
        }
    /* In a pattern of MySQL's, the first % is part of it. */
    const Span span = strchr(text, '%') ? whole : after;
    PatternProblem problem;
    const DatePattern *pattern =
        date_pattern_compile(reader->arena, time_text(reader, span), PATTERN_JAVA, &problem);
    if (!pattern) {
        const Span part = {span.start + problem.span.start, span.start + problem.span.end};
        diagnose(reader->diagnostics, LEVEL_ERROR, reader->phrase, part, "%s", problem.message)
            ->fix =
            (Fix){whole, problem.right ? arena_printf(reader->arena, "%%%s", problem.right) : NULL};
    }
    return pattern;
}

bool macro_expression_evaluate(Arena *arena, const Phrase *phrase, Span inside, const Scope *scope,
                               Filling *filling, Diagnostics *diagnostics)
{
    Macro macro = {{arena, phrase, inside.start, inside.end, diagnostics},
                   .shifted.wall = zone_to_wall(scope->zone, scope->trigger)};
    if (!read_base(&macro))
        return false;
    char next;
    while ((next = time_peek(&macro.reader)) && next != '%')
        if (!read_shift(&macro))
            return false;
    PatternProblem none;
    const DatePattern *pattern =
        next ? read_pattern(&macro.reader)
             : date_pattern_compile(arena, macro.is_now ? "yyyy-MM-dd HH:mm:ss" : "yyyy-MM-dd",
                                    PATTERN_JAVA, &none);
    return pattern && time_fill(&macro.reader, inside, scope, macro.shifted, pattern, filling);
}
