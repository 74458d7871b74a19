/* From a rule as it is written to one that can be run. */
#include "core/bind/binder.h"

#include "core/template/placeholder.h"

/* For showing: filled in if it can be, and otherwise as it is. */
static const char *shown(JobBinder *binder, const Phrase *phrase, Span span)
{
    const Phrase *part = phrase_part(binder->arena, phrase, span);
    Diagnostics ignored = {.arena = binder->arena};
    const char *text = placeholders_fill(binder->arena, part, &binder->job->scope, NULL, &ignored);
    return text ? text : part->text;
}

static void bind_condition(JobBinder *binder, const Condition *condition, Unit unit,
                           Thresholds *thresholds)
{
    if (!condition->is_sound)
        return;
    const Phrase *phrase = condition->phrase;
    Threshold threshold = {.text = shown(binder, phrase, condition->span),
                           .relation = condition->relation,
                           .changes = condition->changes};
    const bool has_low = condition->relation != RELATION_SCHEMA_CHANGE &&
                         bind_number(binder, phrase, condition->low, unit, NULL, &threshold.low);
    const bool has_high = condition->high.end > condition->high.start &&
                          bind_number(binder, phrase, condition->high, unit, NULL, &threshold.high);
    if (has_low && has_high && number_compare(threshold.low, threshold.high) > 0) {
        const Span both = {condition->low.start, condition->high.end};
        diagnose(binder->diagnostics, LEVEL_ERROR, phrase, both,
                 "the bounds are reversed; the lower comes first")
            ->fix =
            (Fix){both, arena_printf(binder->arena, "%s and %s",
                                     phrase_part(binder->arena, phrase, condition->high)->text,
                                     phrase_part(binder->arena, phrase, condition->low)->text)};
    }
    LIST_PUSH(binder->arena, thresholds, threshold);
}

static void bind_thresholds(JobBinder *binder, const Rule *rule, BoundRule *bound)
{
    const Unit unit = bound_rule_unit(bound);
    bind_condition(binder, &rule->assertion.condition, unit, &bound->assertion_holds);
    FOR_EACH (condition, &rule->fail.conditions)
        bind_condition(binder, condition, unit, &bound->fail);
    FOR_EACH (condition, &rule->warn.conditions)
        bind_condition(binder, condition, unit, &bound->warn);
    FOR_EACH (condition, &rule->pass.conditions)
        bind_condition(binder, condition, unit, &bound->pass);
}

static void bind_arguments(JobBinder *binder, const Assertion *assertion, BoundRule *bound)
{
    Phrases columns = {0};
    for (size_t i = 0; i < assertion->columns.count; i++)
        LIST_PUSH(binder->arena, &columns, assertion_column(binder->arena, assertion, i));
    bound->columns = bind_phrases(binder, &columns, &bound->uses);
    const Span span = assertion->fraction;
    if (span.end > span.start &&
        bind_number(binder, assertion->phrase, span, UNIT_NUMBER, &bound->uses, &bound->fraction) &&
        (number_as_double(bound->fraction) < 0 || number_as_double(bound->fraction) > 1))
        diagnose(binder->diagnostics, LEVEL_ERROR, assertion->phrase, span,
                 "a percentile is given as a fraction from 0 to 1, such as 0.95");
}

static Strings bind_names(JobBinder *binder, const Phrases *names, Uses *uses)
{
    const Phrases filled = bind_phrases(binder, names, uses);
    Strings texts = {0};
    FOR_EACH (name, &filled)
        LIST_PUSH(binder->arena, &texts, (*name)->text);
    return texts;
}

static void bind_schema(JobBinder *binder, const Rule *rule, BoundRule *bound)
{
    bound->required = bind_names(binder, &rule->required, &bound->uses);
    bound->forbidden = bind_names(binder, &rule->forbidden, &bound->uses);
    FOR_EACH (pair, &rule->types) {
        const Phrase *column = bind_phrase(binder, pair->name, &bound->uses);
        const Phrase *type = bind_phrase(binder, pair->value, &bound->uses);
        if (column && type)
            LIST_PUSH(binder->arena, &bound->types, (ColumnType){column->text, type->text});
    }
}

static void bind_keys(JobBinder *binder, const Rule *rule, BoundRule *bound)
{
    Uses *uses = &bound->uses;
    bound->filter = bind_sql(binder, rule->filter, FILTER_CONDITION, uses);
    bound->condition = bind_sql(binder, rule->condition, FILTER_CONDITION, uses);
    bound->query = bind_sql(binder, rule->query, FILTER_QUERY, uses);
    bound->expression = bind_sql(binder, rule->expression, FILTER_EXPRESSION, uses);
    bound->failed_rows_query = bind_sql(binder, rule->failed_rows_query, FILTER_QUERY, NULL);
    bound->tests.missing = bind_value_test(binder, &rule->missing, uses);
    bound->tests.valid = bind_value_test(binder, &rule->valid, uses);
    bound->tests.invalid = bind_value_test(binder, &rule->invalid, uses);
    bound->tests.empty_is_missing =
        bound->metric->takes & METRIC_KEY_EMPTY && rule->empty_is_missing.index;
    bound->parent = bind_phrase(binder, rule->parent, uses);
    bound->parent_columns = bind_phrases(binder, &rule->parent_columns, uses);
    bind_schema(binder, rule, bound);
}

static OnEmpty on_empty_of(const Rule *rule, const Monitor *monitor)
{
    const Choice choice = rule->on_empty.phrase ? rule->on_empty : monitor->on_empty;
    if (!choice.phrase)
        return ON_EMPTY_UNSET;
    return choice.index == WHEN_EMPTY_SKIP ? ON_EMPTY_SKIP : ON_EMPTY_EVALUATE;
}

BoundRule bind_rule(JobBinder *binder, const Rule *rule)
{
    const size_t first = binder->diagnostics->count;
    const Assertion *assertion = &rule->assertion;
    const Phrase *text = rule->text;
    BoundRule bound = {.rule = rule,
                       .number = rule->number,
                       .identity = rule->identity ? rule->identity->text : NULL,
                       .assertion = text ? shown(binder, text, phrase_whole(text)) : "",
                       .metric = assertion->metric ? assertion->metric : &custom_metric,
                       .baseline = assertion->baseline,
                       .on_empty = on_empty_of(rule, binder->job->monitor),
                       .is_high = rule->severity.index == SEVERITY_HIGH,
                       .collects_failed_rows = rule->collect_failed_rows.index};
    bound.name = rule->name ? rule->name->text : bound.assertion;
    bound.subject = assertion->is_sound ? shown(binder, text, assertion->subject) : bound.assertion;
    if (assertion->is_sound) {
        bind_arguments(binder, assertion, &bound);
        bind_thresholds(binder, rule, &bound);
    }
    bind_keys(binder, rule, &bound);
    bound.error =
        rule->item.error ? rule->item.error : diagnostics_first_error(binder->diagnostics, first);
    return bound;
}
