#include "tui/editor/trial.h"

#include "core/base/map.h"
#include "core/base/text.h"

#include <inttypes.h>

void trial_init(Trial *trial, const Inputs *inputs)
{
    *trial = (Trial){arena_new(), *inputs, instant_now()};
    trial->inputs.values_may_be_missing = true;
    trial->inputs.assignments = (Assignments){0};
    FOR_EACH (given, &inputs->assignments)
        trial_set_value(trial, given->name->text, given->value->text);
}

void trial_done(Trial *trial)
{
    arena_free(trial->arena);
}

const char *trial_value(const Trial *trial, const char *name)
{
    FOR_EACH (given, &trial->inputs.assignments)
        if (text_equal(given->name->text, name))
            return given->value->text;
    return NULL;
}

void trial_set_value(Trial *trial, const char *name, const char *value)
{
    Assignments *all = &trial->inputs.assignments;
    size_t kept = 0;
    FOR_EACH (given, all)
        if (!text_equal(given->name->text, name))
            all->items[kept++] = *given;
    all->count = kept;
    if (value)
        LIST_PUSH(trial->arena, all,
                  (Assignment){.name = phrase_new(trial->arena, "trial value", name),
                               .value = phrase_new(trial->arena, "trial value", value)});
}

void trial_set_trigger(Trial *trial, const char *text)
{
    trial->inputs.trigger_time = text ? phrase_new(trial->arena, "trigger time", text) : NULL;
}

bool trial_renew(Trial *trial, int seconds)
{
    Instant now = instant_now();
    if (trial->inputs.trigger_time || now - trial->now <= seconds * INSTANT_SECOND)
        return false;
    trial->now = now;
    return true;
}

Inputs trial_inputs(Arena *arena, const Trial *trial, const Monitor *monitor)
{
    Map declared = {0};
    FOR_EACH (variable, &monitor->variables)
        if ((*variable)->name)
            map_intern(arena, &declared, (*variable)->name->text, 0);

    Inputs inputs = trial->inputs;
    inputs.assignments = (Assignments){0};
    size_t unused;
    FOR_EACH (given, &trial->inputs.assignments)
        if (map_find(&declared, given->name->text, &unused))
            LIST_PUSH(arena, &inputs.assignments, *given);
    if (!inputs.trigger_time)
        inputs.trigger_time = phrase_new(
            arena, "trigger time", arena_printf(arena, "%" PRId64, trial->now / INSTANT_SECOND));
    return inputs;
}
