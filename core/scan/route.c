#include "core/scan/route.h"

#include "core/base/text.h"

typedef struct Walker {
    Sink sink;
    Marker marker;
    const DateWindow *window; /* that the second argument must lie in; or NULL */
    char padding[64];
} Walker;

static bool lies_in(const DateWindow *window, sqlite3_value *argument)
{
    const Value date = value_of_argument(argument);
    Instant instant;
    return value_as_instant(&date, window->zone, &instant) && instant >= window->from &&
           instant <= window->to;
}

static void take_rowid(Sink *sink, size_t first, size_t count, sqlite3_value **arguments)
{
    (void)first, (void)count;
    Walker *walker = (Walker *)sink;
    if (!walker->window || lies_in(walker->window, arguments[1]))
        marker_add(&walker->marker, sqlite3_value_int64(arguments[0]));
}

static void rest_walker(Sink *sink, double share)
{
    (void)share;
    marker_flush(&((Walker *)sink)->marker);
}

/* NULL on failure, which the pass over the table then meets and reports. */
static const RowSet *walk_index(const Scan *scan, const Shortcut *shortcut,
                                const DateWindow *window)
{
    RowSet *set = row_set_new(scan->arena, scan->layout);
    const size_t threads = snapshot_threads(scan->snapshot);
    Sink **sinks = ARENA_ARRAY(scan->arena, Sink *, threads);
    for (size_t i = 0; i < threads; i++) {
        Walker *walker = ARENA_NEW(scan->arena, Walker);
        *walker = (Walker){
            .sink = {.take = take_rowid, .rest = rest_walker}, .marker.set = set, .window = window};
        sinks[i] = &walker->sink;
    }
    Sweep sweep = {.route.conditions = shortcut->conditions, .sinks = sinks};
    LIST_PUSH(scan->arena, &sweep.arguments, scan->table->rowid);
    if (window)
        LIST_PUSH(scan->arena, &sweep.arguments, window->subject);
    return sweep_quietly(scan, &sweep).message ? NULL : set;
}

/* The test less the terms that windows on `subject` stand for; NULL if nothing is left. */
static const char *test_beside(Arena *arena, const Selection *selection, const char *subject)
{
    Strings tests = {0};
    FOR_EACH (term, &selection->terms)
        if (!term->period_of || !text_equal(term->period_of, subject))
            LIST_PUSH(arena, &tests, term->test);
    return tests.count ? text_join(arena, &tests, " AND ") : NULL;
}

/* A date is cheaper to test in the index than in its row, but the set must then be exact. */
static Route route_through_index(const Scan *scan, const Selection *selection,
                                 const Shortcut *shortcut)
{
    if (!shortcut->window || !layout_is_dense(scan->layout))
        return (Route){.within = walk_index(scan, shortcut, NULL), .test = selection->test};
    DateWindow common = *shortcut->window;
    FOR_EACH (window, &selection->windows) {
        if (text_equal(window->subject, common.subject)) {
            common.from = MAX(common.from, window->from);
            common.to = MIN(common.to, window->to);
        }
    }
    const RowSet *rows = walk_index(scan, shortcut, &common);
    if (!rows)
        return (Route){.test = selection->test};
    return (Route){.within = rows,
                   .is_exact = true,
                   .test = test_beside(scan->arena, selection, common.subject)};
}

/* The shortcut's conditions with the rest of the test, if the index can answer that too. */
static Strings answered_by_index(const Scan *scan, const Selection *selection,
                                 const Shortcut *shortcut)
{
    Strings conditions = {0};
    FOR_EACH (condition, &shortcut->conditions) {
        LIST_PUSH(scan->arena, &conditions,
                  arena_printf(scan->arena, "%s AND NOT NOT (%s)", *condition, selection->test));
        if (conditions.count == 1 && !query_plan_of(scan, conditions.items[0]).covered)
            return (Strings){0};
    }
    return conditions;
}

Route route_choose(const Scan *scan, const Selection *selection, const Shortcut *shortcut,
                   bool only_counts)
{
    Route route = {.within = selection->within, .test = selection->test};
    const bool has_shortcut = shortcut->conditions.count;
    /* One thread in the index keeps up with two in the table. */
    const bool index_keeps_up =
        shortcut->conditions.count > 1 || shortcut->share <= 2 * WIDEST_SHORTCUT;
    if (has_shortcut && only_counts && index_keeps_up)
        route.conditions = answered_by_index(scan, selection, shortcut);
    if (route.conditions.count)
        return route;
    if (has_shortcut && shortcut->share <= WIDEST_SHORTCUT)
        return route_through_index(scan, selection, shortcut);
    if (scan_is_plain(scan) ||
        (!has_shortcut && !route.within && route.test && query_plan_of(scan, selection->sql).seeks))
        LIST_PUSH(scan->arena, &route.conditions, selection->sql ? selection->sql : "1");
    return route;
}
