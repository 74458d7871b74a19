/* Looking at a sample of each column that a filter reads as numbers or dates. */
#include "core/filter/reading.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/value/ascii.h"

enum {
    SAMPLE_PLACES = 16,
    ROWS_AT_A_PLACE = 8,
    SAMPLE_ROWS = 256, /* of a table that is read from its start */
    LONGEST_EXAMPLE = 40,
};

/* What a column's values say about one reading of it. Blank ones say nothing. */
typedef struct ReadingProbe {
    const Reading *reading;
    const Zone *zone;
    Arena *arena;
    size_t seen, fitting;
    const char *misfit; /* the first, as a message shows it */
    bool misfit_is_date;
} ReadingProbe;

static bool is_blank(const Value *value)
{
    if (value->type != VALUE_TEXT)
        return value->type == VALUE_NULL;
    for (uint32_t i = 0; i < value->length; i++)
        if (!is_space(value->bytes[i]))
            return false;
    return true;
}

static bool is_dashed_date(const Value *value)
{
    Moment moment;
    return value->type == VALUE_TEXT && moment_parse_iso(value->bytes, value->length, &moment);
}

static bool fits(const ReadingProbe *probe, const Value *value, sqlite3_stmt *row)
{
    Number number;
    Instant instant;
    switch (probe->reading->kind) {
    case READING_NUMBER:
    case READING_COMPACT_TEXT:
        return value_as_number(value, &number);
    case READING_DATE:
        return value_as_instant(value, probe->zone, &instant);
    case READING_LOOSE_DATE:
        return !is_dashed_date(value);
    case READING_ARGUMENT:
        return sqlite3_column_type(row, 1) != SQLITE_NULL;
    default:
        return !value_as_instant(value, probe->zone, &instant) ||
               zone_to_instant(probe->zone, wall_midnight(zone_to_wall(probe->zone, instant))) ==
                   instant;
    }
}

static const char *example(Arena *arena, Value value)
{
    if (value.type == VALUE_BLOB)
        return "a blob";
    const bool is_cut = value.type == VALUE_TEXT && value.length > LONGEST_EXAMPLE;
    if (is_cut)
        value.length = (uint32_t)utf8_fit(value.bytes, value.length, LONGEST_EXAMPLE);
    Buffer text = {0};
    sql_add_value(&text, &value);
    buffer_add(&text, is_cut ? "..." : "");
    return buffer_finish(&text, arena);
}

static void probe_row(ReadingProbe *probe, sqlite3_stmt *statement)
{
    const Value value = value_of_column(statement, 0);
    if (is_blank(&value))
        return;
    probe->seen++;
    if (fits(probe, &value, statement)) {
        probe->fitting++;
    } else if (!probe->misfit &&
               (probe->reading->kind != READING_COMPACT_TEXT || is_dashed_date(&value))) {
        probe->misfit = example(probe->arena, value);
        probe->misfit_is_date = is_dashed_date(&value);
    }
}

static sqlite3_stmt *select_column(const ReadingProbe *probe, Connection *connection,
                                   const char *rest)
{
    const Reading *reading = probe->reading;
    return connection_prepare(connection,
                              arena_printf(probe->arena, "SELECT %s, %s FROM %s %s",
                                           sql_name(probe->arena, reading->column->name),
                                           reading->trial ? reading->trial : "NULL",
                                           reading->table->sql, rest));
}

/* False if the rows could not be read. */
static bool probe_rows(ReadingProbe *probe, sqlite3_stmt *statement, int most)
{
    int status = statement ? SQLITE_ROW : SQLITE_ERROR;
    for (int i = 0; statement && i < most && (status = sqlite3_step(statement)) == SQLITE_ROW; i++)
        probe_row(probe, statement);
    sqlite3_reset(statement);
    return status == SQLITE_ROW || status == SQLITE_DONE;
}

static bool sample_between(ReadingProbe *probe, Connection *connection, int64_t first, int64_t last)
{
    const char *rowid = probe->reading->table->rowid;
    sqlite3_stmt *rows = select_column(
        probe, connection, arena_printf(probe->arena, "WHERE %s >= ?1 ORDER BY %s", rowid, rowid));
    const uint64_t width = (uint64_t)last - (uint64_t)first;
    const bool is_small = width < SAMPLE_ROWS;
    bool is_read = rows != NULL;
    for (uint64_t place = 0; is_read && place < (is_small ? 1 : SAMPLE_PLACES); place++) {
        const uint64_t offset =
            is_small ? 0 : (width - ROWS_AT_A_PLACE + 1) / (SAMPLE_PLACES - 1) * place;
        sqlite3_bind_int64(rows, 1, (int64_t)((uint64_t)first + offset));
        is_read = probe_rows(probe, rows, is_small ? SAMPLE_ROWS : ROWS_AT_A_PLACE);
    }
    sqlite3_finalize(rows);
    return is_read;
}

static bool sample(ReadingProbe *probe, Connection *connection)
{
    const Table *table = probe->reading->table;
    sqlite3_stmt *statement;
    bool is_read;
    if (table->rowid) {
        /* While this statement is open, the others need not take the lock again. */
        statement = connection_prepare(
            connection,
            arena_printf(probe->arena, "SELECT (SELECT min(%s) FROM %s), (SELECT max(%s) FROM %s)",
                         table->rowid, table->sql, table->rowid, table->sql));
        is_read = statement && sqlite3_step(statement) == SQLITE_ROW &&
                  sample_between(probe, connection, sqlite3_column_int64(statement, 0),
                                 sqlite3_column_int64(statement, 1));
    } else {
        statement = select_column(probe, connection, "");
        is_read = probe_rows(probe, statement, SAMPLE_ROWS);
    }
    sqlite3_finalize(statement);
    return is_read;
}

/* That no value can be read has to be proved; the rest is judged by the sample. */
static bool is_settled(const ReadingProbe *probe)
{
    const ReadingKind kind = probe->reading->kind;
    return probe->fitting || kind == READING_WHOLE_DAY ||
           ((kind == READING_COMPACT_TEXT || kind == READING_LOOSE_DATE) && probe->seen);
}

static bool search(ReadingProbe *probe, Connection *connection)
{
    const char *column = sql_name(probe->arena, probe->reading->column->name);
    /* Two ranges let an index skip the blanks; one test is quicker for a row that is read. */
    const char *where = probe->reading->column->indexed
                            ? arena_printf(probe->arena, "WHERE %s < '' OR %s > ''", column, column)
                            : arena_printf(probe->arena, "WHERE %s <> ''", column);
    sqlite3_stmt *rows = select_column(probe, connection, where);
    int status = SQLITE_ERROR;
    while (rows && !is_settled(probe) && (status = sqlite3_step(rows)) == SQLITE_ROW)
        probe_row(probe, rows);
    sqlite3_finalize(rows);
    return status == SQLITE_ROW || status == SQLITE_DONE;
}

/* A table that cannot be read is left for the scan to report. */
static bool look(ReadingProbe *probe, Connection *connection, BlankColumns *blanks)
{
    const Reading *reading = probe->reading;
    const char *name =
        arena_printf(probe->arena, "%s.%s", reading->table->sql, reading->column->name);
    if (map_find(&blanks->names, name, &(size_t){0}))
        return true;
    if (!sample(probe, connection))
        return false;
    if (is_settled(probe))
        return true;
    if (!search(probe, connection))
        return false;
    if (!probe->seen)
        map_intern(blanks->arena, &blanks->names, arena_strdup(blanks->arena, name), 0);
    return true;
}

bool filter_probe(const BoundFilter *bound, Connection *connection, BlankColumns *blanks,
                  Diagnostics *diagnostics)
{
    BlankColumns own = {.arena = diagnostics->arena};
    const size_t errors = diagnostics->errors;
    FOR_EACH (reading, &bound->readings) {
        ReadingProbe probe = {
            .reading = *reading, .zone = bound->filter->zone, .arena = diagnostics->arena};
        if (look(&probe, connection, blanks ? blanks : &own) && probe.misfit)
            report_misfit(bound->filter, *reading,
                          &(Misfit){probe.misfit, probe.misfit_is_date, .is_rule = !probe.fitting},
                          diagnostics);
    }
    return diagnostics->errors == errors;
}
