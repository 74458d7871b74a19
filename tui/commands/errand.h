/* The steps that commands share: finding, loading and binding monitors, and printing reports. */
#pragma once

#include "core/report/json.h"
#include "core/report/junit.h"
#include "tui/commands/command.h"

/* A command's work on one monitor. */
typedef struct Errand {
    const Invocation *call;
    Arena *arena;     /* lasts until the report is printed */
    const char *path; /* NULL for a monitor made of options */
    const Monitor *monitor;
    Inputs inputs;
    Job *job; /* bound without errors, and narrowed to --table and --rule */
    Diagnostics diagnostics;
    RunOptions run; /* with progress and cancel; `records` unless the options say not to */

    /* The report. Whichever suits call->format is printed after the work. */
    Page page;
    json_t *json;           /* an object, which gets the keys that every report has */
    const Outcome *outcome; /* see errand_report_outcome */

    size_t diagnostics_printed;
} Errand;

typedef struct ErrandWork {
    /* Called for each valid monitor. To find it invalid after all, diagnose that and give
     * EXIT_INVALID. */
    ExitStatus (*perform)(Errand *errand);
    bool judges;              /* its JSON always has a status, a score and results */
    const char *deed;         /* a key of its JSON that is false unless the work sets it; or NULL */
    bool reports_diagnostics; /* they are its report, so they go to standard output */
} ErrandWork;

/* Does the work for each monitor on the command line, and gives the worst exit status. */
ExitStatus errands_perform(const Invocation *call, const ErrandWork *work);

Subject errand_subject(const Errand *errand);

/* Makes the outcome part of the report, in any format, and gives its exit status. */
ExitStatus errand_report_outcome(Errand *errand, const Outcome *outcome);

/* Prints the diagnostics and the page so far. As JSON, the page starts with the report's opening
 * brace, and may be given members that each end in a comma. False if the output is gone. */
bool errand_flush(Errand *errand);
