/* The sample's database. */
#pragma once

#include "core/base/diagnostic.h"
#include "core/value/instant.h"

/* Creates it, or adds the orders up to `now` to the one that an earlier call created, in one
 * transaction. Any other file is left as it is. False, with a diagnostic, on failure. */
bool shop_stock(Arena *arena, const char *path, Instant now, Diagnostics *diagnostics);
