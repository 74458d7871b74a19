/* From a YAML tree to the model, as the field table directs. */
#include "core/base/text.h"
#include "core/monitor/loader.h"
#include "core/monitor/places.h"
#include "core/yaml/parse.h"

static void read_item(Loader *loader, Item *item, const YamlNode *node);

static void refuse_shape(Loader *loader, const Phrase *key, const YamlNode *node,
                         const char *wanted)
{
    const bool may_be_text = node->style == YAML_FLOW || node->kind == YAML_MAPPING;
    diagnose_error(loader->diagnostics, key, "\"%s\" takes %s, not %s%s", key->text, wanted,
                   yaml_kind_name(node->kind),
                   may_be_text ? "; if this is meant as text, put it in quotes" : "");
}

/* Blank text is no value, but for those that are compared with stored text. */
static bool is_absent(const Field *field, const YamlNode *node)
{
    if (node->kind != YAML_TEXT || field->content == CONTENT_VALUE ||
        field->content == CONTENT_REGEX)
        return node->kind == YAML_NULL;
    return text_is_blank(node->phrase->text);
}

static void read_list(Loader *loader, Item *item, const Setting *setting)
{
    for (size_t i = 0; i < yaml_count(setting->node); i++) {
        const YamlNode *node = yaml_item(setting->node, i);
        if (node->kind == YAML_NULL && setting->field->content == CONTENT_VALUE)
            ((TestKeys *)((char *)item + setting->field->offset))->lists_null = true;
        if (is_absent(setting->field, node))
            continue;
        if (node->kind == YAML_TEXT)
            loader_set(loader, item, setting->field, node->phrase);
        else
            refuse_shape(loader, setting->key, node, "text or a list of texts");
    }
}

static void read_pairs(Loader *loader, Item *item, const Setting *setting)
{
    if (setting->node->kind != YAML_MAPPING) {
        diagnose_error(loader->diagnostics, setting->key,
                       "\"%s\" takes a mapping of names to values, not %s", setting->key->text,
                       yaml_kind_name(setting->node->kind));
        return;
    }
    Pairs *pairs = (Pairs *)((char *)item + setting->field->offset);
    FOR_EACH (entry, &setting->node->entries) {
        if (entry->value->kind == YAML_TEXT)
            LIST_PUSH(loader->arena, pairs, (Pair){entry->key->phrase, entry->value->phrase});
        else
            refuse_shape(loader, entry->key->phrase, entry->value, "text");
    }
}

static void read_items(Loader *loader, Item *parent, const Setting *setting)
{
    const ItemKind kind = setting->field->holds;
    const bool is_single = kind == ITEM_EXTRACT;
    const size_t count = is_single ? 1 : yaml_count(setting->node);
    for (size_t i = 0; i < count; i++) {
        const YamlNode *node = is_single ? setting->node : yaml_item(setting->node, i);
        Item *item = loader_add_item(loader, parent, kind, node->phrase);
        if (item)
            read_item(loader, item, node);
    }
}

static void read_setting(Loader *loader, Item *item, Setting setting)
{
    const Field *field = setting.field;
    const Setting *earlier = item_setting(item, field);
    if (earlier) {
        diagnose_error(loader->diagnostics, setting.key,
                       "\"%s\" and \"%s\" are the same key; keep one", earlier->key->text,
                       setting.key->text);
        return;
    }
    LIST_PUSH(loader->arena, &item->settings, setting);

    if (is_absent(field, setting.node)) {
        if (field->flags & FIELD_NOT_BLANK)
            diagnose_error(loader->diagnostics, setting.key,
                           "\"%s\" is blank; fill it in or remove it", field->key);
    } else if (field->kind == FIELD_LIST) {
        read_list(loader, item, &setting);
    } else if (field->kind == FIELD_PAIRS) {
        read_pairs(loader, item, &setting);
    } else if (field->kind == FIELD_ITEMS) {
        read_items(loader, item, &setting);
    } else if (field->kind != FIELD_OPAQUE) {
        if (setting.node->kind == YAML_TEXT)
            loader_set(loader, item, field, setting.node->phrase);
        else
            refuse_shape(loader, setting.key, setting.node, "one value");
    }
}

/* The field with that key in `group`, which is NULL for the item's own keys. */
static const Field *find_field(const Item *item, const char *group, const char *key)
{
    for (const Field *field = fields; field < fields + field_count; field++)
        if (field->item == item->kind && !field->group == !group && field_has_key(field, key) &&
            (!group || text_equal(field->group, group)))
            return field;
    return NULL;
}

/* The first field of the group that `key` opens; or NULL. */
static const Field *find_group(Loader *loader, const Item *item, const char *key)
{
    for (const Field *field = fields; field < fields + field_count; field++)
        if (field->item == item->kind && field->group &&
            text_same_name(item_group_key(loader->arena, item, field), key))
            return field;
    return NULL;
}

static void read_group(Loader *loader, Item *item, const Field *first, const YamlEntry *group)
{
    const Phrase *key = group->key->phrase;
    if (group->value->kind == YAML_NULL)
        return;
    if (group->value->kind != YAML_MAPPING) {
        diagnose_error(loader->diagnostics, key, "\"%s\" takes keys, as in %s: {%s: ...}",
                       key->text, key->text, first->key);
        return;
    }
    FOR_EACH (entry, &group->value->entries) {
        const Field *field = find_field(item, first->group, entry->key->phrase->text);
        if (field)
            read_setting(loader, item, (Setting){field, entry->key->phrase, entry->value});
        else
            refuse_stray_key(loader, item, first->group, group->value, entry);
    }
}

static void read_entry(Loader *loader, Item *item, const YamlEntry *entry)
{
    const Phrase *key = entry->key->phrase;
    const size_t from = loader->diagnostics->count;
    const Field *field = find_field(item, NULL, key->text);
    const Field *group = field ? NULL : find_group(loader, item, key->text);
    if (field)
        read_setting(loader, item, (Setting){field, key, entry->value});
    else if (group)
        read_group(loader, item, group, entry);
    else
        refuse_stray_key(loader, item, NULL, item->node, entry);
    if (!field || field->kind != FIELD_ITEMS)
        loader_mark(loader, item, from);
}

/* An assertion is read first, since it can give a rule one more key. */
static void read_mapping(Loader *loader, Item *item, const Field *first)
{
    const YamlEntries *entries = &item->node->entries;
    FOR_EACH (entry, entries)
        if (first && field_has_key(first, entry->key->phrase->text))
            read_entry(loader, item, entry);
    FOR_EACH (entry, entries)
        if (!first || !field_has_key(first, entry->key->phrase->text))
            read_entry(loader, item, entry);
}

static void read_item(Loader *loader, Item *item, const YamlNode *node)
{
    const Field *shorthand = field_shorthand(item->kind);
    size_t from = loader->diagnostics->count;
    item->node = node;
    if (node->kind == YAML_MAPPING) {
        read_mapping(loader, item, shorthand);
        from = loader->diagnostics->count;
    } else if (node->kind == YAML_TEXT && shorthand) {
        read_setting(loader, item, (Setting){shorthand, node->phrase, node});
    } else if (node->kind != YAML_NULL) {
        diagnose_error(loader->diagnostics, node->phrase, "expected the keys of %s %s, not %s",
                       item->kind == ITEM_EXTRACT ? "an" : "a", item_kind_name(item->kind),
                       yaml_kind_name(node->kind));
        loader_mark(loader, item, from);
        return;
    }
    validate_item(loader, item);
    loader_mark(loader, item, from);
}

/* Errors in the YAML itself were found before there were items to mark. */
static void mark_items(Loader *loader, size_t from, size_t to)
{
    const Diagnostics early = {.items = loader->diagnostics->items + from, .count = to - from};
    const Place *places = monitor_locate(loader->arena, loader->monitor, &early);
    for (size_t i = 0; i < early.count; i++)
        if (early.items[i].level == LEVEL_ERROR)
            ((Item *)places[i].item)->error = early.items[i].message;
}

const Monitor *monitor_load(Arena *arena, const Source *source, const char *path,
                            Diagnostics *diagnostics)
{
    Loader loader = loader_start(arena, diagnostics);
    Monitor *monitor = loader.monitor;
    monitor->source = source;
    monitor->path = path ? arena_strdup(arena, path) : NULL;

    const size_t from = diagnostics->count;
    const YamlNode *root = source ? yaml_parse(arena, source, diagnostics) : NULL;
    const size_t parsed = diagnostics->count;
    if (root) {
        monitor->item.place = root->phrase;
        read_item(&loader, &monitor->item, root);
    }
    if (parsed > from)
        mark_items(&loader, from, parsed);
    diagnostics_drop_repeats(diagnostics, from);
    return monitor;
}

const Monitor *monitor_read(Arena *arena, const char *path, Diagnostics *diagnostics)
{
    return monitor_load(arena, yaml_read(arena, path, diagnostics),
                        text_equal(path, "-") ? NULL : path, diagnostics);
}
