/* The preview of the Refresh section. */
#include "core/base/file.h"
#include "tui/screens/editor/panes.h"
#include "tui/widgets/paragraph.h"

static void draw_read(Pen *pen, const Forecast *forecast)
{
    Arena *arena = pen->canvas->arena;
    if (!forecast->refresh) {
        pen_text(pen, ROLE_MUTED, "Reading" GLYPH_ELLIPSIS);
        return;
    }
    const RefreshFigures *figures = &forecast->refresh->figures;
    const int64_t keys = figures->inserted + figures->updated;
    pen_printf(pen, figures->read ? ROLE_STRONG : ROLE_WARNING, "The query reads %s",
               text_counted(arena, figures->read, "row"));
    if (keys < figures->read)
        pen_printf(pen, ROLE_TEXT, ", with %s", text_counted(arena, keys, "different key"));
}

/* Without the query, it would seem that no row comes back. */
static bool lacks_query(const Editor *editor)
{
    return editor->analysis->monitor->extract->query && !editor->forecasting.question.query;
}

static void draw_deleted(const Editor *editor, Pen *pen, const Forecast *forecast)
{
    Arena *arena = pen->canvas->arena;
    if (!forecast->refresh) {
        if (forecast->is_counted)
            pen_printf(pen, ROLE_TEXT, "%s%s of %s match. ", forecast->is_exact ? "" : "~",
                       text_grouped(arena, forecast->matched),
                       text_counted(arena, forecast->total, "row"));
        pen_text(pen, ROLE_MUTED, "Comparing" GLYPH_ELLIPSIS);
        return;
    }
    const RefreshFigures *figures = &forecast->refresh->figures;
    pen_printf(pen, ROLE_STRONG, "Would delete %s of %s", text_grouped(arena, figures->deleted),
               text_counted(arena, figures->before, "row"));
    if (figures->expired)
        pen_printf(pen, ROLE_TEXT, "; %s expired", text_grouped(arena, figures->expired));
    if (figures->cleaned && lacks_query(editor))
        pen_text(pen, ROLE_WARNING, "; mend the query to see which return");
    else if (figures->lost)
        pen_printf(pen, ROLE_WARNING, "; %s would not come back",
                   text_grouped(arena, figures->lost));
    else if (figures->cleaned)
        pen_text(pen, ROLE_PASS, figures->expired ? "; the rest come back" : "; all come back");
}

static const char *why_no_figures(Arena *arena, const Editor *editor)
{
    const Job *job = editor->analysis->job;
    const Binding *missing = analysis_missing_value(editor->analysis);
    if (forecasting_has_subject(editor))
        return editor->forecasting.was_cancelled
                   ? "The count was cancelled. In the outline, r counts again"
                   : "Counting" GLYPH_ELLIPSIS;
    if (job->targets.count != 1 || !job->targets.items->database.path)
        return "A refresh needs one dataset, with a database and one table";
    if (missing)
        return arena_printf(arena, "${%s} has no value. In the outline, t gives it a trial one",
                            missing->name);
    return forecasting_shows_read(editor)
               ? "The rows to read show here once the source, the key and the query are valid"
               : "The rows to delete show here once the condition is valid";
}

static const char *title_of(Arena *arena, const Editor *editor)
{
    const Job *job = editor->analysis->job;
    const bool is_read = forecasting_shows_read(editor);
    if (refresh_obstacle(job))
        return is_read ? "Rows to read" : "Rows to delete";
    return is_read
               ? arena_printf(arena, "Rows to read from %s", path_name(refresh_source(job)->path))
               : arena_printf(arena, "Rows to delete from %s", job->targets.items->name);
}

static void draw_figures(const Editor *editor, Canvas *canvas, Rect *area, const Forecast *forecast)
{
    Pen pen = pen_at(canvas, rect_cut_top(area, 1), 0);
    if (forecasting_shows_read(editor)) {
        draw_read(&pen, forecast);
        return;
    }
    draw_deleted(editor, &pen, forecast);
    if (forecast->refresh && !lacks_query(editor))
        FOR_EACH (objection, &forecast->refresh->objections)
            paragraph_draw_marked(canvas, area, ROLE_WARNING, GLYPH_WARN, objection->message);
}

void forecast_pane_draw(Editor *editor, Canvas *canvas, Rect frame)
{
    Arena *arena = canvas->arena;
    Rect area = canvas_box(canvas, frame, editor->in_preview ? ROLE_FOCUS : ROLE_BORDER,
                           title_of(arena, editor));
    area = rect_inset(area, 1, 0);
    canvas_box_note(canvas, rect_row(frame, frame.height - 1), ROLE_MUTED,
                    "Only a preview: saving deletes nothing");
    bool is_current;
    const Forecast *forecast = forecasting_latest(editor, &is_current);
    if (!forecast || !is_current)
        paragraph_draw(canvas, &area, ROLE_MUTED, why_no_figures(arena, editor));
    else if (forecast->error)
        paragraph_draw_marked(canvas, &area, ROLE_ERROR, GLYPH_FAIL, forecast->error);
    else
        draw_figures(editor, canvas, &area, forecast);
    const Sample rows = forecasting_rows(editor);
    if (rows.rows.count)
        rows_view_draw(&editor->rows, canvas, rect_inset(area, -1, 0), &rows, editor->in_preview);
}
