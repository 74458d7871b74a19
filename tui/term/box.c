#include "tui/term/canvas.h"

#include <uchar.h>

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, ARMS = 16 };

/* By the directions in which each has an arm. */
static const char32_t lines[ARMS] = U" ╵╷│╴┘┐┤╶└┌├─┴┬┼";

static void add_arms(Canvas *canvas, int x, int y, unsigned arms, Role role)
{
    const CanvasCell *cell = canvas_cell(canvas, x, y);
    if (!cell || cell->caption)
        return;
    arms |= cell->arms;
    const uint32_t line = canvas->ascii ? glyph_ascii(lines[arms]) : lines[arms];
    canvas_put(canvas, x, y, line, 1, role)->arms = (uint8_t)arms;
}

/* The part of a box's edge that can hold text, between its corners and a space on each side. */
static Rect caption_room(Rect edge)
{
    return rect_inset(rect_row(edge, 0), 3, 0);
}

static void draw_caption(Canvas *canvas, Rect place, Role role, const char *text)
{
    if (rect_is_empty(place))
        return;
    Pen pen = pen_at(canvas, rect_inset(place, -1, 0), 0);
    pen_repeat(&pen, role, " ", place.width + 2);
    pen = pen_at(canvas, place, 0);
    pen_text(&pen, role, text);
    place = rect_intersect(rect_inset(place, -1, 0), canvas->area);
    for (int x = place.x; place.height && x < place.x + place.width; x++)
        canvas_cell(canvas, x, place.y)->caption = true;
}

Rect canvas_box(Canvas *canvas, Rect area, Role role, const char *title)
{
    if (area.width < 2 || area.height < 2)
        return rect_inset(area, 1, 1);
    const int right = area.x + area.width - 1, bottom = area.y + area.height - 1;
    for (int y = area.y; y <= bottom; y++) {
        const bool across = y == area.y || y == bottom;
        for (int x = area.x; x <= right; x += across ? 1 : area.width - 1) {
            unsigned arms = 0;
            if (across)
                arms |= (x > area.x ? LEFT : 0U) | (x < right ? RIGHT : 0U);
            if (x == area.x || x == right)
                arms |= (y > area.y ? UP : 0U) | (y < bottom ? DOWN : 0U);
            add_arms(canvas, x, y, arms, role);
        }
    }
    if (title) {
        Rect room = caption_room(area);
        draw_caption(canvas, rect_cut_left(&room, text_columns(title)),
                     role == ROLE_BORDER ? ROLE_TEXT : role, title);
    }
    return rect_inset(area, 1, 1);
}

void canvas_box_note(Canvas *canvas, Rect edge, Role role, const char *note)
{
    Rect room = caption_room(edge);
    for (int x = room.x + room.width - 1; x >= room.x; x--) {
        const CanvasCell *cell = canvas_cell(canvas, x, room.y);
        if (cell && cell->caption) {
            rect_cut_left(&room, x + 3 - room.x);
            break;
        }
    }
    draw_caption(canvas, rect_cut_right(&room, text_columns(note)), role, note);
}

void canvas_erase_caption(Canvas *canvas, int x, int y)
{
    int end = x;
    const CanvasCell *beyond;
    while ((beyond = canvas_cell(canvas, end, y)) && beyond->caption)
        end++;
    for (; beyond && x < end; x++) {
        canvas_cell(canvas, x, y)->caption = false;
        add_arms(canvas, x, y, LEFT | RIGHT, beyond->role);
    }
}

Rect canvas_popup(Canvas *canvas, Rect area, const char *title)
{
    canvas_hide_cursor(canvas);
    canvas_fill(canvas, area, ROLE_POPUP);
    return canvas_box(canvas, area, ROLE_FOCUS, title);
}
