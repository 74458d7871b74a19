#include "core/run/peek.h"

#include "core/base/map.h"
#include "core/db/sql.h"
#include "core/run/sample.h"

#include <stdlib.h>
#include <string.h>

enum { RUNS = 256, RUN_LENGTH = 16, MOST_ROWS = 4 * RUNS * RUN_LENGTH, MOST_VALUES = 50 };

static Sample sample_column(Arena *arena, Connection *connection, const Table *table,
                            const Column *column, bool *saw_all)
{
    Sample sample = {0};
    LIST_PUSH(arena, &sample.columns, column->name);
    Scan scan = scan_alone(arena, connection, table);
    scan.layout = layout_survey(arena, connection, table);
    Selection selection = {0};
    if (scan.layout && scan.layout->rows > (int64_t)RUNS * RUN_LENGTH)
        selection.within = row_set_sample(arena, scan.layout, RUNS, RUN_LENGTH);
    if (sample_gather(&scan, &selection, MOST_ROWS, &sample))
        return (Sample){0};
    *saw_all = !selection.within && sample.rows.count < MOST_ROWS;
    return sample;
}

typedef struct Occurrence {
    const char *literal;
    const Value *value;
    size_t count;
} Occurrence;

static int by_frequency(const void *a, const void *b)
{
    const Occurrence *first = a, *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->literal, second->literal);
}

static void find_commonest(Arena *arena, Arena *scratch, const Sample *sample, bool saw_all,
                           Peek *peek)
{
    LIST(Occurrence) occurrences = {0};
    Map literals = {0};
    FOR_EACH (row, &sample->rows) {
        if ((*row)->type == VALUE_NULL || (*row)->type == VALUE_BLOB)
            continue;
        Buffer text = {0};
        sql_add_value(&text, *row);
        const char *literal = buffer_finish(&text, scratch);
        const size_t index = map_intern(scratch, &literals, literal, occurrences.count);
        if (index >= occurrences.count)
            LIST_PUSH(scratch, &occurrences, (Occurrence){literal, *row, 0});
        occurrences.items[index].count++;
    }
    if (occurrences.count)
        qsort(occurrences.items, occurrences.count, sizeof(Occurrence), by_frequency);
    for (size_t i = 0; i < MIN(occurrences.count, MOST_VALUES); i++) {
        const Occurrence *common = &occurrences.items[i];
        LIST_PUSH(
            arena, &peek->commonest.values,
            (CommonValue){value_copy(arena, common->value), saw_all ? (int64_t)common->count : 0});
    }
}

Peek peek_column(Arena *arena, Connection *connection, const Table *table, const Column *column)
{
    Arena *scratch = arena_new();
    bool saw_all = false;
    const Sample sample = sample_column(scratch, connection, table, column, &saw_all);
    Peek peek = {.commonest.column = column};
    find_commonest(arena, scratch, &sample, saw_all, &peek);
    FOR_EACH (row, &sample.rows) {
        Instant instant;
        if (!value_as_instant(*row, connection_options(connection).zone, &instant))
            continue;
        peek.newest = peek.has_newest ? MAX(peek.newest, instant) : instant;
        peek.has_newest = true;
    }
    arena_free(scratch);
    return peek;
}
