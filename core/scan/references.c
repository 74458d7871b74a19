#include "core/scan/references.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/scan/harvest.h"
#include "core/scan/route.h"

enum {
    LOOKUP_COST = 4,    /* in rows read in order */
    MANY_ROWS = 100000, /* worth reading a parent of unknown size for */
};

const char *reference_is_broken_sql(Arena *arena, const Check *check)
{
    static const char *const collations[COLLATION_OTHER] = {
        [COLLATION_BINARY] = " COLLATE BINARY",
        [COLLATION_NOCASE] = " COLLATE NOCASE",
        [COLLATION_RTRIM] = " COLLATE RTRIM",
    };
    Strings own = {0}, parents = {0};
    for (size_t i = 0; i < check->columns.count; i++) {
        const Column *parent = check->parent_columns.items[i];
        LIST_PUSH(arena, &own,
                  arena_printf(arena, "%s%s", sql_name(arena, check->columns.items[i]->name),
                               collations[parent->collation]));
        LIST_PUSH(arena, &parents, sql_name(arena, parent->name));
    }
    return arena_printf(arena, "CASE WHEN (%s) IN (SELECT %s FROM %s) THEN 0 ELSE 1 END",
                        text_join(arena, &own, ", "), text_join(arena, &parents, ", "),
                        check->parent->sql);
}

int64_t reference_keys_to_gather(const Scan *scan, const Check *check, int64_t rows)
{
    /* A view's column may convert values in ways that its declared type does not tell. */
    if (scan->table->kind == TABLE_VIEW || scan->table->kind == TABLE_VIRTUAL)
        return 0;
    const Layout *parent = layout_survey(scan->arena, scan_connection(scan), check->parent);
    if (!parent)
        return check->parent->kind == TABLE_WITHOUT_ROWID && rows >= MANY_ROWS ? rows : 0;
    const bool is_quicker =
        parent->rows <= LOOKUP_COST * rows || !check->parent_columns.items[0]->indexed;
    return is_quicker ? MAX(rows, parent->rows) : 0;
}

KeyRule reference_key_rule(const Check *check, size_t index)
{
    const Column *own = check->columns.items[index], *parent = check->parent_columns.items[index];
    return (KeyRule){parent->collation,
                     own->affinity >= AFFINITY_NUMERIC || parent->affinity >= AFFINITY_NUMERIC};
}

const Tally *reference_gather_keys(Arena *arena, const Scan *scan, const Check *check,
                                   const Gauge *like, const char **error)
{
    static const ValueTests only_null = {0};
    const Scan parent = {.arena = scan->arena,
                         .snapshot = scan->snapshot,
                         .table = check->parent,
                         .from = check->parent->sql,
                         .layout = layout_survey(scan->arena, scan_connection(scan), check->parent),
                         .yields = scan->yields};
    Gauge gauge = *like;
    gauge.tests = &only_null;
    gauge.wants = statistic_parent_keys.wants;
    Plan *plan = ARENA_NEW(arena, Plan);
    plan_init(plan, arena);
    const size_t station = plan_station(plan, ALL_ROWS, check->parent_columns.items, &gauge);
    const Route route = route_choose(&parent, &(Selection){0}, &(Shortcut){.share = 1}, false);
    const Harvest harvest = harvest_run(arena, &parent, plan, &route);
    *error = harvest.failure.message;
    return *error ? NULL : harvest.tallies[station];
}
