#include "core/report/figure.h"
#include "tui/screens/editor/figures.h"
#include "tui/screens/editor/fixes.h"
#include "tui/screens/editor/panes.h"
#include "tui/widgets/meter.h"
#include "tui/widgets/paragraph.h"

enum { BAR_WIDTH = 12, FEWEST_GRID_ROWS = 3, ROOMY_HEIGHT = 10 };

static Pen cut_line(Canvas *canvas, Rect *area)
{
    return pen_at(canvas, rect_cut_top(area, 1), 0);
}

static void draw_total(Canvas *canvas, Rect *area, const Preview *preview)
{
    Arena *arena = canvas->arena;
    Pen pen = cut_line(canvas, area);
    if (preview->exact) {
        pen_text(&pen, preview->matched || !preview->terms.count ? ROLE_STRONG : ROLE_WARNING,
                 figure_matched(arena, preview->matched, preview->total));
        return;
    }
    pen_printf(&pen, ROLE_TEXT, "~%s of %s rows  ", text_grouped(arena, preview->matched),
               text_grouped(arena, preview->total));
    /* In words, as a bar would be sent again after every key. */
    if (preview->done < 1)
        pen_printf(&pen, ROLE_TEXT, "%d%% counted", (int)(100 * preview->done));
}

/* The first term after which nothing is left; past the last if there is none. */
static size_t emptying_term(const Preview *preview)
{
    size_t index = 0;
    while (index < preview->terms.count && (preview->terms.items[index].matched || !preview->exact))
        index++;
    return index;
}

/* Where not all fit, those up to the one to blame, or else the last ones. */
static void draw_terms(Canvas *canvas, Rect area, const Preview *preview, bool is_current)
{
    Arena *arena = canvas->arena;
    size_t blamed = emptying_term(preview), rows = (size_t)area.height;
    size_t end = MAX(MIN(blamed + 1, preview->terms.count), rows);
    int figure_width = text_columns(text_grouped(arena, preview->total)) + 2, text_width = 0;
    for (size_t i = end - rows; i < end; i++)
        text_width = MAX(text_width, text_columns(preview->terms.items[i].text) + (i ? 4 : 0));
    text_width = MIN(text_width, area.width - figure_width - BAR_WIDTH - 4);

    for (size_t i = end - rows; i < end; i++) {
        const TermCount *term = &preview->terms.items[i];
        Role role = !is_current || i > blamed ? ROLE_MUTED : i == blamed ? ROLE_WARNING : ROLE_TEXT;
        Pen pen = cut_line(canvas, &area);
        pen_column(&pen, ROLE_MUTED, i > 0 && i == end - rows ? GLYPH_ELLIPSIS : "", 2);
        pen_column(&pen, role, arena_printf(arena, "%s%s", i ? "AND " : "", term->text),
                   text_width);
        Pen figure = pen_at(canvas, rect_cut_left(&pen.room, figure_width), 0);
        pen_right(&figure, role,
                  arena_printf(arena, "%s%s", preview->exact ? "" : "~",
                               text_grouped(arena, term->matched)));
        pen_skip(&pen, 2);
        if (i == blamed)
            pen_text(&pen, role, GLYPH_LEFT " none left");
        else if (is_current && preview->total)
            meter_proportion(&pen, ROLE_ACCENT, (double)term->matched / (double)preview->total,
                             BAR_WIDTH);
    }
}

static const char *fate_of_rules(const Editor *editor)
{
    PreviewSubject subject = editor_subject(editor);
    if (subject.rule)
        return subject.rule->on_empty == ON_EMPTY_EVALUATE
                   ? "No row matches, and this rule is judged all the same."
                   : "No row matches, so this rule will be skipped.";
    FOR_EACH (check, &subject.target->checks)
        if (check->rule->on_empty == ON_EMPTY_EVALUATE)
            return "No row matches, so the rules will be skipped, unless On empty is evaluate.";
    return "No row matches, so the rules will be skipped.";
}

static void draw_remarks(const Editor *editor, Canvas *canvas, Rect *area, const Preview *preview)
{
    Arena *arena = canvas->arena;
    if (preview->exact && !preview->matched && preview->terms.count)
        paragraph_draw(canvas, area, ROLE_WARNING, fate_of_rules(editor));
    if (editor->has_old_data)
        paragraph_draw(
            canvas, area, ROLE_KEY,
            arena_printf(arena, "The data ends at %s. %s: try that trigger time",
                         figure_instant(arena, editor->newest, editor->analysis->job->scope.zone),
                         fixes_offer(arena, editor) ? "Ctrl-G" : "Ctrl-X"));
    FOR_EACH (note, &preview->notes)
        paragraph_draw_marked(canvas, area, ROLE_WARNING, GLYPH_WARN, *note);
}

static void draw_details(Editor *editor, Canvas *canvas, Rect area, const Count *count,
                         bool is_current)
{
    const Preview *preview = &count->preview;
    int terms = preview->terms.count > 1 && !editor->in_preview ? (int)preview->terms.count : 0;
    int kept = preview->matched ? FEWEST_GRID_ROWS : 1 + editor->has_old_data;
    draw_terms(canvas, rect_cut_top(&area, MIN(terms, MAX(area.height - kept, 0))), preview,
               is_current);
    if (is_current && !editor->in_preview)
        draw_remarks(editor, canvas, &area, preview);
    rect_cut_top(&area, area.height >= ROOMY_HEIGHT);
    rows_view_draw(&editor->rows, canvas, rect_inset(area, -1, 0), &count->rows,
                   editor->in_preview);
}

static const char *why_not_counted(Arena *arena, const Editor *editor)
{
    const Target *target = editor_subject(editor).target;
    const Binding *missing = analysis_missing_value(editor->analysis);
    if (!target || !target->database.path)
        return "Rows show here once a dataset has a database and a table";
    if (missing && !editor->analysis->errors)
        return arena_printf(arena, "${%s} has no value. In the outline, t gives it a trial one",
                            missing->name);
    if (!target->table)
        return "Rows show here once the table is found";
    return missing && editor->selected.kind == ITEM_VARIABLE ? "Waiting for a valid value"
                                                             : "Waiting for a valid filter";
}

static const char *title_of(Arena *arena, const Editor *editor)
{
    const Target *target = editor_subject(editor).target;
    return target && target->table ? arena_printf(arena, "Preview of %s", target->name) : "Preview";
}

static void draw_edge_notes(const Editor *editor, Canvas *canvas, Rect frame, const Count *count)
{
    Arena *arena = canvas->arena;
    size_t tables = editor_targets(arena, editor).count;
    Rect edge = rect_row(frame, frame.height - 1);
    if (editor->in_preview && count)
        canvas_box_note(
            canvas, edge, ROLE_MUTED,
            rows_view_position(arena, &editor->rows, &count->rows, count->preview.matched));
    else if (editor_in_outline(&editor->screen) && tables > 1)
        canvas_box_note(canvas, edge, ROLE_MUTED,
                        arena_printf(arena, "]: next of %zu tables", tables));
    else if (editor_in_outline(&editor->screen) && count && count->rows.rows.count)
        canvas_box_note(canvas, edge, ROLE_MUTED, "Tab: browse");
}

void preview_pane_draw(Editor *editor, Canvas *canvas, Rect frame)
{
    Arena *arena = canvas->arena;
    Rect area = canvas_box(canvas, frame, editor->in_preview ? ROLE_FOCUS : ROLE_BORDER,
                           title_of(arena, editor));
    area = rect_inset(area, 1, 0);
    const Count *count = NULL;
    CountState state = figures_count(editor, &count);
    bool has_figures = (state == COUNT_CURRENT || state == COUNT_EARLIER) && !count->preview.error;
    draw_edge_notes(editor, canvas, frame, has_figures ? count : NULL);
    if (state == COUNT_CURRENT && !has_figures) {
        paragraph_draw_marked(canvas, &area, ROLE_ERROR, GLYPH_FAIL, count->preview.error);
    } else if (state == COUNT_CURRENT) {
        draw_total(canvas, &area, &count->preview);
    } else if (state == COUNT_EARLIER) {
        Pen pen = cut_line(canvas, &area);
        pen_text(&pen, ROLE_MUTED, why_not_counted(arena, editor));
        const char *last = arena_printf(
            arena, ". The last one matched %s:", text_grouped(arena, count->preview.matched));
        pen_text(&pen, ROLE_MUTED, text_columns(last) <= pen.room.width ? last : "");
    } else if (state == COUNT_CANCELLED) {
        paragraph_draw(canvas, &area, ROLE_MUTED,
                       "The count was cancelled. In the outline, r counts again");
    } else {
        bool is_counting = state == COUNT_AWAITED || !editor->live.arena;
        paragraph_draw(canvas, &area, ROLE_MUTED,
                       is_counting ? "Counting" GLYPH_ELLIPSIS : why_not_counted(arena, editor));
    }
    if (has_figures)
        draw_details(editor, canvas, area, count, state == COUNT_CURRENT);
}
