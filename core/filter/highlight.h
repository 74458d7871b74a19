/* Syntax colours for users' SQL, however broken it is. */
#pragma once

#include "core/base/source.h"

typedef enum HighlightClass {
    HIGHLIGHT_KEYWORD,
    HIGHLIGHT_NAME,
    HIGHLIGHT_FUNCTION,
    HIGHLIGHT_STRING,
    HIGHLIGHT_NUMBER,
    HIGHLIGHT_OPERATOR,
    HIGHLIGHT_VARIABLE,
    HIGHLIGHT_TIME, /* a time expression */
    HIGHLIGHT_COMMENT,
    HIGHLIGHT_INVALID, /* a character that SQL has no use for */
} HighlightClass;

typedef struct Highlight {
    Span span;
    HighlightClass kind;
} Highlight;

typedef LIST(Highlight) Highlights;

/* In order and disjoint; only white space is left out. A placeholder splits the string around it.
 */
Highlights filter_highlight(Arena *arena, const char *text);
