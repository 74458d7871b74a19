/* The rules that a table meets today, and should go on meeting. A sample suggests them, and the
 * engine verifies each on all the rows. */
#pragma once

#include "core/monitor/edit.h"
#include "core/run/run.h"

typedef struct Suggestion {
    const Metric *metric;
    Strings columns;
    const char *assertion; /* as it is written */
    FieldValues keys;      /* the rule's other keys, as they are written */
    const char *reason;    /* whole sentences */
} Suggestion;

typedef LIST(Suggestion) Suggestions;

typedef struct Advice {
    const char *error; /* why the table could not be read; there is then nothing else */
    int64_t rows;      /* after the dataset's filter */
    Suggestions rules;
    Strings remarks; /* sentences on what was left out, and why */
} Advice;

/* For the target at `index` of a monitor that was loaded from text, under its dataset's filter.
 * Leaves out whatever the monitor has a rule for already. Reads the table about once. */
Advice suggest_rules(Arena *arena, const Monitor *monitor, const Inputs *inputs, size_t index,
                     const RunOptions *options);
