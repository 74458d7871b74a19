/* The named shapes of text that `format` can ask for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Format {
    const char *name;
    const char *example;
    const char *shape;                              /* a regex that the whole text must match */
    bool (*check)(const char *text, size_t length); /* what else must hold, or NULL */
} Format;

extern const Format formats[];
extern const size_t format_count;

/* NULL if there is none by that name, in any case. */
const Format *format_find(const char *name);

/* For "did you mean"; NULL if nothing is close. */
const char *format_nearest(const char *name);

/* Any thread may call it. */
bool format_fits(const Format *format, const char *text, size_t length);
