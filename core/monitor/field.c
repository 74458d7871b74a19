#include "core/monitor/field.h"

#include "core/base/text.h"
#include "core/monitor/monitor.h"
#include "core/template/scope.h"

#include <string.h>

static const char *const BOOLEANS[] = {"false", "true", NULL};
static const char *const DATASET_TYPES[] = {"Table", NULL};
static const char *const SEVERITIES[] = {"Normal", "High", NULL};
static const char *const WHEN_EMPTY[] = {"skip", "evaluate", NULL};

/* Each starts a row with its key and the member that holds the value. Label and help come next. */
#define ROW(kind, Type, in, name, member) \
    .item = (kind), .group = (in), .key = (name), .offset = offsetof(Type, member)
#define MONITOR(key, member) ROW(ITEM_MONITOR, Monitor, NULL, key, member)
#define VARIABLE(key, member) ROW(ITEM_VARIABLE, Variable, NULL, key, member)
#define DATASET(key, member) ROW(ITEM_DATASET, Dataset, NULL, key, member)
#define EXTRACT(key, member) ROW(ITEM_EXTRACT, Extract, NULL, key, member)
#define RULE(key, member) ROW(ITEM_RULE, Rule, NULL, key, member)
#define RULE_IN(group, key, member) ROW(ITEM_RULE, Rule, group, key, member)

/* Each goes on with the shape of the value. */
#define TEXT(of) .kind = FIELD_TEXT, .content = CONTENT_##of, .flags = FIELD_FILLED
#define TEXTS(of) .kind = FIELD_LIST, .content = CONTENT_##of, .flags = FIELD_FILLED
#define PAIRS(of) .kind = FIELD_PAIRS, .content = CONTENT_##of, .flags = FIELD_FILLED
#define ITEMS(of) .kind = FIELD_ITEMS, .holds = ITEM_##of
#define CHOICE(words, absent) .kind = FIELD_CHOICE, .choices = (words), .fallback = (absent)
#define BOOLEAN(absent) .kind = FIELD_BOOLEAN, .choices = BOOLEANS, .fallback = (absent)
#define FOR(key) .metric_key = METRIC_KEY_##key

// clang-format off
#define DATA_SOURCE(kind, Type, group)                                                             \
    {ROW(kind, Type, group, "path", source.path), "Database",                                      \
     "The SQLite file, relative to the monitor's", TEXT(PATH)},                                    \
    {ROW(kind, Type, group, "name", source.name), "Source",                                        \
     "Without a path: one of the sources in your config file", TEXT(SOURCE)},                      \
    {ROW(kind, Type, group, "envType", source.environment), "Environment",                         \
     "Which of the source's environments, such as Dev or Prod", TEXT(TEXT)},                       \
    {ROW(kind, Type, group, "attach", source.attach), "Attach",                                    \
     "More databases, each under a schema name", PAIRS(PATH)}

const Field fields[] = {
    {MONITOR("version", version), "Version", "The file's format", .content = CONTENT_NUMBER,
     .flags = FIELD_HIDDEN, .fallback = "1"},
    {MONITOR("name", name), "Name", "What reports call it; by default, the file's name",
     .kind = FIELD_TEXT},
    {MONITOR("description", description), "Description", "What it is for", .kind = FIELD_TEXT},
    {MONITOR("timezone", timezone), "Time zone",
     "The wall clock of time expressions, and of dates with no zone", .content = CONTENT_ZONE,
     .fallback = "UTC"},
    {MONITOR("onEmpty", on_empty), "On empty",
     "When a filter matches no row: expect it and skip, or judge anyway", CHOICE(WHEN_EMPTY, NULL)},
    {MONITOR("variables", variables), "Variables", "Values to use as ${NAME}", ITEMS(VARIABLE)},
    {MONITOR("datasets", datasets), "Datasets", "The tables to check", ITEMS(DATASET),
     .flags = FIELD_REQUIRED},
    {MONITOR("rules", rules), "Rules", "Rules for every table", ITEMS(RULE)},
    {MONITOR("extract", extract), "Refresh", "How the table is cleaned and filled", ITEMS(EXTRACT)},
    {MONITOR("computeResource", item), "Compute resource", "Kept, but without effect",
     .kind = FIELD_OPAQUE, .flags = FIELD_HIDDEN},

    {VARIABLE("name", name), "Name", "Used as ${NAME}; case matters", .flags = FIELD_REQUIRED},
    {VARIABLE("type", type), "Type", "What values it accepts",
     CHOICE(variable_type_names, NULL), .flags = FIELD_REQUIRED},
    {VARIABLE("default", fallback), "Default",
     "Its value when none is given; may hold time expressions", .content = CONTENT_VALUE},
    {VARIABLE("description", description), "Description", "What it is for", .kind = FIELD_TEXT},

    {DATASET("type", type), "Type", "Always Table, which includes views",
     CHOICE(DATASET_TYPES, "Table"), .flags = FIELD_HIDDEN},
    {DATASET("tables", tables), "Tables", "Tables or views; schema.table for an attached one",
     TEXTS(TABLE) | FIELD_REQUIRED, .other_key = "indices"},
    {DATASET("alias", alias), "Alias", "A name for the table in correlated subqueries",
     .kind = FIELD_TEXT},
    {DATASET("filter", filter), "Filter", "The rows that all its rules look at", TEXT(FILTER)},
    DATA_SOURCE(ITEM_DATASET, Dataset, "dataSource"),
    {DATASET("rules", rules), "Rules", "Rules for these tables alone", ITEMS(RULE)},

    {RULE("name", name), "Name", "What reports call it; by default, the assertion",
     .kind = FIELD_TEXT},
    {RULE("assertion", text), "Assertion", "A metric and a condition: missing_count(id) = 0",
     TEXT(ASSERTION) | FIELD_REQUIRED | FIELD_SHORTHAND, .other_key = "rule"},
    {RULE("filter", filter), "Filter", "Narrows the dataset's rows for this rule", TEXT(FILTER),
     FOR(FILTER)},
    {RULE("condition", condition), "Condition", "True for the rows that count as failed",
     TEXT(FILTER), FOR(CONDITION)},
    {RULE_IN(GROUP_OWN_METRIC, "query", query), "Query",
     "SQL that gives one number; ${table} is the rows after the filters", TEXT(QUERY),
     FOR(DEFINITION)},
    {RULE_IN(GROUP_OWN_METRIC, "expression", expression), "Expression",
     "Instead of a query, one aggregate: sum(price * quantity)", TEXT(EXPRESSION), FOR(DEFINITION)},
    {RULE_IN("valid", "values", valid.values), "Valid values", "The only values allowed",
     TEXTS(VALUE), FOR(VALIDITY)},
    {RULE_IN("valid", "regex", valid.regex), "Valid regex",
     "Must be found in the value; anchor it with ^ and $", TEXT(REGEX), FOR(VALIDITY)},
    {RULE_IN("valid", "format", valid.formats), "Valid format", "Formats of which one must fit",
     TEXTS(FORMAT), FOR(VALIDITY)},
    {RULE_IN("valid", "min", valid.min), "Minimum", "The smallest number allowed", TEXT(NUMBER),
     FOR(VALIDITY)},
    {RULE_IN("valid", "max", valid.max), "Maximum", "The largest number allowed", TEXT(NUMBER),
     FOR(VALIDITY)},
    {RULE_IN("valid", "length", valid.length), "Length", "The exact number of characters",
     TEXT(NUMBER), FOR(VALIDITY)},
    {RULE_IN("valid", "minLength", valid.min_length), "Min length", "The fewest characters allowed",
     TEXT(NUMBER), FOR(VALIDITY)},
    {RULE_IN("valid", "maxLength", valid.max_length), "Max length", "The most characters allowed",
     TEXT(NUMBER), FOR(VALIDITY)},
    {RULE_IN("invalid", "values", invalid.values), "Invalid values", "Values that are not allowed",
     TEXTS(VALUE), FOR(VALIDITY)},
    {RULE_IN("invalid", "regex", invalid.regex), "Invalid regex", "Must not be found in the value",
     TEXT(REGEX), FOR(VALIDITY)},
    {RULE_IN("invalid", "format", invalid.formats), "Invalid format",
     "Formats of which none may fit", TEXTS(FORMAT), FOR(VALIDITY)},
    {RULE_IN("references", "table", parent), "Parent table", "Where each value must have a match",
     TEXT(TABLE), FOR(REFERENCES)},
    {RULE_IN("references", "fields", parent_columns), "Parent columns",
     "The columns to match; by default, its primary key", TEXTS(PARENT_COLUMN), FOR(REFERENCES)},
    {RULE("required", required), "Required", "Columns that must be there", TEXTS(COLUMN),
     FOR(SCHEMA)},
    {RULE("forbidden", forbidden), "Forbidden", "Columns that must not be there", TEXTS(COLUMN),
     FOR(SCHEMA)},
    {RULE("types", types), "Types", "Columns, and the types they must be declared with",
     PAIRS(TEXT), FOR(SCHEMA)},
    {RULE_IN("missing", "values", missing.values), "Missing values",
     "Values that count as missing, beside NULL", TEXTS(VALUE), FOR(MISSING)},
    {RULE_IN("missing", "regex", missing.regex), "Missing regex",
     "Values in which it is found count as missing", TEXT(REGEX), FOR(MISSING)},
    {RULE_IN("missing", "empty", empty_is_missing), "Empty is missing",
     "Whether empty text counts as missing", BOOLEAN("true"), FOR(EMPTY)},
    {RULE("warn", warn.texts), "Warn", "Warns if any holds: when > 5", TEXTS(THRESHOLD)},
    {RULE("fail", fail.texts), "Fail", "Fails if any holds: when not between 1 and 9",
     TEXTS(THRESHOLD)},
    {RULE("pass", pass.texts), "Pass", "Fails unless one holds: when = 0", TEXTS(THRESHOLD)},
    {RULE("onEmpty", on_empty), "On empty",
     "When a filter matches no row: expect it and skip, or judge anyway", CHOICE(WHEN_EMPTY, NULL),
     FOR(FILTER)},
    {RULE("severity", severity), "Severity", "A High rule that fails undoes a refresh",
     CHOICE(SEVERITIES, "Normal")},
    {RULE("enabled", enabled), "Enabled", "A disabled rule does not run", BOOLEAN("true")},
    {RULE("collectFailedRows", collect_failed_rows), "Collect rows",
     "Puts up to 100 failed rows into the report", BOOLEAN("false"), FOR(FILTER)},
    {RULE("failedRowsQuery", failed_rows_query), "Failed rows",
     "SQL for the rows to show; ${table} is the rows after the filters", TEXT(QUERY), FOR(FILTER)},
    {RULE("identity", identity), "Identity", "Keeps its history when its metric or filters change",
     .kind = FIELD_TEXT},
    {RULE("description", description), "Description", "What it is for", .kind = FIELD_TEXT},

    DATA_SOURCE(ITEM_EXTRACT, Extract, "source"),
    {EXTRACT("key", key), "Key", "Columns that identify a row; the last one read is kept",
     TEXTS(COLUMN)},
    {EXTRACT("query", query), "Query", "The SELECT that reads new rows from the source",
     TEXT(QUERY) | FIELD_NOT_BLANK},
    {EXTRACT("preClean", pre_clean), "Pre-clean", "Stored rows to delete and read again",
     TEXT(FILTER) | FIELD_NOT_BLANK},
    {EXTRACT("expire", expire), "Expire", "Stored rows to delete for good",
     TEXT(FILTER) | FIELD_NOT_BLANK},
};
// clang-format on

const size_t field_count = COUNT_OF(fields);

bool field_has_key(const Field *field, const char *key)
{
    return text_same_name(field->key, key) ||
           (field->other_key && text_same_name(field->other_key, key));
}

const Field *field_find(ItemKind item, const char *name)
{
    const char *dot = strchr(name, '.');
    for (const Field *field = fields; field < fields + field_count; field++) {
        const bool in_group =
            dot ? field->group && text_is_name(name, (size_t)(dot - name), field->group)
                : !field->group;
        if (field->item == item && in_group && field_has_key(field, dot ? dot + 1 : name))
            return field;
    }
    return NULL;
}

const Field *field_shorthand(ItemKind kind)
{
    for (const Field *field = fields; field < fields + field_count; field++)
        if (field->item == kind && field->flags & FIELD_SHORTHAND)
            return field;
    return NULL;
}

const char *field_name(Arena *arena, const Field *field)
{
    return field->group ? arena_printf(arena, "%s.%s", field->group, field->key) : field->key;
}

bool field_is_sql(const Field *field)
{
    return field->content == CONTENT_FILTER || field->content == CONTENT_EXPRESSION ||
           field->content == CONTENT_QUERY;
}

const char *item_kind_name(ItemKind kind)
{
    static const char *const names[] = {"monitor", "variable", "dataset", "rule", "extract"};
    return names[kind];
}
