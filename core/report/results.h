/* What a run found, for people. */
#pragma once

#include "core/report/page.h"

/* Each table with a line for each of its rules, then the monitor's verdict and score. */
void report_outcome(Page *page, const Outcome *outcome);

/* "1 failed, 3 passed", from a count for each status. */
const char *status_tally(Arena *arena, const size_t counts[STATUS_SKIP + 1]);

/* "✗ fail" */
void report_status(Page *page, Status status);
