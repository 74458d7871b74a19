#include "tui/term/rect.h"

#include "core/base/memory.h"

static int within(int size, int limit)
{
    return MAX(0, MIN(size, limit));
}

bool rect_is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

Rect rect_intersect(Rect a, Rect b)
{
    const int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (Rect){x, y, within(a.x + a.width - x, b.x + b.width - x),
                  within(a.y + a.height - y, b.y + b.height - y)};
}

Rect rect_inset(Rect rect, int columns, int rows)
{
    return (Rect){rect.x + columns, rect.y + rows, MAX(0, rect.width - 2 * columns),
                  MAX(0, rect.height - 2 * rows)};
}

Rect rect_row(Rect rect, int row)
{
    const bool exists = row >= 0 && row < rect.height && rect.width > 0;
    return (Rect){rect.x, rect.y + row, exists ? rect.width : 0, exists};
}

Rect rect_centre(Rect rect, int width, int height)
{
    width = within(width, rect.width);
    height = within(height, rect.height);
    return (Rect){rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width,
                  height};
}

Rect rect_cut_top(Rect *rect, int rows)
{
    const Rect cut = {rect->x, rect->y, rect->width, within(rows, rect->height)};
    rect->y += cut.height;
    rect->height -= cut.height;
    return cut;
}

Rect rect_cut_bottom(Rect *rect, int rows)
{
    rows = within(rows, rect->height);
    rect->height -= rows;
    return (Rect){rect->x, rect->y + rect->height, rect->width, rows};
}

Rect rect_cut_left(Rect *rect, int columns)
{
    const Rect cut = {rect->x, rect->y, within(columns, rect->width), rect->height};
    rect->x += cut.width;
    rect->width -= cut.width;
    return cut;
}

Rect rect_cut_right(Rect *rect, int columns)
{
    columns = within(columns, rect->width);
    rect->width -= columns;
    return (Rect){rect->x + rect->width, rect->y, columns, rect->height};
}
