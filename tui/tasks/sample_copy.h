/* Rows on their way from a task to the screen. */
#pragma once

#include "core/run/outcome.h"

/* A copy that shares nothing. Accepts NULL, which gives no columns. */
Sample sample_copy(Arena *arena, const Sample *sample);
