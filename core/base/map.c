#include "core/base/map.h"

#include <string.h>
#include <xxhash.h>

struct MapEntry {
    const char *key;
    size_t index;
};

/* The entry that holds `key`, or the free one where it belongs. */
static MapEntry *entry_for(const Map *map, const char *key)
{
    size_t slot = XXH3_64bits(key, strlen(key)) & (map->capacity - 1);
    while (map->entries[slot].key && strcmp(map->entries[slot].key, key) != 0)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

static void grow(Arena *arena, Map *map)
{
    const Map old = *map;
    map->capacity = MAX(16, 2 * old.capacity);
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *entry_for(map, old.entries[i].key) = old.entries[i];
}

bool map_find(const Map *map, const char *key, size_t *index)
{
    const MapEntry *entry = map->count ? entry_for(map, key) : NULL;
    if (!entry || !entry->key)
        return false;
    *index = entry->index;
    return true;
}

size_t map_intern(Arena *arena, Map *map, const char *key, size_t index)
{
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    MapEntry *entry = entry_for(map, key);
    if (!entry->key) {
        *entry = (MapEntry){key, index};
        map->count++;
    }
    return entry->index;
}
