/* What is valid, but unlikely to be meant. */
#include "core/bind/binder.h"

#include "core/base/text.h"
#include "core/monitor/places.h"

static void warn(JobBinder *binder, const Phrase *phrase, const char *message,
                 Amendments amendments)
{
    const Diagnostic *warning =
        diagnose(binder->diagnostics, LEVEL_WARNING, phrase, phrase_whole(phrase), "%s", message);
    if (amendments.count)
        LIST_PUSH(binder->arena, &binder->job->remedies, (Remedy){warning->message, amendments});
}

const Amendments *job_remedy(const Job *job, const Diagnostic *diagnostic)
{
    FOR_EACH (remedy, &job->remedies)
        if (remedy->message == diagnostic->message)
            return &remedy->amendments;
    return NULL;
}

/* `key` is NULL to delete the item. */
static void amend(JobBinder *binder, Amendments *amendments, const Item *item, const char *key,
                  const char *text)
{
    if (item->node)
        LIST_PUSH(binder->arena, amendments,
                  (Amendment){item, key ? field_find(item->kind, key) : NULL, text});
}

/* Whether the thresholds say just that a count is above 0 or, if not `above`, that it is 0. */
static bool part_at_zero(const Thresholds *thresholds, bool above)
{
    if (thresholds->count != 1)
        return false;
    const Relation relation = thresholds->items[0].relation;
    const double bound = number_as_double(thresholds->items[0].low);
    if (bound == 1)
        return relation == (above ? RELATION_AT_LEAST : RELATION_LESS);
    if (above)
        return bound == 0 && (relation == RELATION_GREATER || relation == RELATION_NOT_EQUAL);
    return bound == 0 && (relation == RELATION_AT_MOST || relation == RELATION_EQUAL);
}

static bool only_demands_rows(const BoundRule *rule)
{
    const size_t thresholds =
        rule->assertion_holds.count + rule->fail.count + rule->warn.count + rule->pass.count;
    return !rule->error && thresholds == 1 && rule->baseline.kind == BASELINE_NONE &&
           text_equal(rule->metric->name, "row_count") &&
           (part_at_zero(&rule->assertion_holds, true) || part_at_zero(&rule->pass, true) ||
            part_at_zero(&rule->fail, false) || part_at_zero(&rule->warn, false));
}

static void warn_of_idle_row_counts(JobBinder *binder)
{
    bool *warned = ARENA_ARRAY(binder->arena, bool, binder->job->rules.count + 1);
    FOR_EACH (target, &binder->job->targets) {
        FOR_EACH (check, &target->checks) {
            const BoundRule *rule = check->rule;
            if (!check->is_filtered || warned[rule->number] ||
                rule->on_empty == ON_EMPTY_EVALUATE || !only_demands_rows(rule))
                continue;
            warned[rule->number] = true;
            Amendments fix = {0};
            amend(binder, &fix, &rule->rule->item, "onEmpty", "evaluate");
            warn(binder, rule->rule->text,
                 "under a filter this can only pass or be skipped; add onEmpty: evaluate to have "
                 "it judged when no row matches",
                 fix);
        }
    }
}

static bool takes_filter(const Rule *rule)
{
    return item_takes(&rule->item, field_find(ITEM_RULE, "filter"));
}

/* The filter that all the rules which could have one share, if they are several; or NULL. */
static const Phrase *shared_filter(const Rules *rules)
{
    const Phrase *shared = NULL;
    size_t sharers = 0;
    FOR_EACH (rule, rules) {
        const Phrase *filter = (*rule)->filter;
        if (!takes_filter(*rule))
            continue;
        if (!filter || (shared && !text_equal(filter->text, shared->text)))
            return NULL;
        shared = shared ? shared : filter;
        sharers++;
    }
    return sharers > 1 ? shared : NULL;
}

/* Not every two filters can be joined by AND, so there is no fix for a dataset that has one. */
static void warn_of_shared_filter(JobBinder *binder, const Rules *rules, Dataset *const *datasets,
                                  size_t dataset_count)
{
    const Phrase *shared = shared_filter(rules);
    if (!shared)
        return;
    Amendments fix = {0};
    bool can_move = true;
    for (size_t i = 0; i < dataset_count; i++) {
        can_move &= !datasets[i]->filter;
        amend(binder, &fix, &datasets[i]->item, "filter", shared->text);
    }
    FOR_EACH (rule, rules)
        amend(binder, &fix, &(*rule)->item, "filter", NULL);
    warn(binder, shared, "every rule has this filter; move it to the dataset",
         can_move ? fix : (Amendments){0});
}

static void warn_of_repeated_filters(JobBinder *binder)
{
    const Monitor *monitor = binder->job->monitor;
    if (monitor->rules.count)
        warn_of_shared_filter(binder, &monitor->all_rules, monitor->datasets.items,
                              monitor->datasets.count);
    else
        FOR_EACH (dataset, &monitor->datasets)
            warn_of_shared_filter(binder, &(*dataset)->rules, dataset, 1);
}

static void warn_of_unused_variables(JobBinder *binder)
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
        if ((*variable)->item.error || map_find(&used, name->text, &index))
            continue;
        Amendments fix = {0};
        amend(binder, &fix, &(*variable)->item, NULL, NULL);
        warn(binder, name,
             arena_printf(binder->arena,
                          "%s is not used; write ${%s} where it belongs, or delete it", name->text,
                          name->text),
             fix);
    }
}

void warn_about_job(JobBinder *binder)
{
    warn_of_idle_row_counts(binder);
    warn_of_repeated_filters(binder);
    warn_of_unused_variables(binder);
}
