#include "tui/tasks/sample_copy.h"

Sample sample_copy(Arena *arena, const Sample *sample)
{
    Sample copy = {0};
    if (!sample)
        return copy;
    FOR_EACH (name, &sample->columns)
        LIST_PUSH(arena, &copy.columns, arena_strdup(arena, *name));
    FOR_EACH (row, &sample->rows) {
        Value *values = ARENA_ARRAY(arena, Value, copy.columns.count);
        for (size_t i = 0; i < copy.columns.count; i++)
            values[i] = value_copy(arena, &(*row)[i]);
        LIST_PUSH(arena, &copy.rows, values);
    }
    return copy;
}
