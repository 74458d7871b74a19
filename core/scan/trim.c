#include "core/scan/trim.h"

#include "core/db/sql.h"

#include <string.h>

/* A step costs about as much as walking past this many entries of the index. */
enum { ENTRIES_PER_STEP = 16, MOST_STEPS = 20000, DAY_DIGITS = 8 };

typedef struct Trimmer {
    const Scan *scan;
    const DateWindow *window;
    const char *column, *terms; /* SQL; each term ends with AND */
    int64_t steps_left;
} Trimmer;

typedef enum RangeEnd { END_LOW, END_HIGH } RangeEnd;

/* Gives the outermost key, with ?1, once it is bound, in place of that end of the range. */
static sqlite3_stmt *prepare_step(const Trimmer *trimmer, const KeyRange *range, RangeEnd end)
{
    const char *column = trimmer->column;
    return connection_prepare(
        scan_connection(trimmer->scan),
        arena_printf(trimmer->scan->arena,
                     "SELECT %s FROM %s WHERE %s%s >= coalesce(%s, %s) AND %s < coalesce(%s, %s) "
                     "ORDER BY 1 %s LIMIT 1",
                     column, trimmer->scan->from, trimmer->terms, column,
                     end == END_LOW ? "?1" : "NULL", range->low, column,
                     end == END_HIGH ? "?1" : "NULL", range->high,
                     end == END_LOW ? "ASC" : "DESC"));
}

/* Longer keys, such as times, are too many to step over one by one. */
static bool is_other_day(const DateWindow *window, const Value *key)
{
    if (key->type != VALUE_TEXT || key->length > DAY_DIGITS ||
        strspn(key->bytes, "0123456789") < key->length)
        return false;
    Instant instant;
    return !value_as_instant(key, window->zone, &instant) || instant < window->from ||
           instant > window->to;
}

/* False if nothing is left of the range. */
static bool trim_end(Trimmer *trimmer, KeyRange *range, RangeEnd end)
{
    Arena *arena = trimmer->scan->arena;
    sqlite3_stmt *step = trimmer->steps_left > 0 ? prepare_step(trimmer, range, end) : NULL;
    const char *bound = NULL;
    int status = SQLITE_OK;
    while (step && trimmer->steps_left-- > 0 && (status = sqlite3_step(step)) == SQLITE_ROW) {
        const Value stored = value_of_column(step, 0), key = value_copy(arena, &stored);
        if (sqlite3_stmt_status(step, SQLITE_STMTSTATUS_SORT, false))
            trimmer->steps_left = 0; /* each step would walk the whole range */
        if (!is_other_day(trimmer->window, &key))
            break;
        /* Digits can go on to be an instant only with a fraction or further digits. */
        bound = arena_printf(arena, "%s%s", key.bytes, end == END_LOW ? "." : "");
        sqlite3_reset(step);
        sqlite3_bind_text(step, 1, bound, -1, SQLITE_STATIC);
    }
    sqlite3_finalize(step);
    if (bound)
        *(end == END_LOW ? &range->low : &range->high) = sql_string(arena, bound);
    return status != SQLITE_DONE;
}

const DateWindow *window_trimmed(const Scan *scan, const DateWindow *window, const Strings *terms)
{
    const Column *column = window->column;
    if (column->collation != COLLATION_BINARY ||
        (column->affinity != AFFINITY_TEXT && column->affinity != AFFINITY_NONE))
        return window;
    Trimmer trimmer = {scan, window, sql_name(scan->arena, column->name), "",
                       MIN(scan->layout->rows / ENTRIES_PER_STEP, MOST_STEPS)};
    FOR_EACH (term, terms)
        trimmer.terms = arena_printf(scan->arena, "%s%s AND ", trimmer.terms, *term);

    DateWindow *trimmed = ARENA_NEW(scan->arena, DateWindow);
    *trimmed = *window;
    trimmed->keys = (KeyRanges){0};
    FOR_EACH (whole, &window->keys) {
        KeyRange range = *whole;
        if (trim_end(&trimmer, &range, END_LOW) && trim_end(&trimmer, &range, END_HIGH))
            LIST_PUSH(scan->arena, &trimmed->keys, range);
    }
    const char *any_key = window->keys.items->low;
    if (!trimmed->keys.count)
        LIST_PUSH(scan->arena, &trimmed->keys, (KeyRange){any_key, any_key});
    return trimmed;
}
