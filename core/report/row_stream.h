/* Any number of rows as a table, CSV or JSON, in constant memory. */
#pragma once

#include "core/report/sheet.h"

typedef struct RowStream RowStream;

typedef struct RowFormat {
    void (*begin)(RowStream *stream);
    void (*add)(RowStream *stream, const Value *row);
    void (*end)(RowStream *stream);
} RowFormat;

/* JSON is the members "total" and "rows" of a report, each followed by a comma. */
extern const RowFormat rows_as_table, rows_as_csv, rows_as_json;

/* Give it the first four members, then call its format's functions. The page's text may be printed
 * and emptied between any two calls. */
struct RowStream {
    Page *page;
    const Strings *columns;
    const Check *check;
    int64_t total;

    int64_t added;
    Strings keys;
    Sample first; /* a table holds these back, to size its columns */
    Sheet sheet;
};
