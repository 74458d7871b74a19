#include "core/scan/route.h"

#include "core/base/text.h"
#include "core/db/sql.h"

#include <string.h>

enum { SMALL_TABLE = 4096, MOST_TERMS_TRIED = 12, SAMPLE_ROWS = 256, FEW_ENTRIES = 2000 };

/* What SQLite says it would do. The wording is not a promise, but only speed depends on it. */
typedef struct QueryPlan {
    bool seeks;   /* it does not read the whole table */
    bool covered; /* nor any row of it but by rowid */
    size_t constraints;
} QueryPlan;

static QueryPlan plan_of(const Scan *scan, const char *condition)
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

typedef struct Candidate {
    Strings terms, tests;     /* those that the index can answer */
    const DateWindow *window; /* whose key ranges it can seek */
    QueryPlan plan;
    int64_t hits;
} Candidate;

typedef LIST(Candidate) Candidates;

static const char *condition_of(Arena *arena, const Candidate *candidate, size_t range)
{
    Strings parts = {0};
    if (candidate->window) {
        const char *column = sql_name(arena, candidate->window->column->name);
        const KeyRange keys = candidate->window->keys.items[range];
        LIST_PUSH(arena, &parts,
                  arena_printf(arena, "%s >= %s AND %s < %s", column, keys.low, column, keys.high));
    }
    FOR_EACH (term, &candidate->terms)
        LIST_PUSH(arena, &parts, *term);
    return text_join(arena, &parts, " AND ");
}

static bool try_term(const Scan *scan, Candidate *candidate, const char *sql, const char *test)
{
    LIST_PUSH(scan->arena, &candidate->terms, sql);
    const QueryPlan plan = plan_of(scan, condition_of(scan->arena, candidate, 0));
    if (!plan.covered) {
        candidate->terms.count--;
        return false;
    }
    LIST_PUSH(scan->arena, &candidate->tests, test);
    candidate->plan = plan;
    return true;
}

static bool try_window(const Scan *scan, Candidate *candidate, const DateWindow *window)
{
    if (candidate->window || !window->column || !window->keys.count)
        return false;
    candidate->window = window;
    const QueryPlan plan = plan_of(scan, condition_of(scan->arena, candidate, 0));
    if (plan.covered && plan.constraints > candidate->plan.constraints)
        candidate->plan = plan;
    else
        candidate->window = NULL;
    return candidate->window;
}

/* Adds what else the same index can answer. A date's own guards would rival its window's. */
static void extend(const Scan *scan, const Selection *selection, Candidate *candidate,
                   const FilterTerm *seed)
{
    FOR_EACH (window, &selection->windows)
        try_window(scan, candidate, window);
    for (size_t i = 0; i < MIN(selection->terms.count, MOST_TERMS_TRIED); i++) {
        const FilterTerm *term = &selection->terms.items[i];
        if (term != seed && term->is_stable)
            try_term(scan, candidate, candidate->window ? term->test : term->sql, term->test);
    }
}

static Candidates find_candidates(const Scan *scan, const Selection *selection)
{
    Candidates candidates = {0};
    FOR_EACH (window, &selection->windows) {
        Candidate candidate = {0};
        if (!try_window(scan, &candidate, window))
            continue;
        extend(scan, selection, &candidate, NULL);
        LIST_PUSH(scan->arena, &candidates, candidate);
    }
    const bool has_windows = candidates.count;
    for (size_t i = 0; i < MIN(selection->terms.count, MOST_TERMS_TRIED); i++) {
        const FilterTerm *term = &selection->terms.items[i];
        Candidate candidate = {0};
        if (!term->is_stable ||
            !try_term(scan, &candidate, has_windows ? term->test : term->sql, term->test))
            continue;
        extend(scan, selection, &candidate, term);
        LIST_PUSH(scan->arena, &candidates, candidate);
    }
    return candidates;
}

typedef struct Sampler {
    Sink sink;
    Candidate *candidates;
    int64_t rows;
} Sampler;

static void take_sample(Sink *sink, size_t first, size_t count, sqlite3_value **arguments)
{
    Sampler *sampler = (Sampler *)sink;
    sampler->rows += first == 0;
    for (size_t i = 0; i < count; i++)
        sampler->candidates[first + i].hits += sqlite3_value_int(arguments[i]);
}

/* Gives the number of rows sampled. */
static int64_t count_hits(const Scan *scan, Candidates *candidates)
{
    Sampler sampler = {.sink = {.take = take_sample}, .candidates = candidates->items};
    Sweep sweep = {.route.within = row_set_sample(scan->arena, scan->layout, SAMPLE_ROWS, 1),
                   .sinks = (Sink *[]){&sampler.sink},
                   .order = ORDER_TABLE};
    FOR_EACH (candidate, candidates) {
        const char *test = candidate->tests.count
                               ? text_join(scan->arena, &candidate->tests, " AND ")
                               : condition_of(scan->arena, candidate, 0);
        LIST_PUSH(scan->arena, &sweep.arguments, arena_printf(scan->arena, "NOT NOT (%s)", test));
    }
    sweep_quietly(scan, &sweep);
    return sampler.rows;
}

static Strings conditions_of(Arena *arena, const Candidate *candidate)
{
    Strings conditions = {0};
    for (size_t i = 0; i < (candidate->window ? candidate->window->keys.count : 1); i++)
        LIST_PUSH(arena, &conditions, condition_of(arena, candidate, i));
    return conditions;
}

/* Tells apart candidates that are too narrow for the sample. */
static int64_t count_first_entries(const Scan *scan, const Candidate *candidate)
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

static bool is_narrower(const Scan *scan, const Candidate *a, const Candidate *b)
{
    if (a->hits || b->hits)
        return a->hits < b->hits;
    return count_first_entries(scan, a) < count_first_entries(scan, b);
}

static bool is_small(const Scan *scan)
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
    if (is_small(scan) || none.share < 1.0 / SAMPLE_ROWS)
        return none;
    Candidates candidates = find_candidates(scan, selection);
    if (!candidates.count)
        return none;
    const int64_t sampled = count_hits(scan, &candidates);
    const Candidate *best = candidates.items;
    for (const Candidate *other = best + 1; other < candidates.items + candidates.count; other++)
        best = is_narrower(scan, other, best) ? other : best;
    const Shortcut shortcut = {conditions_of(scan->arena, best),
                               (double)best->hits / (double)MAX(sampled, 1),
                               best->tests.count == selection->terms.count};
    return shortcut.share <= none.share ? shortcut : none;
}

typedef struct Walker {
    Sink sink;
    Marker marker;
    char padding[64];
} Walker;

static void take_rowid(Sink *sink, size_t first, size_t count, sqlite3_value **arguments)
{
    (void)first, (void)count;
    marker_add(&((Walker *)sink)->marker, sqlite3_value_int64(arguments[0]));
}

static void rest_walker(Sink *sink, double share)
{
    (void)share;
    marker_flush(&((Walker *)sink)->marker);
}

/* NULL on failure, which the pass over the table then meets and reports. */
static const RowSet *walk_index(const Scan *scan, const Shortcut *shortcut)
{
    RowSet *set = row_set_new(scan->arena, scan->layout);
    const size_t threads = snapshot_threads(scan->snapshot);
    Sink **sinks = ARENA_ARRAY(scan->arena, Sink *, threads);
    for (size_t i = 0; i < threads; i++) {
        Walker *walker = ARENA_NEW(scan->arena, Walker);
        *walker = (Walker){.sink = {.take = take_rowid, .rest = rest_walker}, .marker.set = set};
        sinks[i] = &walker->sink;
    }
    Sweep sweep = {.route.conditions = shortcut->conditions, .sinks = sinks};
    LIST_PUSH(scan->arena, &sweep.arguments, scan->table->rowid);
    return sweep_quietly(scan, &sweep).message ? NULL : set;
}

Route route_choose(const Scan *scan, const Selection *selection, const Shortcut *shortcut,
                   bool only_counts)
{
    Route route = {.within = selection->within, .test = selection->test};
    const bool has_shortcut = shortcut->conditions.count;
    if (has_shortcut && only_counts && shortcut->is_exact && shortcut->share <= 2 * WIDEST_SHORTCUT)
        route.conditions = shortcut->conditions;
    else if (has_shortcut && shortcut->share <= WIDEST_SHORTCUT)
        route.within = walk_index(scan, shortcut);
    else if (is_small(scan) ||
             (!has_shortcut && !route.within && route.test && plan_of(scan, selection->sql).seeks))
        LIST_PUSH(scan->arena, &route.conditions, selection->sql ? selection->sql : "1");
    return route;
}
