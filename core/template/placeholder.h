/* ${NAME}, $[yyyymmdd-1] and {{{today}}}: finding them, and filling them in. */
#pragma once

#include "core/template/scope.h"

typedef enum PlaceholderKind {
    PLACEHOLDER_VARIABLE,
    PLACEHOLDER_OFFSET,
    PLACEHOLDER_MACRO
} PlaceholderKind;

typedef struct Placeholder {
    PlaceholderKind kind;
    Span span;   /* with its brackets; up to where it seems to stop if it is not closed */
    Span inside; /* between them */
    bool closed;
} Placeholder;

/* What a placeholder stands for. */
typedef struct Filling {
    const char *text;
    const Binding *binding; /* NULL for a time expression */
    bool is_date; /* a Date, or a time expression (or default made of one) that gives a date,
                     be it yyyymmdd or yyyymmddhhmiss */
} Filling;

/* Whether a placeholder starts at text[at]. One that follows a backslash does not. */
bool placeholder_at(const char *text, size_t length, size_t at, Placeholder *placeholder);

/* False, with a diagnostic, if it is malformed, undeclared or has no value. `uses` may be NULL. */
bool placeholder_evaluate(Arena *arena, const Phrase *phrase, const Placeholder *placeholder,
                          const Scope *scope, Filling *filling, Uses *uses,
                          Diagnostics *diagnostics);

/* Text that is not SQL, with every placeholder filled in once. NULL after any error. */
const char *placeholders_fill(Arena *arena, const Phrase *phrase, const Scope *scope, Uses *uses,
                              Diagnostics *diagnostics);

/* For binding_assign: the same for a variable's value, which may hold only time expressions. */
bool placeholders_fill_value(Arena *arena, const Phrase *phrase, const Scope *scope,
                             Filling *filling, Uses *uses, Diagnostics *diagnostics);
