/* Refreshes of the table t in data.db, from source.db. */
#pragma once

#include "core/refresh/refresh.h"
#include "tests/support/testing.h"

/* `extract` is the inside of a flow mapping, and is given the source if it starts with "query".
 * `rules` is the inside of a flow list. */
const char *refresh_monitor(const char *extract, const char *rules);

typedef struct Refreshed {
    const Refresh *refresh;
    const char *said; /* its diagnostics, objections and notes, one on each line */
} Refreshed;

Refreshed refresh_with(const char *monitor, RefreshOptions options);

/* "read deleted inserted updated lost after" */
const char *refresh_figures(const Refresh *refresh);
