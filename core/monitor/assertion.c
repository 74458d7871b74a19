#include "core/monitor/assertion.h"

#include "core/base/text.h"
#include "core/monitor/cursor.h"
#include "core/monitor/phrase.h"
#include "core/value/number.h"

#include <ctype.h>
#include <string.h>

enum { MOST_PERIODS = 36500 };

static const struct {
    const char *one, *many;
    int days;
} PERIODS[] = {{"day", "days", 1}, {"week", "weeks", 7}, {"month", "months", 30}};

static bool require_keyword(Cursor *cursor, const char *keyword)
{
    return cursor_take_keyword(cursor, keyword) ||
           cursor_refuse(cursor, arena_printf(cursor->arena, "\"%s\"", keyword),
                         (const char *[]){keyword, NULL});
}

/* "7 days" */
static bool read_period(Cursor *cursor, Baseline *baseline)
{
    const Span word = cursor_word(cursor);
    Number count;
    if (!number_parse(cursor->phrase->text + word.start, word.end - word.start, &count) ||
        count.is_real || count.integer < 1 || count.integer > MOST_PERIODS)
        return cursor_refuse(cursor, "a number of days, from 1 to 36500", NULL);
    cursor_take(cursor, PART_NUMBER, word);

    for (size_t i = 0; i < COUNT_OF(PERIODS); i++) {
        if (cursor_take_keyword(cursor, PERIODS[i].one) ||
            cursor_take_keyword(cursor, PERIODS[i].many)) {
            LIST_PUSH(cursor->arena, &baseline->days, (int)count.integer * PERIODS[i].days);
            return true;
        }
    }
    return cursor_refuse(cursor, "\"days\", \"weeks\" or \"months\"",
                         (const char *[]){"days", "weeks", "months", NULL});
}

static bool read_days_ago(Cursor *cursor, Baseline *baseline)
{
    baseline->kind = BASELINE_DAYS_AGO;
    do {
        if (!read_period(cursor, baseline) || !require_keyword(cursor, "ago"))
            return false;
    } while (cursor_take_keyword(cursor, "and"));
    return true;
}

/* What stands between "change" and the metric. */
static bool read_change(Cursor *cursor, Baseline *baseline)
{
    baseline->kind = BASELINE_PREVIOUS;
    if (cursor_take_keyword(cursor, "avg") || cursor_take_keyword(cursor, "average")) {
        baseline->kind = BASELINE_AVERAGE;
        if (!require_keyword(cursor, "last") || !read_period(cursor, baseline))
            return false;
    } else if (isdigit((unsigned char)cursor->phrase->text[cursor->at]) &&
               !read_days_ago(cursor, baseline)) {
        return false;
    }

    baseline->percent = cursor_take_keyword(cursor, "percent");
    if (baseline->percent)
        return require_keyword(cursor, "for");
    if (cursor_take_keyword(cursor, "for"))
        return true;
    if (baseline->kind != BASELINE_PREVIOUS)
        return cursor_refuse(cursor, "\"for\" or \"percent for\"",
                             (const char *[]){"for", "percent", "and", NULL});
    return cursor_refuse(cursor, "\"for\", \"percent for\", \"7 days ago\" or \"avg last 7 days\"",
                         (const char *[]){"for", "percent", "avg", NULL});
}

static bool read_baseline(Cursor *cursor, Baseline *baseline)
{
    cursor_expect(cursor, EXPECTED_METRIC, cursor_word(cursor));
    if (cursor_take_keyword(cursor, "change"))
        return read_change(cursor, baseline);
    if (!cursor_take_keyword(cursor, "anomaly"))
        return true;
    baseline->kind = BASELINE_BAND;
    return require_keyword(cursor, "detection") && require_keyword(cursor, "for");
}

static char closing_quote(char opening)
{
    if (opening == '[')
        return ']';
    if (opening == '"' || opening == '`' || opening == '\'')
        return opening;
    return '\0';
}

/* Where the quoted name that starts at `at` ends, or 0 if it does not. */
static size_t quoted_end(const Phrase *phrase, size_t at)
{
    const char quote = closing_quote(phrase->text[at]);
    for (at++; at < phrase->length; at++)
        if (phrase->text[at] == quote && phrase->text[++at] != quote)
            return at;
    return 0;
}

static bool starts_with_typographic_quote(const char *text)
{
    return text_starts_with(text, "“") || text_starts_with(text, "‘");
}

static bool read_column(Cursor *cursor, Assertion *assertion)
{
    const Phrase *phrase = cursor->phrase;
    const char quote = closing_quote(phrase->text[cursor->at]);
    const Span span =
        quote ? (Span){cursor->at, quoted_end(phrase, cursor->at)} : cursor_until(cursor, ",()<>=");
    if (quote && span.end == 0) {
        const Span rest = {cursor->at, phrase->length};
        cursor_expect(cursor, EXPECTED_COLUMN, rest);
        diagnose(cursor->diagnostics, LEVEL_ERROR, phrase, rest, "expected a closing %c", quote)
            ->unfinished = true;
        return false;
    }
    cursor_expect(cursor, EXPECTED_COLUMN, span);
    if (span.end == span.start)
        return cursor_refuse(cursor, "a column", NULL);
    if (starts_with_typographic_quote(phrase->text + span.start)) {
        diagnose(cursor->diagnostics, LEVEL_ERROR, phrase, span,
                 "these are typographic quotes; use straight quotes");
        return false;
    }
    LIST_PUSH(cursor->arena, &assertion->columns, cursor_take(cursor, PART_COLUMN, span));
    return true;
}

static bool read_fraction(Cursor *cursor, Assertion *assertion)
{
    if (!cursor_take_byte(cursor, ','))
        return cursor_refuse(cursor, "a comma and a fraction, as in percentile(price, 0.95)", NULL);
    const Span span = cursor_until(cursor, ",()<>=");
    cursor_expect(cursor, EXPECTED_NUMBER, span);
    if (span.end == span.start)
        return cursor_refuse(cursor, "a fraction from 0 to 1", NULL);
    assertion->fraction = cursor_take(cursor, PART_NUMBER, span);
    return true;
}

static bool read_closing(Cursor *cursor, const Metric *metric)
{
    if (cursor_take_byte(cursor, ')'))
        return true;
    const char next = cursor->phrase->text[cursor->at];
    const Span span = {cursor->at, cursor->at + 1};
    if (next == ',')
        diagnose(cursor->diagnostics, LEVEL_ERROR, cursor->phrase, span, "%s takes one column",
                 metric->name);
    else if (next == '(')
        diagnose(cursor->diagnostics, LEVEL_ERROR, cursor->phrase, span,
                 "a metric takes a column; for a formula, define a metric with \"expression\"");
    else
        cursor_refuse(cursor, "\")\"", NULL);
    return false;
}

/* After the opening parenthesis. A name that is not built in may be a slip for any metric, so it
 * is allowed any columns here, and judged with its rule. */
static bool read_columns(Cursor *cursor, Assertion *assertion)
{
    const Metric *metric = assertion->metric;
    const bool takes_many = metric->arguments == ARGUMENTS_COLUMNS || metric == &custom_metric;
    do {
        if (!read_column(cursor, assertion))
            return false;
    } while (takes_many && cursor_take_byte(cursor, ','));
    if (metric->arguments == ARGUMENTS_COLUMN_AND_FRACTION && !read_fraction(cursor, assertion))
        return false;
    return read_closing(cursor, metric);
}

static bool refuse_columns(Cursor *cursor, const Metric *metric, size_t opening)
{
    cursor_move(cursor, MAX(cursor->end, cursor_until(cursor, ")").end));
    cursor_take_byte(cursor, ')');
    const Span span = {opening, cursor->end};
    diagnose(cursor->diagnostics, LEVEL_ERROR, cursor->phrase, span, "%s takes no column",
             metric->name)
        ->fix = (Fix){span, ""};
    return false;
}

static bool read_arguments(Cursor *cursor, Assertion *assertion)
{
    const Metric *metric = assertion->metric;
    const bool takes_none = metric->arguments == ARGUMENTS_NONE;
    const size_t opening = cursor->at;
    if (!cursor_take_byte(cursor, '('))
        return takes_none ||
               cursor_refuse(cursor, arena_printf(cursor->arena, "%s(column)", metric->name), NULL);

    bool read = takes_none && cursor_take_byte(cursor, ')');
    if (!read)
        read = takes_none && metric != &custom_metric ? refuse_columns(cursor, metric, opening)
                                                      : read_columns(cursor, assertion);
    assertion->arguments = (Span){opening, cursor->end};
    return read;
}

static bool read_metric(Cursor *cursor, Assertion *assertion)
{
    const Span name = cursor_word(cursor);
    cursor_expect(cursor, EXPECTED_METRIC, name);
    if (name.end == name.start)
        return cursor_refuse(cursor, "a metric, such as row_count or missing_count(column)", NULL);
    assertion->name = cursor_take(cursor, PART_METRIC, name);
    const Metric *metric = metric_find(phrase_part(cursor->arena, cursor->phrase, name)->text);
    assertion->metric = metric ? metric : &custom_metric;
    return read_arguments(cursor, assertion);
}

Assertion assertion_parse(Arena *arena, const Phrase *phrase, Diagnostics *diagnostics)
{
    Cursor cursor = cursor_start(arena, phrase, diagnostics);
    Assertion assertion = {.phrase = phrase, .condition.phrase = phrase};
    const size_t start = cursor.at;
    assertion.is_sound =
        read_baseline(&cursor, &assertion.baseline) && read_metric(&cursor, &assertion);
    assertion.subject = (Span){start, MAX(start, cursor.end)};
    if (assertion.is_sound && cursor_is_done(&cursor))
        cursor_expect(&cursor, EXPECTED_RELATION, cursor_word(&cursor));
    else if (assertion.is_sound)
        assertion.is_sound = cursor_read_condition(&cursor, &assertion.condition);
    assertion.parts = cursor.parts;
    assertion.expected = cursor.expected;
    assertion.typing = cursor.typing;
    return assertion;
}

const Phrase *assertion_column(Arena *arena, const Assertion *assertion, size_t index)
{
    const Span span = assertion->columns.items[index];
    const char quote = closing_quote(assertion->phrase->text[span.start]);
    if (!quote)
        return phrase_part(arena, assertion->phrase, span);

    const Phrase *inside =
        phrase_part(arena, assertion->phrase, (Span){span.start + 1, span.end - 1});
    Buffer name = {0};
    for (size_t i = 0; i < inside->length; i += inside->text[i] == quote ? 2 : 1)
        buffer_add_char(&name, inside->text[i]);
    return phrase_restated(arena, inside, buffer_finish(&name, arena));
}

const char *assertion_spell_column(Arena *arena, const char *name)
{
    const Phrase phrase = {.text = name, .length = strlen(name)};
    const Span word = cursor_word(&(Cursor){.phrase = &phrase});
    if (word.end == phrase.length && *name && !starts_with_typographic_quote(name))
        return name;
    Buffer quoted = {0};
    buffer_add_quoted(&quoted, name, '"');
    return buffer_finish(&quoted, arena);
}
