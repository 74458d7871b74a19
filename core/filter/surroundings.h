/* What is around the cursor in half-written SQL, which the parser would refuse. */
#pragma once

#include "core/filter/complete.h"
#include "core/filter/token.h"

typedef enum Expectation {
    SLOT_NOTHING, /* a comment, a new alias, the very end of a value */
    SLOT_VALUE,
    SLOT_OPERATOR, /* after a value */
    SLOT_TABLE,
    SLOT_CLAUSE, /* after a table */
    SLOT_MEMBER, /* after a dot */
    SLOT_STRING,
    SLOT_PLACEHOLDER,
} Expectation;

typedef struct VisibleTable {
    const char *name;   /* its alias, if it has one; NULL for a subquery without */
    const Table *table; /* NULL for a subquery or a common table */
    Strings results;    /* the columns of those */
} VisibleTable;

typedef struct Surroundings {
    Expectation slot;
    Span span;         /* what a candidate replaces */
    const char *typed; /* of that, up to the cursor and without an opening quote */
    const Token
        *before; /* the last token before the span; the list has empty ones before the first */
    bool is_in_query, is_native;
    LIST(VisibleTable) tables; /* the innermost first */
    Strings common_tables;
    const char *qualifier; /* before the dot */
    const Table *compared_table;
    const Column *compared; /* the column that a value here is compared with, or NULL */
} Surroundings;

Surroundings surroundings_of(Arena *arena, const CompletionRequest *request);
