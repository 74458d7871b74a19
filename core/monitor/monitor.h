/* A monitor as it is written. A value that was not given is NULL or empty; see field.h. */
#pragma once

#include "core/monitor/assertion.h"
#include "core/monitor/field.h"
#include "core/monitor/phrase.h"

typedef struct YamlNode YamlNode;

enum { MONITOR_MAX_RULES = 10000 };

typedef struct Pair {
    const Phrase *name, *value;
} Pair;

typedef LIST(Pair) Pairs;

typedef struct Choice {
    const Phrase *phrase; /* NULL if it was not given */
    int index;            /* into the field's choices; the fallback's, or else 0, if not given */
} Choice;

/* A key that an item has, be its value right, wrong or blank. */
typedef struct Setting {
    const Field *field;
    const Phrase *key;    /* the value itself, where there is no key */
    const YamlNode *node; /* the value */
} Setting;

/* The first member of everything that has fields. */
typedef struct Item Item;
struct Item {
    ItemKind kind;
    const Item *parent;   /* the monitor, or a rule's dataset; NULL for the monitor */
    size_t index;         /* in its parent's list in the file */
    const YamlNode *node; /* NULL for what the command line gave, and if the text is not YAML */
    const Phrase *place;  /* what a message about the whole item points at */
    LIST(Setting) settings;
    const char *error; /* the first that loading found in it, not counting items within it */
};

typedef struct Variable {
    Item item;
    const Phrase *name;
    Choice type; /* a VariableType */
    const Phrase *fallback, *description;
} Variable;

typedef struct DataSource {
    const Phrase *path, *name, *environment;
    Pairs attach;
} DataSource;

/* The keys of `missing`, `valid` or `invalid`. */
typedef struct TestKeys {
    Phrases values; /* first, so that the loader finds the rest from it */
    Phrases formats;
    bool lists_null; /* among its values, where it adds nothing but makes the list a test */
    const Phrase *regex, *min, *max, *length, *min_length, *max_length;
} TestKeys;

typedef LIST(Condition) Conditions;

typedef struct Verdict {
    Phrases texts;
    Conditions conditions; /* one for each of them */
} Verdict;

enum { SEVERITY_NORMAL, SEVERITY_HIGH };
enum { WHEN_EMPTY_SKIP, WHEN_EMPTY_EVALUATE };

typedef struct Rule {
    Item item;
    size_t number; /* in file order, from 1 */
    const Phrase *text;
    Assertion assertion; /* `text`, parsed */
    const Phrase *name, *identity, *description;
    Choice enabled, severity, on_empty, collect_failed_rows, empty_is_missing;
    Verdict warn, fail, pass;
    const Phrase *filter, *condition, *query, *expression, *failed_rows_query;
    TestKeys missing, valid, invalid;
    const Phrase *parent; /* references */
    Phrases parent_columns;
    Phrases required, forbidden;
    Pairs types;
} Rule;

typedef LIST(Rule *) Rules;

typedef struct Dataset {
    Item item;
    Choice type;
    Phrases tables;
    const Phrase *alias, *filter;
    DataSource source;
    Rules rules;
} Dataset;

typedef struct Extract {
    Item item;
    DataSource source;
    const Phrase *query, *pre_clean, *expire;
    Phrases key;
} Extract;

typedef struct Monitor {
    Item item;
    const Source *source; /* NULL if the command line gave it, or the file cannot be read */
    const char *path;     /* of its file; NULL for standard input and the command line */
    const Phrase *version, *name, *description, *timezone;
    Choice on_empty;
    LIST(Variable *) variables;
    LIST(Dataset *) datasets;
    Rules rules;     /* the top-level ones */
    Rules all_rules; /* with those of the datasets, by number */
    Extract *extract;
    LIST(const Item *) items; /* all of the above, and itself */
} Monitor;

/* Each of these three always gives a monitor, with as much in it as could be read. */

/* From text in UTF-8, which is borrowed. Relative paths start from the folder of `path`. */
const Monitor *monitor_load(Arena *arena, const Source *source, const char *path,
                            Diagnostics *diagnostics);

/* From a file, or standard input for "-". */
const Monitor *monitor_read(Arena *arena, const char *path, Diagnostics *diagnostics);

typedef struct MonitorArguments {
    Strings tables, rules;
    const char *filter; /* or NULL */
} MonitorArguments;

/* Diagnostics point into sources called "--table", "--filter" and "--rule". */
const Monitor *monitor_from_arguments(Arena *arena, const MonitorArguments *arguments,
                                      Diagnostics *diagnostics);

/* Its own, or else its file's without the extension, or else its first table's. */
const char *monitor_name(Arena *arena, const Monitor *monitor);

/* Letters, digits and underscores, not starting with a digit. */
bool is_variable_name(const char *name);

/* NULL if the item does not have that key. */
const Setting *item_setting(const Item *item, const Field *field);

/* The values of a field of any kind: none, one, a list's, or each pair's name and value in turn. */
Phrases item_values(Arena *arena, const Item *item, const Field *field);

/* The key of the mapping that the field is nested in, with GROUP_OWN_METRIC resolved; or NULL. */
const char *item_group_key(Arena *arena, const Item *item, const Field *field);

/* Whether the field belongs to that kind of item and, in a rule, has an effect on its metric. */
bool item_takes(const Item *item, const Field *field);
