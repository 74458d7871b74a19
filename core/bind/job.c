#include "core/bind/job.h"

#include "core/bind/binder.h"
#include "core/monitor/places.h"
#include "core/template/placeholder.h"
#include "core/template/time_reader.h"

Check check_of_rule(const Target *target, const BoundRule *rule)
{
    return (Check){.rule = rule,
                   .is_filtered = (rule->metric->takes & METRIC_KEY_FILTER) &&
                                  (target->parsed_filter || rule->filter),
                   .error = rule->error};
}

const char *effective_filter(Arena *arena, const Target *target, const Check *check)
{
    const Filter *dataset = target->parsed_filter, *own = check->rule->filter;
    if (!check->is_filtered)
        return NULL;
    if (dataset && own)
        return arena_printf(arena, "(%s) AND (%s)", filter_text(dataset), filter_text(own));
    return filter_text(dataset ? dataset : own);
}

/* The dataset's own rules and the monitor's, merged in file order. */
static void add_checks(JobBinder *binder, Target *target)
{
    const Rules *own = &target->dataset->rules, *common = &binder->job->monitor->rules;
    for (size_t i = 0, j = 0; i < own->count || j < common->count;) {
        const bool is_own = j == common->count ||
                            (i < own->count && own->items[i]->number < common->items[j]->number);
        const Rule *rule = is_own ? own->items[i++] : common->items[j++];
        if (rule->enabled.index)
            LIST_PUSH(binder->arena, &target->checks,
                      check_of_rule(target, &binder->job->rules.items[rule->number - 1]));
    }
}

static void bind_dataset(JobBinder *binder, const Dataset *dataset)
{
    Diagnostics *diagnostics = binder->diagnostics;
    size_t first = diagnostics->count;
    Target shared = {.dataset = dataset, .alias = dataset->alias ? dataset->alias->text : NULL};
    shared.database = bind_source(binder, &dataset->source, binder->inputs->database);
    if (!shared.database.path && !dataset->item.error &&
        !diagnostics_first_error(diagnostics, first))
        diagnose_error(diagnostics, dataset->item.place,
                       "no database; add dataSource: {path: FILE}, or pass --db FILE");
    shared.parsed_filter = bind_sql(binder, dataset->filter, FILTER_CONDITION, NULL);
    shared.error =
        dataset->item.error ? dataset->item.error : diagnostics_first_error(diagnostics, first);

    FOR_EACH (written, &dataset->tables) {
        first = diagnostics->count;
        Target target = shared;
        const Phrase *name = bind_phrase(binder, *written, NULL);
        target.written = *written;
        target.name = name ? name->text : (*written)->text;
        target.is_named = name;
        target.error = name ? target.error : diagnostics_first_error(diagnostics, first);
        add_checks(binder, &target);
        LIST_PUSH(binder->arena, &binder->job->targets, target);
    }
}

static const BoundExtract *bind_extract(JobBinder *binder, const Extract *extract)
{
    const size_t first = binder->diagnostics->count;
    BoundExtract *bound = ARENA_NEW(binder->arena, BoundExtract);
    bound->source = bind_source(binder, &extract->source, NULL);
    bound->query = bind_sql(binder, extract->query, FILTER_QUERY, NULL);
    bound->key = bind_phrases(binder, &extract->key, NULL);
    bound->pre_clean = bind_sql(binder, extract->pre_clean, FILTER_CONDITION, NULL);
    bound->expire = bind_sql(binder, extract->expire, FILTER_CONDITION, NULL);
    bound->error = extract->item.error ? extract->item.error
                                       : diagnostics_first_error(binder->diagnostics, first);
    return bound;
}

static bool is_about_missing_value(const JobBinder *binder, const Diagnostic *diagnostic)
{
    const Phrase *phrase = diagnostic->phrase;
    Placeholder placeholder;
    if (!phrase || diagnostic->span.start >= phrase->length ||
        !placeholder_at(phrase->text, phrase->length, diagnostic->span.start, &placeholder) ||
        placeholder.kind != PLACEHOLDER_VARIABLE || !placeholder.closed)
        return false;
    const Binding *binding = scope_find(
        &binder->job->scope,
        phrase_part(binder->arena, phrase, span_trimmed(phrase, placeholder.inside))->text);
    return binding && !binding->text;
}

/* That a variable has no value is said where it is declared, and not again at each use. */
static void drop_echoes(const JobBinder *binder, size_t first)
{
    Diagnostics *list = binder->diagnostics;
    size_t kept = first;
    for (size_t i = first; i < list->count; i++) {
        if (is_about_missing_value(binder, &list->items[i]))
            list->errors -= list->items[i].level == LEVEL_ERROR;
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    diagnostics_drop_repeats(list, first);
}

Job *job_bind(Arena *arena, const Monitor *monitor, const Inputs *inputs, Diagnostics *diagnostics)
{
    Job *job = ARENA_NEW(arena, Job);
    *job = (Job){.monitor = monitor, .name = monitor_name(arena, monitor)};
    JobBinder binder = {.arena = arena, .job = job, .inputs = inputs, .diagnostics = diagnostics};
    bind_scope(&binder);

    const size_t first = diagnostics->count;
    FOR_EACH (rule, &monitor->all_rules)
        LIST_PUSH(arena, &job->rules, bind_rule(&binder, *rule));
    FOR_EACH (dataset, &monitor->datasets)
        bind_dataset(&binder, *dataset);
    if (monitor->extract)
        job->extract = bind_extract(&binder, monitor->extract);
    drop_echoes(&binder, first);
    warn_about_job(&binder);
    return job;
}
