#include "core/report/figure.h"
#include "core/report/refreshed.h"
#include "core/report/results.h"
#include "tui/screens/editor/refreshing.h"
#include "tui/screens/status.h"
#include "tui/widgets/meter.h"
#include "tui/widgets/paragraph.h"

enum { PROGRESS_WIDTH = 44, LABEL_WIDTH = 12, GAP = 2, MOST_RULES = 3, FEWEST_ROWS = 4 };

static void draw_progress(const RefreshTask *task, Canvas *canvas, Rect inside)
{
    const double done = task_progress(&task->task);
    const Rect middle = rect_centre(inside, PROGRESS_WIDTH, 3);
    Pen pen = pen_at(canvas, middle, 0);
    pen_centre(
        &pen, ROLE_TEXT,
        arena_printf(canvas->arena, "%s" GLYPH_ELLIPSIS " %d%%",
                     task->options.is_dry ? "A dry run, which changes nothing" : "Refreshing",
                     (int)(done * 100)));
    pen = pen_at(canvas, middle, 2);
    meter_progress(&pen, done, middle.width);
}

static void draw_conclusion(const RefreshTask *task, Canvas *canvas, Rect *area)
{
    Arena *arena = canvas->arena;
    const Refresh *refresh = task->refresh;
    if (refresh->end == REFRESH_POSSIBLE)
        paragraph_draw(canvas, area, ROLE_STRONG,
                       arena_printf(arena, "Refresh %s in %s? Nothing has changed yet; y does it.",
                                    refresh->table, task->job->targets.items->database.path));
    else
        paragraph_draw(canvas, area, refresh->end == REFRESH_APPLIED ? ROLE_PASS : ROLE_ERROR,
                       refresh_conclusion(arena, refresh));
    FOR_EACH (diagnostic, &task->diagnostics)
        paragraph_draw_marked(
            canvas, area, diagnostic->level == LEVEL_ERROR ? ROLE_ERROR : ROLE_WARNING,
            diagnostic->level == LEVEL_ERROR ? GLYPH_FAIL : GLYPH_WARN, diagnostic->message);
    FOR_EACH (objection, &refresh->objections)
        paragraph_draw_marked(canvas, area, ROLE_WARNING, GLYPH_WARN, objection->message);
}

static void draw_figures(const RefreshTask *task, Canvas *canvas, Rect *area)
{
    Arena *arena = canvas->arena;
    const RefreshLines lines = refresh_lines(arena, task->refresh);
    int width = 0;
    FOR_EACH (line, &lines)
        width = MAX(width, text_columns(text_grouped(arena, line->figure)));
    FOR_EACH (line, &lines) {
        Pen pen = pen_at(canvas, rect_cut_top(area, 1), 0);
        pen_column(&pen, ROLE_LABEL, line->label, LABEL_WIDTH);
        Pen figure = pen_at(canvas, rect_cut_left(&pen.room, width), 0);
        pen_right(&figure, line->is_loss ? ROLE_WARNING : ROLE_STRONG,
                  text_grouped(arena, line->figure));
        pen_skip(&pen, GAP);
        pen_text(&pen, line->is_loss ? ROLE_WARNING : ROLE_MUTED, line->detail);
    }
    Strings values = {0};
    FOR_EACH (binding, &task->job->scope.bindings)
        LIST_PUSH(arena, &values, arena_printf(arena, "%s=%s", binding->name, binding->text));
    if (values.count)
        paragraph_draw_marked(canvas, area, ROLE_MUTED, "with", text_join(arena, &values, ", "));
    FOR_EACH (note, &task->refresh->notes)
        paragraph_draw_marked(canvas, area, ROLE_MUTED, GLYPH_BULLET, *note);
}

static void draw_result(const Result *result, Canvas *canvas, Rect *area)
{
    Pen pen = pen_at(canvas, rect_cut_top(area, 1), 0);
    pen_printf(&pen, status_role(result->status), "%s %s%s: ", status_mark(result->status),
               result->check->rule->name, result->check->rule->is_high ? " (High)" : "");
    pen_text(&pen, ROLE_TEXT,
             result->has_value || !result->notes.count ? figure_of_result(canvas->arena, result)
                                                       : result->notes.items[0]);
}

/* Those that undo the refresh come first. */
static void draw_rules(const Outcome *outcome, Canvas *canvas, Rect *area)
{
    size_t counts[STATUS_SKIP + 1] = {0}, shown = 0;
    FOR_EACH (result, &outcome->results)
        counts[result->status]++;
    Pen pen = pen_at(canvas, rect_cut_top(area, 1), 0);
    pen_column(&pen, ROLE_LABEL, "rules", LABEL_WIDTH);
    pen_text(&pen, status_role(outcome_status(outcome)), status_tally(canvas->arena, counts));
    FOR_EACH (result, &outcome->results)
        if (result_undoes_refresh(result) && shown++ < MOST_RULES)
            draw_result(result, canvas, area);
    FOR_EACH (result, &outcome->results)
        if (!result_undoes_refresh(result) && result->status < STATUS_PASS && shown++ < MOST_RULES)
            draw_result(result, canvas, area);
}

static void draw_rows(Refreshing *refreshing, Canvas *canvas, Rect frame)
{
    const Refresh *refresh = refreshing->task->refresh;
    const Sample *rows = refreshing_rows(refreshing);
    const bool is_done = refresh->end == REFRESH_APPLIED;
    const char *title = refreshing->shows_read ? (is_done ? "Rows read" : "Rows to read")
                                               : (is_done ? "Rows deleted" : "Rows to delete");
    rows_view_draw(&refreshing->rows, canvas, canvas_box(canvas, frame, ROLE_FOCUS, title), rows,
                   true);
    canvas_box_note(canvas, rect_row(frame, frame.height - 1), ROLE_MUTED,
                    rows_view_position(canvas->arena, &refreshing->rows, rows,
                                       refreshing->shows_read ? refresh->figures.read
                                                              : refresh->figures.deleted));
}

void refreshing_draw(Screen *screen, Canvas *canvas, Rect frame)
{
    Refreshing *refreshing = (Refreshing *)screen;
    const RefreshTask *task = refreshing->task;
    Rect area = rect_inset(canvas_box(canvas, frame, ROLE_FOCUS, "Refresh"), 1, 0);
    if (!refreshing->has_landed) {
        draw_progress(task, canvas, area);
        return;
    }
    draw_conclusion(task, canvas, &area);
    rect_cut_top(&area, 1);
    draw_figures(task, canvas, &area);
    if (task->refresh->outcome)
        draw_rules(task->refresh->outcome, canvas, &area);
    if (area.height >= FEWEST_ROWS && task->refresh->has_figures &&
        refreshing_rows(refreshing)->rows.count)
        draw_rows(refreshing, canvas, (Rect){frame.x, area.y, frame.width, area.height + 1});
}
