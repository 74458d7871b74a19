#include "core/report/page.h"

#include "core/base/display.h"

#include <string.h>

enum { NARROWEST_PARAGRAPH = 16 };

Ink status_ink(Status status)
{
    static const Ink inks[] = {
        [STATUS_ERROR] = INK_MAGENTA, [STATUS_FAIL] = INK_RED,   [STATUS_WARN] = INK_YELLOW,
        [STATUS_PASS] = INK_GREEN,    [STATUS_SKIP] = INK_FAINT,
    };
    return inks[status];
}

static void add_bytes(Page *page, Ink ink, const char *bytes, size_t length)
{
    static const char *const codes[] = {
        [INK_STRONG] = "1", [INK_FAINT] = "2",   [INK_RED] = "1;31",
        [INK_GREEN] = "32", [INK_YELLOW] = "33", [INK_MAGENTA] = "1;35",
    };
    if (!length)
        return;
    buffer_repeat(&page->text, " ", page->spaces);
    page->spaces = 0;
    const bool is_inked = page->colour && ink != INK_PLAIN;
    if (is_inked)
        buffer_printf(&page->text, "\033[%sm", codes[ink]);
    page->column += display_add(&page->text, bytes, length, SIZE_MAX);
    if (is_inked)
        buffer_add(&page->text, "\033[m");
}

void page_add(Page *page, Ink ink, const char *text)
{
    add_bytes(page, ink, text, strlen(text));
}

void page_printf(Page *page, Ink ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    page_add(page, ink, arena_vprintf(page->arena, format, arguments));
    va_end(arguments);
}

void page_skip(Page *page, size_t columns)
{
    page->spaces += columns;
    page->column += columns;
}

void page_move_to(Page *page, size_t column)
{
    page_skip(page, column - MIN(column, page->column));
}

void page_add_right(Page *page, Ink ink, const char *text, size_t end)
{
    page_move_to(page, end - MIN(end, display_width(text)));
    page_add(page, ink, text);
}

void page_add_wrapped(Page *page, Ink ink, const char *text, size_t end)
{
    const size_t start = page->column, width = MAX(end, start + NARROWEST_PARAGRAPH) - start;
    for (size_t left = strlen(text); left;) {
        const size_t length = display_fit_words(text, left, width);
        page_move_to(page, start);
        add_bytes(page, ink, text, length - (text[length - 1] == ' '));
        text += length;
        left -= length;
        if (left)
            page_end_line(page);
    }
}

void page_add_paragraph(Page *page, Ink ink, size_t indent, const char *text)
{
    page_move_to(page, indent);
    page_add_wrapped(page, ink, text, page->width);
    page_end_line(page);
}

void page_end_line(Page *page)
{
    buffer_add_char(&page->text, '\n');
    page->column = page->spaces = 0;
}

const char *one_line(Arena *arena, const char *text, size_t width)
{
    Buffer line = {0};
    while (*(text += strspn(text, " \t\r\n"))) {
        const size_t length = strcspn(text, "\r\n");
        buffer_add(&line, line.length ? " " : "");
        buffer_add_bytes(&line, text, length);
        text += length;
    }
    const char *clipped = display_clip(arena, buffer_text(&line), width);
    buffer_done(&line);
    return clipped;
}

static bool is_printable(uint32_t character)
{
    if (character < ' ')
        return character == '\t' || character == '\n' || character == '\r';
    return (character < 0x7F || character > 0x9F) && character != 0xFFFE && character != 0xFFFF;
}

void buffer_add_printable(Buffer *out, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        uint32_t character;
        at += utf8_decode(bytes + at, length - at, &character);
        utf8_append(out, is_printable(character) ? character : REPLACEMENT_CHARACTER);
    }
}
