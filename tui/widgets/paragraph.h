/* Text wrapped at spaces and line feeds. */
#pragma once

#include "core/base/source.h"
#include "tui/term/canvas.h"

/* The row that starts at `start`, as a span that ends where the next row starts. */
Span wrap_row(const char *text, size_t length, size_t start, int width);

int paragraph_height(const char *text, int width);

/* Draws at the top of `*area`, and cuts off it the rows that were used. Text that does not fit ends
 * in an ellipsis. */
void paragraph_draw(Canvas *canvas, Rect *area, Role role, const char *text);

/* The same, hanging from a mark such as GLYPH_FAIL. */
void paragraph_draw_marked(Canvas *canvas, Rect *area, Role role, const char *mark,
                           const char *text);
