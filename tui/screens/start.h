/* The first screen. */
#pragma once

#include "tui/screens/screen.h"

/* Opens the screen that suits what is at `path`. Gives NULL, or why it cannot be opened. */
const char *start_open(Arena *arena, App *app, const char *path);

/* The same, where a new monitor for a database goes in `folder`: "" or ending in a slash. */
const char *start_open_from(Arena *arena, App *app, const char *path, const char *folder);
