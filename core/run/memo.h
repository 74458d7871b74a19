/* What is known of a database for as long as nobody changes it. */
#pragma once

#include "core/metric/measurement.h"
#include "core/scan/scan.h"

typedef struct Memo Memo;

Memo *memo_new(Arena *arena);

/* Forgets everything if the version is another than last time, or the memo has grown large. What
 * it lent before is then gone. */
void memo_renew(Memo *memo, int64_t version);

/* A short key that stands for `key` followed by `part`, which may be NULL. */
const char *memo_key(Arena *arena, const char *key, const char *part);

/* As layout_survey. */
const Layout *memo_layout(Memo *memo, Connection *connection, const Table *table);

/* For filter_probe. */
BlankColumns *memo_blank_columns(Memo *memo);

/* Lent until the next renewal; NULL if it is not known. A count is a measurement's rows. */
const Measurement *memo_find(const Memo *memo, const char *key);
void memo_store(Memo *memo, const char *key, const Measurement *measurement);

/* Only the sets of rows that were last used are kept. NULL if it is not among them. */
const RowSet *memo_find_rows(Memo *memo, const char *key);

enum { MEMO_ROW_SETS = 12 };

/* Takes over `owner`, the arena that holds `rows` and nothing else. */
void memo_store_rows(Memo *memo, const char *key, const RowSet *rows, Arena *owner);
