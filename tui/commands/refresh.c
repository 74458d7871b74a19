#include "core/report/refreshed.h"
#include "core/report/results.h"
#include "tui/commands/errand.h"
#include "tui/commands/output.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum { SAMPLE_ROWS = 5 };

static bool is_set(const Errand *errand, OptionId id)
{
    return errand->call->options[id].is_set;
}

static const Refresh *try_refresh(Errand *errand, bool is_dry, const Refresh *confirmed)
{
    const RefreshOptions options = {errand->run, is_dry, is_set(errand, OPTION_FORCE),
                                    is_dry ? SAMPLE_ROWS : 0, .confirmed = confirmed};
    return refresh_run(errand->arena, errand->job, &options, &errand->diagnostics);
}

/* What was typed before the figures were shown is no answer to them. */
static bool is_agreed(Page *page, int descriptor, const Refresh *plan)
{
    page_end_line(page);
    page_printf(page, INK_STRONG, "Nothing has changed yet. Refresh %s? [y/N]", plan->table);
    buffer_add_char(&page->text, ' ');
    tcflush(STDIN_FILENO, TCIFLUSH);
    if (!output_write(page, descriptor))
        return false;
    page->column = 0;
    char *line = NULL;
    size_t size = 0;
    const bool is_answered = getline(&line, &size, stdin) > 0 && strchr(line, '\n');
    if (is_answered) {
        line[strcspn(line, "\r\n")] = '\0';
    } else {
        page_end_line(page);
        output_write(page, descriptor);
    }
    const bool is_yes = is_answered && (text_same_name(line, "y") || text_same_name(line, "yes"));
    free(line);
    return is_yes;
}

static bool confirm(Errand *errand, const Refresh *plan)
{
    const bool is_table = errand->call->format == OUTPUT_TABLE;
    const int descriptor = is_table ? STDOUT_FILENO : STDERR_FILENO;
    Page page = output_page(errand->arena, descriptor);
    if (is_table)
        errand_flush(errand);
    report_refresh(&page, plan);
    if (plan->outcome)
        report_outcome(&page, plan->outcome);
    return is_agreed(&page, descriptor, plan);
}

/* NULL if the user declines; `*plan` is then what they were shown. */
static const Refresh *ask_and_refresh(Errand *errand, const Refresh **plan)
{
    for (;;) {
        *plan = try_refresh(errand, true, NULL);
        if ((*plan)->end != REFRESH_POSSIBLE)
            return *plan;
        if (!confirm(errand, *plan))
            return NULL;
        const Refresh *refresh = try_refresh(errand, false, *plan);
        if (refresh->end != REFRESH_OUTGROWN)
            return refresh;
        Page page = output_page(errand->arena, STDERR_FILENO);
        report_refresh_conclusion(&page, refresh);
        output_write(&page, STDERR_FILENO);
    }
}

static ExitStatus report_declined(Errand *errand, const Refresh *plan)
{
    diagnose_error(&errand->diagnostics, NULL, "not confirmed: %s is as before", plan->table);
    Refresh declined = *plan;
    declined.end = REFRESH_FAILED;
    json_set_refresh(errand->arena, errand->json, &declined);
    return EXIT_ERRED;
}

static ExitStatus report(Errand *errand, const Refresh *refresh)
{
    static const char remedy[] = "--force goes ahead all the same";
    const bool is_table = errand->call->format == OUTPUT_TABLE;
    if (is_table)
        report_refresh(&errand->page, refresh);
    if (refresh->outcome)
        errand_report_outcome(errand, refresh->outcome);
    if (is_table) {
        report_refresh_conclusion(&errand->page, refresh);
        if (refresh->end == REFRESH_REFUSED)
            page_add_paragraph(&errand->page, INK_PLAIN, 0,
                               arena_printf(errand->arena, "If that is meant, %s.", remedy));
    } else {
        json_set_refresh(errand->arena, errand->json, refresh);
        if (refresh->end == REFRESH_REFUSED)
            FOR_EACH (objection, &refresh->objections)
                diagnose_error(&errand->diagnostics, NULL, "%s (%s)", objection->message, remedy);
    }
    return refresh_exit_status(refresh, is_set(errand, OPTION_STRICT));
}

/* A monitor that came through standard input has used it up. */
static bool can_ask(const Errand *errand)
{
    return is_interactive() && !text_equal(errand->path, "-");
}

static ExitStatus perform(Errand *errand)
{
    const bool asks = !is_set(errand, OPTION_DRY_RUN) && !is_set(errand, OPTION_YES);
    const char *obstacle = refresh_obstacle(errand->job);
    if (!obstacle && asks && !can_ask(errand))
        obstacle = "there is no terminal to ask on, so nothing was changed: give --yes to refresh, "
                   "or --dry-run to see the figures";
    if (obstacle) {
        diagnose_error(&errand->diagnostics, NULL, "%s", obstacle);
        return EXIT_INVALID;
    }
    if (errand->call->format == OUTPUT_TABLE) {
        const Subject subject = errand_subject(errand);
        report_subject(&errand->page, &subject);
    }
    if (!asks)
        return report(errand, try_refresh(errand, is_set(errand, OPTION_DRY_RUN), NULL));
    const Refresh *plan, *refresh = ask_and_refresh(errand, &plan);
    return refresh ? report(errand, refresh) : report_declined(errand, plan);
}

static ExitStatus run(const Invocation *call)
{
    if (call->options[OPTION_DRY_RUN].is_set && call->options[OPTION_YES].is_set)
        return usage_error(call, "give either --dry-run or --yes");
    /* A limit on the size of files is then an error like a full disk, and is rolled back. */
    signal(SIGXFSZ, SIG_IGN);
    return errands_perform(call, &(ErrandWork){perform, .judges = true, .deed = "applied"});
}

const Command refresh_command = {
    .name = "refresh",
    .usage = "[OPTION]... MONITOR [--dry-run | --yes]",
    .summary = "clean the table and fill it from its source",
    .details = "Does what the monitor's extract says, in one transaction: deletes the rows that "
               "preClean or expire matches, reads the query, leaves one row for each key, and runs "
               "the rules. Nothing changes if a step or a High rule fails or, without --force, if "
               "it looks like a loss. On a terminal it shows the figures and asks first.",
    .examples = EXAMPLES("refresh extract.yaml --dry-run",
                         "refresh extract.yaml --yes --trigger-time 2025-06-15"),
    .most_operands = 1,
    .run = run,
};
