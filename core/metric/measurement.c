#include "core/metric/measurement.h"

static const char *copy_if_any(Arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

Measurement measurement_copy(Arena *arena, const Measurement *measurement)
{
    Measurement copy = *measurement;
    copy.error = copy_if_any(arena, measurement->error);
    copy.empty_term = copy_if_any(arena, measurement->empty_term);
    copy.notes = (Strings){0};
    FOR_EACH (note, &measurement->notes)
        LIST_PUSH(arena, &copy.notes, arena_strdup(arena, *note));
    return copy;
}
