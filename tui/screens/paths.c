#include "tui/screens/paths.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/monitor/listing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

const char *monitor_path_as_typed(Arena *arena, const char *folder, const char *typed)
{
    const char *path = path_as_typed(arena, folder, typed);
    const char *extension = strrchr(path_name(path), '.');
    const bool has_extension =
        extension && (text_same_name(extension, ".yaml") || text_same_name(extension, ".yml"));
    return has_extension || !*path_name(path) ? path : arena_printf(arena, "%s.yaml", path);
}

const char *monitor_path_obstacle(Arena *arena, const char *path)
{
    const char *folder = path_beside(arena, path, ".");
    if (text_is_blank(path_name(path)))
        return "Type a name for the monitor's file.";
    if (access(path, F_OK) == 0)
        return arena_printf(arena, "%s exists already. Choose another name.", path_name(path));
    if (!path_is_directory(folder))
        return "There is no such folder.";
    if (access(folder, W_OK) != 0)
        return "You cannot write to that folder. Give another, as in ~/monitor.yaml.";
    return NULL;
}
