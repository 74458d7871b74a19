/* Choosing between an index, a parallel pass over the table, and one plain statement. */
#pragma once

#include "core/scan/sweep.h"

/* Conditions that an index answers by itself, and that every selected row meets one of. */
typedef struct Shortcut {
    Strings conditions; /* none if no index helps */
    double share;       /* of the table's rows that are left to read, by a sample */
    bool is_exact;      /* only selected rows meet them */
} Shortcut;

/* The narrowest that the indexes offer. Reads only a small sample. */
Shortcut shortcut_find(const Scan *scan, const Selection *selection);

/* The quickest way to the selected rows; with `only_counts`, to no more than their number. An index
 * is walked now, and its rows are then read in the table's order, on all threads. */
Route route_choose(const Scan *scan, const Selection *selection, const Shortcut *shortcut,
                   bool only_counts);

/* Above this share of the rows, reading the whole table is quicker than going through an index. */
#define WIDEST_SHORTCUT 0.25
