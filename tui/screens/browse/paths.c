#include "tui/screens/browse/paths.h"

#include "core/base/file.h"
#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>

const char *path_as_typed(Arena *arena, const char *folder, const char *typed)
{
    const char *home = getenv("HOME");
    if (home && (text_equal(typed, "~") || text_starts_with(typed, "~/")))
        return arena_printf(arena, "%s%s", home, typed + 1);
    return path_beside(arena, folder, typed);
}

const char *path_as_shown(Arena *arena, const char *path)
{
    const char *real = path_real(arena, path), *home = getenv("HOME");
    if (!home || !*home || !text_starts_with(real, home))
        return real;
    const char *rest = real + strlen(home);
    return !*rest || *rest == '/' ? arena_printf(arena, "~%s", rest) : real;
}
