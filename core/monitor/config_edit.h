/* Changing the user's settings, with the rest of their file kept as it is. */
#pragma once

#include "core/base/arena.h"

/* Creates the file if need be. Gives NULL, or why it could not; the file is then unchanged. */
const char *config_set(Arena *arena, const char *key, const char *value);
