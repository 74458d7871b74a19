#include "tui/screens/editor/panes.h"

#include "core/base/file.h"
#include "core/report/figure.h"

enum {
    WIDE = 130, /* from here on the outline has the whole height */
    ROOMY_TITLE = 50,
    NARROWEST_OUTLINE = 16,
    WIDEST_OUTLINE = 60,
    TALLEST_FORM = 24,
    FORM_BEHIND_ROWS = 5, /* what is left of the upper panes while rows are browsed */
};

static void title_trigger(Editor *editor, Pen *pen)
{
    Arena *arena = pen->canvas->arena;
    const Scope *scope = &editor->analysis->job->scope;
    bool is_trial = editor->trial.inputs.trigger_time;
    Instant shown = is_trial ? scope->trigger : scope->trigger / INSTANT_MINUTE * INSTANT_MINUTE;
    pen_right(pen, is_trial ? ROLE_WARNING : ROLE_MUTED,
              arena_printf(arena, "  %strigger %s", is_trial ? "trial " : "",
                           figure_instant(arena, shown, scope->zone)));
}

void panes_title(Screen *screen, Pen *pen)
{
    Editor *editor = (Editor *)screen;
    Arena *arena = pen->canvas->arena;
    const MonitorFile *file = &editor->document.file;
    if (editor->trial.inputs.trigger_time || pen->room.width >= ROOMY_TITLE)
        title_trigger(editor, pen);
    bool fits = text_columns(file->path) <= pen->room.width / 2;
    pen_text(pen, ROLE_STRONG, fits ? file->path : path_name(file->path));
    pen_text(pen, ROLE_WARNING, editor_is_saved(editor) ? "" : " *");
    pen_text(pen, ROLE_MUTED, file->exists ? "" : "  new");
    size_t errors = editor->analysis->errors;
    if (errors && !editor->typing.entry)
        pen_printf(pen, ROLE_ERROR, "  %s", text_counted(arena, (int64_t)errors, "error"));
}

/* Frames share their borders, so each cut leaves its last column or row to the rest as well. */
static Rect cut_left_frame(Rect *area, int width)
{
    Rect frame = rect_cut_left(area, width - 1);
    frame.width++;
    return frame;
}

static Rect cut_top_frame(Rect *area, int height)
{
    Rect frame = rect_cut_top(area, height - 1);
    frame.height++;
    return frame;
}

static void draw_preview(Editor *editor, Canvas *canvas, Rect frame)
{
    if (forecasting_is_shown(editor))
        forecast_pane_draw(editor, canvas, frame);
    else
        preview_pane_draw(editor, canvas, frame);
}

void panes_draw(Screen *screen, Canvas *canvas, Rect area)
{
    Editor *editor = (Editor *)screen;
    if (editor_shows_source(editor)) {
        source_pane_draw(editor, canvas, area);
        return;
    }
    bool is_wide = area.width >= WIDE;
    int outline_width = is_wide ? area.width * 3 / 10 : MIN(area.width * 17 / 40, 42);
    outline_width = MIN(MAX(outline_width, NARROWEST_OUTLINE), WIDEST_OUTLINE);
    int form_height = MIN(MAX(area.height / 2, MIN(area.height * 2 / 3, 16)), TALLEST_FORM);
    if (editor->in_preview)
        form_height = FORM_BEHIND_ROWS;

    Rect preview = area, outline = is_wide ? cut_left_frame(&preview, outline_width) : (Rect){0};
    Rect upper = cut_top_frame(&preview, form_height), form = upper;
    if (!is_wide)
        outline = cut_left_frame(&form, outline_width);
    editor->form_area = form;

    /* The pane that has the keyboard goes last, for its border to be whole. */
    if (!editor->in_preview)
        draw_preview(editor, canvas, preview);
    if (editor->typing.entry)
        outline_pane_draw(editor, canvas, outline);
    form_pane_draw(editor, canvas, form, upper);
    if (!editor->typing.entry)
        outline_pane_draw(editor, canvas, outline);
    if (editor->in_preview)
        draw_preview(editor, canvas, preview);
}
