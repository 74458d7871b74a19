#include "core/scan/shortcut.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/scan/sweep.h"
#include "core/scan/trim.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_TABLE = 4096, MOST_TERMS_TRIED = 12, SAMPLE_ROWS = 128, FEW_ENTRIES = 2000 };

QueryPlan query_plan_of(const Scan *scan, const char *condition)
{
    enum { PARENT_COLUMN = 1, DETAIL_COLUMN = 3 };
    sqlite3_stmt *statement = connection_prepare(
        scan_connection(scan),
        arena_printf(scan->arena, "EXPLAIN QUERY PLAN SELECT %s FROM %s WHERE %s",
                     scan->table->rowid, scan->from, condition));
    QueryPlan plan = {.covered = true};
    bool in_alternatives = false;
    while (statement && sqlite3_step(statement) == SQLITE_ROW) {
        const char *detail = (const char *)sqlite3_column_text(statement, DETAIL_COLUMN);
        if (sqlite3_column_int(statement, PARENT_COLUMN) == 0)
            in_alternatives = text_starts_with(detail, "MULTI-INDEX");
        else if (!in_alternatives)
            continue;
        if (!text_starts_with(detail, "SEARCH"))
            continue;
        plan.seeks = true;
        plan.covered &= strstr(detail, "COVERING INDEX") || strstr(detail, "INTEGER PRIMARY KEY");
        for (; (detail = strchr(detail, '?')); detail++)
            plan.constraints++;
    }
    sqlite3_finalize(statement);
    plan.covered &= plan.seeks;
    return plan;
}

typedef struct IndexUse {
    Strings terms;            /* those that the index can seek by */
    const DateWindow *window; /* whose key ranges it can seek too */
    QueryPlan plan;
    LIST(Value) keys; /* one for each sampled row that it holds: that of the window, if any */
} IndexUse;

typedef LIST(IndexUse) IndexUses;

/* `keys` is for a candidate with a window. */
static const char *condition_of(Arena *arena, const IndexUse *candidate, const KeyRange *keys)
{
    Strings parts = {0};
    if (candidate->window) {
        const char *column = sql_name(arena, candidate->window->column->name);
        LIST_PUSH(
            arena, &parts,
            arena_printf(arena, "%s >= %s AND %s < %s", column, keys->low, column, keys->high));
    }
    FOR_EACH (term, &candidate->terms)
        LIST_PUSH(arena, &parts, *term);
    return text_join(arena, &parts, " AND ");
}

static Strings conditions_of(Arena *arena, const IndexUse *candidate)
{
    Strings conditions = {0};
    if (!candidate->window)
        LIST_PUSH(arena, &conditions, condition_of(arena, candidate, NULL));
    else
        FOR_EACH (keys, &candidate->window->keys)
            LIST_PUSH(arena, &conditions, condition_of(arena, candidate, keys));
    return conditions;
}

/* Takes `wider` in place of the candidate if the index seeks by more with it. */
static bool adopt(const Scan *scan, IndexUse *candidate, IndexUse wider)
{
    const KeyRange *keys = wider.window ? wider.window->keys.items : NULL;
    wider.plan = query_plan_of(scan, condition_of(scan->arena, &wider, keys));
    if (!wider.plan.covered || wider.plan.constraints <= candidate->plan.constraints)
        return false;
    *candidate = wider;
    return true;
}

/* A subquery would run for the sample, the walk and the pass. With windows, a date's own guards
 * would only rival them. */
static bool try_term(const Scan *scan, const Selection *selection, IndexUse *candidate,
                     const FilterTerm *term)
{
    IndexUse wider = *candidate;
    LIST_PUSH(scan->arena, &wider.terms, selection->windows.count ? term->test : term->sql);
    return term->is_stable && !term->has_subquery && adopt(scan, candidate, wider);
}

static bool try_window(const Scan *scan, IndexUse *candidate, const DateWindow *window)
{
    IndexUse wider = *candidate;
    wider.window = window;
    return !candidate->window && window->keys.count && adopt(scan, candidate, wider);
}

/* Each window and term that an index can start from, with what else that index can seek by. */
static IndexUses find_candidates(const Scan *scan, const Selection *selection)
{
    const size_t terms = MIN(selection->terms.count, MOST_TERMS_TRIED);
    const size_t windows = MIN(selection->windows.count, MOST_TERMS_TRIED);
    IndexUses candidates = {0};
    for (size_t seed = 0; seed < terms + windows; seed++) {
        IndexUse candidate = {0};
        if (seed < terms ? !try_term(scan, selection, &candidate, &selection->terms.items[seed])
                         : !try_window(scan, &candidate, &selection->windows.items[seed - terms]))
            continue;
        for (size_t i = 0; i < terms; i++)
            if (i != seed)
                try_term(scan, selection, &candidate, &selection->terms.items[i]);
        for (size_t i = 0; i < windows; i++)
            try_window(scan, &candidate, &selection->windows.items[i]);
        if (candidate.window)
            candidate.window = window_trimmed(scan, candidate.window, &candidate.terms);
        LIST_PUSH(scan->arena, &candidates, candidate);
    }
    return candidates;
}

typedef struct Sampler {
    Sink sink;
    Arena *arena;
    IndexUse *candidates;
    int64_t rows;
} Sampler;

static void take_sample(Sink *sink, size_t first, size_t count, sqlite3_value **arguments)
{
    Sampler *sampler = (Sampler *)sink;
    sampler->rows += first == 0;
    for (size_t i = 0; i < count; i++) {
        const Value key = value_of_argument(arguments[i]);
        if (key.type != VALUE_NULL)
            LIST_PUSH(sampler->arena, &sampler->candidates[first + i].keys,
                      value_copy(sampler->arena, &key));
    }
}

/* Gives the number of rows sampled. */
static int64_t sample_keys(const Scan *scan, IndexUses *candidates)
{
    Arena *arena = scan->arena;
    Sampler sampler = {{.take = take_sample}, arena, candidates->items, 0};
    Sweep sweep = {.route.within = row_set_sample(arena, scan->layout, SAMPLE_ROWS, 1),
                   .sinks = (Sink *[]){&sampler.sink},
                   .order = ORDER_TABLE};
    FOR_EACH (candidate, candidates) {
        const Strings conditions = conditions_of(arena, candidate);
        const char *key =
            candidate->window ? sql_name(arena, candidate->window->column->name) : "1";
        LIST_PUSH(arena, &sweep.arguments,
                  arena_printf(arena, "CASE WHEN %s THEN %s END",
                               text_join(arena, &conditions, " OR "), key));
    }
    sweep_quietly(scan, &sweep);
    return sampler.rows;
}

/* As the BINARY collation orders numbers and text. */
static int in_key_order(const void *a, const void *b)
{
    const Value *first = a, *second = b;
    Number numbers[2];
    if (first->type == VALUE_TEXT && second->type == VALUE_TEXT)
        return strcmp(first->bytes, second->bytes);
    if (first->type == VALUE_TEXT || second->type == VALUE_TEXT)
        return first->type == VALUE_TEXT ? 1 : -1;
    value_as_number(first, &numbers[0]);
    value_as_number(second, &numbers[1]);
    return number_compare(numbers[0], numbers[1]);
}

/* Cuts a window's key ranges at sampled keys, so that all threads can walk the index. Each cut is
 * the greatest of those so far in SQLite's own order, so no row is met twice whatever they are. */
static Strings shared_conditions(const Scan *scan, const IndexUse *candidate)
{
    Arena *arena = scan->arena;
    const size_t parts = MIN(2 * snapshot_threads(scan->snapshot), candidate->keys.count);
    if (parts <= 2 || !candidate->window ||
        candidate->window->column->collation != COLLATION_BINARY)
        return conditions_of(arena, candidate);
    qsort(candidate->keys.items, candidate->keys.count, sizeof(Value), in_key_order);
    Strings conditions = {0};
    FOR_EACH (range, &candidate->window->keys) {
        Buffer cuts = {0};
        KeyRange part = {.high = range->low};
        for (size_t i = 1; i <= parts; i++) {
            buffer_add(&cuts, ", ");
            sql_add_value(&cuts,
                          &candidate->keys.items[candidate->keys.count * (i % parts) / parts]);
            part.low = part.high;
            part.high = i < parts ? arena_printf(arena, "min(%s, max(%s%s))", range->high,
                                                 range->low, buffer_text(&cuts))
                                  : range->high;
            LIST_PUSH(arena, &conditions, condition_of(arena, candidate, &part));
        }
        buffer_done(&cuts);
    }
    return conditions;
}

/* Tells apart candidates that are too narrow for the sample. */
static int64_t count_first_entries(const Scan *scan, const IndexUse *candidate)
{
    const Strings conditions = conditions_of(scan->arena, candidate);
    int64_t total = 0, count;
    FOR_EACH (condition, &conditions) {
        const char *sql =
            arena_printf(scan->arena, "SELECT count(*) FROM (SELECT 1 FROM %s WHERE %s LIMIT %d)",
                         scan->from, *condition, FEW_ENTRIES);
        total += connection_integer(scan_connection(scan), sql, &count) ? count : FEW_ENTRIES;
    }
    return total;
}

static bool is_narrower(const Scan *scan, const IndexUse *a, const IndexUse *b)
{
    if (a->keys.count || b->keys.count)
        return a->keys.count < b->keys.count;
    return count_first_entries(scan, a) < count_first_entries(scan, b);
}

bool scan_is_plain(const Scan *scan)
{
    return !scan->layout || scan->layout->rows < SMALL_TABLE;
}

static double share_of(const RowSet *set)
{
    const double cells = (double)row_set_count(set, 0, set->layout->cells);
    return MIN(cells / (double)MAX(set->layout->rows, 1), 1);
}

Shortcut shortcut_find(const Scan *scan, const Selection *selection)
{
    const Shortcut none = {.share = selection->within ? share_of(selection->within) : 1};
    if (scan_is_plain(scan) || none.share < 1.0 / SAMPLE_ROWS)
        return none;
    IndexUses candidates = find_candidates(scan, selection);
    if (!candidates.count)
        return none;
    const int64_t sampled = sample_keys(scan, &candidates);
    const IndexUse *best = candidates.items;
    for (const IndexUse *other = best + 1; other < candidates.items + candidates.count; other++)
        best = is_narrower(scan, other, best) ? other : best;
    const Shortcut shortcut = {shared_conditions(scan, best),
                               (double)best->keys.count / (double)MAX(sampled, 1), best->window};
    return shortcut.share <= none.share ? shortcut : none;
}
