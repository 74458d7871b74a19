/* From a changed tree back to text, in which only the bytes of what changed differ. */
#pragma once

#include "core/yaml/node.h"

/* One of the two is NULL. */
typedef struct Edited {
    const char *text;    /* the whole new file */
    const char *refusal; /* why it cannot be done: starts in lower case, with no final stop */
} Edited;

/* The text of `parsed`, a root from yaml_parse, altered to hold `wanted`, which was derived from
 * it by the functions of change.h. New parts follow the style around them, and JSON stays JSON.
 * An item's own comments (those directly above it, beside it and inside it) move, double and go
 * with it; all others stay. The text is parsed back and compared with `wanted`, so an edit that
 * would also change other places, through an anchor, is refused. */
Edited yaml_splice(Arena *arena, const YamlNode *parsed, const YamlNode *wanted);
