#include "core/report/past.h"
#include "tui/commands/errand.h"

enum { DEFAULT_LIMIT = 100 };

static ExitStatus show(Errand *errand)
{
    const Given *given = &errand->call->options[OPTION_LIMIT];
    const size_t limit = given->is_set ? (size_t)given->number : DEFAULT_LIMIT;
    const char *path = errand->monitor->path;
    History *history =
        history_open(errand->arena, errand->run.history, HISTORY_READ, errand->run.cancel);
    const Standing standing =
        path ? standing_of_monitor(errand->arena, history, path, limit) : (Standing){0};
    const Timelines timelines = timelines_of_job(errand->arena, history, errand->job, limit);
    const char *error = history_close(history);
    if (error) {
        diagnose_error(&errand->diagnostics, NULL, "%s", error);
        return EXIT_ERRED;
    }
    const Subject subject = errand_subject(errand);
    if (errand->call->format == OUTPUT_JSON)
        json_set_history(errand->arena, errand->json, errand->job->scope.zone, &standing,
                         &timelines);
    else
        report_history(&errand->page, &subject, &standing, &timelines);
    return EXIT_PASSED;
}

static ExitStatus run(const Invocation *call)
{
    if (!call->operands.count)
        return usage_error(call, "name a monitor");
    return errands_perform(call, &(ErrandWork){.perform = show});
}

const Command history_command = {
    .name = "history",
    .usage = "[OPTION]... MONITOR",
    .summary = "show the recorded results, with their trends",
    .details = "Shows each rule's trend and last result or, with --rule, each of its results, "
               "judged by the rule as it stands now. Give the --db and --var that the runs were "
               "given: each has a history of its own.",
    .examples = EXAMPLES("history orders.yaml", "history orders.yaml --rule 2 --limit 14"),
    .most_operands = 1,
    .run = run,
};
