/* Reads one table's description from SQLite, for the catalog. */
#pragma once

#include "core/db/catalog.h"

/* NULL if `schema` has no such table. If reading fails, the table has an error. With a NULL
 * `schema`, looks among those that SQLite has built in, such as json_each. */
const Table *table_read(Arena *arena, Connection *connection, const char *schema, const char *name);

/* The rows of dqmon's own query: `Rows rows = rows_start(...); while (rows_next(&rows)) ...`.
 * Every row has to be taken. */
typedef struct Rows {
    sqlite3_stmt *statement;
    bool failed;
} Rows;

/* The format is sqlite3_mprintf's, in which %Q is a string and "%w" a name. */
Rows rows_start(Connection *connection, const char *format, ...);
bool rows_next(Rows *rows);

/* "" for NULL. */
const char *rows_text(Arena *arena, const Rows *rows, int column);
