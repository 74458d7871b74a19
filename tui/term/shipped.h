/* The files in themes/, which themes/themes.mk compiles in. */
#pragma once

typedef struct ShippedTheme {
    const char *name, *text;
} ShippedTheme;

/* Starts with "default", and ends with a NULL name. */
extern const ShippedTheme shipped_themes[];
