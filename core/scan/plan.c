#include "core/scan/plan.h"

#include "core/db/sql.h"

void plan_init(Plan *plan, Arena *arena)
{
    *plan = (Plan){.arena = arena};
    LIST_PUSH(arena, &plan->pickers, (Picker){0});
}

static size_t argument_for(Plan *plan, const char *sql, bool needs_bytes)
{
    const size_t index = map_intern(plan->arena, &plan->argument_keys, sql, plan->arguments.count);
    if (index == plan->arguments.count) {
        LIST_PUSH(plan->arena, &plan->arguments, sql);
        LIST_PUSH(plan->arena, &plan->needs_bytes, false);
    }
    plan->needs_bytes.items[index] |= needs_bytes;
    return index;
}

static const char *key_of(const ValueTest *test)
{
    return test->key ? test->key : "";
}

static size_t picker_for(Plan *plan, Picker picker)
{
    const ValueTests *tests = picker.tests;
    const char *key =
        arena_printf(plan->arena, "%zu %zu %d %s", picker.parent, picker.argument,
                     tests && tests->empty_is_missing, tests ? key_of(&tests->missing) : "");
    const size_t index = map_intern(plan->arena, &plan->picker_keys, key, plan->pickers.count);
    if (index == plan->pickers.count)
        LIST_PUSH(plan->arena, &plan->pickers, picker);
    return index;
}

static size_t pick_by_terms(Plan *plan, size_t parent, const FilterTerm *terms, size_t count)
{
    const size_t argument = argument_for(plan, terms_passed_sql(plan->arena, terms, count), false);
    return picker_for(plan, (Picker){parent, argument, NULL, (int64_t)count});
}

size_t plan_filter(Plan *plan, size_t parent, const BoundFilter *filter)
{
    return pick_by_terms(plan, parent, filter->terms.items, filter->terms.count);
}

size_t plan_condition(Plan *plan, size_t parent, const char *condition)
{
    return pick_by_terms(plan, parent, &(FilterTerm){.test = condition}, 1);
}

static const char *station_key(Arena *arena, const Station *station)
{
    const Gauge *gauge = &station->gauge;
    Buffer key = {0};
    /* The picker stands for the columns too, as it has a step for each. */
    buffer_printf(&key, "%zu %p ", station->picker, (const void *)gauge->accumulator);
    FOR_EACH (rule, &gauge->key_rules)
        buffer_printf(&key, "%d%d ", (int)rule->collation, rule->reads_numbers);
    buffer_add_quoted(&key, key_of(&gauge->tests->valid), '"');
    buffer_add_char(&key, ' ');
    buffer_add_quoted(&key, key_of(&gauge->tests->invalid), '"');
    return buffer_finish(&key, arena);
}

size_t plan_station(Plan *plan, size_t picker, const Column *const *columns, const Gauge *gauge)
{
    Arena *arena = plan->arena;
    Station station = {.gauge = *gauge, .picker = picker};
    const bool needs_bytes = gauge->accumulator->add || gauge->tests->missing.key;
    for (size_t i = 0; i < gauge->key_rules.count; i++) {
        const size_t argument = argument_for(plan, sql_name(arena, columns[i]->name), needs_bytes);
        LIST_PUSH(arena, &station.arguments, argument);
        station.picker = picker_for(plan, (Picker){station.picker, argument, gauge->tests, 0});
    }
    const size_t index =
        map_intern(arena, &plan->station_keys, station_key(arena, &station), plan->stations.count);
    if (index == plan->stations.count)
        LIST_PUSH(arena, &plan->stations, station);
    plan->stations.items[index].gauge.wants |= gauge->wants;
    return index;
}

bool plan_depends_on(const Plan *plan, size_t picker, size_t argument)
{
    for (; picker != ALL_ROWS; picker = plan->pickers.items[picker].parent)
        if (plan->pickers.items[picker].argument == argument)
            return true;
    return false;
}
