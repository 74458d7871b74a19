#include "core/yaml/merge.h"

#include "core/base/map.h"
#include "core/base/text.h"

enum { MAX_REPEATS = 100 }; /* reported for one mapping */

typedef struct Resolver {
    Arena *arena, *scratch;
    YamlNode *mapping;
    Map first; /* from a key in lower case to its index in `written`; merged ones lie beyond */
    size_t merged;
    Diagnostics *diagnostics;
} Resolver;

bool is_merge_key(const YamlNode *key)
{
    return key && key->style == YAML_PLAIN && text_equal(key->phrase->text, "<<");
}

/* Whether the entry numbered `index` is the first to have its key. */
static bool claim(Resolver *resolver, const YamlNode *key, size_t index)
{
    const char *folded = text_folded(resolver->scratch, key->phrase->text);
    return map_intern(resolver->scratch, &resolver->first, folded, index) == index;
}

static void merge(Resolver *resolver, const YamlEntry *from)
{
    YamlNode *mapping = resolver->mapping;
    for (size_t i = 0; i < yaml_count(from->value); i++) {
        const YamlNode *other = yaml_item(from->value, i);
        if (other->kind != YAML_MAPPING) {
            if (resolver->diagnostics)
                diagnose_error(resolver->diagnostics, from->key->phrase,
                               "\"<<\" merges mappings, not %s", yaml_kind_name(other->kind));
            return;
        }
        FOR_EACH (entry, &other->entries)
            if (claim(resolver, entry->key, mapping->written.count + resolver->merged++))
                LIST_PUSH(resolver->arena, &mapping->entries,
                          (YamlEntry){.key = entry->key, .value = entry->value});
    }
}

static void resolve_mapping(Resolver *resolver)
{
    YamlNode *mapping = resolver->mapping;
    const YamlEntry *written = mapping->written.items;
    bool as_written = true;
    size_t repeats = 0;
    for (size_t i = 0; i < mapping->written.count; i++) {
        const Phrase *key = written[i].key->phrase;
        const bool is_first = !is_merge_key(written[i].key) && claim(resolver, written[i].key, i);
        as_written &= is_first;
        if (!is_first && !is_merge_key(written[i].key) && resolver->diagnostics &&
            ++repeats <= MAX_REPEATS)
            diagnose_error(resolver->diagnostics, key, "the key \"%s\" is repeated", key->text);
    }
    if (as_written)
        return;
    mapping->entries = (YamlEntries){0};
    for (size_t i = 0; i < mapping->written.count; i++)
        if (is_merge_key(written[i].key))
            merge(resolver, &written[i]);
        else if (claim(resolver, written[i].key, i))
            LIST_PUSH(resolver->arena, &mapping->entries, written[i]);
}

void resolve_entries(Arena *arena, YamlNode *collection, Diagnostics *diagnostics)
{
    collection->entries = collection->written;
    if (collection->kind != YAML_MAPPING)
        return;
    Resolver resolver = {arena, arena_new(), collection, .diagnostics = diagnostics};
    resolve_mapping(&resolver);
    arena_free(resolver.scratch);
}
