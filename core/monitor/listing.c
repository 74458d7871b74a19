#include "core/monitor/listing.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/yaml/parse.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool path_is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* JSON beside monitors is as likely to be values for variables, or a report. */
static bool holds_datasets(const char *path)
{
    Arena *scratch = arena_new();
    Source content;
    const bool holds = file_read(scratch, path, YAML_MAX_BYTES, &content) == 0 &&
                       strcasestr(content.text, "\"datasets\"");
    arena_free(scratch);
    return holds;
}

static bool is_monitor(const char *path)
{
    const char *name = path_name(path), *extension = strrchr(name, '.');
    if (*name == '.' || !extension || path_is_directory(path))
        return false;
    return text_same_name(extension, ".yaml") || text_same_name(extension, ".yml") ||
           (text_same_name(extension, ".json") && holds_datasets(path));
}

int monitors_list(Arena *arena, const char *directory, Strings *paths)
{
    struct dirent **entries;
    const int count = scandir(directory, &entries, NULL, alphasort);
    if (count < 0)
        return errno;
    const char *slash = directory[strlen(directory) - 1] == '/' ? "" : "/";
    const char *prefix =
        text_equal(directory, ".") ? "" : arena_printf(arena, "%s%s", directory, slash);
    for (int i = 0; i < count; i++) {
        const char *path = arena_printf(arena, "%s%s", prefix, entries[i]->d_name);
        if (is_monitor(path))
            LIST_PUSH(arena, paths, path);
        free(entries[i]);
    }
    free(entries);
    return 0;
}
