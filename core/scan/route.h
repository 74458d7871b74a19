/* Choosing between an index, a parallel pass over the table, and one plain statement. */
#pragma once

#include "core/scan/shortcut.h"
#include "core/scan/sweep.h"

/* The quickest way to the selected rows; with `only_counts`, to no more than their rowids. An index
 * is walked now, and its rows are then read in the table's order, on all threads. */
Route route_choose(const Scan *scan, const Selection *selection, const Shortcut *shortcut,
                   bool only_counts);
