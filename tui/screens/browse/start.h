/* From a path to its screen. */
#pragma once

#include "tui/screens/screen.h"

/* Opens the screen that suits what is at `path`. Gives NULL, or why it cannot be opened. A new
 * monitor for a database goes in `folder`, which is "" or ends in a slash. */
const char *start_open(Arena *arena, App *app, const char *path, const char *folder);
