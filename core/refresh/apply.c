#include "core/refresh/apply.h"

#include "core/base/text.h"
#include "core/db/sql.h"

#define MOVED "temp.dqmon_moved" /* updated rows, whole, while they are out of the table */

typedef struct Writer {
    Work *work;
    const char *or_fail; /* what follows INSERT and UPDATE */
    int64_t written, total;
} Writer;

static void count_row(void *object, int action, const char *schema, const char *table,
                      sqlite3_int64 row)
{
    (void)action, (void)schema, (void)table, (void)row;
    Writer *writer = object;
    if (++writer->written % ROWS_PER_REPORT == 0)
        work_report(writer->work, STEP_APPLY, "changing the table",
                    (double)writer->written / (double)writer->total);
}

static bool wants_key(const Work *work)
{
    const int code = sqlite3_extended_errcode(connection_handle(work->connection));
    return work->staged && !work->has_key &&
           (code == SQLITE_CONSTRAINT_UNIQUE || code == SQLITE_CONSTRAINT_PRIMARYKEY);
}

/* Runs a statement that has to change exactly `expected` rows. */
static bool change(const Writer *writer, const char *verb, int64_t expected, const char *sql)
{
    Work *work = writer->work;
    Arena *arena = work->arena;
    if (!expected)
        return true;
    if (!connection_execute(work->connection, sql)) {
        if (connection_is_unusable(work->connection))
            return work_fail_in_database(work);
        const char *hint =
            wants_key(work) ? "; with a key, a row read replaces the stored one" : "";
        return work_fail(work, NULL, "%s does not let the rows be %s: %s%s", work->target->name,
                         verb, connection_error(arena, work->connection), hint);
    }
    return work_changes(work) == expected ||
           work_fail(work, NULL,
                     "%s should have been %s, but it was %s: a trigger or a conflict "
                     "clause of %s is in the way",
                     text_counted(arena, expected, "row"), verb,
                     text_grouped(arena, work_changes(work)), work->target->name);
}

static const char *has_fate(const Work *work, Fate first, Fate last)
{
    return arena_printf(work->arena,
                        "(%s) IN (SELECT %s FROM " FATES " WHERE fate BETWEEN %d AND %d)",
                        work_row_list(work, "t.@"), work_row_list(work, "r#"), first, last);
}

static int64_t rows_with_fate(const Work *work, Fate first, Fate last)
{
    int64_t rows = 0;
    for (Fate fate = first; fate <= last; fate++)
        rows += work->fates[fate];
    return rows;
}

static bool delete_rows(const Writer *writer, Fate first, Fate last)
{
    const Work *work = writer->work;
    return change(writer, "deleted", rows_with_fate(work, first, last),
                  arena_printf(work->arena, "DELETE FROM %s AS t WHERE %s", work->table->sql,
                               has_fate(work, first, last)));
}

static bool set_columns(const Writer *writer, Fate fate, ColumnTest *is_set)
{
    const Work *work = writer->work;
    const char *columns = work_column_list(work, "@", is_set);
    return !*columns ||
           change(writer, "updated", work->fates[fate],
                  arena_printf(work->arena,
                               "UPDATE %s %s AS t SET (%s) = (SELECT %s FROM " FATES
                               " AS f CROSS JOIN " STAGE " AS s ON s.rowid = f.staged"
                               " WHERE (%s) = (%s)) WHERE %s",
                               writer->or_fail, work->table->sql, columns,
                               work_column_list(work, "s.c#", is_set), work_row_list(work, "f.r#"),
                               work_row_list(work, "t.@"), has_fate(work, fate, fate)));
}

/* A key that matched needs no writing, unless it may be spelt in another way. */
static bool is_updated(const ReadColumn *column)
{
    return column_is_written(column) &&
           !(column->is_key && column->stored->collation == COLLATION_BINARY &&
             column->stored->affinity != AFFINITY_NONE);
}

static bool may_clash(const ReadColumn *column)
{
    return is_updated(column) && column->is_constrained;
}

/* What an updated row is to hold. The + keeps MOVED from taking on an affinity. A NULL for the
 * rowid has to fail as in an UPDATE, and not give the row another number. */
static const char *updated_value(const Work *work, const Column *column)
{
    const ReadColumn *read = work_read_column(work, column->name);
    if (!read)
        return arena_printf(work->arena, "+t.%s", sql_name(work->arena, column->name));
    return arena_printf(work->arena, column == work->rowid_alias ? "ifnull(s.c%td, '')" : "+s.c%td",
                        read - work->columns.items);
}

/* An UPDATE checks unique indexes after each row, so it fails if rows trade values. This takes all
 * the updated rows out, and puts them back with their rowids and the columns that were not read. */
static bool rewrite_rows(const Writer *writer)
{
    Work *work = writer->work;
    Arena *arena = work->arena;
    const Table *table = work->table;
    Strings names = {0}, values = {0};
    if (table->rowid && !work->rowid_alias) {
        LIST_PUSH(arena, &names, table->rowid);
        LIST_PUSH(arena, &values, "f.r0");
    }
    FOR_EACH (column, &table->columns)
        if (!column->generated) {
            LIST_PUSH(arena, &names, sql_name(arena, column->name));
            LIST_PUSH(arena, &values, updated_value(work, column));
        }
    return work_execute(work,
                        "CREATE TABLE " MOVED " AS SELECT %s FROM " FATES " AS f CROSS JOIN " STAGE
                        " AS s ON s.rowid = f.staged CROSS JOIN %s AS t ON (%s) = (%s)"
                        " WHERE f.fate = %d",
                        text_join(arena, &values, ", "), table->sql, work_row_list(work, "t.@"),
                        work_row_list(work, "f.r#"), FATE_UPDATED) &&
           delete_rows(writer, FATE_UPDATED, FATE_UPDATED) &&
           change(writer, "updated", work->fates[FATE_UPDATED],
                  arena_printf(arena, "INSERT OR FAIL INTO %s (%s) SELECT * FROM " MOVED,
                               table->sql, text_join(arena, &names, ", ")));
}

/* Triggers have to see an update as one. */
static bool update_rows(const Writer *writer)
{
    const Work *work = writer->work;
    if (!work->fates[FATE_UPDATED])
        return true;
    return !work->has_triggers && *work_column_list(work, "@", may_clash)
               ? rewrite_rows(writer)
               : set_columns(writer, FATE_UPDATED, is_updated);
}

static bool retouch_rows(const Writer *writer)
{
    return !writer->work->fates[FATE_RETOUCHED] ||
           set_columns(writer, FATE_RETOUCHED, column_is_retouched);
}

static bool insert_rows(const Writer *writer)
{
    const Work *work = writer->work;
    const int64_t kept = rows_with_fate(work, FATE_UNTOUCHED, FATE_UPDATED);
    return change(writer, "inserted", work->staged - kept,
                  arena_printf(work->arena,
                               "INSERT %s INTO %s (%s) SELECT %s FROM " STAGE " %s ORDER BY rowid",
                               writer->or_fail, work->table->sql,
                               work_column_list(work, "@", column_is_written),
                               work_column_list(work, "c#", column_is_written),
                               kept ? "WHERE rowid NOT IN (SELECT rowid FROM " KEEPERS ")" : ""));
}

static bool check_total(Work *work)
{
    const int64_t expected = work->refresh->figures.after;
    int64_t rows;
    return work_count(work, &rows, "SELECT count(*) FROM %s", work->table->sql) &&
           (rows == expected ||
            work_fail(work, NULL,
                      "%s should have been left with %s, but had %s: a trigger or a conflict "
                      "clause deletes or adds rows of its own",
                      work->target->name, text_counted(work->arena, expected, "row"),
                      text_grouped(work->arena, rows)));
}

static bool is_generated_key(const ReadColumn *column)
{
    return column->is_key && !column_is_written(column);
}

/* Only a generated column or a trigger can give a row another key than was read. */
static bool check_keys(Work *work)
{
    Arena *arena = work->arena;
    const char *generated = work_column_list(work, "@", is_generated_key);
    const char *name = work->target->name;
    int64_t strays = 0;
    if (work->has_key && work->staged && (*generated || work->has_triggers) &&
        !work_count(work, &strays,
                    "SELECT count(*) FROM (SELECT %s FROM " STAGE " EXCEPT SELECT %s FROM %s)",
                    work_column_list(work, "c#", column_is_key),
                    work_column_list(work, "@", column_is_key), work->table->sql))
        return false;
    return !strays ||
           work_fail(work, NULL,
                     "%s read would be stored under another key, and be added again by every "
                     "refresh: %s; have the query give the key as it is stored",
                     text_counted(arena, strays, "row"),
                     *generated ? arena_printf(arena, "%s computes %s itself", name, generated)
                                : arena_printf(arena, "a trigger of %s changes the key", name));
}

bool apply_fates(Work *work)
{
    /* OR FAIL overrules a table's ON CONFLICT REPLACE or IGNORE, which would drop rows unseen. It
     * would also overrule the clauses within triggers, so with those the rows are counted. */
    Writer writer = {work, work->has_triggers ? "" : "OR FAIL",
                     .total = rows_with_fate(work, FATE_LOST, FATE_EXPIRED) + work->staged -
                              work->fates[FATE_UNTOUCHED]};
    sqlite3 *handle = connection_handle(work->connection);
    work_report(work, STEP_APPLY, "changing the table", 0);
    sqlite3_update_hook(handle, count_row, &writer);
    /* Triggers were written for other programs, which take a "name" that is no column for text. */
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, work->has_triggers, NULL);
    const bool is_applied = delete_rows(&writer, FATE_LOST, FATE_EXPIRED) &&
                            retouch_rows(&writer) && update_rows(&writer) && insert_rows(&writer);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_update_hook(handle, NULL, NULL);
    return is_applied && (!work->has_triggers || check_total(work)) && check_keys(work);
}
