/* What to say about stored values that do not suit the way a filter compares them. */
#include "core/filter/reading.h"

#include "core/db/sql.h"

#include <string.h>

typedef struct Finding {
    const Filter *filter;
    const Reading *reading;
    const Misfit *misfit;
    Diagnostics *diagnostics;
    Arena *arena;
} Finding;

static const char *typed(const Finding *finding, const Node *node)
{
    return filter_typed_part(finding->arena, finding->filter, node->span);
}

static bool has_placeholder(const Finding *finding, const Node *node)
{
    return strpbrk(typed(finding, node), "${") != NULL;
}

static const char *date_literal(Arena *arena, Moment moment)
{
    Buffer text = {0};
    buffer_add_char(&text, '\'');
    moment_write(&text, &moment, ' ');
    buffer_add_char(&text, '\'');
    return buffer_finish(&text, arena);
}

/* If the constant is written 20250615, advises '2025-06-15'. */
static void advise_dashes(const Finding *finding, Diagnostic *diagnostic)
{
    const Node *constant = finding->reading->constant;
    Moment moment;
    if ((constant->kind != NODE_NUMBER && constant->kind != NODE_STRING) ||
        !moment_parse_compact(constant->text, strlen(constant->text), &moment))
        return;
    const bool is_variable = has_placeholder(finding, constant);
    const char *dashed = date_literal(finding->arena, moment);
    diagnostic->message = arena_printf(finding->arena, "%s; write %s%s", diagnostic->message,
                                       dashed, is_variable ? ", or make the variable a Date" : "");
    if (!is_variable && !finding->filter->is_path)
        diagnostic->fix = (Fix){constant->span, dashed};
}

static void report_unreadable(const Finding *finding)
{
    const Reading *reading = finding->reading;
    const Phrase *phrase = finding->filter->phrase;
    const char *name = reading->column->name, *example = finding->misfit->example;
    const char *noun = reading->kind == READING_DATE ? "date" : "number";
    if (!finding->misfit->is_rule) {
        diagnose(finding->diagnostics, LEVEL_WARNING, phrase, reading->subject->span,
                 "some values of \"%s\", such as %s, are not %ss and count as NULL", name, example,
                 noun);
        return;
    }
    Diagnostic *diagnostic =
        diagnose(finding->diagnostics, LEVEL_ERROR, phrase, reading->subject->span,
                 "\"%s\" is compared with a %s, but none of its values reads as one: it holds %s",
                 name, noun, example);
    if (reading->kind == READING_DATE)
        diagnostic->message = arena_printf(
            finding->arena, "%s; say how to read them, as in to_date(%s, 'dd/MM/yyyy')",
            diagnostic->message, sql_name_as_typed(finding->arena, name));
    else if (finding->misfit->is_date)
        advise_dashes(finding, diagnostic);
}

static void report_argument(const Finding *finding)
{
    const Reading *reading = finding->reading;
    const Misfit *misfit = finding->misfit;
    diagnose(
        finding->diagnostics, misfit->is_rule ? LEVEL_ERROR : LEVEL_WARNING,
        finding->filter->phrase, reading->call->span,
        misfit->is_rule
            ? "%s can read no value of \"%s\", which holds %s; give to_date a pattern that fits"
            : "%s cannot read some values of \"%s\", such as %s, which count as NULL",
        typed(finding, reading->call), reading->column->name, misfit->example);
}

static void report_text_date(const Finding *finding)
{
    const Reading *reading = finding->reading;
    Diagnostic *diagnostic =
        diagnose(finding->diagnostics, finding->misfit->is_rule ? LEVEL_ERROR : LEVEL_WARNING,
                 finding->filter->phrase, reading->constant->span,
                 "'%s' is compared as text, but \"%s\" holds dates such as %s",
                 reading->constant->text, reading->column->name, finding->misfit->example);
    if (reading->kind == READING_COMPACT_TEXT)
        advise_dashes(finding, diagnostic);
    else
        diagnostic->message =
            arena_printf(finding->arena, "%s; write it as yyyy-mm-dd", diagnostic->message);
}

static const char *next_day(const Finding *finding)
{
    const Node *day = finding->reading->constant;
    Moment moment = day->date->moment;
    if (typed(finding, day)[0] == '\'' && !has_placeholder(finding, day) &&
        wall_add(&moment.wall, 1, INSTANT_DAY))
        return date_literal(finding->arena, moment);
    return arena_printf(finding->arena, "%s + INTERVAL '1' DAY", typed(finding, day));
}

static void report_whole_day(const Finding *finding)
{
    const Reading *reading = finding->reading;
    const char *subject = typed(finding, reading->subject);
    Diagnostic *diagnostic = diagnose(
        finding->diagnostics, LEVEL_WARNING, finding->filter->phrase, reading->constant->span,
        "'%s' means midnight, but \"%s\" has times of day such as %s", reading->constant->text,
        reading->column->name, finding->misfit->example);
    if (finding->filter->is_path)
        return;
    const char *right = arena_printf(finding->arena, "%s < %s", subject, next_day(finding));
    if (reading->start)
        right = arena_printf(finding->arena, "%s >= %s AND %s", subject,
                             typed(finding, reading->start), right);
    diagnostic->message =
        arena_printf(finding->arena, "%s; for the whole day, write %s", diagnostic->message, right);
    if (reading->whole)
        diagnostic->fix =
            (Fix){reading->whole->span, reading->whole == finding->filter->root
                                            ? right
                                            : arena_printf(finding->arena, "(%s)", right)};
}

void report_misfit(const Filter *filter, const Reading *reading, const Misfit *misfit,
                   Diagnostics *diagnostics)
{
    const Finding finding = {filter, reading, misfit, diagnostics, diagnostics->arena};
    if (reading->kind == READING_WHOLE_DAY)
        report_whole_day(&finding);
    else if (reading->kind == READING_COMPACT_TEXT || reading->kind == READING_LOOSE_DATE)
        report_text_date(&finding);
    else if (reading->kind == READING_ARGUMENT)
        report_argument(&finding);
    else
        report_unreadable(&finding);
}
