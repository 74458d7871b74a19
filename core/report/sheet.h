/* Stored rows in aligned columns. */
#pragma once

#include "core/report/page.h"

typedef struct SheetColumn {
    const char *name;
    size_t width;
    bool is_numeric, is_shown;
} SheetColumn;

typedef struct Sheet {
    LIST(SheetColumn) columns;
    size_t indent;
} Sheet;

/* Sizes the columns by `sample`. A screen gets as many as fit, those of `check` first; `check`
 * may be NULL. */
Sheet sheet_plan(const Page *page, const Sample *sample, const Check *check, size_t indent);

void sheet_add_heading(Page *page, const Sheet *sheet);

/* Takes nothing from the page's arena, so it can be called for any number of rows. */
void sheet_add_row(Page *page, const Sheet *sheet, const Value *row);

/* Names the columns that did not fit, if any. */
void sheet_add_footing(Page *page, const Sheet *sheet);

/* All of the above, for the rows of one sample. */
void report_sample(Page *page, const Sample *sample, const Check *check, size_t indent);
