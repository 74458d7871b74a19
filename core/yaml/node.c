#include "core/yaml/node.h"

#include "core/base/text.h"

bool yaml_is_null(const YamlNode *node)
{
    return !node || node->kind == YAML_NULL;
}

bool yaml_is_collection(const YamlNode *node)
{
    return node && (node->kind == YAML_LIST || node->kind == YAML_MAPPING);
}

const char *yaml_text(const YamlNode *node)
{
    return node && node->kind == YAML_TEXT ? node->phrase->text : NULL;
}

const YamlEntry *yaml_find(const YamlNode *mapping, const char *key)
{
    if (mapping && mapping->kind == YAML_MAPPING)
        FOR_EACH (entry, &mapping->entries)
            if (text_same_name(entry->key->phrase->text, key))
                return entry;
    return NULL;
}

const YamlNode *yaml_get(const YamlNode *mapping, const char *key)
{
    const YamlEntry *entry = yaml_find(mapping, key);
    return entry ? entry->value : NULL;
}

size_t yaml_count(const YamlNode *node)
{
    return yaml_is_null(node) ? 0 : node->kind == YAML_LIST ? node->entries.count : 1;
}

const YamlNode *yaml_item(const YamlNode *node, size_t index)
{
    if (index >= yaml_count(node))
        return NULL;
    return node->kind == YAML_LIST ? node->entries.items[index].value : node;
}

const YamlNode *yaml_first_anchor(const YamlNode *node)
{
    if (!node || node->is_alias)
        return NULL;
    const YamlNode *found = node->anchor ? node : NULL;
    for (size_t i = 0; !found && i < node->written.count; i++)
        found = yaml_first_anchor(node->written.items[i].value);
    return found;
}

bool yaml_equal(const YamlNode *a, const YamlNode *b)
{
    if (yaml_is_null(a) || yaml_is_null(b))
        return yaml_is_null(a) && yaml_is_null(b);
    if (a->kind != b->kind || a->entries.count != b->entries.count)
        return false;
    for (size_t i = 0; i < a->entries.count; i++) {
        const YamlEntry *left = &a->entries.items[i], *right = &b->entries.items[i];
        if (!yaml_equal(left->key, right->key) || !yaml_equal(left->value, right->value))
            return false;
    }
    return text_equal(a->phrase->text, b->phrase->text);
}

const char *yaml_kind_name(YamlKind kind)
{
    static const char *const names[] = {"nothing", "text", "a list", "a mapping"};
    return names[kind];
}

static YamlNode *new_node(Arena *arena, YamlKind kind, YamlStyle style, const char *text)
{
    YamlNode *node = ARENA_NEW(arena, YamlNode);
    *node = (YamlNode){.kind = kind, .style = style, .phrase = phrase_new(arena, "", text)};
    return node;
}

const YamlNode *yaml_new_null(Arena *arena)
{
    return new_node(arena, YAML_NULL, YAML_PLAIN, "");
}

const YamlNode *yaml_new_scalar(Arena *arena, const char *text, YamlStyle style)
{
    return new_node(arena, YAML_TEXT, style, text);
}

const YamlNode *yaml_new_text(Arena *arena, const char *text)
{
    return yaml_new_scalar(arena, text, YAML_PLAIN);
}

const YamlNode *yaml_new_texts(Arena *arena, const Strings *texts)
{
    YamlNode *list = yaml_new_collection(arena, YAML_LIST, YAML_FLOW);
    FOR_EACH (text, texts)
        yaml_add(arena, list, NULL, yaml_new_text(arena, *text));
    return list;
}

YamlNode *yaml_new_collection(Arena *arena, YamlKind kind, YamlStyle style)
{
    return new_node(arena, kind, style, "");
}

void yaml_add(Arena *arena, YamlNode *collection, const char *key, const YamlNode *value)
{
    LIST_PUSH(arena, &collection->written,
              (YamlEntry){.key = key ? yaml_new_text(arena, key) : NULL, .value = value});
    collection->entries = collection->written;
}
