/* Quick looks at a column's data, for the editor's offers. */
#pragma once

#include "core/run/run.h"

typedef struct CommonValue {
    Value value;
    double share; /* of the rows looked at, from 0 to 1 */
} CommonValue;

typedef struct Peek {
    LIST(CommonValue) commonest; /* most frequent first, without NULL and blobs */
    bool has_newest;
    Instant newest; /* of the values that read as instants */
} Peek;

/* Looks at a few thousand rows from all over the table, its last ones too. Empty on failure. */
Peek peek_column(Arena *arena, Connection *connection, const Table *table, const Column *column);
