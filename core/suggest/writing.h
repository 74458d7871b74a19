/* Putting suggestions, and the names and values of a database, into a monitor's text. */
#pragma once

#include "core/base/buffer.h"
#include "core/suggest/suggest.h"

/* Whether a monitor can hold these bytes: they are UTF-8, with no NUL. */
bool text_is_writable(const char *bytes, size_t length);

/* How a monitor has to write `text` so that no part of it is taken for a placeholder. The functions
 * below declare the variables that this may take. */
const char *text_as_literal(Arena *arena, const char *text);

/* As monitor_new_text, for a table and a database of any name. With no `path` to start from, the
 * database's is absolute. */
const char *literal_monitor_text(Arena *arena, const NewMonitor *wanted);

/* Adds the rules where they bear on that dataset alone. Each has its reason above it as a comment,
 * if the list is written one rule below the other. */
Edited suggestions_add(Arena *arena, const Dataset *dataset, const Suggestions *rules);

/* The rules of that place, of which those that were added are the last. */
const Rules *suggestions_place(const Dataset *dataset);

/* All the keys of the rule. */
FieldValues suggestion_fields(Arena *arena, const Suggestion *rule);

/* Adds `text` as lines of comment, each of which starts with `margin` and ends with `line_end`. */
void comment_write(Buffer *out, const char *text, size_t margin, const char *line_end);
