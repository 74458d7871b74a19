/* A grid that can also show its selected row in full. */
#pragma once

#include "tui/widgets/grid.h"

/* Starts zeroed. */
typedef struct RowsView {
    Grid grid;
    bool shows_record;
    size_t record_top, record_lines;
    int height; /* as last drawn */
} RowsView;

/* Takes a grid's keys, and Enter to change between the two. In a record, Up and Down scroll, and
 * Left and Right go to the neighbouring rows. */
void rows_view_key(RowsView *view, const Sample *data, Key key);

/* Goes back from a record to the grid. False if that was showing. */
bool rows_view_close_record(RowsView *view);

/* "row 3", and "of the first 100" if there are `total` rows and `data` has only some. */
const char *rows_view_position(Arena *arena, const RowsView *view, const Sample *data,
                               int64_t total);

/* Whether it is time to fetch more rows, if there are any. */
bool rows_view_nears_end(const RowsView *view, const Sample *data);

void rows_view_draw(RowsView *view, Canvas *canvas, Rect area, const Sample *data, bool focused);
