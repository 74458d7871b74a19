/* What one key can put right. */
#pragma once

#include "tui/screens/editor/editor.h"

/* The keys that would mend the current problem, such as "Ctrl-X: fix"; NULL if there are none. */
const char *fixes_offer(Arena *arena, const Editor *editor);
