/* Where a text field's characters fall on the screen; shared by its editing and its drawing. */
#pragma once

#include "tui/widgets/text_field.h"

/* The neighbouring places for a cursor, which never parts a letter from its combining marks. */
size_t layout_next(const char *text, size_t length, size_t offset);
size_t layout_previous(const char *text, size_t offset);

/* The rows of `text` in a field that wide: at least one, and an empty one after a final line feed.
 * The last column is kept for the cursor, and for the space or line feed that ends a row. */
typedef LIST(Span) TextRows;
TextRows layout_rows(Arena *arena, const char *text, size_t length, int width);

size_t layout_row_of(const TextRows *rows, size_t offset);

int layout_columns(const char *text, size_t from, size_t to);
