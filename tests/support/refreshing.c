#include "tests/support/refreshing.h"

#include "tests/support/job.h"

#include <inttypes.h>

const char *refresh_monitor(const char *extract, const char *rules)
{
    return arena_printf(test_arena,
                        "datasets: [{tables: t, dataSource: {path: data.db}}]\n"
                        "extract: {%s%s}\nrules: [%s]\n",
                        text_starts_with(extract, "query") ? "source: {path: source.db}, " : "",
                        extract, rules ? rules : "");
}

Refreshed refresh_with(const char *monitor, RefreshOptions options)
{
    Diagnostics diagnostics = {.arena = test_arena};
    const Refresh *refresh = refresh_run(test_arena, job_from(monitor), &options, &diagnostics);
    Strings lines = refresh->notes;
    FOR_EACH (objection, &refresh->objections)
        LIST_PUSH(test_arena, &lines, objection->message);
    LIST_PUSH(test_arena, &lines, diagnostics_listed(&diagnostics));
    return (Refreshed){refresh, text_join(test_arena, &lines, "\n")};
}

const char *refresh_figures(const Refresh *refresh)
{
    const RefreshFigures *figures = &refresh->figures;
    return arena_printf(test_arena,
                        "%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64,
                        figures->read, figures->deleted, figures->inserted, figures->updated,
                        figures->lost, figures->after);
}
