/* The ways into the monitor editor. */
#pragma once

#include "tui/screens/screen.h"

/* Opens the editor on top, on the file at `path`, which need not exist. Unless `text` is NULL, it
 * starts with that as unsaved work. Gives NULL, or why the file cannot be opened. */
const char *editor_open(Arena *arena, App *app, const char *path, const char *text);
