/* The row of keys that apply. */
#pragma once

#include "tui/term/canvas.h"

typedef struct KeyHint {
    const char *key; /* from key_short_name, or such as "↑↓" */
    const char *label;
    bool pinned; /* is dropped last, as the way to help should be */
} KeyHint;

/* Draws the hints in order, dropping whole ones from the end until they fit. */
void footer_draw(Canvas *canvas, Rect area, const KeyHint *hints, size_t count);
