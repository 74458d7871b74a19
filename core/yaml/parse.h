/* From a file to a tree. */
#pragma once

#include "core/base/diagnostic.h"
#include "core/yaml/node.h"

/* Each also holds for the text as it would be with its aliases written out. */
enum { YAML_MAX_BYTES = 8 << 20, YAML_MAX_DEPTH = 64, YAML_MAX_VALUES = 1000000 };

/* The tree of `source`, which must outlive it; an empty file gives a YAML_NULL node. NULL, after
 * an error, if the text cannot be read to its end or is past a limit. Lesser mistakes (a repeated
 * key, a tag, an unquoted `{{{today}}}`, quoted text cut short by ` #`) are errors too, but leave
 * a tree, so that all can be reported at once and mended by edits. */
const YamlNode *yaml_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* The text of the file `path` ("-" is standard input), for yaml_parse. UTF-16 with a byte-order
 * mark becomes UTF-8. NULL after an error, which names the file. */
const Source *yaml_read(Arena *arena, const char *path, Diagnostics *diagnostics);

/* yaml_read, then yaml_parse. */
const YamlNode *yaml_load(Arena *arena, const char *path, Diagnostics *diagnostics);
