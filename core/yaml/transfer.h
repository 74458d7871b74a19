/* Moving an item from one list to another. */
#pragma once

#include "core/yaml/change.h"
#include "core/yaml/splice.h"

/* The text of `parsed`, a root from yaml_parse, with the item at `from` put at `to` instead. Both
 * end with an index, in lists of which neither lies in the moved item or moves with the change. The
 * item keeps its own lines and comments; where comments cannot go along, it is refused. */
Edited yaml_transfer(Arena *arena, const YamlNode *parsed, const YamlPath *from,
                     const YamlPath *to);
