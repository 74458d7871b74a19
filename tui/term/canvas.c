#include "tui/term/canvas.h"

Canvas *canvas_new(Arena *arena, int width, int height)
{
    Canvas *canvas = ARENA_NEW(arena, Canvas);
    canvas->arena = arena;
    canvas->area = (Rect){0, 0, width, height};
    const size_t count = (size_t)width * (size_t)height;
    canvas->cells = ARENA_ARRAY(arena, CanvasCell, count);
    for (size_t i = 0; i < count; i++)
        canvas->cells[i].characters[0] = ' ';
    return canvas;
}

CanvasCell *canvas_cell(const Canvas *canvas, int x, int y)
{
    if (x < 0 || y < 0 || x >= canvas->area.width || y >= canvas->area.height)
        return NULL;
    return &canvas->cells[(size_t)y * (size_t)canvas->area.width + (size_t)x];
}

static void set_cell(CanvasCell *cell, uint32_t character, Role role)
{
    *cell = (CanvasCell){.characters = {character}, .role = role, .backdrop = cell->backdrop};
}

CanvasCell *canvas_put(Canvas *canvas, int x, int y, uint32_t character, int width, Role role)
{
    CanvasCell *cell = canvas_cell(canvas, x, y);
    if (!cell || !canvas_cell(canvas, x + width - 1, y))
        return NULL;
    /* Covering half of a wide character removes all of it. */
    CanvasCell *after = canvas_cell(canvas, x + width, y);
    if (!cell->characters[0])
        set_cell(cell - 1, ' ', ROLE_TEXT);
    if (after && !after->characters[0])
        set_cell(after, ' ', ROLE_TEXT);
    set_cell(cell, character, role);
    if (width == 2)
        set_cell(cell + 1, 0, role);
    return cell;
}

void canvas_fill(Canvas *canvas, Rect area, Role backdrop)
{
    area = rect_intersect(area, canvas->area);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            canvas_put(canvas, x, y, ' ', 1, ROLE_TEXT);
    canvas_tint(canvas, area, backdrop);
}

void canvas_tint(Canvas *canvas, Rect area, Role backdrop)
{
    area = rect_intersect(area, canvas->area);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            canvas_cell(canvas, x, y)->backdrop = backdrop;
}

void canvas_show_cursor(Canvas *canvas, int x, int y)
{
    canvas->cursor_shown = canvas_cell(canvas, x, y) != NULL;
    canvas->cursor_x = x;
    canvas->cursor_y = y;
}

void canvas_hide_cursor(Canvas *canvas)
{
    canvas->cursor_shown = false;
}
