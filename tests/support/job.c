#include "tests/support/job.h"

Job *job_set_up(const JobSetup *setup)
{
    Diagnostics own = {.arena = test_arena};
    Diagnostics *diagnostics = setup->diagnostics ? setup->diagnostics : &own;
    const char *at = setup->at ? setup->at : "2025-06-15T08:00:00Z";
    Inputs inputs = {.database = setup->database,
                     .trigger_time = phrase_new(test_arena, "--trigger-time", at)};
    for (size_t i = 0; i < COUNT_OF(setup->variables) && setup->variables[i]; i++)
        assignments_add(test_arena, &inputs.assignments, setup->variables[i], diagnostics);
    const Source *source = phrase_new(test_arena, "m.yaml", setup->monitor)->source;
    Job *job = job_bind(test_arena, monitor_load(test_arena, source, "m.yaml", diagnostics),
                        &inputs, diagnostics);
    if (own.errors)
        fail_msg("%s", diagnostics_listed(&own));
    return job;
}

const char *monitor_of_t(const char *filter, const char *rules)
{
    Buffer text = {0};
    buffer_add(&text, "datasets:\n  - {tables: t, dataSource: {path: data.db}, filter: ");
    buffer_add_quoted(&text, filter ? filter : "", '\'');
    buffer_printf(&text, "}\nrules:\n%s", rules);
    return buffer_finish(&text, test_arena);
}

const char *diagnostics_listed(const Diagnostics *diagnostics)
{
    Buffer text = {0};
    FOR_EACH (diagnostic, diagnostics) {
        const Phrase *phrase = diagnostic->phrase;
        if (phrase) {
            const Position position =
                source_position(phrase->source, phrase_source_span(phrase, diagnostic->span).start);
            buffer_printf(&text, "%zu:%zu: ", position.line, position.column);
        }
        buffer_printf(&text, "%s: %s\n", level_name(diagnostic->level), diagnostic->message);
    }
    return buffer_finish(&text, test_arena);
}
