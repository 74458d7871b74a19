/* Whether a rule's keys and conditions suit its metric. */
#include "core/base/text.h"
#include "core/monitor/loader.h"

/* What other tools call the metrics. */
static const struct {
    const char *theirs, *ours;
} SYNONYMS[] = {
    {"count", "row_count"},
    {"rows", "row_count"},
    {"mean", "avg"},
    {"average", "avg"},
    {"null_count", "missing_count"},
    {"null_percent", "missing_percent"},
    {"unique_count", "distinct_count"},
    {"unique_percent", "distinct_percent"},
};

static const struct {
    MetricKey key;
    const char *advice;
} NEEDS[] = {
    {METRIC_KEY_VALIDITY, "\"valid\" or \"invalid\", as in valid: {values: [a, b]}"},
    {METRIC_KEY_REFERENCES, "a parent, as in references: {table: customers, fields: [id]}"},
    {METRIC_KEY_CONDITION, "a \"condition\" that is true for the rows that fail"},
    {METRIC_KEY_SCHEMA, "\"required\", \"forbidden\" or \"types\""},
};

static const char *nearest_metric(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(SYNONYMS); i++)
        if (text_same_name(SYNONYMS[i].theirs, name))
            return SYNONYMS[i].ours;
    Nearest nearest = {.typed = name};
    for (size_t i = 0; i < metric_count; i++)
        nearest_offer(&nearest, metrics[i].name);
    nearest_offer(&nearest, "change");
    nearest_offer(&nearest, "anomaly");
    return nearest.best;
}

static void refuse_unknown_metric(Loader *loader, const Assertion *assertion)
{
    const Phrase *name = phrase_part(loader->arena, assertion->phrase, assertion->name);
    const char *nearest = nearest_metric(name->text);
    Diagnostic *error = diagnose(loader->diagnostics, LEVEL_ERROR, assertion->phrase,
                                 assertion->name, "no metric \"%s\"", name->text);
    error->unfinished = assertion->name.end == assertion->phrase->length;
    diagnostic_suggest(loader->diagnostics, error, nearest);
    if (!nearest && !error->unfinished && assertion->arguments.end == 0)
        error->message =
            arena_printf(loader->arena, "%s; to define it, add %s: {query: SELECT ...}",
                         error->message, name->text);
}

/* False if there is no such metric. */
static bool validate_definition(Loader *loader, const Rule *rule)
{
    const Assertion *assertion = &rule->assertion;
    if (!rule->query && !rule->expression) {
        refuse_unknown_metric(loader, assertion);
        return false;
    }
    if (rule->query && rule->expression)
        diagnose_error(loader->diagnostics, rule->expression,
                       "a metric has a \"query\" or an \"expression\", not both");
    if (assertion->columns.count)
        diagnose(loader->diagnostics, LEVEL_ERROR, rule->text, assertion->arguments,
                 "a metric of your own takes no column")
            ->fix = (Fix){assertion->arguments, ""};
    return true;
}

static void refuse_idle_key(Loader *loader, const Rule *rule, const Setting *setting)
{
    Arena *arena = loader->arena;
    const Field *field = setting->field;
    const Assertion *assertion = &rule->assertion;
    const char *name = phrase_part(arena, rule->text, assertion->name)->text;
    const char *subject = assertion->baseline.kind == BASELINE_NONE
                              ? name
                              : phrase_part(arena, rule->text, assertion->subject)->text;
    if (field->metric_key == METRIC_KEY_DEFINITION)
        diagnose_error(loader->diagnostics, setting->key,
                       "%s is built in; give a metric of your own another name", name);
    else
        diagnose_error(loader->diagnostics, setting->key, "\"%s\" has no effect on %s%s",
                       field_name(arena, field), subject,
                       field->offset == offsetof(Rule, collect_failed_rows)
                           ? " without a \"failedRowsQuery\""
                           : "");
}

/* Gives the MetricKeys that the rule has values for. */
static unsigned validate_keys(Loader *loader, const Rule *rule)
{
    unsigned given = 0;
    FOR_EACH (setting, &rule->item.settings) {
        const Field *field = setting->field;
        const bool is_switched_off = field->offset == offsetof(Rule, collect_failed_rows) &&
                                     !rule->collect_failed_rows.index;
        const bool is_absent = field->content == CONTENT_VALUE
                                   ? yaml_count(setting->node) == 0
                                   : item_values(loader->arena, &rule->item, field).count == 0;
        if (is_switched_off || is_absent)
            continue;
        if (item_takes(&rule->item, field))
            given |= field->metric_key;
        else
            refuse_idle_key(loader, rule, setting);
    }
    return given;
}

static void require_keys(Loader *loader, const Rule *rule, unsigned given)
{
    const Metric *metric = rule->assertion.metric;
    if (!rule->parent)
        given &= ~(unsigned)METRIC_KEY_REFERENCES;
    if (rule->assertion.baseline.kind != BASELINE_NONE)
        given |= METRIC_KEY_SCHEMA;
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++)
        if (metric->needs & NEEDS[i].key & ~given)
            diagnose(loader->diagnostics, LEVEL_ERROR, rule->text, rule->assertion.name,
                     "%s needs %s", metric->name, NEEDS[i].advice)
                ->unfinished = true;
}

static void validate_thresholds(Loader *loader, const Verdict *verdict, bool is_schema)
{
    FOR_EACH (condition, &verdict->conditions)
        if (condition->is_sound && (condition->relation == RELATION_SCHEMA_CHANGE) != is_schema)
            diagnose(loader->diagnostics, LEVEL_ERROR, condition->phrase, condition->span, "%s",
                     is_schema ? "a schema has no number; write \"when any changes\""
                               : "this condition is for \"change for schema\" alone");
}

static void refuse_own_condition(Loader *loader, const Assertion *assertion)
{
    const Condition *condition = &assertion->condition;
    if (condition->is_sound)
        diagnose(loader->diagnostics, LEVEL_ERROR, assertion->phrase, condition->span,
                 "%s takes no condition here",
                 phrase_part(loader->arena, assertion->phrase, assertion->subject)->text)
            ->fix = (Fix){{assertion->subject.end, condition->span.end}, ""};
}

static void validate_conditions(Loader *loader, const Rule *rule)
{
    const Assertion *assertion = &rule->assertion;
    const Baseline *baseline = &assertion->baseline;
    const bool is_schema = assertion->metric->source == SOURCE_SCHEMA;
    if (is_schema && (baseline->kind > BASELINE_PREVIOUS || baseline->percent)) {
        diagnose(loader->diagnostics, LEVEL_ERROR, rule->text, assertion->subject,
                 "a schema has no number; write \"change for schema\"")
            ->fix = (Fix){assertion->subject, "change for schema"};
        return;
    }
    if (is_schema || baseline->kind == BASELINE_BAND)
        refuse_own_condition(loader, assertion);
    if (baseline->kind == (is_schema ? BASELINE_NONE : BASELINE_BAND))
        return;

    validate_thresholds(loader, &rule->warn, is_schema);
    validate_thresholds(loader, &rule->fail, is_schema);
    validate_thresholds(loader, &rule->pass, is_schema);
    if (!assertion->condition.is_sound && !rule->item.error &&
        rule->warn.texts.count + rule->fail.texts.count + rule->pass.texts.count == 0)
        diagnose(loader->diagnostics, LEVEL_ERROR, rule->text, assertion->subject,
                 "this rule has no condition; add one such as %s",
                 is_schema ? "fail: when any changes" : "\"= 0\", or \"warn\" or \"fail\"")
            ->unfinished = true;
}

void validate_rule(Loader *loader, const Rule *rule)
{
    const Assertion *assertion = &rule->assertion;
    if (!assertion->metric ||
        (assertion->metric == &custom_metric && !validate_definition(loader, rule)))
        return;
    const unsigned given = validate_keys(loader, rule);
    if (!assertion->is_sound)
        return;
    if (!rule->item.error)
        require_keys(loader, rule, given);
    validate_conditions(loader, rule);

    const size_t parent_columns = rule->parent_columns.count;
    if (given & METRIC_KEY_REFERENCES && parent_columns &&
        parent_columns != assertion->columns.count)
        diagnose_error(loader->diagnostics, rule->parent_columns.items[0],
                       "the assertion has %s, but \"fields\" has %zu",
                       text_counted(loader->arena, (int64_t)assertion->columns.count, "column"),
                       parent_columns);
}
