/* What the user typed, and where. Positions travel with text so that any error can point at it. */
#pragma once

#include "core/base/arena.h"

#include <stdint.h>

/* The bytes from `start` up to, but not including, `end`. */
typedef struct Span {
    size_t start, end;
} Span;

/* A file, or one argument of the command line, in UTF-8. */
typedef struct Source {
    const char *name;
    const char *text;
    size_t length;
} Source;

/* One piece of the user's text, such as a YAML scalar, without its quotes and escapes. */
typedef struct Phrase {
    const char *text; /* terminated */
    size_t length;
    const Source *source;
    size_t start;            /* where text[0] is in the source */
    const uint32_t *offsets; /* where each of text[0..length] is; NULL if they follow `start` */
} Phrase;

/* Both count from 1; a column counts characters. */
typedef struct Position {
    size_t line, column;
} Position;

/* A phrase that is the whole of a source of its own, called `name`. Copies `text`. */
const Phrase *phrase_new(Arena *arena, const char *name, const char *text);

/* A part of `phrase` that keeps its place in the source. */
const Phrase *phrase_part(Arena *arena, const Phrase *phrase, Span part);

Span phrase_whole(const Phrase *phrase);

/* Where a part of the phrase stands in its source. */
Span phrase_source_span(const Phrase *phrase, Span part);

Position source_position(const Source *source, size_t offset);

/* The line that holds `offset`, without its line end or a byte-order mark. */
Span source_line(const Source *source, size_t offset);
