#include "tui/widgets/text_layout.h"

#include "core/base/display.h"
#include "tui/widgets/paragraph.h"

enum { LONGEST_CHARACTER = 4 };

size_t layout_next(const char *text, size_t length, size_t offset)
{
    for (const size_t start = offset; offset < length;) {
        const Glyph glyph = display_glyph(text + offset, length - offset);
        if (glyph.width && offset > start)
            break;
        offset += glyph.size;
    }
    return offset;
}

size_t layout_previous(const char *text, size_t offset)
{
    while (offset) {
        size_t size = MIN(offset, LONGEST_CHARACTER);
        while (display_glyph(text + offset - size, size).size != size)
            size--;
        offset -= size;
        if (display_glyph(text + offset, size).width)
            break;
    }
    return offset;
}

TextRows layout_rows(Arena *arena, const char *text, size_t length, int width)
{
    TextRows rows = {0};
    Span row = {0};
    do {
        row = wrap_row(text, length, row.end, width - 1);
        LIST_PUSH(arena, &rows, row);
    } while (row.end < length);
    if (length && (text[length - 1] == '\n' || layout_columns(text, row.start, length) >= width))
        LIST_PUSH(arena, &rows, (Span){length, length});
    return rows;
}

size_t layout_row_of(const TextRows *rows, size_t offset)
{
    size_t row = 0;
    while (row + 1 < rows->count && rows->items[row].end <= offset)
        row++;
    return row;
}

int layout_columns(const char *text, size_t from, size_t to)
{
    return (int)display_width_of(text + from, to - from);
}
