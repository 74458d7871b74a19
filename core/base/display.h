/* Text as a terminal shows it: how wide it is, and never as control codes. */
#pragma once

#include "core/base/text.h"

/* Takes LC_CTYPE from the environment. Where that names no encoding (it is unset, "C" or not
 * installed), text is taken to be UTF-8 but marks stay ASCII. Call it before starting threads. */
void display_init(void);

/* Whether the user's locale is UTF-8, so that lines and marks may go beyond ASCII. */
bool display_has_unicode(void);

/* Whichever of the two the locale allows. */
const char *display_symbol(const char *unicode, const char *ascii);

const char *display_ellipsis(void);

/* One character, as it is shown. */
typedef struct Glyph {
    uint32_t character; /* a visible stand-in for a control code, a bad byte or the unprintable */
    size_t size;        /* bytes of the text that it takes */
    size_t width;       /* columns: 0, 1 or 2 */
} Glyph;

/* The first of `length` > 0 bytes. */
Glyph display_glyph(const char *bytes, size_t length);

size_t display_width_of(const char *bytes, size_t length);
size_t display_width(const char *text);

/* How many of the bytes fit in `width` columns. Combining marks stay with their letter. */
size_t display_fit(const char *bytes, size_t length, size_t width);

/* The same for a line of wrapped text: it ends after a space if there is one, and is not empty. */
size_t display_fit_words(const char *bytes, size_t length, size_t width);

/* Adds the glyphs, ending in an ellipsis if they take over `width` columns (SIZE_MAX for any).
 * Gives the columns used. */
size_t display_add(Buffer *out, const char *bytes, size_t length, size_t width);

/* As display_add, for terminated text. */
const char *display_clip(Arena *arena, const char *text, size_t width);
