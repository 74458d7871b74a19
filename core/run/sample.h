/* Copying a few rows out of the database. Long values are cut short. */
#pragma once

#include "core/run/outcome.h"
#include "core/scan/scan.h"

/* With the columns that SELECT * would give, and no rows yet. */
Sample sample_of_table(Arena *arena, const Table *table);

void sample_add_row(Arena *arena, Sample *sample, const Value *values);

/* Reads up to `limit` selected rows into a sample that names its columns, the first ones in the
 * table's order if the selection knows where they are. Gives NULL, or why it cannot. */
const char *sample_gather(const Scan *scan, const Selection *selection, size_t limit,
                          Sample *sample);
