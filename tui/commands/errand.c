#include "tui/commands/errand.h"

#include "core/db/database_file.h"
#include "core/monitor/listing.h"
#include "core/monitor/places.h"
#include "core/report/diagnostics.h"
#include "core/report/results.h"
#include "tui/commands/interrupt.h"
#include "tui/commands/output.h"
#include "tui/commands/selection.h"

#include <string.h>
#include <unistd.h>

/* What the errands of one call have in common. */
typedef struct ErrandBatch {
    const Invocation *call;
    const ErrandWork *work;
    Strings paths;
    Inputs inputs;
    Diagnostics input_problems;
    Junit junit;
    size_t verdicts[STATUS_SKIP + 1];
} ErrandBatch;

Subject errand_subject(const Errand *errand)
{
    const bool is_piped = errand->path && text_equal(errand->path, "-");
    return (Subject){is_piped ? "<stdin>" : errand->path, errand->job, &errand->diagnostics};
}

ExitStatus errand_report_outcome(Errand *errand, const Outcome *outcome)
{
    errand->outcome = outcome;
    if (errand->call->format == OUTPUT_TABLE)
        report_outcome(&errand->page, outcome);
    return outcome_exit_status(outcome, errand->call->options[OPTION_STRICT].is_set);
}

static void print_diagnostics(Errand *errand, int descriptor)
{
    diagnostics_drop_repeats(&errand->diagnostics, 0);
    if (errand->call->format == OUTPUT_JSON ||
        errand->diagnostics_printed == errand->diagnostics.count)
        return;
    const char *path = errand->job ? errand_subject(errand).path : NULL;
    Page page = output_page(errand->arena, descriptor);
    report_diagnostics(&page, path ? path : "dqmon", &errand->diagnostics,
                       errand->diagnostics_printed);
    errand->diagnostics_printed = errand->diagnostics.count;
    output_write(&page, descriptor);
}

bool errand_flush(Errand *errand)
{
    print_diagnostics(errand, STDERR_FILENO);
    return output_write(&errand->page, STDOUT_FILENO);
}

static void bind_monitor(Errand *errand)
{
    const Given *options = errand->call->options;
    const size_t errors = errand->diagnostics.errors;
    if (errand->path) {
        errand->monitor = monitor_read(errand->arena, errand->path, &errand->diagnostics);
    } else {
        const MonitorArguments arguments = {options[OPTION_TABLE].texts, options[OPTION_RULE].texts,
                                            options[OPTION_FILTER].text};
        errand->monitor = monitor_from_arguments(errand->arena, &arguments, &errand->diagnostics);
    }
    /* All else that could be said of a file that cannot be read would be noise. */
    if (errand->path && !errand->monitor->item.node && errand->diagnostics.errors > errors)
        return;
    errand->job = job_bind(errand->arena, errand->monitor, &errand->inputs, &errand->diagnostics);
    if (errand->path && !errand->diagnostics.errors)
        job_select(errand->arena, errand->job, &options[OPTION_TABLE].texts,
                   &options[OPTION_RULE].texts, &errand->diagnostics);
}

static void add_json(Errand *errand, const ErrandWork *work, ExitStatus status)
{
    const Subject subject = errand_subject(errand);
    json_t *report = json_of_subject(errand->arena, &subject);
    if (work->judges || errand->outcome)
        json_set_outcome(errand->arena, report, errand->outcome);
    else
        json_object_set_new(report, "status",
                            json_string(status_name(status ? STATUS_ERROR : STATUS_PASS)));
    if (work->deed)
        json_object_set_new(report, work->deed, json_false());
    json_object_update(report, errand->json);
    json_write_members(&errand->page.text, report);
    buffer_add(&errand->page.text, "}\n");
    json_decref(report);
}

static RunOptions run_options(const Invocation *call)
{
    RunOptions run = invocation_run_options(call);
    run.cancel = interrupt_watch(call->options[OPTION_TIMEOUT].number);
    run.progress = output_progress();
    run.records = !call->options[OPTION_NO_HISTORY].is_set && !call->options[OPTION_RULE].is_set;
    return run;
}

/* Gives whether there is a point in going on to the next. */
static bool perform_errand(ErrandBatch *batch, size_t index, ExitStatus *worst)
{
    const Invocation *call = batch->call;
    Arena *arena = arena_new();
    Errand errand = {call,
                     arena,
                     batch->paths.items[index],
                     .inputs = batch->inputs,
                     .diagnostics = {.arena = arena, .errors = batch->input_problems.errors},
                     .page = output_page(arena, STDOUT_FILENO),
                     .json = json_object()};
    FOR_EACH (problem, &batch->input_problems)
        LIST_PUSH(arena, &errand.diagnostics, *problem);
    if (call->format == OUTPUT_JSON)
        buffer_add_char(&errand.page.text, '{');

    bind_monitor(&errand);
    errand.run = run_options(call);
    progress_update(errand.run.progress, errand.job ? errand.job->name : "", 0);
    const ExitStatus status =
        errand.diagnostics.errors ? EXIT_INVALID : batch->work->perform(&errand);
    diagnostics_drop_repeats(&errand.diagnostics, 0);
    *worst = exit_status_worse(*worst, status);
    batch->verdicts[errand.outcome ? outcome_status(errand.outcome) : STATUS_ERROR]++;

    const Subject subject = errand_subject(&errand);
    if (call->format == OUTPUT_JSON)
        add_json(&errand, batch->work, status);
    else if (call->format == OUTPUT_JUNIT)
        junit_add(&batch->junit, arena, &subject, errand.outcome);
    else if (batch->work->judges && errand.outcome && batch->paths.count > 1)
        page_end_line(&errand.page);
    if (batch->work->reports_diagnostics)
        print_diagnostics(&errand, STDOUT_FILENO);
    const bool is_heard = errand_flush(&errand);
    json_decref(errand.json);
    arena_free(arena);
    return is_heard && !interrupt_came();
}

static void print_ending(ErrandBatch *batch)
{
    Arena *arena = batch->call->arena;
    Page page = output_page(arena, STDOUT_FILENO);
    if (batch->call->format == OUTPUT_JUNIT)
        junit_finish(&batch->junit, &page.text);
    if (batch->call->format == OUTPUT_TABLE && batch->work->judges && batch->paths.count > 1)
        page_add_paragraph(&page, INK_STRONG, 0,
                           arena_printf(arena, "%s: %s",
                                        text_counted(arena, (int64_t)batch->paths.count, "monitor"),
                                        status_tally(arena, batch->verdicts)));
    output_write(&page, STDOUT_FILENO);
}

/* Gives NULL, or why the operand will not do. */
static const char *add_operand(const Invocation *call, const char *operand, Strings *paths)
{
    const size_t before = paths->count;
    if (file_is_database(operand))
        return arena_printf(call->arena,
                            "%s is a database, not a monitor; open it with \"dqmon %s\" to start "
                            "one, or give it as --db",
                            operand, operand);
    if (!path_is_directory(operand)) {
        LIST_PUSH(call->arena, paths, operand);
        return NULL;
    }
    if (call->command->most_operands == 1)
        return arena_printf(call->arena, "%s is a directory, and %s takes one monitor", operand,
                            call->command->name);
    const int error = monitors_list(call->arena, operand, paths);
    if (error)
        return arena_printf(call->arena, "cannot read %s: %s", operand, strerror(error));
    return paths->count == before
               ? arena_printf(call->arena, "there are no monitors (*.yaml) in %s", operand)
               : NULL;
}

static const char *find_paths(const Invocation *call, Strings *paths)
{
    const Given *options = call->options;
    if (!call->operands.count) {
        LIST_PUSH(call->arena, paths, NULL);
        if (!option_applies(&option_table[OPTION_TABLE], call->command->name))
            return "name a monitor";
        return options[OPTION_DB].is_set && options[OPTION_TABLE].is_set
                   ? NULL
                   : "name a monitor, or else give --db and --table";
    }
    if (options[OPTION_FILTER].is_set)
        return "--filter goes with --db and --table; a monitor has its own filters";
    const char *problem = NULL;
    for (size_t i = 0; !problem && i < call->operands.count; i++)
        problem = add_operand(call, call->operands.items[i], paths);
    return problem;
}

ExitStatus errands_perform(const Invocation *call, const ErrandWork *work)
{
    ErrandBatch batch = {call, work, .input_problems = {.arena = call->arena},
                         .junit = {.strict = call->options[OPTION_STRICT].is_set}};
    const char *problem = find_paths(call, &batch.paths);
    if (problem)
        return usage_error(call, "%s", problem);
    batch.inputs = invocation_inputs(call, &batch.input_problems);

    ExitStatus worst = EXIT_PASSED;
    for (size_t i = 0; i < batch.paths.count; i++)
        if (!perform_errand(&batch, i, &worst))
            break;
    print_ending(&batch);
    return worst;
}
