/* A rule's recorded results: in a line beside its verdict, and as a chart on a screen of its own.
 */
#pragma once

#include "tui/screens/screen.h"

/* The result's earlier measurements and then its own, in `width` columns. */
void trend_draw(Pen *pen, const Result *result, int width);

/* Opens the chart, or says why there is none. It borrows nothing from the job. */
void trend_open(App *app, const Job *job, const Target *target, const Check *check);
