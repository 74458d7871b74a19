/* A series over time, against its thresholds or its band. */
#pragma once

#include "core/metric/metric.h"
#include "tui/term/canvas.h"

typedef struct ChartPoint {
    double value;     /* NAN is a gap */
    Role role;        /* ROLE_WARNING and ROLE_ERROR also get marks of their own */
    bool banded;      /* it has a `low` and a `high` */
    double low, high; /* the values that were expected */
    const char *time; /* for the axis; may be NULL */
} ChartPoint;

typedef struct ChartLine {
    double value;
    Role role;
    const char *label; /* such as "fail > 5" */
} ChartLine;

typedef struct Chart {
    const ChartPoint *points; /* oldest first; the newest that fit are drawn */
    size_t point_count;
    const ChartLine *lines;
    size_t line_count;
    const ChartPoint *selected; /* one of the points, to mark and keep in sight; may be NULL */
    Unit unit;                  /* for the figures on the axis */
} Chart;

void chart_draw(const Chart *chart, Canvas *canvas, Rect area);
