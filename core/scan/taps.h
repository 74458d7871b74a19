/* How a statement is tapped: a table that feeds it spans of rowids, and an aggregate function that
 * hands each row's values to C. */
#pragma once

#include "core/scan/layout.h"

/* Embed it as the first member of whatever takes rows on one thread. */
typedef struct Sink Sink;
struct Sink {
    /* A row's arguments come in one call or several, `first` being the index of the first. */
    void (*take)(Sink *sink, size_t first, size_t count, sqlite3_value **arguments);
    /* May be NULL. Called after each part of the work, with its share of the whole. */
    void (*rest)(Sink *sink, double share);
    bool is_full; /* it wants no further spans */
};

/* Embed it likewise. */
typedef struct SpanSource SpanSource;
struct SpanSource {
    bool (*next)(SpanSource *source, RowidSpan *span);
};

/* While they are installed, the SQL below works on the connection. */
void taps_install(Connection *connection, Sink *sink, SpanSource *source);
void taps_remove(Connection *connection);

/* A SELECT that hands `arguments` to the sink, for the rows of `from` where `condition` holds. */
const char *taps_select(Arena *arena, const Strings *arguments, const char *from,
                        const char *condition);

/* The same for the rows in the source's spans alone. `test` may be NULL. */
const char *taps_select_in_spans(Arena *arena, const Strings *arguments, const char *from,
                                 const char *rowid, const char *test);
