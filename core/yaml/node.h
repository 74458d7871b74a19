/* A YAML or JSON file as a tree that knows where each part was written. Trees never change. */
#pragma once

#include "core/base/source.h"

#include <stdbool.h>

/* Only a plain `null`, `~` or nothing is null. Any other scalar is the text as written. */
typedef enum YamlKind { YAML_NULL, YAML_TEXT, YAML_LIST, YAML_MAPPING } YamlKind;

typedef enum YamlStyle {
    YAML_PLAIN, /* for a new node: whatever suits its surroundings */
    YAML_SINGLE_QUOTED,
    YAML_DOUBLE_QUOTED,
    YAML_LITERAL,
    YAML_FOLDED,
    YAML_BLOCK,
    YAML_FLOW,
    YAML_TYPED, /* a new number or boolean, which JSON leaves unquoted */
} YamlStyle;

typedef struct YamlNode YamlNode;

/* An item of a list, or a key of a mapping with its value. */
typedef struct YamlEntry {
    const YamlNode *key; /* YAML_TEXT; NULL in a list */
    const YamlNode *value;
    size_t origin; /* its place, from 1, among its collection's `written`; 0 if new or merged in */
} YamlEntry;

typedef LIST(YamlEntry) YamlEntries;

struct YamlNode {
    YamlKind kind;
    YamlStyle style;
    const Phrase *phrase; /* never NULL: a scalar's text; else an empty one, to point errors at */
    YamlEntries entries;  /* with merge keys (`<<`) resolved, and no key twice */

    /* How it was written. */
    YamlEntries written;
    Span span;           /* in the source, with quotes or brackets but without its anchor */
    const char *anchor;  /* the name that it defines, or NULL */
    bool is_alias;       /* `span` is then the `*name`, and all else is from what that names */
    bool before_comment; /* a plain scalar or nothing, ended by ` #` */
};

/* Each of these accepts NULL for a node, and treats it as null. */

bool yaml_is_null(const YamlNode *node);
bool yaml_is_collection(const YamlNode *node);

/* A scalar's text; NULL for anything else. */
const char *yaml_text(const YamlNode *node);

/* The entry or value of `key`, in any case; NULL if there is none or this is no mapping. */
const YamlEntry *yaml_find(const YamlNode *mapping, const char *key);
const YamlNode *yaml_get(const YamlNode *mapping, const char *key);

/* A node read as a list: null is an empty one, and a scalar or a mapping is a list of one.
 * yaml_item gives NULL past the end. */
size_t yaml_count(const YamlNode *node);
const YamlNode *yaml_item(const YamlNode *node, size_t index);

/* The first node that defines an anchor: this one, or one written inside it. NULL if none. */
const YamlNode *yaml_first_anchor(const YamlNode *node);

/* Whether both hold the same data in the same order, however it is written. */
bool yaml_equal(const YamlNode *a, const YamlNode *b);

/* For messages: "nothing", "text", "a list", "a mapping". */
const char *yaml_kind_name(YamlKind kind);

/* New nodes, for yaml_write and for edits. Text is copied. */
const YamlNode *yaml_new_null(Arena *arena);
const YamlNode *yaml_new_text(Arena *arena, const char *text);
const YamlNode *yaml_new_scalar(Arena *arena, const char *text, YamlStyle style);
const YamlNode *yaml_new_texts(Arena *arena, const Strings *texts); /* a list, on one line */
YamlNode *yaml_new_collection(Arena *arena, YamlKind kind, YamlStyle style);

/* Adds to the end of a new collection. `key` is NULL for a list. */
void yaml_add(Arena *arena, YamlNode *collection, const char *key, const YamlNode *value);
