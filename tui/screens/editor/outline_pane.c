#include "core/base/display.h"
#include "core/report/figure.h"
#include "tui/screens/editor/panes.h"
#include "tui/screens/status.h"

#include <string.h>

enum { INDENT = 1, MARK_WIDTH = 2, SHORTEST_METRIC = 5 };

/* One row's parts. The figure stands at the right. */
typedef struct Line {
    const char *mark, *prefix, *label, *suffix, *figure; /* each may be NULL */
    Role mark_role, label_role, figure_role;
    bool has_warning, is_assertion;
} Line;

/* A mistake that is still being typed is the form's to point out. */
static bool is_typed(const Editor *editor, const OutlineRow *row)
{
    return editor->typing.entry && address_equal(row->address, editor->selected);
}

static void describe_dataset(Arena *arena, const Editor *editor, const OutlineRow *row, Line *line)
{
    line->prefix = "Dataset ";
    Targets targets = analysis_targets(arena, editor->analysis, row->address);
    int64_t sum = 0;
    FOR_EACH (target, &targets) {
        const int64_t *rows = live_rows(&editor->live, editor->analysis->job, *target);
        if (!rows || (*target)->error)
            return;
        sum += *rows;
    }
    line->figure = targets.count ? text_grouped(arena, sum) : "";
    line->figure_role = sum ? ROLE_TEXT : ROLE_WARNING;
}

static void describe_variable(const Editor *editor, const OutlineRow *row, Line *line)
{
    const Binding *binding = scope_find(&editor->analysis->job->scope, line->label);
    line->suffix = variable_type_names[((const Variable *)row->item)->type.index];
    line->figure = binding && binding->text ? binding->text : "no value";
    if (!binding || !binding->text)
        line->figure_role = ROLE_MUTED;
    if (trial_value(&editor->trial, line->label)) {
        line->suffix = "(trial)";
        line->figure_role = ROLE_WARNING;
    }
}

/* Of a rule on several tables, the worst verdict. NULL until all are known. */
static const LiveValue *worst_value(Arena *arena, const Editor *editor, const OutlineRow *row)
{
    const BoundRule *rule = analysis_bound_rule(editor->analysis, row->item);
    Targets targets = analysis_targets(arena, editor->analysis, row->address);
    const LiveValue *worst = NULL;
    FOR_EACH (target, &targets) {
        const LiveValue *value = live_value(&editor->live, editor->analysis->job, *target, rule);
        if (!value)
            return NULL;
        worst = !worst || value->status < worst->status ? value : worst;
    }
    return worst;
}

static void describe_rule(Arena *arena, const Editor *editor, const OutlineRow *row, Line *line)
{
    line->mark = GLYPH_DOT;
    line->is_assertion = !((const Rule *)row->item)->name;
    if (!((const Rule *)row->item)->enabled.index) {
        line->figure = "off";
        line->label_role = line->figure_role = ROLE_MUTED;
        return;
    }
    const LiveValue *value = worst_value(arena, editor, row);
    if (!value || (value->status == STATUS_ERROR && is_typed(editor, row)))
        return;
    line->mark = status_mark(value->status);
    line->mark_role = status_role(value->status);
    line->figure = *value->figure ? value->figure : status_name(value->status);
    line->figure_role = value->status == STATUS_PASS ? ROLE_TEXT : line->mark_role;
}

static void mark_problem(const Editor *editor, const OutlineRow *row, Line *line)
{
    const Problem *problem = analysis_problem_of(editor->analysis, row->item);
    if (!problem || is_typed(editor, row) || (editor->typing.is_pending && !row->item->parent))
        return;
    if (problem->diagnostic->level == LEVEL_WARNING) {
        line->has_warning = true;
        return;
    }
    line->mark = line->mark ? status_mark(STATUS_ERROR) : NULL;
    line->figure = status_name(STATUS_ERROR);
    line->mark_role = line->figure_role = ROLE_ERROR;
}

static Line describe_item(Arena *arena, const Editor *editor, const OutlineRow *row)
{
    Line line = {.label = outline_label(arena, row->item), .mark_role = ROLE_MUTED};
    if (row->address.kind == ITEM_DATASET)
        describe_dataset(arena, editor, row, &line);
    else if (row->address.kind == ITEM_VARIABLE)
        describe_variable(editor, row, &line);
    else if (row->address.kind == ITEM_RULE)
        describe_rule(arena, editor, row, &line);
    else
        line.label_role = row->address.kind == ITEM_MONITOR ? ROLE_STRONG : ROLE_HEADING;
    mark_problem(editor, row, &line);
    return line;
}

static Line describe_invitation(Arena *arena, const Editor *editor, const OutlineRow *row)
{
    ItemKind kind = row->address.kind;
    if (kind == ITEM_EXTRACT)
        return (Line){
            .prefix = outline_kind_title(kind), .figure = "none", .figure_role = ROLE_MUTED};
    bool is_begun = editor->typing.is_pending && address_equal(row->address, editor->selected);
    return (Line){
        .label = arena_printf(arena, is_begun ? "+ new %s" : "+ add a %s", item_kind_name(kind)),
        .label_role = ROLE_MUTED};
}

/* Rules differ most in their columns, so what stands before "(" is cut, as far as it takes to bring
 * the ")" into sight: "duplic…(customer_id)…". */
static const char *assertion_within(Arena *arena, const char *text, int width)
{
    const char *open = strchr(text, '('), *close = open ? strchr(open, ')') : NULL;
    if (!close || text_columns(text) <= width)
        return text;
    const int kept = (int)display_width_of(open, (size_t)(close + 1 - open)) + (close[1] != '\0');
    const char *metric = arena_copy(arena, text, (size_t)(open - text));
    return arena_printf(arena, "%s%s",
                        display_clip(arena, metric, (size_t)MAX(width - kept, SHORTEST_METRIC)),
                        open);
}

static void draw_line(Pen *pen, const Line *line)
{
    Arena *arena = pen->canvas->arena;
    if (line->mark)
        pen_column(pen, line->mark_role, line->mark, MARK_WIDTH);
    if (line->figure && *line->figure) {
        size_t most = (size_t)pen->room.width * 2 / 5;
        pen_right(pen, line->figure_role, display_clip(arena, line->figure, most));
        rect_cut_right(&pen->room, 1);
    }
    if (line->has_warning)
        pen_right(pen, ROLE_WARNING, " " GLYPH_WARN);
    pen_text(pen, ROLE_HEADING, line->prefix ? line->prefix : "");
    const char *label = line->label ? line->label : "";
    pen_text(pen, line->label_role,
             line->is_assertion ? assertion_within(arena, label, pen->room.width) : label);
    if (line->suffix && text_columns(line->suffix) < pen->room.width)
        pen_printf(pen, ROLE_MUTED, " %s", line->suffix);
}

static void draw_row(const Editor *editor, Pen *pen, const OutlineRow *row)
{
    Arena *arena = pen->canvas->arena;
    ItemKind kind = row->address.kind;
    rect_cut_right(&pen->room, 1);
    if (row->heading) {
        pen_text(pen, ROLE_HEADING, row->heading);
        return;
    }
    pen_skip(pen, kind == ITEM_RULE || kind == ITEM_VARIABLE ? INDENT : 0);
    Line line =
        row->item ? describe_item(arena, editor, row) : describe_invitation(arena, editor, row);
    draw_line(pen, &line);
}

void outline_pane_draw(Editor *editor, Canvas *canvas, Rect frame)
{
    bool focused = editor_in_outline(&editor->screen);
    Rect inside = canvas_box(canvas, frame, focused ? ROLE_FOCUS : ROLE_BORDER, "Outline");
    ListView *list = &editor->list;
    list_layout(list, editor->outline.count, inside.height);
    for (size_t i = list->top; i < list_end(list); i++) {
        Pen pen = list_row(list, canvas, inside, i, focused);
        draw_row(editor, &pen, &editor->outline.items[i]);
    }
    scrollbar_draw(canvas, inside, list->top, list->count);
    if (focused && screen_has_below(&editor->screen))
        canvas_box_note(canvas, rect_row(frame, 0), ROLE_MUTED, "Esc: back");
}
