/* What must hold of variables, datasets, the extract and the monitor as a whole. */
#include "core/base/map.h"
#include "core/base/text.h"
#include "core/monitor/loader.h"

static bool is_given(Loader *loader, const Item *item, const Field *field)
{
    const Setting *setting = item_setting(item, field);
    if (!setting)
        return false;
    return field->kind == FIELD_ITEMS ? yaml_count(setting->node) > 0
                                      : item_values(loader->arena, item, field).count > 0;
}

/* An item that has an error is spared: the key is likely to be there, misspelt. */
static void require_fields(Loader *loader, const Item *item)
{
    for (const Field *field = fields; !item->error && field < fields + field_count; field++) {
        if (field->item != item->kind || !(field->flags & FIELD_REQUIRED) ||
            is_given(loader, item, field))
            continue;
        const Setting *setting = item_setting(item, field);
        Strings choices = {0};
        for (const char *const *word = field->choices; word && *word; word++)
            LIST_PUSH(loader->arena, &choices, *word);
        diagnose_error(loader->diagnostics, setting ? setting->key : item->place,
                       "a %s needs \"%s\"%s%s", item_kind_name(item->kind), field->key,
                       choices.count ? ", one of " : "", text_join(loader->arena, &choices, ", "))
            ->unfinished = true;
    }
}

static void validate_variable(Loader *loader, const Variable *variable)
{
    const Phrase *name = variable->name;
    if (name && !is_variable_name(name->text))
        diagnose_error(loader->diagnostics, name,
                       "\"%s\" cannot name a variable; start with a letter, and use letters, "
                       "digits and _",
                       name->text);
    else if (name && text_equal(name->text, "table"))
        diagnose_error(loader->diagnostics, name,
                       "${table} stands for the rows after the filters; choose another name");
}

static void validate_source(Loader *loader, const DataSource *source)
{
    if (source->environment && !source->name)
        diagnose_error(loader->diagnostics, source->environment,
                       "\"envType\" has no effect without the \"name\" of a source");
    FOR_EACH (pair, &source->attach)
        if (text_same_name(pair->name->text, "main") || text_same_name(pair->name->text, "temp"))
            diagnose_error(loader->diagnostics, pair->name,
                           "SQLite keeps the schema name \"%s\" for itself", pair->name->text);
}

/* `name` may be NULL. */
static void require_unique(Loader *loader, Map *seen, Item *item, const Phrase *name,
                           const char *what)
{
    const size_t next = seen->count, from = loader->diagnostics->count;
    if (name && map_intern(loader->arena, seen, name->text, next) != next)
        diagnose_error(loader->diagnostics, name, "%s \"%s\" is declared twice", what, name->text);
    loader_mark(loader, item, from);
}

static void require_one_table(Loader *loader, const Monitor *monitor)
{
    size_t tables = 0;
    FOR_EACH (dataset, &monitor->datasets)
        tables += (*dataset)->tables.count;
    const size_t from = loader->diagnostics->count;
    if (tables > 1)
        diagnose_error(loader->diagnostics, monitor->extract->item.place,
                       "an extract fills one table, but the monitor has %zu", tables);
    loader_mark(loader, &monitor->extract->item, from);
}

static void validate_monitor(Loader *loader, const Monitor *monitor)
{
    if (monitor->version && !text_equal(monitor->version->text, "1"))
        diagnose_error(loader->diagnostics, monitor->version,
                       "this dqmon reads version 1 of the format, not \"%s\"",
                       monitor->version->text);
    Map names = {0}, identities = {0};
    FOR_EACH (variable, &monitor->variables)
        require_unique(loader, &names, &(*variable)->item, (*variable)->name, "the variable");
    FOR_EACH (rule, &monitor->all_rules)
        require_unique(loader, &identities, &(*rule)->item, (*rule)->identity, "the identity");
    if (monitor->extract)
        require_one_table(loader, monitor);
}

static void validate_extract(Loader *loader, const Extract *extract)
{
    validate_source(loader, &extract->source);
    const Phrase *idle = extract->source.path ? extract->source.path : extract->source.name;
    if (!idle && extract->key.count)
        idle = extract->key.items[0];
    if (idle && !extract->query && !extract->item.error)
        diagnose(loader->diagnostics, LEVEL_WARNING, idle, phrase_whole(idle),
                 "without a \"query\", a refresh reads no rows");
}

void validate_item(Loader *loader, const Item *item)
{
    require_fields(loader, item);
    switch (item->kind) {
    case ITEM_MONITOR:
        validate_monitor(loader, (const Monitor *)item);
        break;
    case ITEM_VARIABLE:
        validate_variable(loader, (const Variable *)item);
        break;
    case ITEM_DATASET:
        validate_source(loader, &((const Dataset *)item)->source);
        break;
    case ITEM_RULE:
        validate_rule(loader, (const Rule *)item);
        break;
    case ITEM_EXTRACT:
        validate_extract(loader, (const Extract *)item);
        break;
    }
}
