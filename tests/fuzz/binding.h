/* For the targets that end in a monitor. */
#pragma once

#include "core/monitor/monitor.h"

/* Binds it, resolves it against fuzz_connection, and checks all of the diagnostics. */
void fuzz_bind(Arena *arena, const Monitor *monitor, Diagnostics *diagnostics);
