/* Users' SQL against a database in the scratch folder, at 2025-06-15 08:00 UTC. */
#pragma once

#include "core/filter/filter.h"
#include "tests/support/testing.h"

typedef struct Bench {
    Scope scope;
    FilterPlace place;       /* the table "t" */
    Diagnostics diagnostics; /* of the last text */
} Bench;

/* Creates the database with `setup`. It is closed with test_arena. */
Bench *bench_new(const char *setup);

void bench_declare(Bench *bench, const char *name, VariableType type, const char *value);

/* Parses and binds; NULL after errors. */
const BoundFilter *bench_bind(Bench *bench, const char *text, FilterKind kind);

/* The same, but errors fail the test. */
const BoundFilter *bench_must_bind(Bench *bench, const char *text, FilterKind kind);

/* The rowids for which rendered SQL is true: "1,3". */
const char *bench_rows_where(const Bench *bench, const char *sql);

/* The rowids that a filter matches. Fails the test unless all its forms agree on them. */
const char *bench_rows(Bench *bench, const char *text);

typedef struct RowsCase {
    const char *filter, *rows;
} RowsCase;

#define ASSERT_ROWS(bench, cases) bench_check_rows(bench, cases, COUNT_OF(cases))
void bench_check_rows(Bench *bench, const RowsCase *cases, size_t count);
