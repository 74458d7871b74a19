/* What the parts of loading share. */
#pragma once

#include "core/monitor/monitor.h"
#include "core/yaml/node.h"

typedef struct Loader {
    Arena *arena;
    Monitor *monitor;
    Diagnostics *diagnostics;
    bool has_too_many_rules;
} Loader;

/* Starts with a monitor that has nothing in it. */
Loader loader_start(Arena *arena, Diagnostics *diagnostics);

/* A new item in its parent's list, with the fallbacks of its choices. NULL past a limit. */
Item *loader_add_item(Loader *loader, Item *parent, ItemKind kind, const Phrase *place);

/* Gives a field one value, or one more. */
void loader_set(Loader *loader, Item *item, const Field *field, const Phrase *value);

/* Marks the item with the first error from index `from` on, unless it has one already. */
void loader_mark(const Loader *loader, Item *item, size_t from);

/* The error for a key that the item, or its `group` if that is not NULL, does not have. */
void refuse_stray_key(Loader *loader, const Item *item, const char *group, const YamlNode *mapping,
                      const YamlEntry *entry);

/* What must hold between the keys of one item, and, for the monitor, between its items. */
void validate_item(Loader *loader, const Item *item);
void validate_rule(Loader *loader, const Rule *rule);
