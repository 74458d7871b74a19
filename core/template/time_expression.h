/* What is inside $[...] and {{{...}}}. Most callers want placeholder_evaluate instead. */
#pragma once

#include "core/template/placeholder.h"
#include "core/value/date_pattern.h"

/* A parsed $[...]. */
typedef struct Offset {
    const DatePattern *pattern; /* date_pattern_fields tells what it shows */
    int64_t months;             /* of add_months */
    int64_t shift;              /* in microseconds */
    Span shift_span; /* "-1/24", in the phrase; with no shift, empty and where one would go */
} Offset;

/* False, with a diagnostic, if what is `inside` the brackets is malformed. */
bool offset_expression_parse(Arena *arena, const Phrase *phrase, Span inside, Offset *offset,
                             Diagnostics *diagnostics);

/* False, with a diagnostic, if it is malformed or its time is out of range. */
bool offset_expression_evaluate(Arena *arena, const Phrase *phrase, Span inside, const Scope *scope,
                                Filling *filling, Diagnostics *diagnostics);
bool macro_expression_evaluate(Arena *arena, const Phrase *phrase, Span inside, const Scope *scope,
                               Filling *filling, Diagnostics *diagnostics);

/* For completion. placeholders_fill gives an example's value. */
typedef struct TimeExample {
    const char *text, *description;
} TimeExample;

extern const TimeExample time_examples[];
extern const size_t time_example_count;
