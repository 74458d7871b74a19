#include "tui/widgets/list.h"

/* Moves `*place` within 0 to `last`. */
static bool move(size_t *place, size_t last, int height, Key key)
{
    const size_t page = (size_t)MAX(height - 1, 1), from = MIN(*place, last);
    switch (key) {
    case KEY_UP:
    case 'k':
        *place = from - MIN(from, 1);
        return true;
    case KEY_DOWN:
    case 'j':
        *place = MIN(from + 1, last);
        return true;
    case KEY_PAGE_UP:
        *place = from - MIN(from, page);
        return true;
    case KEY_PAGE_DOWN:
        *place = MIN(from + page, last);
        return true;
    case KEY_HOME:
    case 'g':
        *place = 0;
        return true;
    case KEY_END:
    case 'G':
        *place = last;
        return true;
    default:
        return false;
    }
}

static size_t last_top(size_t count, int height)
{
    return count - MIN(count, (size_t)MAX(height, 1));
}

bool list_key(ListView *list, Key key)
{
    return move(&list->selected, last_top(list->count, 1), list->height, key);
}

bool scroll_key(size_t *top, size_t count, int height, Key key)
{
    return move(top, last_top(count, height), height, key);
}

void list_layout(ListView *list, size_t count, int height)
{
    list->count = count;
    list->height = MAX(height, 0);
    list->selected = MIN(list->selected, last_top(count, 1));
    list->top = MAX(list->top, last_top(list->selected + 1, height));
    list->top = MIN(list->top, MIN(list->selected, last_top(count, height)));
}

size_t list_end(const ListView *list)
{
    return MIN(list->count, list->top + (size_t)list->height);
}

Pen list_row(const ListView *list, Canvas *canvas, Rect area, size_t index, bool focused)
{
    Pen pen = pen_at(canvas, area, (int)(index - list->top));
    if (index == list->selected)
        canvas_tint(canvas, pen.room, focused ? ROLE_SELECTION : ROLE_INACTIVE);
    pen_column(&pen, ROLE_ACCENT, index == list->selected ? GLYPH_POINTER : "", 1);
    return pen;
}

void scrollbar_draw(Canvas *canvas, Rect area, size_t top, size_t count)
{
    const size_t height = (size_t)area.height;
    if (area.height < 2 || count <= height)
        return;
    const size_t size = MAX(1, height * height / count);
    const size_t start = MIN(top, count - height) * (height - size) / (count - height);
    const Rect track = {area.x + area.width, area.y, 1, area.height};
    for (size_t row = start; row < start + size; row++) {
        Pen pen = pen_at(canvas, track, (int)row);
        pen_text(&pen, ROLE_ACCENT, "┃");
    }
}
