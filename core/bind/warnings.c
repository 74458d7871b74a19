/* What is valid, but unlikely to be meant. */
#include "core/bind/binder.h"

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/monitor/places.h"

/* Whether every count from 1 up meets the threshold, and 0 does not. */
static bool only_demands_rows(const Threshold *threshold)
{
    const double bound = number_as_double(threshold->low);
    if (threshold->relation == RELATION_AT_LEAST)
        return bound == 1;
    return bound == 0 &&
           (threshold->relation == RELATION_GREATER || threshold->relation == RELATION_NOT_EQUAL);
}

static bool cannot_fail(const BoundRule *rule)
{
    return !rule->error && rule->metric == metric_find("row_count") &&
           rule->baseline.kind == BASELINE_NONE && rule->on_empty != ON_EMPTY_EVALUATE &&
           rule->fail.count + rule->warn.count + rule->pass.count == 0 &&
           rule->assertion_holds.count && only_demands_rows(rule->assertion_holds.items);
}

static void warn_of_idle_row_counts(Binder *binder)
{
    bool *warned = ARENA_ARRAY(binder->arena, bool, binder->job->rules.count + 1);
    FOR_EACH (target, &binder->job->targets) {
        FOR_EACH (check, &target->checks) {
            const BoundRule *rule = check->rule;
            if (!check->filter_text || warned[rule->number] || !cannot_fail(rule))
                continue;
            warned[rule->number] = true;
            diagnose(binder->diagnostics, LEVEL_WARNING, rule->rule->text,
                     phrase_whole(rule->rule->text),
                     "under a filter this can only pass or be skipped; add onEmpty: evaluate to "
                     "make it fail");
        }
    }
}

static void warn_of_repeated_filter(Binder *binder)
{
    const Phrase *shared = NULL;
    size_t sharers = 0;
    FOR_EACH (rule, &binder->job->rules) {
        const Phrase *filter = rule->rule->filter;
        if (!(rule->metric->takes & METRIC_KEY_FILTER))
            continue;
        if (!filter || (shared && !text_equal(filter->text, shared->text)))
            return;
        shared = shared ? shared : filter;
        sharers++;
    }
    if (sharers > 1)
        diagnose(binder->diagnostics, LEVEL_WARNING, shared, phrase_whole(shared),
                 "every rule has this filter; move it to the dataset");
}

static void warn_of_unused_variables(Binder *binder)
{
    const Monitor *monitor = binder->job->monitor;
    if (!monitor->variables.count)
        return;
    Map used = {0};
    const VariableUses uses = monitor_variable_uses(binder->arena, monitor);
    FOR_EACH (use, &uses)
        map_intern(binder->arena, &used, use->name, 0);
    FOR_EACH (variable, &monitor->variables) {
        const Phrase *name = (*variable)->name;
        size_t index;
        if (!(*variable)->item.error && !map_find(&used, name->text, &index))
            diagnose(binder->diagnostics, LEVEL_WARNING, name, phrase_whole(name),
                     "%s is not used; write ${%s} where it belongs, or delete it", name->text,
                     name->text);
    }
}

void warn_about_job(Binder *binder)
{
    warn_of_idle_row_counts(binder);
    warn_of_repeated_filter(binder);
    warn_of_unused_variables(binder);
}
