/* Errors and warnings about the user's text, each with its place and, if there is one, its fix. */
#pragma once

#include "core/base/nearest.h"
#include "core/base/source.h"

#include <stdbool.h>

typedef enum Level { LEVEL_ERROR, LEVEL_WARNING } Level;

/* Replacing `span` of the diagnostic's phrase by `text` mends the problem. */
typedef struct Fix {
    Span span;
    const char *text; /* NULL when there is no fix */
} Fix;

typedef struct Diagnostic {
    Level level;
    const char *message;  /* starts in lower case, with no final stop */
    const Phrase *phrase; /* NULL when the problem has no place */
    Span span;            /* within the phrase */
    Fix fix;
    bool unfinished; /* the text just stops early, as it does while it is being typed */
} Diagnostic;

/* Start with `(Diagnostics){.arena = arena}`. */
typedef struct Diagnostics {
    Arena *arena;
    Diagnostic *items;
    size_t count, capacity;
    size_t errors;
} Diagnostics;

/* Each adds a diagnostic and lends it until the next is added, so that it can be given a fix. */
Diagnostic *diagnose(Diagnostics *list, Level level, const Phrase *phrase, Span span,
                     const char *format, ...) PRINTF_LIKE(5, 6);

/* An error about all of `phrase`, which may be NULL. */
Diagnostic *diagnose_error(Diagnostics *list, const Phrase *phrase, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Copies one from a list whose arena lasts at least as long. */
Diagnostic *diagnostics_add(Diagnostics *list, const Diagnostic *diagnostic);

/* Ends the message with `; did you mean "word"?` and makes that the fix. Nothing if it is NULL. */
void diagnostic_suggest(Diagnostics *list, Diagnostic *diagnostic, const char *word);

/* The message of the first error from index `from` on, or NULL. */
const char *diagnostics_first_error(const Diagnostics *list, size_t from);

const char *level_name(Level level);
