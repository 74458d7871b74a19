#include "tui/tasks/monitor_snapshot.h"

#include <string.h>

static const Phrase *phrase_copy(Arena *arena, const Phrase *phrase)
{
    return phrase ? phrase_new(arena, phrase->source->name, phrase->text) : NULL;
}

MonitorSnapshot snapshot_copy(Arena *arena, const MonitorSnapshot *snapshot)
{
    const Inputs *inputs = &snapshot->inputs;
    MonitorSnapshot copy = {arena_strdup(arena, snapshot->path),
                            arena_strdup(arena, snapshot->text), *inputs};
    copy.inputs.database = inputs->database ? arena_strdup(arena, inputs->database) : NULL;
    copy.inputs.trigger_time = phrase_copy(arena, inputs->trigger_time);
    copy.inputs.assignments = (Assignments){0};
    FOR_EACH (given, &inputs->assignments)
        LIST_PUSH(arena, &copy.inputs.assignments,
                  (Assignment){phrase_copy(arena, given->name), phrase_copy(arena, given->value),
                               given->given_as});
    return copy;
}

const Monitor *snapshot_monitor(Arena *arena, const MonitorSnapshot *snapshot,
                                Diagnostics *diagnostics)
{
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){snapshot->path, snapshot->text, strlen(snapshot->text)};
    return monitor_load(arena, source, snapshot->path, diagnostics);
}

Job *snapshot_job(Arena *arena, const MonitorSnapshot *snapshot)
{
    Diagnostics shown_elsewhere = {.arena = arena};
    const Monitor *monitor = snapshot_monitor(arena, snapshot, &shown_elsewhere);
    return job_bind(arena, monitor, &snapshot->inputs, &shown_elsewhere);
}

const Check *target_check(const Target *target, size_t rule)
{
    FOR_EACH (check, &target->checks)
        if (check->rule->number == rule)
            return check;
    return NULL;
}
