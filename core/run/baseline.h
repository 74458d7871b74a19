/* Judging a measurement against those that were recorded before it. */
#pragma once

#include "core/history/store.h"
#include "core/run/outcome.h"

/* One series in an open history. */
typedef struct Past {
    History *history;
    const SeriesKey *series;
    const Zone *zone;
} Past;

/* Gives the result its verdict, as if `record` had just been measured. That record itself, and any
 * that it would replace, is never part of the baseline. For a rule with a baseline. */
void baseline_judge(Arena *arena, Result *result, const Past *past, const Record *record);
