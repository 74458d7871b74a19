/* The keys that a table's definition declares. */
#pragma once

#include "core/db/catalog.h"

typedef struct DeclaredKey {
    Strings columns;
    const char *parent;     /* of a foreign key, as a monitor names it */
    Strings parent_columns; /* none for the parent's primary key */
} DeclaredKey;

typedef LIST(DeclaredKey) DeclaredKeys;

typedef struct Declared {
    Strings primary;
    DeclaredKeys unique; /* but for partial indexes, and those on expressions */
    DeclaredKeys foreign;
} Declared;

/* Gives NULL, or why they cannot be read. */
const char *declared_read(Arena *arena, Connection *connection, const Table *table,
                          Declared *declared);
