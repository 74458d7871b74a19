/* Building the model, value by value. */
#include "core/monitor/loader.h"

#include "core/base/text.h"

#include <string.h>

/* In pairs of false and true. */
static const char *const BOOLEAN_WORDS[] = {"false", "true", "no", "yes", "off",
                                            "on",    "0",    "1",  NULL};

static void *member_of(Item *item, const Field *field)
{
    return (char *)item + field->offset;
}

/* -1 if it is none of the field's choices. */
static int choice_index(const Field *field, const char *word)
{
    const bool is_boolean = field->kind == FIELD_BOOLEAN;
    const char *const *words = is_boolean ? BOOLEAN_WORDS : field->choices;
    for (int i = 0; words[i]; i++)
        if (text_same_name(words[i], word))
            return is_boolean ? i % 2 : i;
    return -1;
}

static void start_item(Loader *loader, Item *item, Item start)
{
    *item = start;
    LIST_PUSH(loader->arena, &loader->monitor->items, item);
    for (const Field *field = fields; field < fields + field_count; field++)
        if (field->item == item->kind && field->choices && field->fallback)
            ((Choice *)member_of(item, field))->index = choice_index(field, field->fallback);
}

Loader loader_start(Arena *arena, Diagnostics *diagnostics)
{
    Loader loader = {arena, ARENA_NEW(arena, Monitor), diagnostics, false};
    start_item(&loader, &loader.monitor->item, (Item){.kind = ITEM_MONITOR});
    return loader;
}

static Item *add_rule(Loader *loader, Item *parent, Item *start)
{
    Monitor *monitor = loader->monitor;
    if (monitor->all_rules.count == MONITOR_MAX_RULES) {
        if (!loader->has_too_many_rules)
            diagnose_error(loader->diagnostics, start->place, "more than the limit of %s",
                           text_counted(loader->arena, MONITOR_MAX_RULES, "rule"));
        loader->has_too_many_rules = true;
        return NULL;
    }
    Rules *rules = parent->kind == ITEM_DATASET ? &((Dataset *)parent)->rules : &monitor->rules;
    Rule *rule = ARENA_NEW(loader->arena, Rule);
    start->index = rules->count;
    LIST_PUSH(loader->arena, rules, rule);
    LIST_PUSH(loader->arena, &monitor->all_rules, rule);
    rule->number = monitor->all_rules.count;
    return &rule->item;
}

Item *loader_add_item(Loader *loader, Item *parent, ItemKind kind, const Phrase *place)
{
    Arena *arena = loader->arena;
    Monitor *monitor = loader->monitor;
    Item start = {.kind = kind, .parent = parent, .place = place};
    Item *item;
    if (kind == ITEM_RULE) {
        item = add_rule(loader, parent, &start);
    } else if (kind == ITEM_VARIABLE) {
        start.index = monitor->variables.count;
        LIST_PUSH(arena, &monitor->variables, ARENA_NEW(arena, Variable));
        item = &monitor->variables.items[start.index]->item;
    } else if (kind == ITEM_DATASET) {
        start.index = monitor->datasets.count;
        LIST_PUSH(arena, &monitor->datasets, ARENA_NEW(arena, Dataset));
        item = &monitor->datasets.items[start.index]->item;
    } else {
        monitor->extract = ARENA_NEW(arena, Extract);
        item = &monitor->extract->item;
    }
    if (item)
        start_item(loader, item, start);
    return item;
}

static void set_choice(Loader *loader, Choice *choice, const Field *field, const Phrase *value)
{
    const int index = choice_index(field, value->text);
    choice->phrase = value;
    if (index >= 0) {
        choice->index = index;
        return;
    }
    Nearest nearest = {.typed = value->text};
    Buffer list = {0};
    for (const char *const *word = field->choices; *word; word++) {
        nearest_offer(&nearest, *word);
        buffer_printf(&list, "%s%s", word == field->choices ? "" : word[1] ? ", " : " or ", *word);
    }
    diagnostic_suggest(loader->diagnostics,
                       diagnose_error(loader->diagnostics, value, "\"%s\" must be %s, not \"%s\"",
                                      field_name(loader->arena, field), buffer_text(&list),
                                      value->text),
                       nearest.best);
    buffer_done(&list);
}

/* Between brackets or braces YAML ends a value at a comma, also inside parentheses. */
static void explain_comma(Loader *loader, const Phrase *value)
{
    Diagnostic *last = &loader->diagnostics->items[loader->diagnostics->count - 1];
    const size_t end = phrase_source_span(value, phrase_whole(value)).end;
    if (last->unfinished && value->source->text[end] == ',' && strchr(value->text, '('))
        last->message = "YAML ends this value at the comma; put the whole value in quotes";
}

static void set_assertion(Loader *loader, Rule *rule)
{
    rule->assertion = assertion_parse(loader->arena, rule->text, loader->diagnostics);
    if (!rule->assertion.is_sound)
        explain_comma(loader, rule->text);
}

void loader_set(Loader *loader, Item *item, const Field *field, const Phrase *value)
{
    void *member = member_of(item, field);
    if (field->choices)
        set_choice(loader, member, field, value);
    else if (field->kind == FIELD_LIST)
        LIST_PUSH(loader->arena, (Phrases *)member, value);
    else
        *(const Phrase **)member = value;

    if (field->content == CONTENT_ASSERTION)
        set_assertion(loader, (Rule *)item);
    else if (field->content == CONTENT_THRESHOLD)
        LIST_PUSH(loader->arena, &((Verdict *)member)->conditions,
                  threshold_parse(loader->arena, value, loader->diagnostics));
}

void loader_mark(const Loader *loader, Item *item, size_t from)
{
    if (!item->error)
        item->error = diagnostics_first_error(loader->diagnostics, from);
}
