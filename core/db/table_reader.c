#include "core/db/table_reader.h"

#include "core/base/text.h"
#include "core/db/sql.h"

#include <string.h>

Rows rows_start(Connection *connection, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    Rows rows;
    rows.failed = sqlite3_prepare_v2(connection_handle(connection), sql, -1, &rows.statement,
                                     NULL) != SQLITE_OK;
    sqlite3_free(sql);
    return rows;
}

bool rows_next(Rows *rows)
{
    if (rows->statement && sqlite3_step(rows->statement) == SQLITE_ROW)
        return true;
    rows->failed |= sqlite3_finalize(rows->statement) != SQLITE_OK;
    rows->statement = NULL;
    return false;
}

const char *rows_text(Arena *arena, const Rows *rows, int column)
{
    const char *text = (const char *)sqlite3_column_text(rows->statement, column);
    return arena_strdup(arena, text ? text : "");
}

static int rows_integer(const Rows *rows, int column)
{
    return sqlite3_column_int(rows->statement, column);
}

Affinity affinity_of_type(const char *type)
{
    static const struct {
        const char *part;
        Affinity affinity;
    } rules[] = {{"INT", AFFINITY_INTEGER}, {"CHAR", AFFINITY_TEXT}, {"CLOB", AFFINITY_TEXT},
                 {"TEXT", AFFINITY_TEXT},   {"BLOB", AFFINITY_NONE}, {"REAL", AFFINITY_REAL},
                 {"FLOA", AFFINITY_REAL},   {"DOUB", AFFINITY_REAL}};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (strcasestr(type, rules[i].part))
            return rules[i].affinity;
    return *type ? AFFINITY_NUMERIC : AFFINITY_NONE;
}

bool column_types_equal(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " \t\r\n");
        b += strspn(b, " \t\r\n");
        if (!*a || !*b || sqlite3_strnicmp(a, b, 1) != 0)
            return *a == *b;
    }
}

static Collation collation_named(const char *name)
{
    static const char *const names[] = {"BINARY", "NOCASE", "RTRIM"};
    Collation collation = COLLATION_BINARY;
    while (collation < COLLATION_OTHER && !text_same_name(name, names[collation]))
        collation++;
    return collation;
}

static bool read_columns(Arena *arena, Connection *connection, Table *table)
{
    enum { NAME = 1, TYPE, NOT_NULL, DEFAULT, KEY, HIDDEN };
    Rows rows = rows_start(connection, "PRAGMA \"%w\".table_xinfo(%Q)", table->schema, table->name);
    while (rows_next(&rows)) {
        const char *type = rows_text(arena, &rows, TYPE),
                   *initial = rows_text(arena, &rows, DEFAULT);
        LIST_PUSH(arena, &table->columns,
                  (Column){rows_text(arena, &rows, NAME), type, affinity_of_type(type),
                           .not_null = rows_integer(&rows, NOT_NULL),
                           .has_default = *initial && !text_same_name(initial, "NULL"),
                           .generated = rows_integer(&rows, HIDDEN) > 1,
                           .hidden = rows_integer(&rows, HIDDEN) == 1,
                           .key_position = rows_integer(&rows, KEY)});
    }
    return !rows.failed;
}

/* A column declared ANY has numeric affinity, but in a STRICT table none. */
static bool read_strictness(Connection *connection, Table *table)
{
    enum { STRICT = 5 };
    bool has_any = false;
    FOR_EACH (column, &table->columns)
        has_any |= text_same_name(column->type, "ANY");
    if (!has_any)
        return true;
    Rows rows = rows_start(connection, "PRAGMA \"%w\".table_list(%Q)", table->schema, table->name);
    while (rows_next(&rows))
        FOR_EACH (column, &table->columns)
            if (rows_integer(&rows, STRICT) && text_same_name(column->type, "ANY"))
                column->affinity = AFFINITY_NONE;
    return !rows.failed;
}

static void read_table_collations(Connection *connection, Table *table)
{
    FOR_EACH (column, &table->columns) {
        const char *name = "BINARY";
        sqlite3_table_column_metadata(connection_handle(connection), table->schema, table->name,
                                      column->name, NULL, &name, NULL, NULL, NULL);
        column->collation = collation_named(name ? name : "BINARY");
    }
}

/* Nothing lists a view's collations, so SQLite is asked how the columns would compare an 'a'. If it
 * cannot say, the columns are halved until those with an unknown collation are found. */
static void read_view_collations(Arena *arena, Connection *connection, const Table *view,
                                 Column *columns, size_t count)
{
    Strings tests = {0}, names = {0}, samples = {0};
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(arena, &tests, arena_printf(arena, "(c%zu = 'A') + 2 * (c%zu = 'a ')", i, i));
        LIST_PUSH(arena, &names,
                  arena_printf(arena, "%s AS c%zu", sql_name(arena, columns[i].name), i));
        LIST_PUSH(arena, &samples, "'a'");
    }
    Rows rows = rows_start(connection,
                           "SELECT %s FROM (SELECT %s FROM %s WHERE 0 UNION ALL SELECT %s LIMIT 1)",
                           text_join(arena, &tests, ","), text_join(arena, &names, ","), view->sql,
                           text_join(arena, &samples, ","));
    while (rows_next(&rows))
        for (size_t i = 0; i < count; i++)
            columns[i].collation = (Collation)rows_integer(&rows, (int)i);
    if (!rows.failed || connection_is_unusable(connection))
        return;
    if (count == 1) {
        columns->collation = COLLATION_OTHER;
        return;
    }
    read_view_collations(arena, connection, view, columns, count / 2);
    read_view_collations(arena, connection, view, columns + count / 2, count - count / 2);
}

static bool read_indexes(Arena *arena, Connection *connection, Table *table)
{
    enum { COLUMN, COLLATION, IS_KEY, IS_PARTIAL, HAS_ROWID };
    Rows rows = rows_start(connection,
                           "SELECT x.cid, x.coll, l.origin = 'pk', l.partial,"
                           " EXISTS (SELECT 1 FROM pragma_index_xinfo(l.name, %Q) WHERE cid = -1)"
                           " FROM pragma_index_list(%Q, %Q) AS l, pragma_index_xinfo(l.name, %Q) "
                           "AS x WHERE x.seqno = 0",
                           table->schema, table->name, table->schema, table->schema);
    bool key_has_index = false;
    while (rows_next(&rows)) {
        const size_t index = (size_t)rows_integer(&rows, COLUMN);
        key_has_index |= rows_integer(&rows, IS_KEY);
        if (!rows_integer(&rows, HAS_ROWID))
            table->kind = TABLE_WITHOUT_ROWID;
        if (index >= table->columns.count || rows_integer(&rows, IS_PARTIAL))
            continue;
        /* An index in another order than its column's does not serve comparisons with it. */
        Column *column = &table->columns.items[index];
        column->indexed |= column->collation != COLLATION_OTHER &&
                           column->collation == collation_named(rows_text(arena, &rows, COLLATION));
    }
    /* A key that needs no index is the rowid. */
    FOR_EACH (column, &table->columns)
        column->indexed |= column->key_position && !key_has_index;
    return !rows.failed;
}

static const char *rowid_name(const Table *table)
{
    static const char *const names[] = {"rowid", "_rowid_", "oid"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!table_column(table, names[i]))
            return names[i];
    return NULL;
}

static bool read_details(Arena *arena, Connection *connection, Table *table)
{
    if (!read_columns(arena, connection, table))
        return false;
    if (table->kind == TABLE_VIEW) {
        read_view_collations(arena, connection, table, table->columns.items, table->columns.count);
        return !connection_is_unusable(connection);
    }
    read_table_collations(connection, table);
    if (table->kind == TABLE_VIRTUAL)
        return true;
    if (!read_strictness(connection, table) || !read_indexes(arena, connection, table))
        return false;
    table->rowid = table->kind == TABLE_ORDINARY ? rowid_name(table) : NULL;
    return true;
}

/* Other programs read a "name" that is no column as a string, so a view may have worked there. */
static const char *table_error(Arena *arena, Connection *connection, const char *definition)
{
    static const char no_column[] = "no such column: ";
    const char *error = connection_error(arena, connection);
    if (text_starts_with(error, no_column) &&
        strstr(definition, sql_name(arena, error + strlen(no_column))))
        return arena_printf(arena, "%s; if the view means a string, it needs single quotes", error);
    return error;
}

const Table *table_read(Arena *arena, Connection *connection, const char *schema, const char *name)
{
    enum { NAME, IS_VIEW, ROOT_PAGE, DEFINITION };
    Table table = {schema ? schema : "main", arena_strdup(arena, name), .kind = TABLE_VIRTUAL};
    const char *definition = NULL;
    Rows rows = {0};
    if (schema)
        rows = rows_start(connection,
                          "SELECT name, type = 'view', rootpage, sql FROM \"%w\".sqlite_schema"
                          " WHERE name = %Q COLLATE NOCASE AND type IN ('table', 'view')",
                          schema, name);
    while (rows_next(&rows)) {
        table.name = rows_text(arena, &rows, NAME);
        table.kind = rows_integer(&rows, IS_VIEW)     ? TABLE_VIEW
                     : rows_integer(&rows, ROOT_PAGE) ? TABLE_ORDINARY
                                                      : TABLE_VIRTUAL;
        definition = rows_text(arena, &rows, DEFINITION);
    }
    if (schema && !definition && !rows.failed)
        return NULL;
    table.sql =
        arena_printf(arena, "%s.%s", sql_name(arena, table.schema), sql_name(arena, table.name));
    if (rows.failed || !read_details(arena, connection, &table))
        table.error = table_error(arena, connection, definition ? definition : "");
    if (!table.error && !table.columns.count)
        return NULL;
    return memcpy(ARENA_NEW(arena, Table), &table, sizeof table);
}
