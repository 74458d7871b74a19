/* Edits that the editor makes to users' SQL. The text need not be valid. */
#pragma once

#include "core/base/arena.h"

/* `text` with each ${from} outside comments turned into ${to}. */
const char *filter_rename_variable(Arena *arena, const char *text, const char *from,
                                   const char *to);

/* The outermost WHERE condition of a query, as typed, less the qualifiers of its columns if the
 * query reads one table. NULL if there is none. */
const char *filter_where_of(Arena *arena, const char *query);
