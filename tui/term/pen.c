#include "tui/term/canvas.h"

#include "core/base/display.h"

#include <limits.h>
#include <string.h>

Pen pen_at(Canvas *canvas, Rect area, int row)
{
    return (Pen){.canvas = canvas, .room = rect_row(area, row)};
}

void pen_skip(Pen *pen, int columns)
{
    rect_cut_left(&pen->room, columns);
}

int text_columns(const char *text)
{
    const size_t width = display_width(text);
    return (int)MIN(width, SHRT_MAX);
}

static Glyph next_glyph(const Canvas *canvas, const char *bytes, size_t length)
{
    Glyph glyph = display_glyph(bytes, length);
    if (canvas->ascii && glyph.size > 1) {
        uint32_t character;
        utf8_decode(bytes, length, &character);
        if (glyph_ascii(character) != character)
            glyph.character = glyph_ascii(character);
    }
    return glyph;
}

static void combine(CanvasCell *cell, uint32_t mark)
{
    for (size_t i = 1; cell && i < CELL_CHARACTERS; i++)
        if (!cell->characters[i]) {
            cell->characters[i] = mark;
            return;
        }
}

/* The bytes fit in the room. */
static void write_glyphs(Pen *pen, Role role, const char *bytes, size_t length)
{
    CanvasCell *cell = NULL;
    for (size_t at = 0; at < length;) {
        const Glyph glyph = next_glyph(pen->canvas, bytes + at, length - at);
        at += glyph.size;
        if (!glyph.width) {
            combine(cell, glyph.character);
            continue;
        }
        const int width = (int)glyph.width;
        cell = canvas_put(pen->canvas, pen->room.x, pen->room.y, glyph.character, width, role);
        if (cell)
            cell->underlined = pen->underlined;
        pen_skip(pen, width);
    }
}

void pen_bytes(Pen *pen, Role role, const char *bytes, size_t length)
{
    if (rect_is_empty(pen->room))
        return;
    const size_t room = (size_t)pen->room.width;
    if (display_fit(bytes, length, room) == length) {
        write_glyphs(pen, role, bytes, length);
        return;
    }
    write_glyphs(pen, role, bytes, display_fit(bytes, length, room - 1));
    write_glyphs(pen, role, GLYPH_ELLIPSIS, strlen(GLYPH_ELLIPSIS));
    pen_skip(pen, pen->room.width);
}

void pen_text(Pen *pen, Role role, const char *text)
{
    pen_bytes(pen, role, text, strlen(text));
}

void pen_printf(Pen *pen, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pen_text(pen, role, arena_vprintf(pen->canvas->arena, format, arguments));
    va_end(arguments);
}

void pen_right(Pen *pen, Role role, const char *text)
{
    Pen right = *pen;
    right.room = rect_cut_right(&pen->room, text_columns(text));
    pen_text(&right, role, text);
}

void pen_centre(Pen *pen, Role role, const char *text)
{
    pen_skip(pen, (pen->room.width - text_columns(text)) / 2);
    pen_column(pen, role, text, pen->room.width);
}

void pen_column(Pen *pen, Role role, const char *text, int width)
{
    Pen column = *pen;
    column.room = rect_cut_left(&pen->room, width);
    pen_text(&column, role, text);
}

void pen_repeat(Pen *pen, Role role, const char *glyph, int times)
{
    for (int left = MIN(times, pen->room.width); left > 0; left--)
        pen_text(pen, role, glyph);
}
