#include "tui/screens/editor/figures.h"

#include <string.h>

/* The file with a condition put after an assertion that has none yet, so that the metric's value
 * is in sight while its threshold is chosen. NULL if no such assertion is being typed. */
static const char *stand_in_text(Arena *arena, const Editor *editor)
{
    const Entry *entry = editor->typing.entry;
    const Rule *rule = (const Rule *)editor_item(editor);
    if (!entry || !entry->field || entry->field->content != CONTENT_ASSERTION || !rule ||
        !rule->text)
        return NULL;
    const Assertion *assertion = &rule->assertion;
    bool lacks_number =
        assertion->expected == EXPECTED_RELATION || assertion->expected == EXPECTED_NUMBER;
    if (assertion->condition.is_sound || !lacks_number || !assertion->metric)
        return NULL;
    const char *text =
        arena_printf(arena, "%.*s >= 0%s", (int)assertion->subject.end, rule->text->text,
                     assertion->metric->unit == UNIT_SECONDS ? "s" : "");
    return edit_text(arena, &rule->item, entry->field, text).text;
}

static bool can_measure(const Analysis *analysis)
{
    FOR_EACH (target, &analysis->job->targets)
        if (!target->error && target->database.path)
            return true;
    return false;
}

static void measure(Editor *editor)
{
    Arena *arena = arena_new();
    MonitorSnapshot snapshot = editor->analysis->snapshot;
    const char *stand_in = stand_in_text(arena, editor);
    editor->measures_stand_in = stand_in;
    snapshot.text = stand_in ? stand_in : snapshot.text;
    live_measure(&editor->live, can_measure(editor->analysis) ? &snapshot : NULL);
    arena_free(arena);
}

/* Looks for a date that the filter wants, relative to the trigger time, after any that there is. */
static bool find_old_data(Editor *editor, const PreviewSubject *subject, const BoundFilter *filter)
{
    if (!filter || !filter_uses(filter->filter)->trigger)
        return false;
    FOR_EACH (window, &filter->windows) {
        const Peek *peek = window->column ? live_peek(&editor->live, subject,
                                                      subject->target->table, window->column)
                                          : NULL;
        if (peek && peek->has_newest && peek->newest < window->from &&
            peek->newest < subject->analysis->job->scope.trigger) {
            editor->newest = peek->newest;
            return true;
        }
    }
    return false;
}

static bool has_old_data(Editor *editor, const PreviewSubject *subject)
{
    const Count *count;
    if (!subject->target || live_count_now(&editor->live, &count) != COUNT_CURRENT ||
        !count->preview.exact || count->preview.matched || !count->preview.total)
        return false;
    const Check *check =
        subject->rule ? target_check(subject->target, subject->rule->number) : NULL;
    return find_old_data(editor, subject, subject->target->filter) ||
           find_old_data(editor, subject, check ? check->filter : NULL);
}

/* The worker waits for a lock, and the screen does not: when one got through, so may the other. */
static void retry_if_unlocked(Editor *editor, const PreviewSubject *subject)
{
    const Count *count;
    if (!subject->target || live_count_now(&editor->live, &count) != COUNT_CURRENT ||
        count->preview.error || subject->target->table) {
        editor->has_retried = false;
    } else if (!editor->has_retried) {
        editor->has_retried = editor->is_stale = true;
        app_settle_within(editor->screen.app, 0);
    }
}

bool figures_settle(Editor *editor)
{
    PreviewSubject subject = editor_subject(editor);
    bool changed = live_collect(&editor->live);
    changed |= forecasting_settle(editor);
    if (forecasting_is_shown(editor))
        subject.target = NULL;
    if (editor->needs_count)
        live_count(&editor->live, &subject);
    if (editor->needs_values)
        measure(editor);
    editor->needs_count = editor->needs_values = false;
    editor->has_old_data = editor->selected.kind != ITEM_EXTRACT && has_old_data(editor, &subject);
    retry_if_unlocked(editor, &subject);
    return changed;
}

CountState figures_count(const Editor *editor, const Count **count)
{
    CountState state = live_count_now(&editor->live, count);
    bool is_typing_sql = editor_in_field(&editor->screen) && editor->selected.kind != ITEM_VARIABLE;
    return state == COUNT_EARLIER && !is_typing_sql ? COUNT_NONE : state;
}

Sample figures_rows(const Editor *editor)
{
    if (forecasting_is_shown(editor))
        return forecasting_rows(editor);
    const Count *count;
    CountState state = figures_count(editor, &count);
    return state == COUNT_CURRENT || state == COUNT_EARLIER ? count->rows : (Sample){0};
}

void figures_key(Editor *editor, Key key)
{
    Sample rows = figures_rows(editor);
    rows_view_key(&editor->rows, &rows, key);
    PreviewSubject subject = editor_subject(editor);
    if (rows_view_nears_end(&editor->rows, &rows))
        live_fetch_more(&editor->live, &subject);
}

static void leave_preview(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    if (!rows_view_close_record(&editor->rows)) {
        editor->in_preview = false;
        editor->rows.grid.rows = (ListView){0};
    }
}

static const Action actions[] = {
    {{KEY_UP, KEY_DOWN, 'j', 'k'}, "Scroll through the rows", "rows", NULL, NULL},
    {{KEY_LEFT, KEY_RIGHT, 'h', 'l'}, "Scroll through the columns", "columns", NULL, NULL},
    {{KEY_ENTER}, "Show one row in full, or all again", "one row", NULL, NULL},
    {{KEY_ESCAPE, KEY_TAB, 'q'}, "Back to the outline", "back", leave_preview, NULL},
};

const ActionGroup preview_actions = {"Preview", &editor_ops, ACTIONS(actions), editor_in_preview};
