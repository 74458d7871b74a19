#include "tui/screens/browse/start.h"

#include "core/db/database_file.h"
#include "core/monitor/listing.h"
#include "tui/screens/browse/database.h"
#include "tui/screens/browse/home.h"
#include "tui/screens/editor/open.h"

#include <string.h>

/* A mistyped or damaged database must not open as a monitor, which could be saved over it. */
static bool is_named_as_database(const char *path)
{
    static const char *const extensions[] = {".db", ".db3", ".sqlite", ".sqlite3"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++)
        if (text_same_name(extension, extensions[i]))
            return true;
    return false;
}

const char *start_open(Arena *arena, App *app, const char *path, const char *folder)
{
    if (path_is_directory(path))
        home_open(app, path);
    else if (!*path || path[strlen(path) - 1] == '/')
        return arena_printf(arena, "there is no folder \"%s\"", path);
    else if (is_named_as_database(path) || file_is_database(path))
        database_open(app, path, folder);
    else
        return editor_open(arena, app, path, NULL);
    return NULL;
}
