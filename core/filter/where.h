/* Taking a query's condition, to serve as a filter. The text need not be valid. */
#pragma once

#include "core/base/arena.h"

/* The outermost WHERE condition of a query, as typed, less the qualifiers of its columns if the
 * query reads one table. NULL if there is none. */
const char *filter_where_of(Arena *arena, const char *query);
