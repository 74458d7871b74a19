/* Stored rows in aligned columns. */
#pragma once

#include "core/report/page.h"

typedef struct GridColumn {
    const char *name;
    size_t width;
    bool is_numeric, is_shown;
} GridColumn;

typedef struct Grid {
    LIST(GridColumn) columns;
    size_t indent;
} Grid;

/* Sizes the columns by `sample`. A screen gets as many as fit, those of `check` first; `check`
 * may be NULL. */
Grid grid_plan(const Page *page, const Sample *sample, const Check *check, size_t indent);

void grid_add_heading(Page *page, const Grid *grid);

/* Takes nothing from the page's arena, so it can be called for any number of rows. */
void grid_add_row(Page *page, const Grid *grid, const Value *row);

/* Names the columns that did not fit, if any. */
void grid_add_footing(Page *page, const Grid *grid);

/* All of the above, for the rows of one sample. */
void report_sample(Page *page, const Sample *sample, const Check *check, size_t indent);
