/* The SQL that users write: parsed without a database, then bound to one and rendered for SQLite.
 */
#pragma once

#include "core/base/map.h"
#include "core/db/catalog.h"
#include "core/template/scope.h"

typedef enum FilterKind {
    FILTER_CONDITION,  /* a search condition, a partition path or `query: ...` */
    FILTER_EXPRESSION, /* one aggregate over the table, for a custom metric */
    FILTER_QUERY,      /* a whole SELECT, in which ${table} is the rows after the filters */
} FilterKind;

typedef struct Filter Filter;

/* NULL after any error that needs no database to find. Warnings are added in either case. */
const Filter *filter_parse(Arena *arena, const Phrase *phrase, FilterKind kind, const Scope *scope,
                           Diagnostics *diagnostics);

const Phrase *filter_phrase(const Filter *filter);

/* The text as typed, with placeholders filled in. */
const char *filter_text(const Filter *filter);

const Uses *filter_uses(const Filter *filter);

/* Where a filter runs. Its SQL expects the statement to say `FROM table->sql [AS "alias"]`. */
typedef struct FilterPlace {
    Connection *connection;
    const Table *table;   /* NULL for a query that has no ${table} */
    const char *alias;    /* or NULL */
    const char *rows_sql; /* for ${table}: a SELECT of the rows after the filters */
} FilterPlace;

/* One of the top-level AND terms. */
typedef struct FilterTerm {
    const char *text; /* as filter_text */
    const char *sql;  /* as in BoundFilter */
    const char *test;
    bool is_stable; /* false if it may give another answer on the same data, as random() does */
    bool has_subquery;
    const char *period_of; /* the subject of a DateWindow that says all that this does; or NULL */
} FilterTerm;

/* Stored keys from `low` up to, but not including, `high`: both SQL literals. */
typedef struct KeyRange {
    const char *low, *high;
} KeyRange;

typedef LIST(KeyRange) KeyRanges;

/* What the top-level terms demand of one date: every matching row has it in [from, to]. */
typedef struct DateWindow {
    const char *subject;  /* SQL for the stored value, which value_as_instant reads */
    const Column *column; /* if the subject is just a column of the table */
    const Zone *zone;
    Instant from, to;
    KeyRanges keys; /* disjoint, with every spelling; none unless a table stores the column */
} DateWindow;

/* A column that is compared as what it may not hold; see filter_probe. */
typedef struct Reading Reading;

typedef struct BoundFilter {
    const Filter *filter;
    const char *text; /* as filter_text */
    /* A condition's two forms are true for the same rows, and can be joined by AND as they are.
     * Where the filter is not true they may be false or NULL. Other kinds have only `sql`. */
    const char *sql;  /* lets SQLite use an index */
    const char *test; /* the cheapest for a row that is read anyway */
    LIST(FilterTerm) terms;
    LIST(DateWindow) windows;
    LIST(const Reading *) readings;
} BoundFilter;

/* Checks the names, renders the SQL and has SQLite compile it. Reads no rows. NULL after errors. */
const BoundFilter *filter_bind(Arena *arena, const Filter *filter, const FilterPlace *place,
                               Diagnostics *diagnostics);

/* Columns that were read to the end and held no value. Valid until the data changes. */
typedef struct BlankColumns {
    Arena *arena;
    Map names;
} BlankColumns;

/* Looks at the data in the columns that are read as numbers or dates. An error if a column has
 * values and none can be read; a warning if a sample finds some that cannot. False after errors.
 * It consults and adds to `blanks`, which may be NULL. */
bool filter_probe(const BoundFilter *bound, Connection *connection, BlankColumns *blanks,
                  Diagnostics *diagnostics);
