/* Counting the rows that are left after each term of a filter, in one pass. */
#pragma once

#include "core/scan/sweep.h"

/* Embed it as the first member of whatever listens to estimates. */
typedef struct Sieve Sieve;
struct Sieve {
    const Selection *selection; /* its `within` must hold the rows for the first `known` terms */
    size_t known;               /* terms that need no count; fewer than there are */

    /* One for each term; those from `known` on are filled in. */
    int64_t *counts;
    RowSet *const *keep; /* NULL, or for each term an empty set to gather its rows in, or NULL */

    /* May be NULL. Called on the caller's thread, while `counts` are estimates. */
    void (*estimated)(Sieve *sieve, double done);
};

Failure sieve_run(const Scan *scan, Sieve *sieve);

/* Counts the rows of the whole selection alone. */
Failure sieve_count(const Scan *scan, const Selection *selection, int64_t *count);
