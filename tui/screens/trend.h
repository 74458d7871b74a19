/* A rule's recorded results: in a line beside its verdict, and as a chart on a screen of its own.
 */
#pragma once

#include "tui/screens/screen.h"
#include "tui/tasks/monitor_snapshot.h"

/* The result's earlier measurements and then its own, in `width` columns. */
void trend_draw(Pen *pen, const Result *result, int width);

/* Opens the chart, or says why there is none. `job` is the snapshot's; neither is borrowed. */
void trend_open(App *app, const MonitorSnapshot *snapshot, const Job *job, const Target *target,
                const BoundRule *rule);
