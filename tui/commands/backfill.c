#include "core/report/past.h"
#include "tui/commands/errand.h"

static const Phrase *option_phrase(Errand *errand, OptionId id)
{
    const char *text = errand->call->options[id].text;
    const char *name = arena_printf(errand->arena, "--%s", option_table[id].name);
    return text ? phrase_new(errand->arena, name, text) : NULL;
}

static ExitStatus fill(Errand *errand)
{
    const BackfillPeriod period = {option_phrase(errand, OPTION_FROM),
                                   option_phrase(errand, OPTION_TO),
                                   option_phrase(errand, OPTION_EVERY)};
    const Instants times = backfill_times(errand->arena, &period, errand->job->scope.zone,
                                          instant_now(), &errand->diagnostics);
    if (times.count == 0)
        return EXIT_INVALID;
    const Backfill *backfill = backfill_run(errand->arena, errand->job, &errand->inputs, times,
                                            &errand->run, &errand->diagnostics);
    const Subject subject = errand_subject(errand);
    if (errand->call->format == OUTPUT_JSON)
        json_set_backfill(errand->arena, errand->json, backfill);
    else if (backfill->runs || !errand->diagnostics.errors)
        report_backfill(&errand->page, &subject, backfill);
    FOR_EACH (tally, &backfill->tallies)
        if (tally->error)
            return EXIT_ERRED;
    return errand->diagnostics.errors ? EXIT_ERRED : EXIT_PASSED;
}

static ExitStatus run(const Invocation *call)
{
    if (!call->options[OPTION_FROM].is_set || !call->options[OPTION_TO].is_set)
        return usage_error(call, "give the first and last trigger times, with --from and --to");
    if (call->options[OPTION_NO_HISTORY].is_set)
        return usage_error(call,
                           "a backfill only records, so --no-history leaves it nothing to do");
    return errands_perform(call, &(ErrandWork){.perform = fill});
}

const Command backfill_command = {
    .name = "backfill",
    .usage = "[OPTION]... MONITOR --from TIME --to TIME",
    .summary = "record results for past trigger times",
    .details = "Runs the monitor at each trigger time from --from to --to, so that change and "
               "anomaly rules have a baseline from the first day. A rule whose filters do not "
               "depend on the trigger time is left out. Exits with 3 if a rule erred; failures "
               "in the past are no error.",
    .examples = EXAMPLES("backfill orders.yaml --from 2025-04-01 --to 2025-06-14",
                         "backfill events.yaml --from 2025-06-12 --to 2025-06-15 --every 1h"),
    .most_operands = 1,
    .run = run,
};
