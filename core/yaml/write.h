/* Writing new YAML, quoted only as far as it must be. */
#pragma once

#include "core/base/buffer.h"
#include "core/yaml/node.h"

/* Adds `node` as whole lines, `indent` columns in. A list of one item, written at the indent of
 * a longer list, continues it, which leaves the caller room for comments. */
void yaml_write(Buffer *out, const YamlNode *node, size_t indent);
