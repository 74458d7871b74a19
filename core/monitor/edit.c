#include "core/monitor/edit.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/yaml/change.h"
#include "core/yaml/transfer.h"
#include "core/yaml/write.h"

/* An item's place in a tree that is being changed. */
typedef struct EditSite {
    Arena *arena;
    const YamlNode *root;
    const YamlPath *path;
    const char *own_metric; /* the key that GROUP_OWN_METRIC stands for, or NULL */
} EditSite;

static const char NOT_YAML[] = "the file is not valid YAML; mend its text first";

static const YamlNode *root_of(const Item *item)
{
    return item->parent ? root_of(item->parent) : item->node;
}

static const char *group_key(const EditSite *site, const Field *field)
{
    const bool is_own = field->group && text_equal(field->group, GROUP_OWN_METRIC);
    return is_own ? site->own_metric : field->group;
}

/* The keys that the table puts before the field: within its group, or else within its item. */
static const char *const *keys_before(const EditSite *site, const Field *field, bool in_group)
{
    Strings keys = {0};
    for (const Field *other = fields; other < field; other++) {
        const char *key = in_group || !other->group ? other->key : group_key(site, other);
        if (other->item != field->item || !key ||
            (in_group && !(other->group && text_equal(other->group, field->group))))
            continue;
        LIST_PUSH(site->arena, &keys, key);
        if (other->other_key)
            LIST_PUSH(site->arena, &keys, other->other_key);
    }
    LIST_PUSH(site->arena, &keys, NULL);
    return keys.items;
}

/* By the spelling that the file uses. */
static YamlPath *field_path(const EditSite *site, const Field *field)
{
    const YamlPath *holder = site->path;
    if (field->group) {
        YamlPath *group = yaml_path_key(site->arena, holder, group_key(site, field));
        group->order = keys_before(site, field, false);
        holder = group;
    }
    const YamlNode *mapping = yaml_at(site->root, holder);
    const bool spelt_otherwise = field->other_key && yaml_find(mapping, field->other_key) &&
                                 yaml_is_null(yaml_get(mapping, field->key));
    YamlPath *path =
        yaml_path_key(site->arena, holder, spelt_otherwise ? field->other_key : field->key);
    path->order = keys_before(site, field, field->group != NULL);
    return path;
}

/* From a parent to its item of that kind; NULL if it holds none such. */
static const YamlPath *child_path(const EditSite *parent, ItemKind parent_kind, ItemKind kind,
                                  size_t index)
{
    for (const Field *field = fields; field < fields + field_count; field++)
        if (field->item == parent_kind && field->kind == FIELD_ITEMS && field->holds == kind) {
            YamlPath *path = field_path(parent, field);
            path->stays = kind == ITEM_EXTRACT;
            return path->stays ? path : yaml_path_item(parent->arena, path, index);
        }
    return NULL;
}

static const char *own_metric_of(Arena *arena, const Assertion *assertion)
{
    if (assertion->metric != &custom_metric)
        return NULL;
    return phrase_part(arena, assertion->phrase, assertion->name)->text;
}

static EditSite site_of(Arena *arena, const Item *item)
{
    EditSite site = {arena, .root = root_of(item)};
    if (item->parent) {
        const EditSite parent = site_of(arena, item->parent);
        site.path = child_path(&parent, item->parent->kind, item->kind, item->index);
    }
    if (item->kind == ITEM_RULE)
        site.own_metric = own_metric_of(arena, &((const Rule *)item)->assertion);
    return site;
}

static const YamlNode *node_for(Arena *arena, const FieldValue *value)
{
    const Field *field = value->field;
    const Strings *texts = &value->texts;
    if (field->kind == FIELD_PAIRS) {
        YamlNode *pairs = yaml_new_collection(arena, YAML_MAPPING, YAML_PLAIN);
        for (size_t i = 0; i + 1 < texts->count; i += 2)
            yaml_add(arena, pairs, texts->items[i], yaml_new_text(arena, texts->items[i + 1]));
        return pairs;
    }
    const bool usually_one =
        field->content == CONTENT_THRESHOLD || field->content == CONTENT_FORMAT;
    if (field->kind == FIELD_LIST && (texts->count > 1 || !usually_one))
        return yaml_new_texts(arena, texts);
    const bool is_typed = field->kind == FIELD_BOOLEAN || field->content == CONTENT_NUMBER;
    return yaml_new_scalar(arena, texts->items[0], is_typed ? YAML_TYPED : YAML_PLAIN);
}

/* Takes a custom metric's definition along when the assertion renames it. */
static void follow_assertion(EditSite *site, const char *text)
{
    Arena *arena = site->arena;
    Diagnostics ignored = {.arena = arena};
    const Assertion assertion = assertion_parse(arena, phrase_new(arena, "", text), &ignored);
    const char *old = site->own_metric, *renamed = own_metric_of(arena, &assertion);
    const YamlNode *rule = yaml_at(site->root, site->path);
    if (old && renamed && !yaml_find(rule, renamed) && !field_find(ITEM_RULE, renamed) &&
        !field_find(ITEM_RULE, old) && yaml_is_collection(yaml_get(rule, old)))
        site->root = yaml_rename(arena, site->root, yaml_path_key(arena, site->path, old), renamed);
    site->own_metric = renamed;
}

/* Gives NULL, or why it cannot be done. */
static const char *set_field(EditSite *site, const FieldValue *value)
{
    Arena *arena = site->arena;
    const Field *field = value->field, *shorthand = field_shorthand(field->item);
    if (field->group && !group_key(site, field))
        return value->texts.count ? "only a metric with a name of its own has a definition" : NULL;
    if (!value->texts.count && field != shorthand) {
        site->root = yaml_remove(arena, site->root, field_path(site, field));
        return NULL;
    }
    if (field->kind == FIELD_ITEMS || field->kind == FIELD_OPAQUE)
        return arena_printf(arena, "\"%s\" does not hold text", field->key);

    const YamlNode *node = value->texts.count ? node_for(arena, value) : yaml_new_text(arena, "");
    if (field->content == CONTENT_ASSERTION)
        follow_assertion(site, yaml_text(node));
    if (shorthand && field != shorthand)
        site->root = yaml_wrap(arena, site->root, site->path, shorthand->key);
    const bool is_bare = field == shorthand && yaml_text(yaml_at(site->root, site->path));
    site->root = yaml_set(arena, site->root, is_bare ? site->path : field_path(site, field), node);
    return NULL;
}

/* In the table's order, which has the assertion before the keys that depend on it. */
static const char *set_fields(EditSite *site, const FieldValues *values)
{
    const char *refusal = NULL;
    for (const Field *field = fields; field < fields + field_count; field++)
        FOR_EACH (value, values)
            if (value->field == field && !refusal)
                refusal = set_field(site, value);
    return refusal;
}

static Edited finish(const Item *item, const EditSite *site, const char *refusal)
{
    return refusal ? (Edited){.refusal = refusal}
                   : yaml_splice(site->arena, root_of(item), site->root);
}

static FieldValue one_text(Arena *arena, const Field *field, const char *text)
{
    FieldValue value = {.field = field};
    if (text && *text)
        LIST_PUSH(arena, &value.texts, text);
    return value;
}

void field_values_add(Arena *arena, FieldValues *values, ItemKind item, const char *name,
                      const char *text)
{
    LIST_PUSH(arena, values, one_text(arena, field_find(item, name), text));
}

Edited edit_fields(Arena *arena, const Item *item, const FieldValues *values)
{
    EditSite site = site_of(arena, item);
    return finish(item, &site, site.root ? set_fields(&site, values) : NOT_YAML);
}

Edited edit_list(Arena *arena, const Item *item, const Field *field, const Strings *texts)
{
    return edit_fields(arena, item, &(FieldValues){&(FieldValue){field, *texts}, 1, 1});
}

Edited edit_text(Arena *arena, const Item *item, const Field *field, const char *text)
{
    const FieldValue value = one_text(arena, field, text);
    return edit_list(arena, item, field, &value.texts);
}

Edited edit_clear(Arena *arena, const Item *item, const Field *field)
{
    return edit_text(arena, item, field, NULL);
}

static const YamlNode *bare_if_possible(ItemKind kind, const YamlNode *item)
{
    const Field *shorthand = field_shorthand(kind);
    const YamlNode *bare = shorthand ? yaml_get(item, shorthand->key) : NULL;
    return bare && item->entries.count == 1 ? bare : item;
}

/* A new item is bare if it can be and its neighbour is. */
static const YamlNode *as_neighbour_is(const EditSite *site, ItemKind kind, const YamlNode *item)
{
    const YamlNode *list = yaml_at(site->root, site->path->parent);
    const size_t index = MIN(site->path->index, yaml_count(list));
    return yaml_text(yaml_item(list, index ? index - 1 : 0)) ? bare_if_possible(kind, item) : item;
}

Edited edit_add(Arena *arena, const Item *parent, ItemKind kind, size_t index,
                const FieldValues *values)
{
    EditSite site = site_of(arena, parent);
    site.path = child_path(&site, parent->kind, kind, index);
    if (!site.root)
        return (Edited){.refusal = NOT_YAML};
    if (!site.path || (site.path->key && !yaml_is_null(yaml_at(site.root, site.path))))
        return (Edited){.refusal =
                            arena_printf(arena, "this %s takes no further %s",
                                         item_kind_name(parent->kind), item_kind_name(kind))};

    EditSite item = {arena, .root = yaml_new_collection(arena, YAML_MAPPING, YAML_PLAIN)};
    const char *refusal = set_fields(&item, values);
    site.root = site.path->key ? yaml_set(arena, site.root, site.path, item.root)
                               : yaml_insert(arena, site.root, site.path,
                                             as_neighbour_is(&site, kind, item.root));
    return finish(parent, &site, refusal);
}

Edited edit_append_rules(Arena *arena, const Item *parent, const FieldValues *rules, size_t count)
{
    EditSite site = site_of(arena, parent);
    site.path = child_path(&site, parent->kind, ITEM_RULE, SIZE_MAX);
    const char *refusal = site.root ? NULL : NOT_YAML;
    for (size_t i = 0; i < count && !refusal; i++) {
        EditSite rule = {arena, .root = yaml_new_collection(arena, YAML_MAPPING, YAML_PLAIN)};
        refusal = set_fields(&rule, &rules[i]);
        site.root =
            yaml_insert(arena, site.root, site.path, bare_if_possible(ITEM_RULE, rule.root));
    }
    return finish(parent, &site, refusal);
}

const Variable *monitor_variable_named(const Monitor *monitor, const char *name)
{
    FOR_EACH (variable, &monitor->variables)
        if ((*variable)->name && text_equal((*variable)->name->text, name))
            return *variable;
    return NULL;
}

static const char *free_name(Arena *arena, const Variable *variable)
{
    const char *name;
    size_t number = 2;
    do
        name = arena_printf(arena, "%s_%zu", variable->name->text, number++);
    while (monitor_variable_named((const Monitor *)variable->item.parent, name));
    return name;
}

static bool is_listed(const EditSite *site)
{
    return site->path && !site->path->key;
}

static Edited refuse_single(Arena *arena, const Item *item)
{
    return (Edited){.refusal =
                        arena_printf(arena, "there is only one %s", item_kind_name(item->kind))};
}

Edited edit_duplicate(Arena *arena, const Item *item)
{
    EditSite site = site_of(arena, item);
    if (!is_listed(&site))
        return refuse_single(arena, item);
    site.root = yaml_duplicate(arena, site.root, site.path);
    site.path = yaml_path_item(arena, site.path->parent, item->index + 1);

    FieldValues changes = {0};
    if (item->kind == ITEM_RULE)
        field_values_add(arena, &changes, ITEM_RULE, "identity", NULL);
    if (item->kind == ITEM_VARIABLE && ((const Variable *)item)->name)
        field_values_add(arena, &changes, ITEM_VARIABLE, "name",
                         free_name(arena, (const Variable *)item));
    return finish(item, &site, set_fields(&site, &changes));
}

Edited edit_move(Arena *arena, const Item *item, size_t to)
{
    EditSite site = site_of(arena, item);
    if (!is_listed(&site))
        return refuse_single(arena, item);
    site.root = yaml_move(arena, site.root, site.path, to);
    return finish(item, &site, NULL);
}

Edited edit_transfer(Arena *arena, const Item *rule, const Item *parent)
{
    const EditSite from = site_of(arena, rule), to = site_of(arena, parent);
    return yaml_transfer(arena, from.root, from.path,
                         child_path(&to, parent->kind, ITEM_RULE, SIZE_MAX));
}

Edited edit_delete(Arena *arena, const Item *item)
{
    EditSite site = site_of(arena, item);
    if (!site.path)
        return refuse_single(arena, item);
    site.root = yaml_remove(arena, site.root, site.path);
    return finish(item, &site, NULL);
}

Edited edit_amend(Arena *arena, const Monitor *monitor, const Amendments *amendments)
{
    EditSite site = {arena, .root = monitor->item.node};
    const char *refusal = site.root ? NULL : NOT_YAML;
    for (size_t i = 0; i < amendments->count && !refusal; i++) {
        const Amendment *step = &amendments->items[i];
        const YamlNode *root = site.root;
        site = site_of(arena, step->item);
        site.root = step->field ? root : yaml_remove(arena, root, site.path);
        const FieldValue value = one_text(arena, step->field, step->text);
        refusal = step->field ? set_field(&site, &value) : NULL;
    }
    return finish(&monitor->item, &site, refusal);
}

const char *monitor_new_text(Arena *arena, const NewMonitor *wanted)
{
    FieldValues head = {0}, dataset = {0};
    field_values_add(arena, &head, ITEM_MONITOR, "name", wanted->name);
    field_values_add(arena, &head, ITEM_MONITOR, "timezone", wanted->timezone);
    field_values_add(arena, &dataset, ITEM_DATASET, "tables", wanted->table);
    field_values_add(arena, &dataset, ITEM_DATASET, "dataSource.path",
                     wanted->database ? path_from(arena, wanted->path, wanted->database) : NULL);

    EditSite site = {arena, .root = yaml_new_null(arena)};
    set_fields(&site, &head);
    site.path = child_path(&site, ITEM_MONITOR, ITEM_DATASET, 0);
    set_fields(&site, &dataset);
    Buffer text = {0};
    yaml_write(&text, site.root, 0);
    return buffer_finish(&text, arena);
}
