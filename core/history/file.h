/* Within core/history: opening the file without ever harming one that is not ours. */
#pragma once

#include "core/history/store.h"

enum { HISTORY_STATEMENT_COUNT = 4 };

struct History {
    Arena *arena;
    const char *path;
    HistoryAccess access;
    const Cancel *cancel;
    double give_up_at;
    sqlite3 *database; /* NULL if there is nothing to read, or after a failure */
    sqlite3_stmt *statements[HISTORY_STATEMENT_COUNT];
    const char *error;
};

/* Notes SQLite's last error, undoes the transaction and lets go of the file. */
void history_fail(History *history);
