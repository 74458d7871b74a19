#include "tui/screens/start.h"

#include "tui/screens/editor/open.h"

const char *start_open(Arena *arena, App *app, const char *path)
{
    return editor_open(arena, app, path, NULL);
}
