/* A monitor with no file. */
#include "core/base/text.h"
#include "core/monitor/loader.h"

static void set(Loader *loader, Item *item, const char *key, const Phrase *value)
{
    const Field *field = field_find(item->kind, key);
    if (!item_setting(item, field))
        LIST_PUSH(loader->arena, &item->settings, (Setting){field, value, NULL});
    loader_set(loader, item, field, value);
}

const Monitor *monitor_from_arguments(Arena *arena, const MonitorArguments *arguments,
                                      Diagnostics *diagnostics)
{
    Loader loader = loader_start(arena, diagnostics);
    Item *root = &loader.monitor->item;

    Item *dataset = loader_add_item(&loader, root, ITEM_DATASET, NULL);
    FOR_EACH (table, &arguments->tables)
        set(&loader, dataset, "tables", phrase_new(arena, "--table", *table));
    if (!text_is_blank(arguments->filter))
        set(&loader, dataset, "filter", phrase_new(arena, "--filter", arguments->filter));
    if (arguments->tables.count == 0)
        dataset->error = diagnose_error(diagnostics, NULL, "name a table with --table")->message;

    FOR_EACH (text, &arguments->rules) {
        const size_t from = diagnostics->count;
        const Phrase *assertion = phrase_new(arena, "--rule", *text);
        Item *rule = loader_add_item(&loader, root, ITEM_RULE, assertion);
        if (!rule)
            break;
        set(&loader, rule, "assertion", assertion);
        validate_item(&loader, rule);
        loader_mark(&loader, rule, from);
    }
    return loader.monitor;
}
