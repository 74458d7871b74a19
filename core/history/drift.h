/* A table's columns as they are recorded, and how two such records differ. */
#pragma once

#include "core/db/catalog.h"
#include "core/monitor/assertion.h"

typedef struct Drift {
    unsigned changes;     /* SchemaChanges */
    Strings descriptions; /* each names its column */
} Drift;

/* A blob: the name and the declared type of each column in turn, each ended by a NUL. */
Value schema_snapshot(Arena *arena, const Table *table);

/* Both are snapshots whose bytes are terminated. */
Drift schema_drift(Arena *arena, const Value *before, const Value *after);
