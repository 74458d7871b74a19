/* Noting which columns are compared as what they may not hold, for filter_probe. */
#include "core/filter/bind_parts.h"

#include "core/base/text.h"
#include "core/db/functions.h"
#include "core/db/sql.h"
#include "core/filter/builtins.h"

#include <string.h>

/* Each kind is noted once for a column. */
static void note(Binder *binder, Reading reading)
{
    const Traits traits = traits_of(binder, reading.subject);
    if (!traits.column || reading.subject->kind != NODE_COLUMN)
        return;
    FOR_EACH (known, &binder->bound->readings)
        if ((*known)->column == traits.column && (*known)->kind == reading.kind &&
            (!reading.trial || text_equal((*known)->trial, reading.trial)))
            return;
    Reading *kept = ARENA_NEW(binder->arena, Reading);
    *kept = reading;
    kept->table = traits.table;
    kept->column = traits.column;
    LIST_PUSH(binder->arena, &binder->bound->readings, kept);
}

static bool is_compact_text(const Binder *binder, const Node *node)
{
    Moment moment;
    return node->kind == NODE_STRING && !binder->filter->is_native &&
           moment_parse_compact(node->text, strlen(node->text), &moment);
}

/* Three numbers with a year at one end. One in ISO's shape is a date, or has been warned of. */
static bool is_loose_date(const Binder *binder, const Node *node)
{
    if (node->kind != NODE_STRING || binder->filter->is_native)
        return false;
    const char *text = node->text;
    size_t widths[3];
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        if (i && (!*text || !strchr("-/.", *text++)))
            return false;
        if (!(widths[i] = strspn(text, "0123456789")))
            return false;
        text += widths[i];
    }
    return (widths[0] == 4 || widths[2] == 4) && !looks_like_date(node->text);
}

/* Such as 'today' or '{{ ds }}', which as text comes after every date. */
static bool is_ordered_word(const Binder *binder, const Test *test, const Node *node)
{
    return node->kind == NODE_STRING && !binder->filter->is_native && node->text[0] > '9' &&
           (test->kind == NODE_BETWEEN || comparator_orders(test->comparator));
}

static const Node *argument(const Node *call, size_t position)
{
    return position < call->pieces.count ? node_operand(call, position) : NULL;
}

static void note_arguments(Binder *binder, const Node *call);

/* `function` reads the value, by any `pattern`; with none, it is read as an instant. */
static void note_argument(Binder *binder, const Node *call, const Node *value, const char *function,
                          const Node *pattern)
{
    if (value->kind != NODE_COLUMN) {
        note_arguments(binder, value);
        return;
    }
    Arena *arena = binder->arena;
    const Column *column = traits_of(binder, value).column;
    if (!column || (pattern && pattern->kind != NODE_STRING))
        return;
    Reading reading = {.kind = READING_DATE, .subject = value};
    if (function) {
        reading.kind = READING_ARGUMENT;
        reading.call = call;
        reading.trial =
            arena_printf(arena, "%s(%s%s%s)", function, sql_name(arena, column->name),
                         pattern ? ", " : "", pattern ? sql_string(arena, pattern->text) : "");
    }
    note(binder, reading);
}

/* A date function gives NULL for what it cannot read, and a comparison of that is never true. */
static void note_arguments(Binder *binder, const Node *call)
{
    const Node *first = argument(call, 1), *second = argument(call, 2);
    if (call->kind == NODE_CAST && call->is_extract)
        note_argument(binder, call, first, NULL, NULL);
    if (call->kind != NODE_CALL || !first || binder->filter->is_native)
        return;
    const SqlFunction *function = sql_function_find(call->text);
    const Builtin *builtin = builtin_find(call->text);
    if (function && function->pattern_kind != ARGUMENT_REGEX && function->signature) {
        const bool has_pattern = function->gives_date && function->pattern_kind && second;
        note_argument(binder, call, first, has_pattern ? function->name : NULL,
                      has_pattern ? second : NULL);
        if (second && text_same_name(call->text, "datediff"))
            note_argument(binder, call, second, NULL, NULL);
    } else if (builtin && (builtin->traits & BUILTIN_CLOCK)) {
        /* A modifier such as 'unixepoch' may change how SQLite reads the value. */
        const size_t time = text_same_name(call->text, "strftime") ? 2 : 1;
        if (argument(call, time) && !argument(call, time + 1))
            note_argument(binder, call, argument(call, time), "julianday", NULL);
    }
}

static void note_pair(Binder *binder, const Test *test, const Node *subject, const Node *other)
{
    Reading reading = {.subject = subject, .constant = other};
    if (test->mode == MODE_NUMBER)
        reading.kind = READING_NUMBER;
    else if (test->mode == MODE_DATE)
        reading.kind = READING_DATE;
    else if (is_compact_text(binder, other))
        reading.kind = READING_COMPACT_TEXT;
    else if (is_loose_date(binder, other) || is_ordered_word(binder, test, other))
        reading.kind = READING_LOOSE_DATE;
    else
        return;
    note(binder, reading);
}

static void note_whole_day(Binder *binder, const Test *test)
{
    const Node *end = test->operands[test->count - 1];
    if (test->kind == NODE_IN ||
        (test->comparator != COMPARE_EQUAL && test->comparator != COMPARE_AT_MOST) ||
        end->kind != NODE_DATE || end->date->moment.has_time)
        return;
    note(binder, (Reading){
                     .kind = READING_WHOLE_DAY,
                     .subject = test->subject,
                     .constant = end,
                     .start = test->kind == NODE_BETWEEN          ? test->operands[0]
                              : test->comparator == COMPARE_EQUAL ? end
                                                                  : NULL,
                     .whole = test->negated ? NULL : test->whole,
                 });
}

void note_readings(Binder *binder, const Test *test)
{
    note_arguments(binder, test->subject);
    for (size_t i = 0; i < test->count; i++) {
        note_arguments(binder, test->operands[i]);
        note_pair(binder, test, test->subject, test->operands[i]);
        note_pair(binder, test, test->operands[i], test->subject);
    }
    if (test->mode == MODE_DATE)
        note_whole_day(binder, test);
}
