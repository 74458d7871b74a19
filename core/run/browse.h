/* A first look at a table, which costs the same however large the table is. */
#pragma once

#include "core/db/catalog.h"
#include "core/run/outcome.h"

enum { GLANCE_ROWS = 100, GLANCE_COUNT_LIMIT = 100000 };

typedef struct Glance {
    const char *error; /* why there are no rows to show */
    Sample sample;     /* the first GLANCE_ROWS rows, long values cut short */
    int64_t rows;      /* how many there are, or at least so many */
    bool exact;
} Glance;

Glance table_glance(Arena *arena, Connection *connection, const Table *table);
