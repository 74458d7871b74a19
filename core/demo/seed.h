/* The sample's past, so that its trends and baselines are there from the start. */
#pragma once

#include "core/demo/demo.h"
#include "core/run/run.h"

/* Backfills each monitor that is still the sample's up to yesterday and, with `runs_now`, runs it
 * too. All that is recorded is filed under the sample's own paths. A failure is a warning. */
void demo_seed_history(const Demo *demo, Instant now, bool runs_now, const RunOptions *options,
                       Diagnostics *diagnostics);
