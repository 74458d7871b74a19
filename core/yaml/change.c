#include "core/yaml/change.h"

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/yaml/merge.h"

#include <string.h>

YamlPath *yaml_path_key(Arena *arena, const YamlPath *parent, const char *key)
{
    YamlPath *path = ARENA_NEW(arena, YamlPath);
    *path = (YamlPath){.parent = parent, .key = key};
    return path;
}

YamlPath *yaml_path_item(Arena *arena, const YamlPath *parent, size_t index)
{
    YamlPath *path = ARENA_NEW(arena, YamlPath);
    *path = (YamlPath){.parent = parent, .index = index};
    return path;
}

const YamlNode *yaml_at(const YamlNode *root, const YamlPath *path)
{
    if (!path)
        return root;
    const YamlNode *parent = yaml_at(root, path->parent);
    return path->key ? yaml_get(parent, path->key) : yaml_item(parent, path->index);
}

static YamlNode *copy_of(Arena *arena, const YamlNode *node)
{
    YamlNode *copy = ARENA_NEW(arena, YamlNode);
    *copy = *node;
    const YamlEntries *from = node->is_alias ? &node->entries : &node->written;
    copy->written =
        (YamlEntries){ARENA_ARRAY(arena, YamlEntry, from->count), from->count, from->count};
    for (size_t i = 0; i < from->count; i++)
        copy->written.items[i] = from->items[i];
    return copy;
}

/* A collection of that kind whose `written` may be changed, holding what `node` does. It keeps
 * its span only if its text can be reused, which an alias's cannot. */
static YamlNode *open_collection(Arena *arena, const YamlNode *node, YamlKind kind)
{
    if (node && node->kind == kind && node->written.count) {
        YamlNode *copy = copy_of(arena, node);
        if (copy->is_alias)
            copy->span = (Span){0};
        copy->is_alias = false;
        return copy;
    }
    YamlNode *fresh = yaml_new_collection(arena, kind, YAML_PLAIN);
    if (kind == YAML_LIST && yaml_count(node))
        yaml_add(arena, fresh, NULL, node);
    return fresh;
}

static const YamlNode *close_collection(Arena *arena, YamlNode *collection)
{
    resolve_entries(arena, collection, NULL);
    return collection;
}

static void insert_entry(Arena *arena, YamlEntries *entries, size_t index, YamlEntry entry)
{
    index = MIN(index, entries->count);
    LIST_PUSH(arena, entries, entry);
    memmove(&entries->items[index + 1], &entries->items[index],
            (entries->count - 1 - index) * sizeof entry);
    entries->items[index] = entry;
}

static YamlEntry take_entry(YamlEntries *entries, size_t index)
{
    const YamlEntry entry = entries->items[index];
    memmove(&entries->items[index], &entries->items[index + 1],
            (--entries->count - index) * sizeof entry);
    return entry;
}

/* Where the step's entry is written; their count if it is not. */
static size_t written_index(const YamlNode *collection, const YamlPath *step)
{
    const YamlEntries *written = &collection->written;
    if (!step->key)
        return MIN(step->index, written->count);
    size_t index = 0;
    while (index < written->count &&
           !text_same_name(yaml_text(written->items[index].key), step->key))
        index++;
    return index;
}

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys && !text_same_name(*keys, key))
        keys++;
    return *keys != NULL;
}

static size_t place_for_new(const YamlNode *collection, const YamlPath *step)
{
    size_t index = collection->written.count;
    for (; index && step->key && step->order; index--) {
        const YamlNode *key = collection->written.items[index - 1].key;
        if (is_merge_key(key) || is_among(yaml_text(key), step->order))
            break;
    }
    return index;
}

/* `value` in the quotes or brackets of `model`, unless it asks for its own. */
static const YamlNode *styled_like(Arena *arena, const YamlNode *value, const YamlNode *model)
{
    const bool is_free =
        (value->style == YAML_PLAIN || value->style == YAML_TYPED) && !value->span.end;
    if (!model || model->kind != value->kind || !is_free)
        return value;
    YamlNode *styled = copy_of(arena, value);
    styled->style = model->style == YAML_PLAIN ? YAML_TYPED : model->style;
    return styled;
}

static const YamlNode *put(Arena *arena, const YamlNode *root, const YamlPath *path,
                           const YamlNode *value)
{
    if (!path)
        return value;
    const YamlNode *old = yaml_at(root, path->parent);
    if (!path->key && old && yaml_item(old, path->index) == old)
        return put(arena, root, path->parent, value);
    YamlNode *parent = open_collection(arena, old, path->key ? YAML_MAPPING : YAML_LIST);
    const size_t index = written_index(parent, path);
    if (index < parent->written.count) {
        parent->written.items[index].value = value;
    } else {
        const YamlNode *key = path->key ? yaml_new_text(arena, path->key) : NULL;
        insert_entry(arena, &parent->written, place_for_new(parent, path),
                     (YamlEntry){.key = key, .value = value});
    }
    return put(arena, root, path->parent, close_collection(arena, parent));
}

static const YamlNode *adapted(Arena *arena, const YamlNode *value, const YamlNode *old);

static const char *entry_name(const YamlEntry *entry)
{
    return (entry->key ? entry->key : entry->value)->phrase->text;
}

/* The old entry that each new one continues, from 1, or 0: the one of the same name, or else the
 * next in line, if no other wants it. */
static const size_t *match_entries(Arena *arena, const YamlEntries *wanted, const YamlEntries *old)
{
    Map names = {0};
    for (size_t i = 0; i < old->count; i++)
        map_intern(arena, &names, entry_name(&old->items[i]), i);
    size_t *matches = ARENA_ARRAY(arena, size_t, wanted->count);
    bool *taken = ARENA_ARRAY(arena, bool, old->count);
    for (size_t i = 0, found; i < wanted->count; i++)
        if (map_find(&names, entry_name(&wanted->items[i]), &found) && !taken[found]) {
            taken[found] = true;
            matches[i] = found + 1;
        }
    for (size_t i = 0, next = 0; i < wanted->count; i++) {
        if (!matches[i] && next < old->count && !taken[next]) {
            taken[next] = true;
            matches[i] = next + 1;
        }
        next = matches[i] ? matches[i] : next;
    }
    return matches;
}

static const YamlNode *adapted_collection(Arena *arena, const YamlNode *value, const YamlNode *old)
{
    const size_t *matches = match_entries(arena, &value->entries, &old->entries);
    YamlNode *result = open_collection(arena, old, old->kind);
    result->written.count = 0;
    for (size_t i = 0; i < value->entries.count; i++) {
        YamlEntry entry = value->entries.items[i];
        const YamlEntry *model = &old->entries.items[matches[i] ? matches[i] - 1 : 0];
        entry.origin = matches[i] ? model->origin : 0;
        entry.value = matches[i] ? adapted(arena, entry.value, model->value)
                                 : styled_like(arena, entry.value, model->value);
        if (matches[i] && yaml_equal(entry.key, model->key))
            entry.key = model->key;
        LIST_PUSH(arena, &result->written, entry);
    }
    return close_collection(arena, result);
}

/* `value`, made to share as much as it can with what it replaces. */
static const YamlNode *adapted(Arena *arena, const YamlNode *value, const YamlNode *old)
{
    if (!old || yaml_equal(value, old))
        return old ? old : value;
    if (old->kind == YAML_TEXT && value->kind == YAML_LIST && yaml_text(yaml_item(value, 0)) &&
        yaml_count(value) == 1)
        return adapted(arena, yaml_item(value, 0), old);
    if (value->kind == old->kind && old->entries.count)
        return adapted_collection(arena, value, old);
    return yaml_is_collection(value) ? value : styled_like(arena, value, old);
}

const YamlNode *yaml_set(Arena *arena, const YamlNode *root, const YamlPath *path,
                         const YamlNode *value)
{
    const YamlNode *old = yaml_at(root, path);
    value = adapted(arena, value, old);
    return value == old ? root : put(arena, root, path, value);
}

const YamlNode *yaml_remove(Arena *arena, const YamlNode *root, const YamlPath *path)
{
    if (!path)
        return yaml_new_null(arena);
    const YamlNode *node = yaml_at(root, path), *old = yaml_at(root, path->parent);
    if (!node || node == old)
        return node ? yaml_remove(arena, root, path->parent) : root;
    YamlNode *parent = open_collection(arena, old, old->kind);
    const size_t index = written_index(parent, path);
    if (index < parent->written.count)
        take_entry(&parent->written, index);
    close_collection(arena, parent);

    const YamlEntry *left = path->key ? yaml_find(parent, path->key) : NULL;
    if (left && !left->origin)
        return yaml_set(arena, root, path, yaml_new_null(arena));
    const YamlPath *above = path->parent;
    if (!parent->written.count && (above ? above->key && !above->stays : old->style != YAML_FLOW))
        return yaml_remove(arena, root, above);
    return put(arena, root, above, parent);
}

const YamlNode *yaml_rename(Arena *arena, const YamlNode *root, const YamlPath *path,
                            const char *key)
{
    const YamlNode *value = yaml_at(root, path);
    if (!value)
        return root;
    YamlNode *parent = open_collection(arena, yaml_at(root, path->parent), YAML_MAPPING);
    const size_t index = written_index(parent, path);
    if (index < parent->written.count) {
        YamlEntry *entry = &parent->written.items[index];
        entry->key = adapted(arena, yaml_new_text(arena, key), entry->key);
    } else {
        yaml_add(arena, parent, key, value);
    }
    root = put(arena, root, path->parent, close_collection(arena, parent));
    return text_same_name(key, path->key) ? root : yaml_remove(arena, root, path);
}

const YamlNode *yaml_insert(Arena *arena, const YamlNode *root, const YamlPath *item,
                            const YamlNode *value)
{
    YamlNode *list = open_collection(arena, yaml_at(root, item->parent), YAML_LIST);
    const size_t index = written_index(list, item);
    if (list->written.count)
        value = styled_like(arena, value, list->written.items[index ? index - 1 : 0].value);
    insert_entry(arena, &list->written, index, (YamlEntry){.value = value});
    return put(arena, root, item->parent, close_collection(arena, list));
}

const YamlNode *yaml_duplicate(Arena *arena, const YamlNode *root, const YamlPath *item)
{
    if (!yaml_at(root, item))
        return root;
    YamlNode *list = open_collection(arena, yaml_at(root, item->parent), YAML_LIST);
    YamlEntry copy = list->written.items[item->index];
    if (yaml_first_anchor(copy.value)) /* copied text would take over the anchor's uses */
        copy.origin = 0;
    insert_entry(arena, &list->written, item->index + 1, copy);
    return put(arena, root, item->parent, close_collection(arena, list));
}

const YamlNode *yaml_move(Arena *arena, const YamlNode *root, const YamlPath *item, size_t to)
{
    const YamlNode *old = yaml_at(root, item->parent);
    if (!yaml_at(root, item) || item->index == MIN(to, yaml_count(old) - 1))
        return root;
    YamlNode *list = open_collection(arena, old, YAML_LIST);
    const YamlEntry moved = take_entry(&list->written, item->index);
    insert_entry(arena, &list->written, to, moved);
    return put(arena, root, item->parent, close_collection(arena, list));
}

const YamlNode *yaml_wrap(Arena *arena, const YamlNode *root, const YamlPath *path, const char *key)
{
    const YamlNode *scalar = yaml_at(root, path);
    if (!yaml_text(scalar))
        return root;
    YamlNode *mapping = yaml_new_collection(arena, YAML_MAPPING, YAML_PLAIN);
    yaml_add(arena, mapping, key, scalar);
    return put(arena, root, path, mapping);
}

const YamlNode *yaml_rewrite(Arena *arena, const YamlNode *root, YamlRewriter *rewriter)
{
    if (yaml_text(root)) {
        const char *text = rewriter->rewrite(rewriter, root->phrase);
        if (!text)
            return root;
        YamlNode *scalar = copy_of(arena, root);
        scalar->phrase = phrase_new(arena, "", text);
        return scalar;
    }
    YamlNode *copy = NULL;
    const YamlEntries *entries = root->is_alias ? &root->entries : &root->written;
    for (size_t i = 0; i < entries->count; i++) {
        const YamlEntry *old = &entries->items[i];
        const YamlEntry wanted = {old->key ? yaml_rewrite(arena, old->key, rewriter) : NULL,
                                  yaml_rewrite(arena, old->value, rewriter), old->origin};
        if (wanted.key == old->key && wanted.value == old->value)
            continue;
        copy = copy ? copy : copy_of(arena, root);
        copy->written.items[i] = wanted;
    }
    return copy ? close_collection(arena, copy) : root;
}
