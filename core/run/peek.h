/* Quick looks at a column's data, for the editor's offers. */
#pragma once

#include "core/filter/complete.h"

typedef struct Peek {
    CommonValues commonest; /* without NULL and blobs; `rows` is 0 unless all rows were seen */
    bool has_newest;
    Instant newest; /* of the values that read as instants */
} Peek;

/* Looks at a few thousand rows from all over the table, its last ones too. Empty on failure. */
Peek peek_column(Arena *arena, Connection *connection, const Table *table, const Column *column);
