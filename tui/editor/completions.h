/* What could be typed at the cursor, in a field of any kind. */
#pragma once

#include "core/filter/complete.h"
#include "tui/editor/analysis.h"

typedef struct CompletionContext {
    const Analysis *analysis;
    const Field *field;
    const char *text;
    size_t cursor;
    const Item *item; /* each of these may be NULL */
    const Target *target;
    Catalog *catalog;
    const CommonValues *common; /* of the column that an earlier answer named */
} CompletionContext;

Completion completions_for(Arena *arena, const CompletionContext *context);
