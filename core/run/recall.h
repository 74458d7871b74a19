/* What a run does with the history. */
#pragma once

#include "core/run/run.h"

/* Judges the rules that have a baseline, and adds trends if they are wanted. Such a rule arrives
 * with STATUS_PASS if it was measured (for `schema`, if its table was found); any other keeps its
 * status. Then records, if the options say so, each result that `has_measured`. The targets'
 * tables must still be there to look at. */
void recall_history(Arena *arena, Outcome *outcome, const RunOptions *options,
                    Diagnostics *diagnostics);

/* The same for the outcomes of run_series, oldest first, in one transaction. Recording is what
 * they are for, so a history that cannot be written is an error. */
void recall_series(Arena *arena, Outcome *const *outcomes, size_t count, const RunOptions *options,
                   Diagnostics *diagnostics);

/* Records an outcome that was judged without, as a refresh does once it is applied. */
void recall_record(Arena *arena, Outcome *outcome, const char *history, Diagnostics *diagnostics);
