/* A hash table from text to an index into the caller's own list. It starts zeroed. */
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>

typedef struct MapEntry MapEntry;

typedef struct Map {
    MapEntry *entries;
    size_t count, capacity;
} Map;

bool map_find(const Map *map, const char *key, size_t *index);

/* The index of `key`. A new key, which is borrowed, gets `index`. */
size_t map_intern(Arena *arena, Map *map, const char *key, size_t index);
