/* Values for variables, as commands are given them. */
#pragma once

#include "core/base/diagnostic.h"

/* What a payload said a value is. The text of any other assignment may be of any type. */
typedef enum GivenAs { GIVEN_AS_TEXT, GIVEN_AS_REAL, GIVEN_AS_BOOLEAN } GivenAs;

/* A value for a variable, from the command line, a payload or the editor. */
typedef struct Assignment {
    const Phrase *name, *value;
    GivenAs given_as;
} Assignment;

typedef LIST(Assignment) Assignments;

/* Adds the NAME=VALUE of a --var. */
void assignments_add(Arena *arena, Assignments *assignments, const char *argument,
                     Diagnostics *diagnostics);

/* Adds those of a flat JSON object, from a file or, for "-", standard input. Later assignments
 * hold, so call this before adding any --var. */
void assignments_read(Arena *arena, Assignments *assignments, const char *path,
                      Diagnostics *diagnostics);
