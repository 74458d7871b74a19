/* The reports of `history` and `backfill`. */
#pragma once

#include "core/report/json.h"
#include "core/run/backfill.h"
#include "core/run/timeline.h"

/* The monitor's last runs, then a line for each rule; or, if there is just one, for each result. */
void report_history(Page *page, const Subject *subject, const Standing *standing,
                    const Timelines *timelines);

/* To the minute, so that the entries of a list line up. */
const char *timeline_time(Arena *arena, const TimelineEntry *entry, const Zone *zone);

/* What explains an entry's verdict, in a few words. */
const char *timeline_remark(Arena *arena, const TimelineEntry *entry);

/* Sets "runs" and "rules". */
void json_set_history(Arena *arena, json_t *report, const Zone *zone, const Standing *standing,
                      const Timelines *timelines);

void report_backfill(Page *page, const Subject *subject, const Backfill *backfill);

/* Sets "from", "to", "runs", "rules" and "leftOut". */
void json_set_backfill(Arena *arena, json_t *report, const Backfill *backfill);
