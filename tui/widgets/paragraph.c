#include "tui/widgets/paragraph.h"

#include "core/base/display.h"

#include <string.h>

Span wrap_row(const char *text, size_t length, size_t start, int width)
{
    const char *rest = text + start;
    const size_t left = length - start, columns = (size_t)MAX(width, 1);
    const size_t fitting = display_fit(rest, left, columns);
    const char *line_end = memchr(rest, '\n', MIN(fitting + 1, left));
    const size_t size =
        line_end ? (size_t)(line_end - rest) + 1 : display_fit_words(rest, left, columns);
    return (Span){start, start + size};
}

int paragraph_height(const char *text, int width)
{
    const size_t length = strlen(text);
    int rows = 0;
    for (size_t at = 0; at < length; rows++)
        at = wrap_row(text, length, at, width).end;
    return rows;
}

void paragraph_draw(Canvas *canvas, Rect *area, Role role, const char *text)
{
    const size_t length = strlen(text);
    for (size_t at = 0; at < length && !rect_is_empty(*area);) {
        const Span row = wrap_row(text, length, at, area->width);
        const bool has_break = text[row.end - 1] == ' ' || text[row.end - 1] == '\n';
        const size_t size = row.end - row.start - has_break;
        Pen pen = pen_at(canvas, rect_cut_top(area, 1), 0);
        if (row.end < length && !area->height)
            pen_printf(&pen, role, "%.*s" GLYPH_ELLIPSIS, (int)size, text + at);
        else
            pen_bytes(&pen, role, text + at, size);
        at = row.end;
    }
}

void paragraph_draw_marked(Canvas *canvas, Rect *area, Role role, const char *mark,
                           const char *text)
{
    Rect body = *area;
    Pen pen = pen_at(canvas, rect_cut_left(&body, text_columns(mark) + 1), 0);
    pen_text(&pen, role, mark);
    paragraph_draw(canvas, &body, role, text);
    rect_cut_top(area, body.y - area->y);
}
