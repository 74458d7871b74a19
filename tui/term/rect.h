/* Parts of the screen, in cells. No function here gives a negative size. */
#pragma once

#include <stdbool.h>

typedef struct Rect {
    int x, y, width, height;
} Rect;

bool rect_is_empty(Rect rect);
Rect rect_intersect(Rect a, Rect b);

/* Less a margin on each side. */
Rect rect_inset(Rect rect, int columns, int rows);

/* One row, counting from 0; empty if there is none such. */
Rect rect_row(Rect rect, int row);

/* In the middle of `rect`, and no larger than it. */
Rect rect_centre(Rect rect, int width, int height);

/* Each takes up to so many cells off one side of `rect`, and gives what it took. */
Rect rect_cut_top(Rect *rect, int rows);
Rect rect_cut_bottom(Rect *rect, int rows);
Rect rect_cut_left(Rect *rect, int columns);
Rect rect_cut_right(Rect *rect, int columns);
