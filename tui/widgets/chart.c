#include "tui/widgets/chart.h"

#include "core/report/figure.h"

#include <math.h>

enum { WIDEST_STEP = 4 };

typedef struct Plot {
    const Chart *chart;
    Canvas *canvas;
    Rect area;
    size_t first, end; /* the points in sight */
    int step;          /* columns from one point to the next */
    double low, high;
} Plot;

static void include(Plot *plot, double value)
{
    if (!isfinite(value))
        return;
    plot->low = fmin(plot->low, value);
    plot->high = fmax(plot->high, value);
}

static void choose_points(Plot *plot, int columns)
{
    const Chart *chart = plot->chart;
    const size_t shown = MIN(chart->point_count, (size_t)MAX(columns, 1));
    plot->first = chart->point_count - shown;
    if (chart->selected)
        plot->first = MIN(plot->first, (size_t)(chart->selected - chart->points));
    plot->end = plot->first + shown;
    plot->step = MAX(1, MIN(columns / MAX((int)shown, 1), WIDEST_STEP));
}

static void choose_scale(Plot *plot)
{
    plot->low = INFINITY;
    plot->high = -INFINITY;
    for (size_t i = plot->first; i < plot->end; i++) {
        const ChartPoint *point = &plot->chart->points[i];
        include(plot, point->value);
        if (point->banded) {
            include(plot, point->low);
            include(plot, point->high);
        }
    }
    /* A threshold far from the values would flatten them, so it is only named, at the edge. */
    const double low = plot->low, high = plot->high, reach = 3 * (high - low);
    for (size_t i = 0; i < plot->chart->line_count; i++) {
        const double value = plot->chart->lines[i].value;
        if (!(reach > 0) || (value >= low - reach && value <= high + reach))
            include(plot, value);
    }
}

static int row_of(const Plot *plot, double value)
{
    const double share = (plot->high - value) / (plot->high - plot->low);
    return (int)lround((isnan(share) ? 0.5 : fmin(fmax(share, 0), 1)) * (plot->area.height - 1));
}

static Pen pen_for(const Plot *plot, size_t point, int row)
{
    Pen pen = pen_at(plot->canvas, plot->area, row);
    pen_skip(&pen, (int)(point - plot->first) * plot->step);
    return pen;
}

static const char *figure(const Plot *plot, double value)
{
    return figure_text(plot->canvas->arena, number_real(value), plot->chart->unit);
}

static void draw_bands(const Plot *plot)
{
    for (size_t i = plot->first; i < plot->end; i++) {
        const ChartPoint *point = &plot->chart->points[i];
        for (int row = row_of(plot, point->high); point->banded && row <= row_of(plot, point->low);
             row++) {
            Pen pen = pen_for(plot, i, row);
            pen_repeat(&pen, ROLE_BORDER, "░", plot->step);
        }
    }
}

static void draw_lines(const Plot *plot, Rect labels)
{
    int *taken = ARENA_ARRAY(plot->canvas->arena, int, (size_t)labels.height);
    for (size_t i = 0; i < plot->chart->line_count; i++) {
        const ChartLine *line = &plot->chart->lines[i];
        const char *beyond = line->value > plot->high  ? GLYPH_UP
                             : line->value < plot->low ? GLYPH_DOWN
                                                       : NULL;
        int row = row_of(plot, line->value);
        Pen pen = pen_at(plot->canvas, plot->area, row);
        pen_repeat(&pen, line->role, "╌", beyond ? 0 : plot->area.width);
        const int direction = row < labels.height / 2 ? 1 : -1;
        while (taken[row] && row + direction >= 0 && row + direction < labels.height)
            row += direction;
        taken[row]++;
        pen = pen_at(plot->canvas, labels, row);
        pen_printf(&pen, line->role, "%s%s", beyond ? beyond : " ", line->label);
    }
}

static void draw_points(const Plot *plot)
{
    for (size_t i = plot->first; i < plot->end; i++) {
        const ChartPoint *point = &plot->chart->points[i];
        if (point == plot->chart->selected) {
            const Rect column = {pen_for(plot, i, 0).room.x, plot->area.y, 1, plot->area.height};
            canvas_tint(plot->canvas, column, ROLE_SELECTION);
        }
        if (isnan(point->value))
            continue;
        Pen pen = pen_for(plot, i, row_of(plot, point->value));
        pen_text(&pen, point->role,
                 point->role == ROLE_ERROR     ? GLYPH_FAIL
                 : point->role == ROLE_WARNING ? GLYPH_WARN
                                               : "●");
    }
}

static void draw_value_axis(const Plot *plot, Rect axis)
{
    const int middle = axis.height >= 5 ? axis.height / 2 : -1;
    for (int row = 0; row < axis.height; row++) {
        const bool is_end = row == row_of(plot, plot->high) || row == row_of(plot, plot->low);
        const bool labelled = is_end || (row == middle && plot->high > plot->low);
        const double share = (double)row / MAX(axis.height - 1, 1);
        const double value =
            plot->high > plot->low ? plot->high * (1 - share) + plot->low * share : plot->high;
        Pen pen = pen_at(plot->canvas, axis, row);
        pen_right(&pen, ROLE_BORDER, labelled ? " ┤" : " │");
        if (labelled)
            pen_right(&pen, ROLE_MUTED, figure(plot, value));
    }
}

static void draw_time_axis(const Plot *plot, Rect axis)
{
    Pen pen = pen_at(plot->canvas, axis, 0);
    pen_skip(&pen, plot->area.x - axis.x - 1);
    pen_text(&pen, ROLE_BORDER, "└");
    pen_repeat(&pen, ROLE_BORDER, GLYPH_RULE, plot->area.width);

    const char *oldest = plot->chart->points[plot->first].time;
    const char *newest = plot->chart->points[plot->end - 1].time;
    if (!oldest || !newest)
        return;
    const int span = (int)(plot->end - plot->first - 1) * plot->step + 1;
    const int both = text_columns(oldest) + 2 + text_columns(newest);
    pen = pen_at(plot->canvas, (Rect){plot->area.x, axis.y, MAX(span, both), axis.height}, 1);
    pen.room = rect_intersect(pen.room, axis);
    if (plot->end - plot->first > 1)
        pen_right(&pen, ROLE_MUTED, newest);
    if (pen.room.width > text_columns(oldest))
        pen_text(&pen, ROLE_MUTED, oldest);
}

void chart_draw(const Chart *chart, Canvas *canvas, Rect area)
{
    if (!chart->point_count || rect_is_empty(area))
        return;
    const Rect time_axis = rect_cut_bottom(&area, area.height >= 5 ? 2 : 0);
    int label_width = 0;
    for (size_t i = 0; i < chart->line_count; i++)
        label_width = MAX(label_width, text_columns(chart->lines[i].label) + 1);
    const Rect labels = rect_cut_right(&area, MIN(label_width, area.width / 3));

    /* The axis's width follows from the scale, and the points that fit from that width. */
    Plot plot = {.chart = chart, .canvas = canvas};
    choose_points(&plot, area.width);
    choose_scale(&plot);
    if (plot.low > plot.high)
        return;
    const int figures =
        MAX(text_columns(figure(&plot, plot.low)), text_columns(figure(&plot, plot.high)));
    const Rect value_axis = rect_cut_left(&area, figures + 5);
    plot.area = area;
    choose_points(&plot, area.width);
    choose_scale(&plot);
    if (plot.low > plot.high)
        return;

    draw_bands(&plot);
    draw_lines(&plot, labels);
    draw_points(&plot);
    draw_value_axis(&plot, value_axis);
    draw_time_axis(&plot, time_axis);
}
