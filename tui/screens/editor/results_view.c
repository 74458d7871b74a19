#include "core/report/figure.h"
#include "core/report/results.h"
#include "tui/screens/editor/results_screen.h"
#include "tui/screens/status.h"
#include "tui/screens/trend.h"
#include "tui/widgets/meter.h"
#include "tui/widgets/paragraph.h"

enum {
    VERDICT_WIDTH = 8,
    GAP = 2,
    PROGRESS_WIDTH = 40,
    MEASURED_ROWS = 200,
    NARROWEST_TREND = 8,
    WIDEST_THRESHOLD = 30
};

/* The widths of the columns. A table's is 0 when there is just one, the trend's with no history. */
typedef struct Widths {
    int name, table, value, threshold, trend;
} Widths;

static void draw_progress(const Results *results, Canvas *canvas, Rect inside)
{
    double done = task_progress(&results->run->task);
    Rect middle = rect_centre(inside, PROGRESS_WIDTH, 3);
    Pen pen = pen_at(canvas, middle, 0);
    pen_centre(&pen, ROLE_TEXT,
               arena_printf(canvas->arena, "Running" GLYPH_ELLIPSIS " %d%%", (int)(done * 100)));
    pen = pen_at(canvas, middle, 2);
    meter_progress(&pen, done, middle.width);
}

static void draw_summary(Pen *pen, const Outcome *outcome)
{
    Arena *arena = pen->canvas->arena;
    double score;
    if (outcome_score(outcome, &score))
        pen_right(
            pen, ROLE_STRONG,
            arena_printf(arena, "score %s", figure_text(arena, number_real(score), UNIT_PERCENT)));
    for (Status status = STATUS_ERROR; status <= STATUS_SKIP; status++) {
        size_t counts[STATUS_SKIP + 1] = {0};
        FOR_EACH (result, &outcome->results)
            counts[status] += result->status == status;
        if (counts[status])
            pen_printf(pen, status_role(status), "%s %s   ", status_mark(status),
                       status_tally(arena, counts));
    }
}

static const char *threshold_of(const Result *result)
{
    return result->threshold ? result->threshold : "";
}

static Widths measure(Arena *arena, const Outcome *outcome, const ListView *list, int room)
{
    Widths widths = {text_columns("Rule"), 0, text_columns("Value"), text_columns("Threshold"), 0};
    size_t end = MIN(outcome->results.count, MAX(list_end(list), MEASURED_ROWS));
    for (size_t i = end - MIN(end, MEASURED_ROWS); i < end; i++) {
        const Result *result = &outcome->results.items[i];
        widths.name = MAX(widths.name, text_columns(result->check->rule->name));
        widths.value = MAX(widths.value, text_columns(figure_of_result(arena, result)));
        widths.threshold = MAX(widths.threshold, text_columns(threshold_of(result)));
        if (result->trend.count)
            widths.trend = MAX(widths.trend, MAX((int)result->trend.count + 1, NARROWEST_TREND));
        if (outcome->job->targets.count > 1)
            widths.table = MAX(
                widths.table, MAX(text_columns(result->target->name), text_columns("Table")) + GAP);
    }
    widths.table = MIN(widths.table, room / 5);
    int spare = room - VERDICT_WIDTH - widths.name - widths.table - widths.value - 2 * GAP -
                (widths.trend ? NARROWEST_TREND + GAP : 0);
    widths.threshold = MIN(widths.threshold, MIN(MAX(room / 5, spare), WIDEST_THRESHOLD));
    int others = VERDICT_WIDTH + widths.table + widths.value + widths.threshold + 2 * GAP;
    widths.trend = MIN(widths.trend, MAX(NARROWEST_TREND, room - others - widths.name - GAP));
    others += widths.trend ? widths.trend + GAP : 0;
    widths.name = MIN(widths.name, room - others);
    return widths;
}

static void draw_cells(Pen *pen, const Widths *widths, Role role, const char *name,
                       const char *table, const char *value, const char *threshold)
{
    pen_column(pen, role, name, widths->name);
    pen_skip(pen, GAP);
    pen_column(pen, role, table, MAX(widths->table - GAP, 0));
    Pen figure = pen_at(pen->canvas,
                        rect_cut_left(&pen->room, widths->value + (widths->table ? GAP : 0)), 0);
    pen_right(&figure, role == ROLE_TEXT ? ROLE_STRONG : role, value);
    pen_skip(pen, GAP);
    pen_column(pen, role, threshold, widths->threshold);
    pen_skip(pen, GAP);
}

static void draw_list(Results *results, Canvas *canvas, Rect area)
{
    const Outcome *outcome = results->run->outcome;
    ListView *list = &results->list;
    Pen head = pen_at(canvas, rect_cut_top(&area, 1), 0);
    list_layout(list, outcome->results.count, area.height);
    Widths widths = measure(canvas->arena, outcome, list, area.width - 2);
    pen_skip(&head, 1 + VERDICT_WIDTH);
    draw_cells(&head, &widths, ROLE_HEADING, "Rule", "Table", "Value", "Threshold");
    pen_column(&head, ROLE_HEADING, "Trend", widths.trend);
    for (size_t i = list->top; i < list_end(list); i++) {
        const Result *result = &outcome->results.items[i];
        Pen pen = list_row(list, canvas, area, i, true);
        pen_column(&pen, status_role(result->status),
                   arena_printf(canvas->arena, "%s %s", status_mark(result->status),
                                status_name(result->status)),
                   VERDICT_WIDTH);
        draw_cells(&pen, &widths, ROLE_TEXT, result->check->rule->name, result->target->name,
                   figure_of_result(canvas->arena, result), threshold_of(result));
        trend_draw(&pen, result, widths.trend);
    }
    scrollbar_draw(canvas, area, list->top, list->count);
}

static void draw_details(const Result *result, Canvas *canvas, Rect frame)
{
    Arena *arena = canvas->arena;
    const BoundRule *rule = result->check->rule;
    Rect area = rect_inset(
        canvas_box(canvas, frame, ROLE_BORDER, arena_printf(arena, "Rule %zu", rule->number)), 1,
        0);
    paragraph_draw(canvas, &area, ROLE_STRONG, rule->assertion ? rule->assertion : rule->name);
    FOR_EACH (note, &result->notes)
        paragraph_draw_marked(canvas, &area,
                              result->status == STATUS_ERROR ? ROLE_ERROR : ROLE_TEXT, GLYPH_BULLET,
                              *note);
    const char *rows = result->has_rows
                           ? arena_printf(arena, "%s of ", text_counted(arena, result->rows, "row"))
                           : "";
    const char *filter = effective_filter(arena, result->target, result->check);
    paragraph_draw(canvas, &area, ROLE_MUTED,
                   arena_printf(arena, "On %s%s%s%s", rows, result->target->name,
                                filter ? " where " : "", filter ? filter : ""));
    if (rule->rule->description)
        paragraph_draw(canvas, &area, ROLE_MUTED, rule->rule->description->text);
}

void results_draw(Screen *screen, Canvas *canvas, Rect area)
{
    Results *results = (Results *)screen;
    const Result *selected = results_selected(results);
    if (selected) {
        draw_details(selected, canvas, rect_cut_bottom(&area, MIN(area.height / 4 + 1, 10)));
        area.height++;
    }
    Rect inside = canvas_box(canvas, area, ROLE_FOCUS, selected ? "Results" : "Run");
    if (!selected) {
        draw_progress(results, canvas, inside);
        return;
    }
    Pen pen = pen_at(canvas, rect_inset(rect_cut_top(&inside, 2), 1, 0), 0);
    draw_summary(&pen, results->run->outcome);
    draw_list(results, canvas, inside);
}
