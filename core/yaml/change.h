/* Changes to a tree. Each gives a new root that shares all that is untouched with the old one, so
 * any number can be chained before yaml_splice turns the outcome into text. */
#pragma once

#include "core/yaml/node.h"

/* The way from the root to a node, last step first. NULL is the root. */
typedef struct YamlPath {
    const struct YamlPath *parent;
    const char *key; /* in any case; NULL for an item, counted as by yaml_item */
    size_t index;
    const char *const *order; /* optional, ends with NULL: the keys that a new `key` follows */
    bool stays;               /* yaml_remove leaves this node even when it is empty */
} YamlPath;

YamlPath *yaml_path_key(Arena *arena, const YamlPath *parent, const char *key);
YamlPath *yaml_path_item(Arena *arena, const YamlPath *parent, size_t index);

/* NULL if there is nothing there. */
const YamlNode *yaml_at(const YamlNode *root, const YamlPath *path);

/* Puts `value` at `path`, making the parents that are missing. An index past the end appends. A
 * scalar keeps the quoting of the one it replaces, and a list those items that stay. What came
 * through an alias or a merge key changes in this place only. */
const YamlNode *yaml_set(Arena *arena, const YamlNode *root, const YamlPath *path,
                         const YamlNode *value);

/* Removes a key or an item, and the keys above it that this leaves empty. A key that a merge key
 * would still supply is set to null. */
const YamlNode *yaml_remove(Arena *arena, const YamlNode *root, const YamlPath *path);

const YamlNode *yaml_rename(Arena *arena, const YamlNode *root, const YamlPath *path,
                            const char *key);

/* In these three, `item` ends with an index. A copy follows its original. */
const YamlNode *yaml_insert(Arena *arena, const YamlNode *root, const YamlPath *item,
                            const YamlNode *value);
const YamlNode *yaml_duplicate(Arena *arena, const YamlNode *root, const YamlPath *item);
const YamlNode *yaml_move(Arena *arena, const YamlNode *root, const YamlPath *item, size_t to);

/* Turns the scalar at `path` into a mapping that holds it under `key`. */
const YamlNode *yaml_wrap(Arena *arena, const YamlNode *root, const YamlPath *path,
                          const char *key);

/* Embed it as the first member of whatever rewrites. */
typedef struct YamlRewriter YamlRewriter;
struct YamlRewriter {
    /* The new text of a scalar, or NULL to leave it. */
    const char *(*rewrite)(YamlRewriter *rewriter, const Phrase *text);
};

/* Offers every scalar, keys too. Aliases stay, and follow what they name. */
const YamlNode *yaml_rewrite(Arena *arena, const YamlNode *root, YamlRewriter *rewriter);
