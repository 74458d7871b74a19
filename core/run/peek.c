#include "core/run/peek.h"

#include "core/base/map.h"
#include "core/db/sql.h"
#include "core/run/sample.h"

#include <stdlib.h>
#include <string.h>

enum { RUNS = 256, RUN_LENGTH = 16, MOST_VALUES = 50 };

static Sample sample_column(Arena *arena, Connection *connection, const Table *table,
                            const Column *column)
{
    Sample sample = {0};
    LIST_PUSH(arena, &sample.columns, column->name);
    const Scan scan = {.arena = arena,
                       .snapshot = snapshot_new(arena, connection, 1),
                       .table = table,
                       .from = table->sql,
                       .layout = layout_survey(arena, connection, table)};
    const Selection selection = {
        .within = scan.layout ? row_set_sample(arena, scan.layout, RUNS, RUN_LENGTH) : NULL};
    /* Bridged gaps add rows, and the last run must not be cut off. */
    const size_t limit = (size_t)RUNS * RUN_LENGTH * (scan.layout ? 4 : 1);
    return sample_gather(&scan, &selection, limit, &sample) ? (Sample){0} : sample;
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

static void find_commonest(Arena *arena, Arena *scratch, const Sample *sample, Peek *peek)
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
        if (index == occurrences.count)
            LIST_PUSH(scratch, &occurrences, (Occurrence){literal, *row, 0});
        occurrences.items[index].count++;
    }
    if (occurrences.count)
        qsort(occurrences.items, occurrences.count, sizeof(Occurrence), by_frequency);
    for (size_t i = 0; i < MIN(occurrences.count, MOST_VALUES); i++) {
        const double share = (double)occurrences.items[i].count / (double)sample->rows.count;
        LIST_PUSH(arena, &peek->commonest,
                  (CommonValue){value_copy(arena, occurrences.items[i].value), share});
    }
}

Peek peek_column(Arena *arena, Connection *connection, const Table *table, const Column *column)
{
    Arena *scratch = arena_new();
    const Sample sample = sample_column(scratch, connection, table, column);
    Peek peek = {0};
    find_commonest(arena, scratch, &sample, &peek);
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
