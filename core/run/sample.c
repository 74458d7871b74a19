#include "core/run/sample.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/scan/sweep.h"

enum { LONGEST_VALUE = 1000 };

static Value copy_cut_short(Arena *arena, Value value)
{
    if (value.type < VALUE_TEXT || value.length <= LONGEST_VALUE)
        return value_copy(arena, &value);
    if (value.type == VALUE_BLOB) {
        value.length = LONGEST_VALUE;
        return value_copy(arena, &value);
    }
    Buffer text = {0};
    buffer_add_bytes(&text, value.bytes, utf8_fit(value.bytes, value.length, LONGEST_VALUE));
    buffer_add(&text, "...");
    value.length = (uint32_t)text.length;
    value.bytes = buffer_finish(&text, arena);
    return value;
}

Sample sample_of_table(Arena *arena, const Table *table)
{
    Sample sample = {0};
    FOR_EACH (column, &table->columns)
        if (!column->hidden)
            LIST_PUSH(arena, &sample.columns, arena_strdup(arena, column->name));
    return sample;
}

void sample_add_row(Arena *arena, Sample *sample, const Value *values)
{
    Value *row = ARENA_ARRAY(arena, Value, sample->columns.count);
    for (size_t i = 0; i < sample->columns.count; i++)
        row[i] = copy_cut_short(arena, values[i]);
    LIST_PUSH(arena, &sample->rows, row);
}

typedef struct Copier {
    Sink sink;
    Arena *arena;
    Sample *sample;
    size_t limit;
    Value *row;
    size_t received;
} Copier;

static void copy_values(Sink *sink, size_t first, size_t count, sqlite3_value **arguments)
{
    Copier *copier = (Copier *)sink;
    Sample *sample = copier->sample;
    if (sink->is_full)
        return;
    if (!copier->received)
        copier->row = ARENA_ARRAY(copier->arena, Value, sample->columns.count);
    for (size_t i = 0; i < count; i++)
        copier->row[first + i] = copy_cut_short(copier->arena, value_of_argument(arguments[i]));
    copier->received = (copier->received + count) % sample->columns.count;
    if (!copier->received)
        LIST_PUSH(copier->arena, &sample->rows, copier->row);
    sink->is_full = sample->rows.count == copier->limit;
}

const char *sample_gather(const Scan *scan, const Selection *selection, size_t limit,
                          Sample *sample)
{
    Arena *arena = scan->arena;
    if (!limit)
        return NULL;
    Copier copier = {.sink.take = copy_values, .arena = arena, .sample = sample, .limit = limit};
    Sweep sweep = {.route = {.within = selection->within, .test = selection->test},
                   .sinks = (Sink *[]){&copier.sink},
                   .order = ORDER_TABLE};
    FOR_EACH (column, &sample->columns)
        LIST_PUSH(arena, &sweep.arguments, sql_name(arena, *column));
    Scan source = *scan;
    if (!selection->within) {
        source.from = arena_printf(arena, "(SELECT %s FROM %s WHERE %s LIMIT %zu)",
                                   text_join(arena, &sweep.arguments, ", "), scan->from,
                                   selection->sql ? selection->sql : "1", limit);
        LIST_PUSH(arena, &sweep.route.conditions, "1");
    }
    return sweep_quietly(&source, &sweep).message;
}
