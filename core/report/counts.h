/* Previews: how many rows the filters of a table and of its rules match. */
#pragma once

#include "core/report/json.h"
#include "core/run/preview.h"

typedef struct TableCounts {
    const Target *target;
    const Preview *dataset;
    LIST(const Preview *) rules; /* one for each check; none if the dataset has an error */
} TableCounts;

/* With `shows_sql`, also the statements that SQLite is given. */
void report_counts(Page *page, const TableCounts *counts, bool shows_sql);
json_t *json_of_counts(Arena *arena, const TableCounts *counts, bool shows_sql);
