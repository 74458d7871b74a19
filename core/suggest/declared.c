#include "core/suggest/declared.h"

#include "core/base/text.h"

/* Each gives a row for every column of a key: its place in the key, its name, the parent and the
 * parent's column. */
static const char UNIQUE_SQL[] =
    "SELECT part.seqno, part.name, NULL, NULL"
    " FROM pragma_index_list(?1, ?2) AS list, pragma_index_info(list.name, ?2) AS part"
    " WHERE list.\"unique\" AND NOT list.partial AND list.origin <> 'pk' AND NOT EXISTS"
    " (SELECT 1 FROM pragma_index_info(list.name, ?2) WHERE name IS NULL)"
    " ORDER BY list.seq DESC, part.seqno";
static const char FOREIGN_SQL[] =
    "SELECT seq, \"from\", iif(?2 = 'main', '', ?2 || '.') || \"table\", \"to\""
    " FROM pragma_foreign_key_list(?1, ?2) ORDER BY id DESC, seq";

static const char *text_at(Arena *arena, sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? arena_strdup(arena, text) : NULL;
}

static const char *read_keys(Arena *arena, Connection *connection, const Table *table,
                             const char *sql, DeclaredKeys *keys)
{
    sqlite3_stmt *row;
    if (sqlite3_prepare_v2(connection_handle(connection), sql, -1, &row, NULL) != SQLITE_OK)
        return connection_error(arena, connection);
    sqlite3_bind_text(row, 1, table->name, -1, SQLITE_STATIC);
    sqlite3_bind_text(row, 2, table->schema, -1, SQLITE_STATIC);
    int status;
    while ((status = sqlite3_step(row)) == SQLITE_ROW) {
        if (sqlite3_column_int(row, 0) == 0)
            LIST_PUSH(arena, keys, (DeclaredKey){.parent = text_at(arena, row, 2)});
        DeclaredKey *key = &keys->items[keys->count - 1];
        LIST_PUSH(arena, &key->columns, text_at(arena, row, 1));
        if (sqlite3_column_type(row, 3) != SQLITE_NULL)
            LIST_PUSH(arena, &key->parent_columns, text_at(arena, row, 3));
    }
    const char *error = status == SQLITE_DONE ? NULL : connection_error(arena, connection);
    sqlite3_finalize(row);
    return error;
}

const char *declared_read(Arena *arena, Connection *connection, const Table *table,
                          Declared *declared)
{
    for (size_t position = 1; position == declared->primary.count + 1; position++)
        FOR_EACH (column, &table->columns)
            if ((size_t)column->key_position == position)
                LIST_PUSH(arena, &declared->primary, arena_strdup(arena, column->name));
    const char *error = read_keys(arena, connection, table, UNIQUE_SQL, &declared->unique);
    return error ? error : read_keys(arena, connection, table, FOREIGN_SQL, &declared->foreign);
}
