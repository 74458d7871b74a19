/* Reading colours, and looks such as `bold red on grey`, from a theme's text. */
#pragma once

#include "tui/term/theme.h"

typedef struct NamedColour {
    const char *name;
    Colour colour;
} NamedColour;

typedef LIST(NamedColour) NamedColours;

/* Each gives false after an error. `palette` has the theme's own names, which come first. */
bool colour_read(const Phrase *word, const NamedColours *palette, Diagnostics *diagnostics,
                 Colour *colour);
bool look_read(const Phrase *words, const NamedColours *palette, Diagnostics *diagnostics,
               Look *look);
