/* Where a table's rows lie among the rowids. The rowids in use are divided into numbered cells of
 * about one row each, however sparse they are, so that work can be shared out by cell. */
#pragma once

#include "core/db/catalog.h"

enum { CELLS_PER_WORD = 64 };

/* Rowids from `low` to `high`, both included. */
typedef struct RowidSpan {
    int64_t low, high;
} RowidSpan;

/* A stretch of rowids that is about evenly filled. */
typedef struct Stretch {
    RowidSpan rowids;
    unsigned shift;           /* each cell is 2^shift rowids wide */
    size_t first_cell, cells; /* the first is a multiple of CELLS_PER_WORD */
} Stretch;

typedef struct Layout {
    LIST(Stretch) stretches; /* in order; together they hold every row */
    size_t cells;            /* a multiple of CELLS_PER_WORD */
    int64_t rows;            /* an estimate */
} Layout;

/* Takes a few dozen lookups. NULL if the table has no rowids to go by, or cannot be read. */
const Layout *layout_survey(Arena *arena, Connection *connection, const Table *table);

/* Whether each cell is one rowid, so that a set can name rows exactly. */
bool layout_is_dense(const Layout *layout);

/* The rowids of the stretch's cells from `first` up to, but not including, `end`. */
RowidSpan stretch_rowids(const Stretch *stretch, size_t first, size_t end);

/* Cells in which the rows of interest may lie. The filter still decides which rows those are. */
typedef struct RowSet {
    const Layout *layout;
    _Atomic(uint64_t) *words;
} RowSet;

/* An empty set. Memory is taken only as cells are added. */
RowSet *row_set_new(Arena *arena, const Layout *layout);

/* `runs` runs of `length` cells, spread evenly from the table's first rows to its last. */
RowSet *row_set_sample(Arena *arena, const Layout *layout, size_t runs, size_t length);

/* Adds rows to a set, beside other threads' markers. Start with `(Marker){.set = set}`. */
typedef struct Marker {
    RowSet *set;
    const Stretch *stretch;
    size_t word;
    uint64_t bits;
} Marker;

void marker_add(Marker *marker, int64_t rowid);

/* Until this, the last rows may not be in the set. */
void marker_flush(Marker *marker);

/* The number of cells from `first`, which starts a word, up to the word that holds `end`. */
size_t row_set_count(const RowSet *set, size_t first, size_t end);

/* The first cell from `first` on that is in the set, or with `!wanted` is not; at most `end`. */
size_t row_set_seek(const RowSet *set, size_t first, size_t end, bool wanted);
