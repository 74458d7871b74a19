#include "core/run/assess.h"

#include "core/run/custom.h"
#include "core/run/rows.h"
#include "core/run/structure.h"
#include "core/run/verdict.h"
#include "core/scan/measure.h"

#include <inttypes.h>

enum { FAILED_ROWS_COLLECTED = 100 };

/* One check on its way to a result. */
typedef struct PendingCheck {
    const Check *check;
    Measurement measurement;
    const char *key; /* in the memo, if the visit is live */
    bool is_open;    /* neither an error nor remembered, so it is to be measured */
} PendingCheck;

static bool is_filtered(const Check *check)
{
    return check->rule->metric->takes & METRIC_KEY_FILTER;
}

static bool is_skipped(const PendingCheck *pending)
{
    return pending->measurement.empty_term && pending->check->rule->on_empty != ON_EMPTY_EVALUATE;
}

static const char *sql_of(const BoundFilter *filter)
{
    return filter ? filter->sql : NULL;
}

/* Stands for all that the measurement depends on, and so not for thresholds. */
static const char *measurement_key(const Visit *visit, const Assessment *assessment,
                                   const Check *check)
{
    Arena *arena = visit->arena;
    const BoundRule *rule = check->rule;
    const Instant trigger = rule->metric->unit == UNIT_SECONDS ? assessment->job->scope.trigger : 0;
    const char *const parts[] = {
        arena_printf(arena, "%s %a %" PRId64 " %d %d", rule->metric->name,
                     number_as_double(rule->fraction), trigger, rule->tests.empty_is_missing,
                     rule->on_empty == ON_EMPTY_EVALUATE),
        sql_of(assessment->target->filter),
        sql_of(check->filter),
        sql_of(check->condition),
        sql_of(check->query),
        sql_of(check->expression),
        rule->tests.missing.key,
        rule->tests.valid.key,
        rule->tests.invalid.key,
        check->parent ? check->parent->sql : NULL,
    };
    const char *key = visit_table_key(visit, assessment->target);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        key = memo_key(arena, key, parts[i]);
    FOR_EACH (column, &check->columns)
        key = memo_key(arena, key, (*column)->name);
    FOR_EACH (column, &check->parent_columns)
        key = memo_key(arena, key, (*column)->name);
    return key;
}

/* `dataset` holds what probing the dataset filter found. */
static PendingCheck prepare_check(const Visit *visit, const Assessment *assessment,
                                  const Check *check, const Measurement *dataset)
{
    PendingCheck pending = {.check = check, .measurement.error = check->error};
    if (is_filtered(check) && dataset->error)
        pending.measurement.error = dataset->error;
    if (pending.measurement.error)
        return pending;
    if (visit->is_live && check->rule->metric->source != SOURCE_SCHEMA) {
        pending.key = measurement_key(visit, assessment, check);
        const Measurement *known = memo_find(visit->memo, pending.key);
        if (known)
            return (PendingCheck){.check = check,
                                  .measurement = measurement_copy(visit->arena, known)};
    }
    if (is_filtered(check))
        pending.measurement = measurement_copy(visit->arena, dataset);
    const BoundFilter *const own[] = {check->filter, check->condition, check->query,
                                      check->expression};
    for (size_t i = 0; i < COUNT_OF(own) && !pending.measurement.error; i++)
        pending.measurement.error = visit_probe(visit, own[i], &pending.measurement.notes);
    pending.is_open = !pending.measurement.error;
    return pending;
}

/* The rows that a preview of the dataset filter left behind. */
static const RowSet *previewed_rows(const Visit *visit, const Target *target)
{
    const RowSet *narrowest = NULL;
    const char *key = visit_table_key(visit, target);
    for (size_t i = 0; visit->is_live && target->filter && i < target->filter->terms.count; i++) {
        key = memo_key(visit->arena, key, target->filter->terms.items[i].test);
        const RowSet *rows = memo_find_rows(visit->memo, key);
        narrowest = rows ? rows : narrowest;
    }
    return narrowest;
}

static void measure_pending(const Visit *visit, const Assessment *assessment, PendingCheck *all)
{
    const Target *target = assessment->target;
    PendingCheck *end = all + target->checks.count;
    Questions questions = {0};
    for (PendingCheck *pending = all; pending < end; pending++)
        if (pending->is_open && is_filtered(pending->check))
            LIST_PUSH(visit->arena, &questions, (Question){pending->check, &pending->measurement});
    const Scan scan = visit_scan(visit, target);
    const Measuring measuring = {.scan = &scan,
                                 .target = target,
                                 .scope = &assessment->job->scope,
                                 .memory_limit = visit_memory_limit(visit),
                                 .within = assessment->within ? assessment->within
                                                              : previewed_rows(visit, target)};
    measure_checks(&measuring, &questions);

    Questions custom = {0};
    for (PendingCheck *pending = all; pending < end; pending++) {
        const Question question = {pending->check, &pending->measurement};
        if (!pending->is_open || pending->measurement.error || is_skipped(pending))
            continue;
        if (pending->check->rule->metric->source == SOURCE_SQL)
            LIST_PUSH(visit->arena, &custom, question);
        else if (pending->check->rule->metric->source != SOURCE_SCAN)
            measure_structure(visit, target, &question);
    }
    measure_custom(visit, target, &custom);
}

static void skip(Arena *arena, Result *result, const Measurement *measurement)
{
    const char *level = measurement->dataset_is_empty ? "dataset" : "rule's";
    verdict_withhold(
        arena, result, STATUS_SKIP,
        arena_printf(arena, "no row matches %s in the %s filter", measurement->empty_term, level));
    result->unchecked =
        measurement->dataset_is_empty && result->check->rule->on_empty != ON_EMPTY_SKIP;
}

static void conclude(Arena *arena, const PendingCheck *pending, Result *result)
{
    const Measurement *measurement = &pending->measurement;
    const BoundRule *rule = pending->check->rule;
    result->has_rows = measurement->has_rows;
    result->rows = measurement->rows;
    result->notes = measurement->notes;
    result->status = STATUS_PASS;
    if (is_skipped(pending)) {
        skip(arena, result, measurement);
    } else if (measurement->error) {
        verdict_withhold(arena, result, STATUS_ERROR, measurement->error);
    } else if (rule->metric->source == SOURCE_SCHEMA) {
        result->status = measurement->value.integer ? STATUS_FAIL : STATUS_PASS;
    } else {
        result->has_measured = true;
        result->measured = measurement->value;
        if (rule->baseline.kind == BASELINE_NONE)
            verdict_judge(arena, result, measurement->value);
    }
}

static void collect_failed_rows(const Visit *visit, Result *result)
{
    const BoundRule *rule = result->check->rule;
    if (visit->is_live || !result->has_measured || !rule->collects_failed_rows ||
        !rule_has_failed_rows(rule))
        return;
    const char *error = NULL;
    result->failed_rows =
        failed_rows_first(visit, result->target, result->check, FAILED_ROWS_COLLECTED, &error);
    if (error)
        LIST_PUSH(visit->arena, &result->notes,
                  arena_printf(visit->arena, "the failed rows could not be read: %s", error));
}

void assess_target(const Visit *visit, const Assessment *assessment)
{
    Arena *arena = visit->arena;
    const Target *target = assessment->target;
    if (!target->table) {
        assess_impossible(arena, assessment, target->error);
        return;
    }
    Measurement dataset = {0};
    dataset.error =
        target->error ? target->error : visit_probe(visit, target->filter, &dataset.notes);
    PendingCheck *all = ARENA_ARRAY(arena, PendingCheck, target->checks.count);
    for (size_t i = 0; i < target->checks.count; i++)
        all[i] = prepare_check(visit, assessment, &target->checks.items[i], &dataset);
    measure_pending(visit, assessment, all);

    for (size_t i = 0; i < target->checks.count; i++) {
        Measurement *measurement = &all[i].measurement;
        /* Only an error that came with a count of rows is sure to come again. */
        const bool is_lasting = !measurement->error ||
                                (measurement->has_rows && !cancel_reason(visit->options->cancel));
        if (all[i].is_open && visit_was_disturbed(visit))
            LIST_PUSH(arena, &measurement->notes, DISTURBED_NOTE);
        else if (all[i].is_open && all[i].key && is_lasting)
            memo_store(visit->memo, all[i].key, measurement);
        conclude(arena, &all[i], &assessment->results[i]);
        collect_failed_rows(visit, &assessment->results[i]);
    }
}

void assess_impossible(Arena *arena, const Assessment *assessment, const char *why)
{
    for (size_t i = 0; i < assessment->target->checks.count; i++)
        verdict_withhold(arena, &assessment->results[i], STATUS_ERROR, why);
}
