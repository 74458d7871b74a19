/* The table of a monitor file's keys. It drives loading, validation, forms and saving. */
#pragma once

#include "core/base/arena.h"
#include "core/metric/metric.h"

typedef enum ItemKind {
    ITEM_MONITOR,
    ITEM_VARIABLE,
    ITEM_DATASET,
    ITEM_RULE,
    ITEM_EXTRACT,
} ItemKind;

/* The shape of a value in the file, and its type in the model. */
typedef enum FieldKind {
    FIELD_TEXT,    /* const Phrase * */
    FIELD_CHOICE,  /* Choice */
    FIELD_BOOLEAN, /* Choice: 0 or 1 */
    FIELD_LIST,    /* Phrases; one scalar is a list of one */
    FIELD_PAIRS,   /* Pairs: a mapping from names to text */
    FIELD_ITEMS,   /* a list of items of the kind `holds`, or the one extract */
    FIELD_OPAQUE,  /* anything; not in the model */
} FieldKind;

/* What the text of a value says, or of a pair, its value. */
typedef enum Content {
    CONTENT_TEXT,
    CONTENT_NUMBER,
    CONTENT_ASSERTION,
    CONTENT_THRESHOLD,  /* when > 5 */
    CONTENT_FILTER,     /* FILTER_CONDITION */
    CONTENT_EXPRESSION, /* FILTER_EXPRESSION */
    CONTENT_QUERY,      /* FILTER_QUERY */
    CONTENT_TABLE,
    CONTENT_COLUMN,
    CONTENT_PARENT_COLUMN, /* of references.table */
    CONTENT_VALUE,         /* that a column may hold */
    CONTENT_REGEX,
    CONTENT_FORMAT,
    CONTENT_PATH,
    CONTENT_SOURCE, /* named in the user's config */
    CONTENT_ZONE,
} Content;

typedef enum FieldFlag {
    FIELD_REQUIRED = 1 << 0,
    FIELD_FILLED = 1 << 1,    /* placeholders are filled in */
    FIELD_NOT_BLANK = 1 << 2, /* a key with no value is an error, not the same as no key */
    FIELD_HIDDEN = 1 << 3,    /* forms leave it out */
    FIELD_SHORTHAND = 1 << 4, /* an item that is just a scalar is this field */
} FieldFlag;

/* The group of a custom metric's keys, which in the file bears the metric's own name. */
#define GROUP_OWN_METRIC "<metric>"

typedef struct Field {
    ItemKind item;
    ItemKind holds;    /* for FIELD_ITEMS */
    const char *group; /* the mapping that it is nested in, as "valid" for valid.min; or NULL */
    const char *key;
    size_t offset; /* of its value in the item's struct */
    const char *label, *help;
    FieldKind kind;
    Content content;
    unsigned flags;             /* FieldFlags */
    unsigned metric_key;        /* the MetricKey that a rule's metric must take; or 0 */
    const char *other_key;      /* another spelling; or NULL */
    const char *const *choices; /* ends in NULL; for a boolean, "false" and "true" */
    const char *fallback;       /* the value when the key is absent; or NULL */
} Field;

/* Item by item, in the order of forms and of new files. A group's fields stand together. */
extern const Field fields[];
extern const size_t field_count;

/* By "key" or "group.key", in any case and spelling. NULL if there is none. */
const Field *field_find(ItemKind item, const char *name);

/* The field that an item of that kind is, when it is just a scalar; or NULL. */
const Field *field_shorthand(ItemKind kind);

/* "filter", "valid.min" */
const char *field_name(Arena *arena, const Field *field);

/* Whether its values are SQL. */
bool field_is_sql(const Field *field);

/* Whether `key` is one of the field's spellings. */
bool field_has_key(const Field *field, const char *key);

/* "monitor", "variable", ... */
const char *item_kind_name(ItemKind kind);
