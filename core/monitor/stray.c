/* Keys that are unknown or misplaced, and what their writer may have meant. */
#include "core/base/text.h"
#include "core/monitor/loader.h"

#include <string.h>

/* Past this many errors nobody reads the advice, which is slow to find. */
enum { MOST_ADVISED = 1000 };

/* What other tools call things. */
static const struct {
    const char *theirs, *ours;
} SYNONYMS[] = {
    {"checks", "rules"},      {"tests", "rules"},    {"where", "filter"},
    {"check", "assertion"},   {"columns", "fields"}, {"column", "fields"},
    {"pattern", "regex"},     {"sql", "query"},      {"value", "default"},
    {"db", "path"},           {"database", "path"},  {"file", "path"},
    {"tz", "timezone"},       {"vars", "variables"}, {"refresh", "extract"},
    {"source", "dataSource"}, {"error", "fail"},     {"warning", "warn"},
    {"minimum", "min"},       {"maximum", "max"},    {"title", "name"},
    {"dataSource", "source"},
};

/* The key by which `field` is reached from the mapping `group` of `item`; NULL if it is not. */
static const char *key_towards(Arena *arena, const Item *item, const char *group,
                               const Field *field)
{
    if (field->item != item->kind)
        return NULL;
    if (group)
        return field->group && text_equal(field->group, group) ? field->key : NULL;
    if (field->metric_key == METRIC_KEY_DEFINITION && !item_takes(item, field))
        return NULL;
    return field->group ? item_group_key(arena, item, field) : field->key;
}

static const char *nearest_key(Arena *arena, const Item *item, const char *group, const char *key)
{
    Nearest nearest = {.typed = key};
    for (const Field *field = fields; field < fields + field_count; field++) {
        const char *candidate = key_towards(arena, item, group, field);
        if (!candidate)
            continue;
        for (size_t i = 0; i < COUNT_OF(SYNONYMS); i++)
            if (text_same_name(SYNONYMS[i].theirs, key) && text_equal(SYNONYMS[i].ours, candidate))
                return candidate;
        nearest_offer(&nearest, candidate);
    }
    return nearest.best;
}

static const char *describe_home(Arena *arena, const Item *item, const Field *field)
{
    const bool is_here = field->item == item->kind;
    if (field->metric_key == METRIC_KEY_DEFINITION)
        return "under a key with the name of the rule's own metric";
    if (is_here && field->group)
        return arena_printf(arena, "under \"%s\"", field->group);
    if (field->item == ITEM_MONITOR)
        return "at the top of the file";
    const char *owner = item_kind_name(field->item);
    if (is_here)
        return arena_printf(arena, "directly in the %s", owner);
    const char *article = field->item == ITEM_EXTRACT ? "the" : "a";
    if (field->group)
        return arena_printf(arena, "under \"%s\" in %s %s", field->group, article, owner);
    return arena_printf(arena, "in %s %s", article, owner);
}

/* Whether `key` is the field's own, or that of its group. */
static bool leads_to(const Field *field, const char *key, Field *home)
{
    *home = *field;
    if (field_has_key(field, key))
        return true;
    home->group = NULL;
    return field->group && text_same_name(field->group, key);
}

/* The places that have this key. Those within the item, and of use to it, hide the others. */
static Strings homes_of(Arena *arena, const Item *item, const char *key)
{
    Strings homes[3] = {0};
    for (const Field *field = fields; field < fields + field_count; field++) {
        Field home;
        if (!leads_to(field, key, &home))
            continue;
        Strings *list = &homes[item_takes(item, field) ? 0 : field->item == item->kind ? 1 : 2];
        const char *place = describe_home(arena, item, &home);
        if (list->count == 0 || !text_equal(list->items[list->count - 1], place))
            LIST_PUSH(arena, list, place);
    }
    return homes[0].count ? homes[0] : homes[1].count ? homes[1] : homes[2];
}

/* In {filter: a IN (1, 2)}, "2)" is a key with no value. */
static bool follows_comma(const YamlNode *mapping, const YamlEntry *entry)
{
    return mapping->style == YAML_FLOW && entry != mapping->entries.items &&
           entry->value->kind == YAML_NULL && entry[-1].value->kind == YAML_TEXT &&
           entry[-1].value->style == YAML_PLAIN;
}

static bool looks_like_assertion(Arena *arena, const Item *item, const Phrase *key)
{
    Diagnostics ignored = {.arena = arena};
    const Metric *metric = assertion_parse(arena, key, &ignored).metric;
    return item->kind == ITEM_RULE && metric && metric != &custom_metric;
}

void refuse_stray_key(Loader *loader, const Item *item, const char *group, const YamlNode *mapping,
                      const YamlEntry *entry)
{
    Arena *arena = loader->arena;
    const Phrase *key = entry->key->phrase;
    Diagnostic *error = diagnose_error(loader->diagnostics, key, "unknown key \"%s\"", key->text);
    if (loader->diagnostics->errors > MOST_ADVISED)
        return;

    const char *nearest = nearest_key(arena, item, group, key->text);
    const Strings homes = homes_of(arena, item, key->text);
    const char *advice = NULL;
    if (homes.count) {
        error->message = arena_printf(arena, "\"%s\" does not belong here; it goes %s", key->text,
                                      text_join(arena, &homes, " or "));
    } else if (follows_comma(mapping, entry) && !nearest) {
        advice = "YAML ends a value at a comma here, so put the whole value in quotes";
    } else if (!group && looks_like_assertion(arena, item, key)) {
        advice = "an assertion goes after \"assertion:\", beside the rule's other keys";
    } else if (strchr(key->text, ':')) {
        advice = "put a space after the colon";
    } else {
        diagnostic_suggest(loader->diagnostics, error, nearest);
    }
    if (advice)
        error->message = arena_printf(arena, "%s; %s", error->message, advice);
}
