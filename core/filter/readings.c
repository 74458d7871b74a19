/* Noting which columns are compared as what they may not hold, for filter_probe. */
#include "core/filter/binder.h"

#include <string.h>

/* Each kind is noted once for a column. */
static void note(Binder *binder, Reading reading)
{
    const Traits traits = traits_of(binder, reading.subject);
    if (!traits.column || reading.subject->kind != NODE_COLUMN)
        return;
    FOR_EACH (known, &binder->bound->readings)
        if ((*known)->column == traits.column && (*known)->kind == reading.kind)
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

static void note_pair(Binder *binder, Mode mode, const Node *subject, const Node *other)
{
    Reading reading = {.subject = subject, .constant = other};
    if (mode == MODE_NUMBER)
        reading.kind = READING_NUMBER;
    else if (mode == MODE_DATE)
        reading.kind = READING_DATE;
    else if (is_compact_text(binder, other))
        reading.kind = READING_COMPACT_TEXT;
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
    for (size_t i = 0; i < test->count; i++) {
        note_pair(binder, test->mode, test->subject, test->operands[i]);
        note_pair(binder, test->mode, test->operands[i], test->subject);
    }
    if (test->mode == MODE_DATE)
        note_whole_day(binder, test);
}
