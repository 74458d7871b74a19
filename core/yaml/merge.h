/* From a collection's entries as written to what they mean. Private to this folder. */
#pragma once

#include "core/base/diagnostic.h"
#include "core/yaml/node.h"

bool is_merge_key(const YamlNode *key);

/* Fills `entries` from `written`. Merged keys stand where their `<<` does; of a repeated key the
 * first counts. Mistakes go to `diagnostics`, unless that is NULL. */
void resolve_entries(Arena *arena, YamlNode *collection, Diagnostics *diagnostics);
