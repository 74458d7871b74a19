/* The selection and scrolling of a list, whose owner draws the rows:
 *
 *     list_layout(&list, count, area.height);
 *     for (size_t i = list.top; i < list_end(&list); i++) {
 *         Pen pen = list_row(&list, canvas, area, i, focused);
 *         pen_text(&pen, ROLE_TEXT, names[i]);
 *     }
 */
#pragma once

#include "tui/term/canvas.h"
#include "tui/term/key.h"

/* Starts zeroed. Its owner may set `selected` and `count`. */
typedef struct ListView {
    size_t count, selected, top;
    int height;
} ListView;

/* Takes Up, Down, j, k, PgUp, PgDn, Home, End, g and G. */
bool list_key(ListView *list, Key key);

/* Keeps the selection within `count`, and in sight. */
void list_layout(ListView *list, size_t count, int height);

/* One past the last row in sight. */
size_t list_end(const ListView *list);

/* A pen for a row in sight, after one column that holds the pointer if it is selected. */
Pen list_row(const ListView *list, Canvas *canvas, Rect area, size_t index, bool focused);

/* Marks on the border to the right of `area` which part is in sight, unless all is. */
void scrollbar_draw(Canvas *canvas, Rect area, size_t top, size_t count);

/* For text with no selection, such as help: moves `*top` by the same keys. */
bool scroll_key(size_t *top, size_t count, int height, Key key);
