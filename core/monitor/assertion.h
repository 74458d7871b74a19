/* Assertions and thresholds, taken apart. Every span lies in the phrase, and is empty if its part
 * is absent. Numbers and columns may be placeholders, so they are read when the rule is bound. */
#pragma once

#include "core/base/diagnostic.h"
#include "core/metric/metric.h"

typedef enum Relation {
    RELATION_EQUAL,
    RELATION_NOT_EQUAL,
    RELATION_LESS,
    RELATION_AT_MOST,
    RELATION_GREATER,
    RELATION_AT_LEAST,
    RELATION_BETWEEN,
    RELATION_NOT_BETWEEN,
    RELATION_SCHEMA_CHANGE,
} Relation;

typedef enum SchemaChange {
    SCHEMA_COLUMN_ADD = 1 << 0,
    SCHEMA_COLUMN_DELETE = 1 << 1,
    SCHEMA_COLUMN_TYPE = 1 << 2,
    SCHEMA_COLUMN_INDEX = 1 << 3,
} SchemaChange;

/* What the measured value is set against. */
typedef enum BaselineKind {
    BASELINE_NONE,
    BASELINE_PREVIOUS, /* change for M */
    BASELINE_DAYS_AGO, /* change 7 days ago and 1 month ago for M */
    BASELINE_AVERAGE,  /* change avg last 7 days for M */
    BASELINE_BAND,     /* anomaly detection for M */
} BaselineKind;

typedef struct Baseline {
    BaselineKind kind;
    LIST(int) days;
    bool percent;
} Baseline;

typedef enum PartKind {
    PART_KEYWORD,
    PART_METRIC,
    PART_COLUMN,
    PART_OPERATOR,
    PART_NUMBER,
} PartKind;

/* One word, for colouring. */
typedef struct Part {
    PartKind kind;
    Span span;
} Part;

typedef LIST(Part) Parts;

/* What may be typed at the end of the text: the word being typed there, or else the next. */
typedef enum Expected {
    EXPECTED_NOTHING,
    EXPECTED_METRIC,
    EXPECTED_COLUMN,
    EXPECTED_RELATION,
    EXPECTED_NUMBER,
    EXPECTED_KEYWORD,
} Expected;

typedef struct Condition {
    const Phrase *phrase;
    Span span; /* without "when" */
    Relation relation;
    Span low, high;   /* with any % or unit; `high` is for BETWEEN alone */
    unsigned changes; /* SchemaChanges */
    bool is_sound;    /* it is there, and was read without an error */
    Parts parts;      /* of a threshold; those of an assertion's condition are the assertion's */
} Condition;

typedef struct Assertion {
    const Phrase *phrase;
    bool is_sound; /* it was read without an error; otherwise the rest is as far as it was read */
    Baseline baseline;
    const Metric *metric; /* custom_metric for a name that is not built in; NULL with no name */
    Span name;
    Span arguments;     /* with the parentheses */
    LIST(Span) columns; /* with any quotes */
    Span fraction;
    Span subject; /* all that comes before the condition */
    Condition condition;
    Parts parts;
    Expected expected; /* to complete at a cursor, parse the text before it */
    Span typing;       /* the start of the expected word, if it has been begun */
} Assertion;

/* `change 7 days ago percent for sum(n) < 5%`. Stops at the first error. */
Assertion assertion_parse(Arena *arena, const Phrase *phrase, Diagnostics *diagnostics);

/* A value of `warn`, `fail` or `pass`: `when > 5`, `when column add`. */
Condition threshold_parse(Arena *arena, const Phrase *phrase, Diagnostics *diagnostics);

/* One of the assertion's columns without its quotes. Placeholders are not filled in. */
const Phrase *assertion_column(Arena *arena, const Assertion *assertion, size_t index);

/* A column's name as an assertion has to spell it. */
const char *assertion_spell_column(Arena *arena, const char *name);

typedef struct SchemaChangeName {
    const char *words;
    unsigned changes;
} SchemaChangeName;

/* "column add", ...; ends in NULL. */
extern const SchemaChangeName schema_change_names[];
