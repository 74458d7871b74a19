/* Rows of data under their column names, scrollable both ways. */
#pragma once

#include "core/run/outcome.h"
#include "tui/widgets/list.h"

/* Starts zeroed. */
typedef struct Grid {
    ListView rows;
    size_t first_column;
    bool more_right; /* as last drawn */
} Grid;

/* Takes a list's keys, Left, Right, h and l, and 0 and $ for the first and last column. */
bool grid_key(Grid *grid, const Sample *data, Key key);

/* The first row of `area` has the names. Only a focused grid shows its selected row. */
void grid_draw(Grid *grid, Canvas *canvas, Rect area, const Sample *data, bool focused);

/* One row in full, a column to a line, for values too long for the grid. Starts at line `top`, and
 * gives the number of lines that there are. */
size_t grid_draw_record(Canvas *canvas, Rect area, const Sample *data, size_t row, size_t top);
