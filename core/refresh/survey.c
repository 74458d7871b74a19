#include "core/refresh/survey.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/filter/token.h"
#include "core/refresh/indexes.h"
#include "core/refresh/key_screen.h"
#include "core/refresh/likeness.h"
#include "core/run/sample.h"

#include <string.h>

static bool create_tables(Work *work)
{
    Arena *arena = work->arena;
    Strings columns = {0};
    FOR_EACH (column, &work->row_columns)
        LIST_PUSH(arena, &columns,
                  arena_printf(arena, "r%zu %s", columns.count, column->definition));
    const char *row = text_join(arena, &columns, ", ");
    return work_execute(work,
                        "CREATE TABLE " FATES " (%s, fate INT, staged INT, PRIMARY KEY (%s)) %s;"
                        "CREATE TABLE " KEEPERS " (staged INTEGER PRIMARY KEY, %s)",
                        row, work_row_list(work, "r#"), work->table->rowid ? "" : "WITHOUT ROWID",
                        row);
}

/* Gives a fate to each of `rows`, which are called t, unless it has one already. */
static bool decide(Work *work, const char *rows, const char *fate, const char *staged,
                   int64_t *count)
{
    if (!work_execute(work, "INSERT OR IGNORE INTO " FATES " SELECT %s, %s, %s FROM %s",
                      work_row_list(work, "t.r#"), fate, staged, rows))
        return false;
    *count = work_changes(work);
    return true;
}

/* The table's rows as t, with the column names of FATES and of STAGE. `rest` follows the table. */
static const char *stored_rows(const Work *work, const char *rest)
{
    return arena_printf(work->arena, "(SELECT %s%s%s FROM %s %s) AS t",
                        work_row_list(work, "@ AS r#"), work->columns.count ? ", " : "",
                        work_column_list(work, "@ AS c#", NULL), work_from(work), rest);
}

static const char *rows_matching(const Work *work, const BoundFilter *filter)
{
    return stored_rows(work, arena_printf(work->arena, "WHERE %s", filter->sql));
}

static const char *fate_sql(const Work *work, Fate fate)
{
    return arena_printf(work->arena, "%d", (int)fate);
}

static const char *keys_are_equal(const Work *work)
{
    return arena_printf(work->arena, "(%s) = (%s)", work_column_list(work, "t.c#", column_is_key),
                        work_column_list(work, "s.c#", column_is_key));
}

static bool is_written_to_index(const ReadColumn *column)
{
    return column_is_written(column) && column->is_indexed;
}

/* Most cleaned rows come back much as they were. Leaving them in place saves the work on the
 * indexes, and only a trigger or a column that is not read could tell the difference. */
static const char *fate_of_cleaned(const Work *work)
{
    const char *returning = fate_sql(work, FATE_CLEANED);
    if (!work->has_triggers && !work_unread_columns(work, false).count)
        returning = arena_printf(work->arena, "CASE WHEN %s THEN %d WHEN %s THEN %d ELSE %d END",
                                 likeness_differs(work, is_written_to_index), FATE_CLEANED,
                                 likeness_differs(work, column_is_retouched), FATE_RETOUCHED,
                                 FATE_UNTOUCHED);
    return arena_printf(work->arena, "CASE WHEN s.rowid ISNULL THEN %d ELSE %s END", FATE_LOST,
                        returning);
}

static bool find_cleaned(Work *work)
{
    int64_t *cleaned = &work->refresh->figures.cleaned;
    const char *rows = rows_matching(work, work->pre_clean);
    if (!work->has_key)
        return decide(work, rows, fate_sql(work, work->staged ? FATE_CLEANED : FATE_LOST), "NULL",
                      cleaned);
    rows =
        arena_printf(work->arena, "%s LEFT JOIN " STAGE " AS s ON %s", rows, keys_are_equal(work));
    return likeness_install(work) && decide(work, rows, fate_of_cleaned(work), "s.rowid", cleaned);
}

static bool find_updated(Work *work)
{
    Arena *arena = work->arena;
    const char *rows;
    if (work->key_lookup) {
        rows =
            arena_printf(arena, STAGE " AS s CROSS JOIN %s", stored_rows(work, work->key_lookup));
    } else {
        if (!key_screen_install(work))
            return false;
        const char *screened = arena_printf(arena, "WHERE " MAYBE_STAGED "(%s)",
                                            work_column_list(work, "@", column_is_key));
        rows = arena_printf(arena, "%s CROSS JOIN " STAGE " AS s", stored_rows(work, screened));
    }
    int64_t matched;
    return decide(work, arena_printf(arena, "%s ON %s", rows, keys_are_equal(work)),
                  fate_sql(work, FATE_UPDATED), "s.rowid", &matched);
}

/* Of the rows that could stay with one key, the last does; one that was not cleaned goes first. */
static bool choose_keepers(Work *work)
{
    const char *row = work_row_list(work, "r#");
    int64_t candidates = 0, keepers;
    const Fate ranks[][2] = {{FATE_UNTOUCHED, FATE_RETOUCHED}, {FATE_UPDATED, FATE_UPDATED}};
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        if (!work_execute(work,
                          "INSERT OR REPLACE INTO " KEEPERS " SELECT staged, %s FROM " FATES
                          " WHERE fate BETWEEN %d AND %d ORDER BY %s",
                          row, ranks[i][0], ranks[i][1], row))
            return false;
        candidates += work_changes(work);
    }
    return work_count(work, &keepers, "SELECT count(*) FROM " KEEPERS) &&
           (keepers == candidates ||
            work_execute(work,
                         "UPDATE " FATES " AS f SET fate = iif(fate = %d, %d, %d) WHERE fate >= %d"
                         " AND (%s) <> (SELECT %s FROM " KEEPERS " WHERE staged = f.staged)",
                         FATE_UPDATED, FATE_DUPLICATE, FATE_CLEANED, FATE_UNTOUCHED, row, row));
}

static bool count_fates(Work *work)
{
    sqlite3_stmt *fates = connection_prepare(work->connection, "SELECT fate FROM " FATES);
    if (!fates)
        return work_fail_in_database(work);
    while (sqlite3_step(fates) == SQLITE_ROW)
        work->fates[sqlite3_column_int(fates, 0)]++;
    return sqlite3_finalize(fates) == SQLITE_OK || work_fail_in_database(work);
}

static void add_names(Arena *arena, Strings *names, const BoundFilter *condition)
{
    const char *text = condition ? condition->text : "";
    const Tokens tokens = tokens_scan(arena, text, strlen(text), 0);
    FOR_EACH (token, &tokens)
        if (token_is_name(text, token))
            LIST_PUSH(arena, names, token_text(arena, text, token));
}

/* The first, which tells the rows apart; then those that the conditions name, which show why a row
 * goes even on a narrow screen; then the rest. */
static const char *sampled_columns(const Work *work)
{
    Arena *arena = work->arena;
    const Strings columns = sample_of_table(arena, work->table).columns;
    Strings names = {0}, leading = {0}, rest = {0};
    add_names(arena, &names, work->pre_clean);
    add_names(arena, &names, work->expire);
    FOR_EACH (column, &columns) {
        bool leads = column == columns.items;
        FOR_EACH (name, &names)
            leads = leads || text_same_name(*name, *column);
        Strings *part = leads ? &leading : &rest;
        LIST_PUSH(arena, part, arena_printf(arena, "t.%s", sql_name(arena, *column)));
    }
    FOR_EACH (column, &rest)
        LIST_PUSH(arena, &leading, *column);
    return text_join(arena, &leading, ", ");
}

static bool sample_deleted(Work *work)
{
    Arena *arena = work->arena;
    const char *row = work_row_list(work, "r#");
    sqlite3_stmt *rows = connection_prepare(
        work->connection,
        arena_printf(arena,
                     "SELECT CASE f.fate WHEN %d THEN 'lost' WHEN %d THEN 'duplicate' WHEN %d THEN"
                     " 'expired' ELSE '%s' END AS \"(fate)\", %s FROM (SELECT %s, iif(fate > %d,"
                     " %d, fate) AS fate FROM " FATES
                     " WHERE fate < %d ORDER BY fate, %s LIMIT %zu)"
                     " AS f CROSS JOIN %s AS t ON (%s) = (%s)",
                     FATE_LOST, FATE_DUPLICATE, FATE_EXPIRED, work->has_key ? "returns" : "cleaned",
                     sampled_columns(work), row, FATE_EXPIRED, FATE_CLEANED, FATE_UPDATED, row,
                     work->options->sample_size, work->table->sql, work_row_list(work, "t.@"),
                     work_row_list(work, "f.r#")));
    if (!rows)
        return work_fail_in_database(work);
    Sample *sample = &work->refresh->deleted;
    const int count = sqlite3_column_count(rows);
    Value *values = ARENA_ARRAY(arena, Value, (size_t)count);
    for (int i = 0; i < count; i++)
        LIST_PUSH(arena, &sample->columns, arena_strdup(arena, sqlite3_column_name(rows, i)));
    while (sqlite3_step(rows) == SQLITE_ROW) {
        for (int i = 0; i < count; i++)
            values[i] = value_of_column(rows, i);
        sample_add_row(arena, sample, values);
    }
    return sqlite3_finalize(rows) == SQLITE_OK || work_fail_in_database(work);
}

static bool decide_fates(Work *work)
{
    RefreshFigures *figures = &work->refresh->figures;
    return work_count(work, &figures->before, "SELECT count(*) FROM %s", work->table->sql) &&
           indexes_inspect(work) && create_tables(work) &&
           (!work->expire || decide(work, rows_matching(work, work->expire),
                                    fate_sql(work, FATE_EXPIRED), "NULL", &figures->expired)) &&
           (!work->pre_clean || find_cleaned(work)) &&
           (!work->has_key || !work->staged || (find_updated(work) && choose_keepers(work))) &&
           count_fates(work) && (!work->options->sample_size || sample_deleted(work));
}

bool survey_table(Work *work)
{
    work_report(work, STEP_SURVEY, "finding the rows to delete", 0);
    if (work->table && !decide_fates(work))
        return false;
    RefreshFigures *figures = &work->refresh->figures;
    figures->duplicates = work->fates[FATE_DUPLICATE];
    figures->deleted = figures->cleaned + figures->expired + figures->duplicates;
    figures->updated = work->fates[FATE_UPDATED];
    figures->inserted = work->staged - figures->updated;
    figures->lost =
        work->has_key ? work->fates[FATE_LOST] : MAX(figures->cleaned - figures->read, 0);
    figures->after = figures->before - figures->deleted + figures->inserted;
    work->refresh->has_figures = true;
    return true;
}
