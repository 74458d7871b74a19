#include "core/db/catalog.h"

#include "core/base/map.h"
#include "core/base/nearest.h"
#include "core/base/text.h"
#include "core/db/connection_state.h"
#include "core/db/sql.h"
#include "core/db/table_reader.h"

/* What has been read of one version of the schema. */
typedef struct Known {
    const TableNames *names;
    Map places;                 /* from a name, as it was asked for, into `tables` */
    LIST(const Table *) tables; /* NULL for a name that no table has */
} Known;

typedef struct Schema {
    const char *name, *version_sql;
    int64_t version;
} Schema;

struct Catalog {
    Arena *arena;
    Connection *connection;
    LIST(Schema) schemas; /* in the order in which SQLite searches them */
    Known known;
    Strings functions;
};

static void add_schema(Catalog *catalog, const char *name)
{
    Arena *arena = catalog->arena;
    const char *sql = arena_printf(arena, "PRAGMA %s.schema_version", sql_name(arena, name));
    LIST_PUSH(arena, &catalog->schemas, (Schema){name, sql, .version = INT64_MIN});
}

Catalog *connection_catalog(Connection *connection)
{
    if (connection->catalog)
        return connection->catalog;
    Catalog *catalog = ARENA_NEW(connection->arena, Catalog);
    *catalog = (Catalog){connection->arena, .connection = connection};
    add_schema(catalog, "main");
    FOR_EACH (attachment, &connection->database.attachments)
        add_schema(catalog, attachment->schema);
    catalog_refresh(catalog);
    return connection->catalog = catalog;
}

void catalog_refresh(Catalog *catalog)
{
    FOR_EACH (schema, &catalog->schemas) {
        int64_t version;
        if (!connection_integer(catalog->connection, schema->version_sql, &version))
            return;
        if (version != schema->version)
            catalog->known = (Known){0};
        schema->version = version;
    }
}

static bool list_tables(Catalog *catalog, const char *schema, TableNames *names)
{
    /* Reading sqlite_schema is what makes SQLite notice that the schema has changed. */
    Rows rows = rows_start(
        catalog->connection,
        "SELECT name, CASE type WHEN 'view' THEN %d WHEN 'virtual' THEN %d ELSE iif(wr, %d, %d) END"
        " FROM pragma_table_list WHERE schema = %Q AND type <> 'shadow'"
        " AND name IN (SELECT name FROM \"%w\".sqlite_schema) AND name NOT LIKE 'sqlite!_%%' "
        "ESCAPE '!'"
        " ORDER BY name COLLATE NOCASE",
        TABLE_VIEW, TABLE_VIRTUAL, TABLE_WITHOUT_ROWID, TABLE_ORDINARY, schema, schema);
    while (rows_next(&rows))
        LIST_PUSH(catalog->arena, names,
                  (TableName){schema, rows_text(catalog->arena, &rows, 0),
                              (TableKind)sqlite3_column_int(rows.statement, 1)});
    return !rows.failed;
}

const TableNames *catalog_tables(Catalog *catalog)
{
    if (catalog->known.names)
        return catalog->known.names;
    TableNames *names = ARENA_NEW(catalog->arena, TableNames);
    FOR_EACH (schema, &catalog->schemas)
        if (!list_tables(catalog, schema->name, names))
            return names;
    return catalog->known.names = names;
}

static const Table *search(Catalog *catalog, const char *wanted_schema, const char *name)
{
    FOR_EACH (schema, &catalog->schemas) {
        if (wanted_schema && !text_same_name(wanted_schema, schema->name))
            continue;
        const Table *table = table_read(catalog->arena, catalog->connection, schema->name, name);
        if (table)
            return table;
    }
    return wanted_schema ? NULL : table_read(catalog->arena, catalog->connection, NULL, name);
}

/* The same for every way of writing one name. */
static void write_key(Buffer *key, const char *schema, const char *name)
{
    if (schema)
        buffer_add_quoted(key, schema, '"');
    buffer_printf(key, ".%s", name);
    text_fold_case(key->bytes, key->length);
}

static const Table *learn(Catalog *catalog, const char *key, const char *schema, const char *name)
{
    Known *known = &catalog->known;
    const Table *table = search(catalog, schema, name);
    /* A lock or a cancellation will pass, so it is not remembered. */
    if (table && table->error && connection_is_unusable(catalog->connection))
        return table;
    /* With or without its schema, one table is one object. */
    if (table && !schema) {
        Buffer full = {0};
        write_key(&full, table->schema, table->name);
        const size_t place = map_intern(catalog->arena, &known->places,
                                        buffer_finish(&full, catalog->arena), known->tables.count);
        if (place < known->tables.count && known->tables.items[place])
            table = known->tables.items[place];
    }
    map_intern(catalog->arena, &known->places, arena_strdup(catalog->arena, key),
               known->tables.count);
    LIST_PUSH(catalog->arena, &known->tables, table);
    return table;
}

const Table *catalog_find(Catalog *catalog, const char *schema, const char *name)
{
    Buffer key = {0};
    write_key(&key, schema, name);
    size_t place;
    const Table *table = map_find(&catalog->known.places, key.bytes, &place)
                             ? catalog->known.tables.items[place]
                             : learn(catalog, key.bytes, schema, name);
    buffer_done(&key);
    return table;
}

const Strings *catalog_functions(Catalog *catalog)
{
    if (catalog->functions.count)
        return &catalog->functions;
    Rows rows = rows_start(
        catalog->connection,
        "SELECT DISTINCT name FROM pragma_function_list WHERE name GLOB '[a-z]*' ORDER BY 1");
    while (rows_next(&rows))
        LIST_PUSH(catalog->arena, &catalog->functions, rows_text(catalog->arena, &rows, 0));
    if (rows.failed)
        catalog->functions.count = 0;
    return &catalog->functions;
}

const Column *table_column(const Table *table, const char *name)
{
    FOR_EACH (column, &table->columns)
        if (text_same_name(column->name, name))
            return column;
    return NULL;
}

const char *catalog_nearest_table(Catalog *catalog, const char *name)
{
    Nearest nearest = {.typed = name};
    const TableNames *names = catalog_tables(catalog);
    FOR_EACH (table, names)
        nearest_offer(&nearest, table->name);
    return nearest.best;
}

const char *table_nearest_column(const Table *table, const char *name)
{
    Nearest nearest = {.typed = name};
    FOR_EACH (column, &table->columns)
        nearest_offer(&nearest, column->name);
    return nearest.best;
}
