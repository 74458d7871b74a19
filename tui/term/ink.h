/* A theme as a terminal with so many colours can show it. */
#pragma once

#include "tui/term/theme.h"

enum { INK_TERMINAL = -1, DIRECT_COLOURS = 1 << 24 };

/* Colours by the terminal's own numbers, which with DIRECT_COLOURS are 0xRRGGBB from 8 up. */
typedef struct TermInk {
    int foreground, background;
    unsigned emphasis;
} TermInk;

TermInk ink_of_role(const Theme *theme, Role role, Role backdrop, int colours);

/* What xterm shows for one of the 256 colours, as 0xRRGGBB. */
uint32_t ink_rgb(uint32_t index);
