/* What a sample from all over a table, and the names, say of its columns. */
#pragma once

#include "core/db/catalog.h"
#include "core/metric/format.h"

/* What a column is for. */
typedef enum Purpose {
    PURPOSE_TEXT, /* or anything that is none of the others */
    PURPOSE_IDENTIFIER,
    PURPOSE_TIME,
    PURPOSE_NUMBER,
} Purpose;

/* One of a column's values. */
typedef struct Kind {
    const Value *value;
    const char *text; /* NULL if a list of values in a monitor should not hold it */
    size_t count;
    size_t first; /* its place among the column's `values` */
} Kind;

typedef struct Sketch {
    const Column *column;
    const char *words; /* of its name */
    Purpose purpose;
    bool is_reference; /* part of a declared foreign key */

    size_t rows, empty;         /* in the sample; those that hold empty text */
    Strings stand_ins;          /* the texts in it, such as n/a, that say there is no value */
    LIST(const Value *) values; /* not NULL, empty or a stand-in, in the table's order */
    LIST(Kind) kinds;           /* the different ones, the commonest first */
    size_t *kind_of_row;        /* equal for equal values; SIZE_MAX where there is none */
    size_t runs;                /* of equal values */

    const Format *format;   /* that nearly all of them fit; or NULL */
    Instant oldest, newest; /* for PURPOSE_TIME, as are the next three */
    bool is_day, is_compact, looks_ahead;
} Sketch;

typedef LIST(Sketch) Sketches;

/* Sketches each column that a monitor can name. Gives NULL, or why the table cannot be read. */
const char *table_sketch(Arena *arena, Connection *connection, const Table *table, Instant now,
                         Sketches *sketches);

/* NULL if there is none of that name. */
Sketch *sketch_find(const Sketches *sketches, const char *name);
