/* Narrowing a date window's key ranges by what an index holds. */
#pragma once

#include "core/scan/scan.h"

/* As text, Unix times sort between any two days written yyyymmdd, so a long period's ranges hold
 * all such days. This gives the window less those at the ends of each range that are not in its
 * period, for the rows that meet `terms`, by which the index seeks too. At least one range stays.
 */
const DateWindow *window_trimmed(const Scan *scan, const DateWindow *window, const Strings *terms);
