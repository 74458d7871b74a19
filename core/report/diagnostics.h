/* Diagnostics as a compiler prints them: the place, the message, the source line and a caret. */
#pragma once

#include "core/report/page.h"

/* A diagnostic with its place in the source worked out. */
typedef struct Located {
    const Diagnostic *diagnostic;
    const Source *source; /* NULL if it has no place */
    size_t source_rank;   /* sources come in the order in which they were first diagnosed */
    Span span, line;      /* within the source */
    Position position;
} Located;

typedef LIST(Located) Locations;

/* Those from index `from` on, in the order of their places, reading each source only once. */
Locations diagnostics_locate(Arena *arena, const Diagnostics *list, size_t from);

/* `origin` stands before those that have no place. */
void report_diagnostics(Page *page, const char *origin, const Diagnostics *list, size_t from);
