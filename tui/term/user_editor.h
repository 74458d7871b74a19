/* Running the user's own text editor. */
#pragma once

#include "core/base/arena.h"

#include <signal.h>

/* Runs $VISUAL, $EDITOR or vi with that signal mask, and waits. Gives NULL, or what went wrong. */
const char *user_editor_run(Arena *arena, const char *path, size_t line, const sigset_t *mask);
