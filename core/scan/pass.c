#include "core/scan/pass.h"

#include "core/metric/key_set.h"
#include "core/scan/harvest.h"
#include "core/scan/references.h"

#include <math.h>

enum { ROWS_IF_UNKNOWN = 1 << 23 };

/* Where a question's answer is in the plan. */
typedef struct PlannedAnswer {
    const Question *question;
    const Statistic *statistic;
    size_t rows, station;
} PlannedAnswer;

/* One try at a pass. Its arena holds the tallies, and so most of the memory. */
typedef struct PassAttempt {
    const Pass *pass;
    const Scan *scan;
    Arena *arena;
    Budget *budget;
    int64_t expected_rows;
    int64_t parent_keys; /* the most that a reference will gather */
    Plan plan;
    LIST(PlannedAnswer) entries;
} PassAttempt;

static Gauge gauge_for(PassAttempt *attempt, const Check *check, const Statistic *statistic)
{
    const Scope *scope = attempt->pass->measuring->scope;
    Gauge gauge = {.accumulator = statistic->accumulator,
                   .wants = statistic->wants,
                   .column_name = check->columns.count ? check->columns.items[0]->name : "",
                   .tests = &check->rule->tests,
                   .zone = scope->zone,
                   .trigger = scope->trigger,
                   .budget = attempt->budget};
    for (size_t i = 0; i < check->columns.count; i++) {
        const KeyRule own = {check->columns.items[i]->collation, false};
        LIST_PUSH(attempt->arena, &gauge.key_rules,
                  check->parent ? reference_key_rule(check, i) : own);
    }
    return gauge;
}

static void add_entry(PassAttempt *attempt, const Question *question)
{
    const Check *check = question->check;
    Plan *plan = &attempt->plan;
    PlannedAnswer entry = {question, check->rule->metric->statistic, ALL_ROWS, 0};
    const BoundFilter *filter = attempt->pass->has_rule_filter ? NULL : check->filter;
    if (filter)
        entry.rows = plan_filter(plan, ALL_ROWS, filter);

    const char *condition = check->condition ? check->condition->test : NULL;
    if (check->parent) {
        const int64_t keys = reference_keys_to_gather(attempt->scan, check, attempt->expected_rows);
        attempt->parent_keys = MAX(attempt->parent_keys, keys);
        condition = keys ? NULL : reference_is_broken_sql(attempt->arena, check);
    }
    if (condition || !entry.statistic)
        entry.statistic = &statistic_rows;
    if (condition && filter)
        condition = arena_printf(attempt->arena, "%s AND %s", filter->test, condition);

    const size_t picker = condition ? plan_condition(plan, entry.rows, condition) : entry.rows;
    const Gauge gauge = gauge_for(attempt, check, entry.statistic);
    entry.station = plan_station(plan, picker, check->columns.items, &gauge);
    LIST_PUSH(attempt->arena, &attempt->entries, entry);
}

/* The sets of keys share the budget, and are partitioned alike so that they can be compared. */
static void partition_keys(PassAttempt *attempt)
{
    size_t sets = 1;
    FOR_EACH (station, &attempt->plan.stations)
        sets += station->gauge.accumulator == statistic_orphans.accumulator;
    const KeySetShape shape =
        key_set_shape(MAX(attempt->expected_rows, attempt->parent_keys),
                      budget_bytes(attempt->budget) / sets, budget_threads(attempt->budget));
    FOR_EACH (station, &attempt->plan.stations)
        station->gauge.key_shape = shape;
}

/* Plans for the questions that have no error yet. */
static PassAttempt *attempt_new(const Pass *pass)
{
    const Scan *scan = pass->measuring->scan;
    Arena *arena = arena_new();
    PassAttempt *attempt = ARENA_NEW(arena, PassAttempt);
    /* The rest of the limit is for counting keys, for SQLite and for the program itself. */
    Budget *budget = budget_new(arena, pass->measuring->memory_limit / 2,
                                (unsigned)snapshot_threads(scan->snapshot),
                                connection_options(scan_connection(scan)).cancel);
    const double rows = scan->layout ? (double)scan->layout->rows : ROWS_IF_UNKNOWN;
    *attempt = (PassAttempt){.pass = pass,
                             .scan = scan,
                             .arena = arena,
                             .budget = budget,
                             .expected_rows = (int64_t)(rows * pass->shortcut.share)};
    plan_init(&attempt->plan, arena);
    FOR_EACH (question, &pass->questions)
        if (!question->measurement->error)
            add_entry(attempt, question);
    partition_keys(attempt);
    return attempt;
}

static void read_value(const PassAttempt *attempt, const PlannedAnswer *entry, Tally *tally)
{
    const Check *check = entry->question->check;
    Measurement *measurement = entry->question->measurement;
    Arena *for_parent = arena_new();
    Readout readout = {attempt->scan->arena, tally, check->rule->fraction, NULL};
    if (tally->undecided)
        measurement->error = UNDECIDED_MESSAGE;
    else if (entry->statistic == &statistic_orphans)
        readout.parent = reference_gather_keys(for_parent, attempt->scan, check, tally->gauge,
                                               &measurement->error);
    if (!measurement->error)
        entry->statistic->read(&readout, measurement);
    arena_free(for_parent);

    const char *failure = budget_failure(attempt->scan->arena, attempt->budget);
    if (failure && tally->gauge->accumulator->release)
        measurement->error = failure;
    if (!measurement->error && !isfinite(number_as_double(measurement->value)))
        measurement->error = "the result is infinite or undefined";
}

static void read_entry(const PassAttempt *attempt, const PlannedAnswer *entry,
                       const Harvest *harvest)
{
    const Check *check = entry->question->check;
    Measurement *measurement = entry->question->measurement;
    const Picked *picked = &harvest->picked[entry->rows];
    measurement->has_rows = true;
    measurement->rows = picked->rows;
    if (!picked->rows && entry->rows != ALL_ROWS)
        measurement->empty_term = check->filter->terms.items[picked->highest].text;
    if (check->rule->metric->source == SOURCE_SCAN)
        read_value(attempt, entry, harvest->tallies[entry->station]);
    if (check->rule->metric->unit == UNIT_PERCENT)
        measurement->value = number_real(100 * number_as_double(measurement->value) /
                                         (double)MAX(measurement->rows, 1));
}

static void ignore_row(Sink *sink, size_t first, size_t count, sqlite3_value **arguments)
{
    (void)sink, (void)first, (void)count, (void)arguments;
}

/* Has SQLite compute some of the arguments, and nothing more. */
static Failure try_arguments(const PassAttempt *attempt, const Route *route, size_t first,
                             size_t count)
{
    Sink ignorer = {.take = ignore_row};
    const size_t threads = snapshot_threads(attempt->scan->snapshot);
    Sink **sinks = ARENA_ARRAY(attempt->arena, Sink *, threads);
    for (size_t i = 0; i < threads; i++)
        sinks[i] = &ignorer;
    const Strings arguments = {count ? attempt->plan.arguments.items + first : NULL, count, count};
    return sweep_run(attempt->scan, &(Sweep){*route, arguments, sinks, ORDER_ANY});
}

/* Halves the arguments until those that fail stand alone, and gives their checks the error. */
static bool blame_arguments(const PassAttempt *attempt, const Route *route, size_t first,
                            size_t count)
{
    const Failure failure = count ? try_arguments(attempt, route, first, count) : (Failure){0};
    if (!failure.message || failure.is_general)
        return false;
    if (count > 1) {
        const bool in_first = blame_arguments(attempt, route, first, count / 2);
        return blame_arguments(attempt, route, first + count / 2, count - count / 2) || in_first;
    }
    FOR_EACH (entry, &attempt->entries)
        if (plan_depends_on(&attempt->plan, attempt->plan.stations.items[entry->station].picker,
                            first))
            entry->question->measurement->error = failure.message;
    return true;
}

static bool can_go_on(const PassAttempt *attempt, const Route *route, Failure failure)
{
    return !failure.is_general && !try_arguments(attempt, route, 0, 0).message &&
           blame_arguments(attempt, route, 0, attempt->plan.arguments.count);
}

static PassEnd finish(const PassAttempt *attempt, const Harvest *harvest)
{
    FOR_EACH (entry, &attempt->entries) {
        if (harvest->failure.message)
            entry->question->measurement->error = harvest->failure.message;
        else
            read_entry(attempt, entry, harvest);
    }
    if (harvest->failure.message)
        return PASS_FAILED;
    return harvest->picked[ALL_ROWS].rows ? PASS_FOUND_ROWS : PASS_FOUND_NO_ROWS;
}

PassEnd pass_run(const Pass *pass)
{
    PassAttempt *attempt = attempt_new(pass);
    const Scan *scan = attempt->scan;
    const Route route =
        route_choose(scan, &pass->selection, &pass->shortcut, !attempt->plan.arguments.count);
    Harvest harvest = harvest_run(attempt->arena, scan, &attempt->plan, &route);
    while (harvest.failure.message && can_go_on(attempt, &route, harvest.failure)) {
        arena_free(attempt->arena);
        attempt = attempt_new(pass);
        harvest = harvest_run(attempt->arena, scan, &attempt->plan, &route);
    }
    const PassEnd end = finish(attempt, &harvest);
    arena_free(attempt->arena);
    return end;
}
