/* Users' text, written into SQL so that it stays text. */
#pragma once

#include "core/base/buffer.h"
#include "core/value/value.h"

/* In double quotes. */
const char *sql_name(Arena *arena, const char *name);

/* As a person would type it: in double quotes only if it has to be. */
const char *sql_name_as_typed(Arena *arena, const char *name);

const char *sql_string(Arena *arena, const char *text);

/* A literal that gives exactly `value`. */
void sql_add_value(Buffer *out, const Value *value);
