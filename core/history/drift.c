#include "core/history/drift.h"

#include "core/base/text.h"

#include <string.h>

typedef struct RecordedColumn {
    const char *name, *type;
    bool is_kept;
} RecordedColumn;

typedef LIST(RecordedColumn) RecordedColumns;

Value schema_snapshot(Arena *arena, const Table *table)
{
    Buffer bytes = {0};
    FOR_EACH (column, &table->columns) {
        buffer_add_bytes(&bytes, column->name, strlen(column->name) + 1);
        buffer_add_bytes(&bytes, column->type, strlen(column->type) + 1);
    }
    const uint32_t length = (uint32_t)bytes.length;
    return (Value){VALUE_BLOB, length, .bytes = buffer_finish(&bytes, arena)};
}

static RecordedColumns declarations(Arena *arena, const Value *snapshot)
{
    RecordedColumns columns = {0};
    const char *end = snapshot->bytes + snapshot->length;
    for (const char *name = snapshot->bytes; name < end;) {
        const char *type = name + strlen(name) + 1;
        if (type >= end)
            break;
        LIST_PUSH(arena, &columns, (RecordedColumn){.name = name, .type = type});
        name = type + strlen(type) + 1;
    }
    return columns;
}

/* Looks from `start` on, and around, since columns mostly keep their order. */
static RecordedColumn *find(const RecordedColumns *columns, const char *name, size_t start)
{
    for (size_t i = 0; i < columns->count; i++) {
        RecordedColumn *column = &columns->items[(start + i) % columns->count];
        if (text_same_name(column->name, name))
            return column;
    }
    return NULL;
}

static const char *type_text(const char *type)
{
    return *type ? type : "no type";
}

static void note(Arena *arena, Drift *drift, SchemaChange change, const char *description)
{
    drift->changes |= change;
    LIST_PUSH(arena, &drift->descriptions, description);
}

Drift schema_drift(Arena *arena, const Value *before, const Value *after)
{
    const RecordedColumns old = declarations(arena, before), new = declarations(arena, after);
    Drift drift = {0};
    Strings moves = {0};
    size_t was = 0;
    for (size_t at = 0; at < new.count; at++) {
        const RecordedColumn *column = &new.items[at];
        RecordedColumn *former = find(&old, column->name, was);
        if (!former) {
            note(arena, &drift, SCHEMA_COLUMN_ADD,
                 arena_printf(arena, "column \"%s\" was added", column->name));
            continue;
        }
        was = (size_t)(former - old.items);
        former->is_kept = true;
        if (!column_types_equal(former->type, column->type))
            note(arena, &drift, SCHEMA_COLUMN_TYPE,
                 arena_printf(arena, "column \"%s\" changed from %s to %s", column->name,
                              type_text(former->type), type_text(column->type)));
        if (was != at)
            LIST_PUSH(arena, &moves,
                      arena_printf(arena, "column \"%s\" moved from position %zu to %zu",
                                   column->name, was + 1, at + 1));
    }
    FOR_EACH (column, &old)
        if (!column->is_kept)
            note(arena, &drift, SCHEMA_COLUMN_DELETE,
                 arena_printf(arena, "column \"%s\" was deleted", column->name));
    /* One dropped column moves all that follow it, so the first stands for the rest. */
    if (moves.count)
        note(arena, &drift, SCHEMA_COLUMN_INDEX,
             moves.count == 1
                 ? moves.items[0]
                 : arena_printf(arena, "%s, and %zu more moved", moves.items[0], moves.count - 1));
    return drift;
}
