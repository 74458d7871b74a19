#include "core/refresh/indexes.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/db/table_reader.h"

typedef struct Term {
    const Column *column; /* NULL for an expression */
    const char *collation;
} Term;

typedef struct Index {
    const char *name;
    bool is_primary, is_unique, is_partial;
    LIST(Term) terms;
} Index;

typedef LIST(Index) Indexes;

static bool read_terms(Work *work, Index *index)
{
    enum { PLACE = 1, NAME, COLLATION = 4, IS_ORDERING };
    Arena *arena = work->arena;
    Rows rows = rows_start(work->connection, "PRAGMA \"%w\".index_xinfo(%Q)", work->table->schema,
                           index->name);
    while (rows_next(&rows)) {
        const bool is_column = sqlite3_column_int(rows.statement, PLACE) >= 0;
        if (sqlite3_column_int(rows.statement, IS_ORDERING))
            LIST_PUSH(
                arena, &index->terms,
                (Term){is_column ? table_column(work->table, rows_text(arena, &rows, NAME)) : NULL,
                       rows_text(arena, &rows, COLLATION)});
    }
    return !rows.failed || work_fail_in_database(work);
}

static bool read_indexes(Work *work, Indexes *indexes)
{
    enum { NAME = 1, IS_UNIQUE, ORIGIN, IS_PARTIAL };
    Rows rows = rows_start(work->connection, "PRAGMA \"%w\".index_list(%Q)", work->table->schema,
                           work->table->name);
    while (rows_next(&rows))
        LIST_PUSH(work->arena, indexes,
                  (Index){rows_text(work->arena, &rows, NAME),
                          .is_primary = text_equal(rows_text(work->arena, &rows, ORIGIN), "pk"),
                          .is_unique = sqlite3_column_int(rows.statement, IS_UNIQUE),
                          .is_partial = sqlite3_column_int(rows.statement, IS_PARTIAL)});
    if (rows.failed)
        return work_fail_in_database(work);
    FOR_EACH (index, indexes)
        if (!read_terms(work, index))
            return false;
    return true;
}

/* The column read that gives the term its values as they are, or NULL. */
static ReadColumn *source_of(const Work *work, const Term *term)
{
    return term->column && !term->column->generated ? work_read_column(work, term->column->name)
                                                    : NULL;
}

static bool collates_as_column(const Work *work, const Term *term)
{
    return text_same_name(term->collation, work_collation(work, term->column));
}

/* A unique index that is computed from columns may depend on any of them. */
static void mark_columns(Work *work, const Index *index)
{
    bool is_computed = index->is_partial;
    FOR_EACH (term, &index->terms) {
        ReadColumn *column = source_of(work, term);
        is_computed |= !term->column || term->column->generated;
        if (column) {
            column->is_indexed = true;
            column->is_constrained |= index->is_unique;
        }
    }
    if (is_computed && index->is_unique)
        FOR_EACH (column, &work->columns)
            column->is_indexed = column->is_constrained = true;
}

/* An index on just a part of the key could lead to very many rows for each, unless it is unique. */
static bool finds_keys(const Work *work, const Index *index)
{
    size_t keys = 0, leading = 0;
    FOR_EACH (column, &work->columns)
        keys += column->is_key;
    FOR_EACH (term, &index->terms) {
        const ReadColumn *column = source_of(work, term);
        if (!column || !column->is_key || !collates_as_column(work, term))
            break;
        leading++;
    }
    return !index->is_partial &&
           (leading == keys || (index->is_unique && leading == index->terms.count));
}

/* A primary key that has no index is the rowid. */
static void find_rowid_alias(Work *work)
{
    FOR_EACH (column, &work->table->columns)
        if (column->key_position)
            work->rowid_alias = column;
    ReadColumn *read = source_of(work, &(Term){.column = work->rowid_alias});
    if (!read)
        return;
    read->is_indexed = read->is_constrained = true;
    if (read->is_key)
        work->key_lookup = "NOT INDEXED";
}

static RowColumn row_column(const Work *work, const Term *term)
{
    Arena *arena = work->arena;
    const char *sql = sql_name(arena, term->column->name);
    if (!collates_as_column(work, term))
        sql = arena_printf(arena, "%s COLLATE %s", sql, sql_name(arena, term->collation));
    return (RowColumn){sql, work_column_like(work, term->column, term->collation)};
}

bool indexes_inspect(Work *work)
{
    Arena *arena = work->arena;
    Indexes indexes = {0};
    if (!read_indexes(work, &indexes))
        return false;
    const Index *primary = NULL;
    FOR_EACH (index, &indexes) {
        mark_columns(work, index);
        if (finds_keys(work, index))
            work->key_lookup = arena_printf(arena, "INDEXED BY %s", sql_name(arena, index->name));
        if (index->is_primary)
            primary = index;
    }
    if (!primary)
        find_rowid_alias(work);
    if (primary && !work->table->rowid)
        FOR_EACH (term, &primary->terms)
            LIST_PUSH(arena, &work->row_columns, row_column(work, term));
    else
        LIST_PUSH(arena, &work->row_columns, (RowColumn){work->table->rowid, "INTEGER"});
    return true;
}
