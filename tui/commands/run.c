#include "core/run/rows.h"
#include "tui/commands/errand.h"

#include <string.h>

static void add_shell_word(Buffer *line, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_-+=.,:/@%";
    const bool needs_quotes = !*word || word[strspn(word, plain)];
    buffer_add(line, needs_quotes ? " '" : " ");
    for (; *word; word++) {
        if (*word == '\'')
            buffer_add(line, "'\\'");
        buffer_add_char(line, *word);
    }
    buffer_add(line, needs_quotes ? "'" : "");
}

static void add_option(Buffer *line, OptionId id, const char *value)
{
    buffer_printf(line, " --%s", option_table[id].name);
    add_shell_word(line, value);
}

/* The command that shows the rows behind `result`, with the options that decide which they are. */
static const char *rows_command_line(Errand *errand, const Result *result)
{
    static const OptionId kept[] = {OPTION_DB, OPTION_FILTER, OPTION_VARS, OPTION_VAR,
                                    OPTION_TRIGGER_TIME};
    const BoundRule *rule = result->check->rule;
    Buffer line = {0};
    buffer_add(&line, "dqmon rows");
    if (errand->path)
        add_shell_word(&line, errand->path);
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        FOR_EACH (value, &errand->call->options[kept[i]].texts)
            add_option(&line, kept[i], *value);
    if (!errand->path || errand->job->targets.count > 1)
        add_option(&line, OPTION_TABLE, result->target->name);
    add_option(&line, OPTION_RULE,
               errand->path ? arena_printf(errand->arena, "%zu", rule->number) : rule->assertion);
    return buffer_finish(&line, errand->arena);
}

static void add_way_to_rows(Errand *errand, const Outcome *outcome)
{
    const Result *worst = NULL;
    FOR_EACH (result, &outcome->results)
        if ((result->status == STATUS_FAIL || result->status == STATUS_WARN) &&
            rule_has_failed_rows(result->check->rule) && (!worst || result->status < worst->status))
            worst = result;
    if (!worst)
        return;
    page_add(&errand->page, INK_FAINT, "See the rows: ");
    page_add(&errand->page, INK_PLAIN, rows_command_line(errand, worst));
    page_end_line(&errand->page);
}

static bool has_checks(const Job *job)
{
    FOR_EACH (target, &job->targets)
        if (target->checks.count)
            return true;
    return false;
}

static ExitStatus judge(Errand *errand)
{
    if (!has_checks(errand->job)) {
        diagnose_error(&errand->diagnostics, NULL, "there are no rules to run: %s",
                       !errand->path              ? "give one, such as --rule 'row_count > 0'"
                       : errand->job->rules.count ? "each is disabled, or for another table"
                                                  : "add \"rules:\" to the monitor");
        return EXIT_INVALID;
    }
    const Outcome *outcome =
        run_job(errand->arena, errand->job, &errand->run, &errand->diagnostics);
    if (errand->call->format != OUTPUT_TABLE)
        return errand_report_outcome(errand, outcome);
    const Subject subject = errand_subject(errand);
    report_subject(&errand->page, &subject);
    const ExitStatus status = errand_report_outcome(errand, outcome);
    add_way_to_rows(errand, outcome);
    return status;
}

static ExitStatus run(const Invocation *call)
{
    return errands_perform(call, &(ErrandWork){judge, .judges = true});
}

const Command run_command = {
    .name = "run",
    .usage = "[OPTION]... MONITOR...",
    .summary = "judge the rules",
    .details = "Measures each rule, judges it and records the result in the history. A MONITOR is "
               "a file, a directory of them, or - for standard input. Exits with 0 if all is "
               "well, 1 if a rule failed, 2 if a monitor is invalid, 3 on an error, and 4 if a "
               "dataset filter matched nothing.",
    .examples = EXAMPLES("run orders.yaml --var REGION=EU --trigger-time 2025-06-15",
                         "run monitors/ --format junit > report.xml",
                         "run --db shop.db --table orders --rule 'missing_count(email) = 0'"),
    .most_operands = SIZE_MAX,
    .own_format = OUTPUT_JUNIT,
    .run = run,
};
