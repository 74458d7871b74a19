/* The values that a statistic left out because they are no numbers, or no dates. */
#pragma once

#include "core/metric/statistic.h"

enum { UNREAD_EXAMPLE_BYTES = 40 };

/* Starts zeroed. */
typedef struct Unread {
    int64_t count;
    char example[UNREAD_EXAMPLE_BYTES + 1]; /* the greatest, so that it is the same in any order */
} Unread;

void unread_add(Unread *unread, const Value *value);
void unread_merge(Unread *into, const Unread *from);

/* Notes what was left out. False, with an error, if nothing was left in. `kind` is "number" or
 * "date"; `advice` ends the error if there were values. */
bool unread_report(const Unread *unread, const char *kind, const char *advice,
                   const Readout *readout, Measurement *measurement);
