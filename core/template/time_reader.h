/* What the two kinds of time expression share. */
#pragma once

#include "core/template/time_expression.h"

typedef struct TimeReader {
    Arena *arena;
    const Phrase *phrase;
    size_t at, end; /* what is left to read */
    Diagnostics *diagnostics;
} TimeReader;

/* Skips spaces, and gives the next byte, or 0 at the end. */
char time_peek(TimeReader *reader);

/* Takes the next run of letters, or of digits and points, or else one character. */
Span time_take(TimeReader *reader);

const char *time_text(const TimeReader *reader, Span span);

/* Reports that `what` was wanted where `found` is, which is empty at the end. */
Diagnostic *time_expected(TimeReader *reader, Span found, const char *what);

/* `span` without the spaces at its ends. */
Span span_trimmed(const Phrase *phrase, Span span);

/* Where an expression has moved to. Days and longer units move the wall clock, so that they name
 * the right day around a change of the clocks; shorter ones pass as real time, and name a real
 * hour. */
typedef struct Shifted {
    WallTime wall;
    int64_t elapsed;
    bool is_lost; /* it left the years 0000 to 9999 */
} Shifted;

/* Writes the outcome by `pattern`. False, with a diagnostic at `inside`, if it is lost. */
bool time_fill(TimeReader *reader, Span inside, const Scope *scope, Shifted shifted,
               const DatePattern *pattern, Filling *filling);
