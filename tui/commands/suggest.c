#include "core/report/json.h"
#include "core/suggest/writing.h"
#include "tui/commands/command.h"
#include "tui/commands/interrupt.h"
#include "tui/commands/output.h"

#include <unistd.h>

static const Monitor *start_monitor(const Invocation *call, Diagnostics *diagnostics)
{
    const char *table = call->options[OPTION_TABLE].text;
    const NewMonitor wanted = {
        .database = call->options[OPTION_DB].text, .table = table, .name = table};
    const Phrase *text =
        phrase_new(call->arena, "dqmon", literal_monitor_text(call->arena, &wanted));
    return monitor_load(call->arena, text->source, NULL, diagnostics);
}

static const char *with_preface(Arena *arena, const char *monitor, const Advice *advice)
{
    Buffer text = {0};
    comment_write(&text,
                  arena_printf(arena,
                               "Suggested by dqmon from %s. Every rule passes today; keep those "
                               "that say what should be true.",
                               text_counted(arena, advice->rows, "row")),
                  0, "\n");
    FOR_EACH (remark, &advice->remarks)
        comment_write(&text, *remark, 0, "\n");
    buffer_add(&text, monitor);
    return buffer_finish(&text, arena);
}

static void add_json(Page *page, const Subject *subject, const Advice *advice, const char *monitor)
{
    json_t *report = json_of_subject(page->arena, subject), *rules = json_array();
    FOR_EACH (rule, &advice->rules)
        json_array_append_new(rules,
                              json_pack("{so so}", "assertion", json_of_text(rule->assertion),
                                        "reason", json_of_text(rule->reason)));
    json_object_set_new(report, "status",
                        json_string(status_name(monitor ? STATUS_PASS : STATUS_ERROR)));
    json_object_set_new(report, "rows", monitor ? json_integer(advice->rows) : json_null());
    json_object_set_new(report, "rules", rules);
    json_object_set_new(report, "remarks", json_of_texts(&advice->remarks));
    json_object_set_new(report, "monitor", json_of_text(monitor));
    json_write(&page->text, report);
    buffer_add_char(&page->text, '\n');
    json_decref(report);
}

/* The monitor's text, or NULL after an error. */
static const char *suggest(const Invocation *call, const Monitor *monitor, const Inputs *inputs,
                           Advice *advice, Diagnostics *diagnostics)
{
    RunOptions options = invocation_run_options(call);
    options.cancel = interrupt_watch(call->options[OPTION_TIMEOUT].number);
    options.progress = output_progress();
    progress_update(options.progress, call->options[OPTION_TABLE].text, 0);
    *advice = suggest_rules(call->arena, monitor, inputs, 0, &options);
    const Edited edited =
        advice->error ? (Edited){.refusal = advice->error}
                      : suggestions_add(call->arena, monitor->datasets.items[0], &advice->rules);
    if (edited.text)
        return with_preface(call->arena, edited.text, advice);
    diagnose_error(diagnostics, NULL, "%s", edited.refusal);
    return NULL;
}

static ExitStatus run(const Invocation *call)
{
    const Given *table = &call->options[OPTION_TABLE];
    if (!call->options[OPTION_DB].is_set || table->texts.count != 1 || text_is_blank(table->text))
        return usage_error(call, "give --db and one --table");
    Diagnostics diagnostics = {.arena = call->arena};
    const Inputs inputs = invocation_inputs(call, &diagnostics);
    const Monitor *monitor = start_monitor(call, &diagnostics);
    const Subject subject = {NULL, job_bind(call->arena, monitor, &inputs, &diagnostics),
                             &diagnostics};
    const bool is_valid = !diagnostics.errors;
    Advice advice = {0};
    const char *text = is_valid ? suggest(call, monitor, &inputs, &advice, &diagnostics) : NULL;

    Page page = output_page(call->arena, STDOUT_FILENO);
    if (call->format == OUTPUT_JSON)
        add_json(&page, &subject, &advice, text);
    else if (text)
        buffer_add(&page.text, text);
    else
        output_diagnostics(&diagnostics);
    output_write(&page, STDOUT_FILENO);
    return text ? EXIT_PASSED : is_valid ? EXIT_ERRED : EXIT_INVALID;
}

const Command suggest_command = {
    .name = "suggest",
    .usage = "[OPTION]... --db PATH --table NAME",
    .summary = "print a monitor that a table's data meets today",
    .details = "Reads the table about once, and prints a monitor with rules for its keys, missing "
               "and valid values, freshness and schema. Each has its reason as a comment, passes "
               "today, and leaves room for tomorrow's data.",
    .examples = EXAMPLES("suggest --db shop.db --table orders > orders.yaml"),
    .run = run,
};
