/* The row of keys that apply. */
#pragma once

#include "tui/term/canvas.h"

typedef struct KeyHint {
    const char *key; /* from key_short_name, or such as "↑↓" */
    const char *label;
    bool pinned; /* outlasts the others */
} KeyHint;

/* Draws the hints in order, dropping whole ones from the end until they fit. The last to go are
 * the first hint, and then a pinned one that is labelled "help". */
void footer_draw(Canvas *canvas, Rect area, const KeyHint *hints, size_t count);
