#include "core/report/counts.h"
#include "tui/commands/errand.h"

enum { SAMPLE_ROWS = 5 };

static const Preview *count_check(Errand *errand, Previewer *previewer, Target *target,
                                  const Check *check, const Preview *dataset)
{
    if (check->rule->filter && !check->error) {
        const PreviewRequest request = {errand->job, target, .check = check};
        return previewer_count(errand->arena, previewer, &request, &errand->run,
                               &errand->diagnostics);
    }
    const bool is_filtered = check->rule->metric->takes & METRIC_KEY_FILTER;
    Preview *preview = ARENA_NEW(errand->arena, Preview);
    preview->error = check->error;
    preview->matched = is_filtered ? dataset->matched : dataset->total;
    return preview;
}

static TableCounts count_table(Errand *errand, Previewer *previewer, Target *target)
{
    const bool shows_rows = errand->call->format == OUTPUT_TABLE;
    const PreviewRequest request = {errand->job, target,
                                    .sample_size = shows_rows ? SAMPLE_ROWS : 0};
    TableCounts counts = {.target = target};
    counts.dataset =
        previewer_count(errand->arena, previewer, &request, &errand->run, &errand->diagnostics);
    for (size_t i = 0; !counts.dataset->error && i < target->checks.count; i++)
        LIST_PUSH(errand->arena, &counts.rules,
                  count_check(errand, previewer, target, &target->checks.items[i], counts.dataset));
    return counts;
}

static bool has_error(const TableCounts *counts)
{
    FOR_EACH (rule, &counts->rules)
        if ((*rule)->error)
            return true;
    return counts->dataset->error;
}

static ExitStatus count(Errand *errand)
{
    const bool is_json = errand->call->format == OUTPUT_JSON;
    const bool shows_sql = errand->call->options[OPTION_SQL].is_set;
    const Subject subject = errand_subject(errand);
    if (!is_json)
        report_subject(&errand->page, &subject);

    ExitStatus status = EXIT_PASSED;
    json_t *tables = json_array();
    Previewer *previewer = previewer_new();
    FOR_EACH (target, &errand->job->targets) {
        const TableCounts counts = count_table(errand, previewer, target);
        if (is_json)
            json_array_append_new(tables, json_of_counts(errand->arena, &counts, shows_sql));
        else
            report_counts(&errand->page, &counts, shows_sql);
        if (has_error(&counts))
            status = EXIT_ERRED;
    }
    previewer_free(previewer);
    json_object_set_new(errand->json, "tables", tables);
    return status;
}

static ExitStatus run(const Invocation *call)
{
    return errands_perform(call, &(ErrandWork){.perform = count});
}

const Command preview_command = {
    .name = "preview",
    .usage = "[OPTION]... MONITOR",
    .summary = "count the rows that the filters match, term by term",
    .details = "Counts the rows that the dataset filter matches after each of its AND terms, and "
               "the rows that each rule would see. Nothing is judged or recorded.",
    .examples = EXAMPLES("preview orders.yaml --sql",
                         "preview --db shop.db --table orders --filter \"status = 'paid'\""),
    .most_operands = 1,
    .run = run,
};
