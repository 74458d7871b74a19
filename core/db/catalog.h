/* The tables and columns of a database, read when first asked for. */
#pragma once

#include "core/db/connection.h"

typedef enum Affinity {
    AFFINITY_NONE,
    AFFINITY_TEXT,
    AFFINITY_NUMERIC,
    AFFINITY_INTEGER,
    AFFINITY_REAL,
} Affinity;

typedef enum Collation {
    COLLATION_BINARY,
    COLLATION_NOCASE,
    COLLATION_RTRIM,
    COLLATION_OTHER
} Collation;

typedef struct Column {
    const char *name;
    const char *type; /* as declared; "" if it was not */
    Affinity affinity;
    Collation collation;
    bool not_null, has_default, generated, hidden;
    bool indexed;     /* it is the rowid, or leads an index that is not partial */
    int key_position; /* in the primary key, from 1; else 0 */
} Column;

typedef enum TableKind { TABLE_ORDINARY, TABLE_WITHOUT_ROWID, TABLE_VIEW, TABLE_VIRTUAL } TableKind;

typedef struct Table {
    const char *schema, *name;
    const char *sql; /* both, quoted, as after FROM */
    TableKind kind;
    const char *rowid; /* a name for an ordinary table's rowid that no column hides; else NULL */
    LIST(Column) columns;
    const char *error; /* why its columns cannot be read: a broken view, a missing module */
} Table;

typedef struct TableName {
    const char *schema, *name;
    TableKind kind;
} TableName;

typedef LIST(TableName) TableNames;

typedef struct Catalog Catalog;

/* What a catalog lends lasts until its connection closes. */
Catalog *connection_catalog(Connection *connection);

/* Forgets what was read, if the schema has changed since. What was lent stays valid. */
void catalog_refresh(Catalog *catalog);

/* The user's tables and views, by schema and name. */
const TableNames *catalog_tables(Catalog *catalog);

/* With a NULL `schema`, looks where SQLite would. NULL if there is no such table. */
const Table *catalog_find(Catalog *catalog, const char *schema, const char *name);

/* The names of the SQL functions that the connection has. */
const Strings *catalog_functions(Catalog *catalog);

/* That of a column declared so, outside a STRICT table. */
Affinity affinity_of_type(const char *type);

/* SQLite keeps a type as it was typed, but DECIMAL(10, 2) is decimal(10,2). */
bool column_types_equal(const char *a, const char *b);

/* NULL if there is no such column. */
const Column *table_column(const Table *table, const char *name);

/* For "did you mean"; NULL if nothing is close. */
const char *catalog_nearest_table(Catalog *catalog, const char *name);
const char *table_nearest_column(const Table *table, const char *name);
