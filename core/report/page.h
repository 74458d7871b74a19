/* Text laid out for a terminal or a log. Nothing that is added to it can act as a control code. */
#pragma once

#include "core/base/text.h"
#include "core/run/outcome.h"

typedef enum Ink {
    INK_PLAIN,
    INK_STRONG,
    INK_FAINT,
    INK_RED,
    INK_GREEN,
    INK_YELLOW,
    INK_MAGENTA,
} Ink;

/* Start with an arena and a width. The owner prints `text`, and releases it. */
typedef struct Page {
    Arena *arena;
    size_t width;
    bool colour;
    bool is_screen; /* longer lines would be folded, so wide tables have to be cut */
    Buffer text;
    size_t column; /* where the next text starts */
    size_t spaces; /* those of the columns that are only written if text follows */
} Page;

Ink status_ink(Status status);

void page_add(Page *page, Ink ink, const char *text);
void page_printf(Page *page, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);

void page_skip(Page *page, size_t columns);

/* Moves on to `column`, unless the line has passed it. */
void page_move_to(Page *page, size_t column);

/* Adds text so that it ends at column `end`. */
void page_add_right(Page *page, Ink ink, const char *text, size_t end);

/* Adds text up to column `end`, and goes on below where it started. */
void page_add_wrapped(Page *page, Ink ink, const char *text, size_t end);

/* Whole lines of wrapped text, from column `indent`. */
void page_add_paragraph(Page *page, Ink ink, size_t indent, const char *text);

void page_end_line(Page *page);

/* Text that was typed on several lines, such as a filter, on one line of at most `width`. */
const char *one_line(Arena *arena, const char *text, size_t width);

/* Adds the bytes as valid UTF-8, with U+FFFD for each control code but tab and line ends. For
 * files that other programs read, so it does not depend on the locale. */
void buffer_add_printable(Buffer *out, const char *bytes, size_t length);
