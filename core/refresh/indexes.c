#include "core/refresh/indexes.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/db/table_reader.h"

typedef struct Index {
    const char *name;
    bool is_unique, is_partial;
} Index;

typedef LIST(Index) Indexes;

static bool list_indexes(Work *work, Indexes *indexes, bool *has_primary)
{
    enum { NAME = 1, IS_UNIQUE, ORIGIN, IS_PARTIAL };
    Rows rows = rows_start(work->connection, "PRAGMA \"%w\".index_list(%Q)", work->table->schema,
                           work->table->name);
    while (rows_next(&rows)) {
        *has_primary |= text_equal(rows_text(work->arena, &rows, ORIGIN), "pk");
        LIST_PUSH(work->arena, indexes,
                  (Index){rows_text(work->arena, &rows, NAME),
                          sqlite3_column_int(rows.statement, IS_UNIQUE),
                          sqlite3_column_int(rows.statement, IS_PARTIAL)});
    }
    return !rows.failed || work_fail_in_database(work);
}

static ReadColumn *find_written(const Work *work, const char *name)
{
    FOR_EACH (column, &work->columns)
        if (text_same_name(column->name, name) && column_is_written(column))
            return column;
    return NULL;
}

/* An index on just a part of the key could lead to very many rows for each key, unless it is
 * unique. A unique one that is computed from columns may depend on any of them. */
static bool inspect(Work *work, const Index *index, bool *finds_keys)
{
    enum { NAME = 2, COLLATION = 4, IS_ORDERING };
    size_t ordering = 0, leading = 0, keys = 0;
    bool is_computed = index->is_partial;
    Rows rows = rows_start(work->connection, "PRAGMA \"%w\".index_xinfo(%Q)", work->table->schema,
                           index->name);
    while (rows_next(&rows)) {
        if (!sqlite3_column_int(rows.statement, IS_ORDERING))
            continue;
        ReadColumn *column = find_written(work, rows_text(work->arena, &rows, NAME));
        is_computed |= !column;
        if (column)
            column->is_indexed = true;
        leading += leading == ordering && column && column->is_key &&
                   text_same_name(rows_text(work->arena, &rows, COLLATION),
                                  work_collation(work, column->stored));
        ordering++;
    }
    FOR_EACH (column, &work->columns) {
        column->is_indexed |= is_computed && index->is_unique;
        keys += column->is_key;
    }
    *finds_keys =
        !index->is_partial && (leading == keys || (index->is_unique && leading == ordering));
    return !rows.failed || work_fail_in_database(work);
}

bool indexes_inspect(Work *work, const char **key_lookup)
{
    Indexes indexes = {0};
    bool has_primary = false;
    *key_lookup = NULL;
    if (!list_indexes(work, &indexes, &has_primary))
        return false;
    FOR_EACH (index, &indexes) {
        bool finds_keys;
        if (!inspect(work, index, &finds_keys))
            return false;
        if (finds_keys)
            *key_lookup =
                arena_printf(work->arena, "INDEXED BY %s", sql_name(work->arena, index->name));
    }
    /* A primary key that has no index is the rowid. */
    FOR_EACH (column, &work->columns) {
        column->is_indexed |= column->stored->key_position > 0;
        if (column->is_key && column->stored->key_position && !has_primary)
            *key_lookup = "NOT INDEXED";
    }
    return true;
}
