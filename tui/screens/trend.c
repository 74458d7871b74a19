#include "tui/screens/trend.h"

#include "core/report/figure.h"
#include "core/report/past.h"
#include "tui/screens/action.h"
#include "tui/screens/key_help.h"
#include "tui/screens/status.h"
#include "tui/tasks/history_task.h"
#include "tui/widgets/chart.h"
#include "tui/widgets/list.h"
#include "tui/widgets/meter.h"
#include "tui/widgets/paragraph.h"

#include <math.h>

enum { MOST_RESULTS = 200, FEWEST_ROWS = 6, VALUE_WIDTH = 12, GAP = 2 };

typedef struct TrendRow {
    Status status;
    const char *time, *value, *remark;
} TrendRow;

typedef struct Trend {
    Screen screen;
    Arena *arena;
    TimelineTask *task;
    const char *name, *table, *assertion;
    bool has_values;
    LIST(ChartPoint) points; /* oldest first */
    LIST(TrendRow) rows;     /* one for each point; none until the task is done */
    LIST(ChartLine) lines;
    Unit unit;
    ListView list; /* newest first */
} Trend;

void trend_draw(Pen *pen, const Result *result, int width)
{
    const size_t count = result->trend.count;
    double *values = ARENA_ARRAY(pen->canvas->arena, double, count + 1);
    for (size_t i = 0; i < count; i++)
        values[i] = result->trend.items[i].value;
    values[count] = result->has_measured ? number_as_double(result->measured) : NAN;
    meter_sparkline(pen, ROLE_ACCENT, values, count ? count + 1 : 0, width);
}

static void add_line(Trend *trend, Number value, Status status)
{
    const char *label = arena_printf(trend->arena, "%s %s", status_name(status),
                                     figure_text(trend->arena, value, trend->unit));
    LIST_PUSH(trend->arena, &trend->lines,
              (ChartLine){number_as_double(value), status_role(status), label});
}

/* Each line is named for the verdict that lies across it. */
static void add_lines(Trend *trend, const Thresholds *thresholds, Status status)
{
    FOR_EACH (threshold, thresholds) {
        add_line(trend, threshold->low, status);
        if (threshold->relation == RELATION_BETWEEN || threshold->relation == RELATION_NOT_BETWEEN)
            add_line(trend, threshold->high, status);
    }
}

static void add_entry(Trend *trend, const TimelineEntry *entry, const Zone *zone)
{
    Arena *arena = trend->arena;
    const Result *result = &entry->result;
    const char *time = timeline_time(arena, entry, zone);
    trend->has_values = trend->has_values || result->has_value;
    LIST_PUSH(arena, &trend->points,
              (ChartPoint){.value = result->has_value ? number_as_double(result->value) : NAN,
                           .role = status_role(result->status),
                           .banded = result->has_band,
                           .low = result->band_low,
                           .high = result->band_high,
                           .time = arena_printf(arena, "%.10s", time)});
    LIST_PUSH(arena, &trend->rows,
              (TrendRow){result->status, time, figure_of_result(arena, result),
                         timeline_remark(arena, entry)});
}

static void title(Screen *screen, Pen *pen)
{
    const Trend *trend = (const Trend *)screen;
    pen_text(pen, ROLE_STRONG, trend->name);
    pen_printf(pen, ROLE_MUTED, "  on %s", trend->table);
}

static void draw_rows(Trend *trend, Canvas *canvas, Rect area)
{
    list_layout(&trend->list, trend->rows.count, area.height);
    for (size_t i = trend->list.top; i < list_end(&trend->list); i++) {
        const TrendRow *row = &trend->rows.items[trend->rows.count - 1 - i];
        Pen pen = list_row(&trend->list, canvas, area, i, true);
        pen_printf(&pen, status_role(row->status), "%s ", status_mark(row->status));
        pen_text(&pen, ROLE_TEXT, row->time);
        pen_skip(&pen, MAX(1, VALUE_WIDTH - text_columns(row->value)));
        pen_text(&pen, ROLE_STRONG, row->value);
        pen_skip(&pen, GAP);
        pen_text(&pen, ROLE_MUTED, row->remark);
    }
    scrollbar_draw(canvas, area, trend->list.top, trend->rows.count);
}

static void draw(Screen *screen, Canvas *canvas, Rect area)
{
    Trend *trend = (Trend *)screen;
    if (!trend->rows.count) {
        Rect inside = rect_inset(canvas_box(canvas, area, ROLE_FOCUS, trend->assertion), 1, 0);
        paragraph_draw(canvas, &inside, ROLE_MUTED, "Reading the history" GLYPH_ELLIPSIS);
        return;
    }
    if (trend->has_values) {
        Rect top = rect_cut_top(&area, area.height - MAX(FEWEST_ROWS, area.height / 3));
        top.height++; /* the two boxes share an edge */
        const Chart chart = {trend->points.items,
                             trend->points.count,
                             trend->lines.items,
                             trend->lines.count,
                             &trend->points.items[trend->points.count - 1 - trend->list.selected],
                             trend->unit};
        chart_draw(&chart, canvas, canvas_box(canvas, top, ROLE_BORDER, trend->assertion));
    }
    const Rect inside = canvas_box(canvas, area, ROLE_FOCUS, "Recorded results");
    canvas_box_note(canvas, rect_row(area, area.height - 1), ROLE_MUTED,
                    "judged by the rule as it stands now");
    draw_rows(trend, canvas, inside);
}

static void move(Screen *screen, Key key)
{
    const bool is_older = key == KEY_LEFT || key == 'h', is_newer = key == KEY_RIGHT || key == 'l';
    list_key(&((Trend *)screen)->list, is_older ? KEY_DOWN : is_newer ? KEY_UP : key);
}

static void add_timeline(Trend *trend, const Timeline *timeline, const Zone *zone)
{
    const BoundRule *rule = timeline->check->rule;
    trend->list.count = timeline->entries.count;
    FOR_EACH (entry, &timeline->entries)
        add_entry(trend, entry, zone);
    add_lines(trend, &rule->assertion_holds, STATUS_FAIL);
    add_lines(trend, &rule->fail, STATUS_FAIL);
    add_lines(trend, &rule->pass, STATUS_FAIL);
    add_lines(trend, &rule->warn, STATUS_WARN);
}

static bool settle(Screen *screen)
{
    Trend *trend = (Trend *)screen;
    const TimelineTask *task = trend->task;
    if (trend->rows.count || !task_is_done(&task->task) || app_top(screen->app) != screen)
        return false;
    if (task->error)
        app_notify(screen->app, ROLE_ERROR, "%s", task->error);
    else if (task->timeline.entries.count == 0)
        app_notify(screen->app, ROLE_WARNING, "No results yet: \"dqmon run\" records them%s.",
                   task->can_backfill ? ", and \"dqmon backfill\" past ones" : "");
    else
        add_timeline(trend, &task->timeline, task->zone);
    if (!trend->rows.count)
        screen_close(screen);
    return true;
}

static void free_trend(Screen *screen)
{
    Trend *trend = (Trend *)screen;
    task_free(&trend->task->task);
    arena_free(trend->arena);
}

static const ScreenOps ops = {
    .title = title, .draw = draw, .key = move, .settle = settle, .free = free_trend};

void trend_open(App *app, const MonitorSnapshot *snapshot, const Job *job, const Target *target,
                const BoundRule *rule)
{
    Arena *arena = arena_new();
    Trend *trend = ARENA_NEW(arena, Trend);
    *trend = (Trend){.screen = {.ops = &ops, .app = app},
                     .arena = arena,
                     .name = arena_strdup(arena, rule->name),
                     .table = arena_strdup(arena, target->name),
                     .assertion = arena_strdup(arena, rule->assertion),
                     .unit = bound_rule_unit(rule)};
    trend->task =
        timeline_task_start(app_worker(app), snapshot, (size_t)(target - job->targets.items),
                            rule->number, MOST_RESULTS);
    screen_open(&trend->screen);
}

static const Action actions[] = {
    {{KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN}, "Choose a result", "choose", NULL, NULL},
    {{KEY_ESCAPE, 'q', 'H'}, "Close the history", "back", screen_close, NULL},
    {{'?'}, "Help", "help", help_open, NULL},
};

const ActionGroup trend_actions = {"History of a rule", &ops, ACTIONS(actions)};
