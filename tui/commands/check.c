#include "core/monitor/places.h"
#include "core/refresh/refresh.h"
#include "core/report/figure.h"
#include "tui/commands/errand.h"

static void add_verdict(Errand *errand)
{
    Arena *arena = errand->arena;
    const Subject subject = errand_subject(errand);
    const int64_t warnings = (int64_t)errand->diagnostics.count;
    const Status status = warnings ? STATUS_WARN : STATUS_PASS;
    page_add(&errand->page, status_ink(status), status_mark(status));
    page_printf(&errand->page, INK_PLAIN, " %s is valid: %s on %s",
                subject.path ? subject.path : "the monitor",
                text_counted(arena, (int64_t)errand->job->rules.count, "rule"),
                text_counted(arena, (int64_t)errand->job->targets.count, "table"));
    if (warnings)
        page_printf(&errand->page, INK_PLAIN, ", with %s",
                    text_counted(arena, warnings, "warning"));
    page_end_line(&errand->page);
}

static ExitStatus validate(Errand *errand)
{
    const Fitness fitness = job_check(errand->job, errand->run.cancel, &errand->diagnostics);
    if (fitness != FITNESS_FITS)
        return fitness == FITNESS_MISMATCH ? EXIT_INVALID : EXIT_ERRED;
    const bool extract_fits = refresh_obstacle(errand->job) ||
                              refresh_check(errand->job, errand->run.cancel, &errand->diagnostics);
    diagnostics_drop_repeats(&errand->diagnostics, 0);
    if (!extract_fits)
        return EXIT_INVALID;
    if (errand->call->format == OUTPUT_TABLE)
        add_verdict(errand);
    return EXIT_PASSED;
}

static ExitStatus run(const Invocation *call)
{
    return errands_perform(call, &(ErrandWork){validate, .reports_diagnostics = true});
}

const Command check_command = {
    .name = "check",
    .usage = "[OPTION]... MONITOR...",
    .summary = "find the mistakes in monitors, without reading any rows",
    .details = "Checks each monitor, also against the tables and columns of its database. A "
               "MONITOR is a file, a directory of them, or - for standard input. Exits with 2 "
               "after a mistake, and 3 if a database cannot be opened.",
    .examples = EXAMPLES("check orders.yaml", "check monitors/ --db staging.db"),
    .most_operands = SIZE_MAX,
    .run = run,
};
