/* A list, or names with their values, as one line to type in: `new, paid, "a, b"` or
 * `id: INTEGER, price: DECIMAL(10,2)`. A comma in brackets or quotes separates nothing. */
#pragma once

#include "core/base/source.h"

#include <stdbool.h>

typedef struct ListPiece {
    Span span; /* without the spaces around it, but with its quotes */
    const char *text;
    bool is_quoted;
} ListPiece;

typedef LIST(ListPiece) ListPieces;

/* Empty pieces are kept, so that there is always one for the cursor to be in. With `pairs`, names
 * and values take turns. */
ListPieces list_text_pieces(Arena *arena, const char *line, bool pairs);

/* The pieces that say something, as item_values gives them. */
ListPieces list_text_values(Arena *arena, const char *line, bool pairs);

/* One value, in quotes only if it has to be. */
const char *list_text_spell(Arena *arena, const char *value, bool is_name);

const char *list_text_join(Arena *arena, const Strings *values, bool pairs);
