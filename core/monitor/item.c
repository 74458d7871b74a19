/* Questions about a loaded monitor and its items. */
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/monitor/monitor.h"

#include <ctype.h>
#include <string.h>

const char *monitor_name(Arena *arena, const Monitor *monitor)
{
    if (monitor->name)
        return monitor->name->text;
    if (monitor->path) {
        const char *name = path_name(monitor->path), *dot = strrchr(name, '.');
        return dot && dot != name ? arena_copy(arena, name, (size_t)(dot - name)) : name;
    }
    FOR_EACH (dataset, &monitor->datasets)
        if ((*dataset)->tables.count)
            return (*dataset)->tables.items[0]->text;
    return "monitor";
}

bool is_variable_name(const char *name)
{
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (*at < 0x80 && !isalnum(*at) && *at != '_')
            return false;
    return *name && !isdigit((unsigned char)*name);
}

const Setting *item_setting(const Item *item, const Field *field)
{
    FOR_EACH (setting, &item->settings)
        if (setting->field == field)
            return setting;
    return NULL;
}

Phrases item_values(Arena *arena, const Item *item, const Field *field)
{
    const void *member = (const char *)item + field->offset;
    const Phrase *single = NULL;
    Phrases values = {0};
    switch (field->kind) {
    case FIELD_TEXT:
        single = *(const Phrase *const *)member;
        break;
    case FIELD_CHOICE:
    case FIELD_BOOLEAN:
        single = ((const Choice *)member)->phrase;
        break;
    case FIELD_LIST:
        values = *(const Phrases *)member;
        values.capacity = values.count;
        break;
    case FIELD_PAIRS:
        FOR_EACH (pair, (const Pairs *)member) {
            LIST_PUSH(arena, &values, pair->name);
            LIST_PUSH(arena, &values, pair->value);
        }
        break;
    case FIELD_ITEMS:
    case FIELD_OPAQUE:
        break;
    }
    if (single)
        LIST_PUSH(arena, &values, single);
    return values;
}

const char *item_group_key(Arena *arena, const Item *item, const Field *field)
{
    if (field->metric_key != METRIC_KEY_DEFINITION)
        return field->group;
    const Assertion *assertion = &((const Rule *)item)->assertion;
    if (!assertion->metric)
        return field->group;
    return phrase_part(arena, assertion->phrase, assertion->name)->text;
}

static bool takes_threshold(const Rule *rule, const Field *field)
{
    const BaselineKind baseline = rule->assertion.baseline.kind;
    if (rule->assertion.metric->source == SOURCE_SCHEMA)
        return baseline != BASELINE_NONE && field->offset != offsetof(Rule, pass.texts);
    return baseline != BASELINE_BAND;
}

static bool rule_takes(const Rule *rule, const Field *field)
{
    const Metric *metric = rule->assertion.metric;
    if (!metric)
        return !field->metric_key || field->metric_key == METRIC_KEY_FILTER;
    if (field->content == CONTENT_THRESHOLD)
        return takes_threshold(rule, field);
    if (field->offset == offsetof(Rule, collect_failed_rows))
        return metric->culprits != CULPRITS_NONE || rule->failed_rows_query;
    if (field->metric_key == METRIC_KEY_SCHEMA && rule->assertion.baseline.kind != BASELINE_NONE)
        return false;
    return (metric->takes & field->metric_key) == field->metric_key;
}

bool item_takes(const Item *item, const Field *field)
{
    return field->item == item->kind &&
           (item->kind != ITEM_RULE || rule_takes((const Rule *)item, field));
}
