/* Themes: YAML files that give colours to roles. */
#pragma once

#include "core/base/diagnostic.h"
#include "tui/term/role.h"

typedef enum ColourKind {
    COLOUR_INHERITED, /* whatever is behind it */
    COLOUR_TERMINAL,  /* the terminal's own foreground or background */
    COLOUR_INDEXED,   /* 0 to 255 */
    COLOUR_RGB,       /* 0xRRGGBB */
} ColourKind;

typedef struct Colour {
    ColourKind kind;
    uint32_t value;
} Colour;

typedef enum Emphasis {
    EMPHASIS_BOLD = 1,
    EMPHASIS_DIM = 2,
    EMPHASIS_ITALIC = 4,
    EMPHASIS_UNDERLINE = 8,
    EMPHASIS_REVERSE = 16,
} Emphasis;

typedef struct Look {
    Colour foreground, background;
    unsigned emphasis;
} Look;

typedef struct Theme {
    const char *name, *description;
    Look looks[ROLE_COUNT];
} Theme;

/* The shipped themes, "default" first, then the user's. */
Strings theme_names(Arena *arena);

/* The user's theme of that name, or else the shipped one. NULL, with diagnostics, if there is none
 * or it has errors. */
const Theme *theme_load(Arena *arena, const char *name, Diagnostics *diagnostics);

/* The first error of a theme_load that failed, after its file, line and column if it has them. */
const char *theme_error(Arena *arena, const Diagnostics *diagnostics);

/* One of those in themes/, whatever the user has. NULL if there is none of that name. */
const Theme *theme_shipped(Arena *arena, const char *name);
