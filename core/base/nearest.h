/* "Did you mean": the valid word that is closest to a mistyped one. */
#pragma once

#include <stddef.h>

/* Start with `(Nearest){.typed = word}`, then offer each valid word. */
typedef struct Nearest {
    const char *typed;
    const char *best; /* NULL while nothing is close enough to be a likely slip */
    size_t distance;
} Nearest;

/* Keeps `candidate`, borrowed, if it is the closest so far. ASCII case is ignored. */
void nearest_offer(Nearest *nearest, const char *candidate);
