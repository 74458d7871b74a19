#include "tests/support/outcome.h"

const Outcome *outcome_of(const char *filter, const RulesToRun *run)
{
    Diagnostics diagnostics = {.arena = test_arena};
    const RunOptions options = {
        .jobs = run->jobs, .memory_limit = run->memory_limit, .cancel = run->cancel};
    return run_job(test_arena, job_from(monitor_of_t(filter, run->rules)), &options, &diagnostics);
}

const char *outcome_summary(const Outcome *outcome)
{
    Strings parts = {0};
    FOR_EACH (result, &outcome->results) {
        const char *status = status_name(result->status);
        LIST_PUSH(test_arena, &parts,
                  result->has_value ? arena_printf(test_arena, "%s %s", status,
                                                   number_text(test_arena, result->value))
                                    : status);
    }
    return text_join(test_arena, &parts, ", ");
}

const char *outcome_notes(const Outcome *outcome, size_t result)
{
    return text_join(test_arena, &outcome->results.items[result].notes, "\n");
}

const char *numbers_up_to(int count)
{
    return arena_printf(
        test_arena, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)",
        count);
}
