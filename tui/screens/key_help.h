/* The list of keys, on the screen and in the manual. */
#pragma once

#include "tui/screens/screen.h"

typedef struct HelpLine {
    const char *keys; /* NULL for a heading; "" for an action that only the palette has */
    const char *text;
} HelpLine;

typedef LIST(HelpLine) HelpLines;

/* Every action under its group's title. Unless `top` is NULL, the groups that apply to it come
 * first. */
HelpLines help_lines(Arena *arena, Screen *top);

void help_open(Screen *screen);
