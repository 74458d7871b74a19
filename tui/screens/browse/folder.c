#include "tui/screens/browse/folder.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/db/database_file.h"
#include "core/monitor/config.h"
#include "core/monitor/listing.h"
#include "core/value/quantity.h"
#include "tui/screens/paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add(Folder *folder, EntryKind kind, const char *path, const char *label,
                const char *note)
{
    LIST_PUSH(folder->arena, &folder->entries,
              (FolderEntry){.kind = kind, .path = path, .label = label, .note = note});
}

static void add_other_databases(Folder *folder, const char *database)
{
    Arena *arena = folder->arena;
    if (database)
        add(folder, ENTRY_DATABASE, database, database, "given by --db");
    const Config *config = config_read(arena, &(Diagnostics){.arena = arena});
    FOR_EACH (source, &config->sources) {
        const char *label = source->environment
                                ? arena_printf(arena, "%s (%s)", source->name, source->environment)
                                : source->name;
        add(folder, ENTRY_DATABASE, source->path, label, path_as_shown(arena, source->path));
    }
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Adds the databases, and gives the folders. */
static Strings add_databases(Folder *folder, const char *directory)
{
    Arena *arena = folder->arena;
    Strings folders = {0};
    struct dirent **names = NULL;
    const int count = scandir(directory, &names, is_visible, alphasort);
    for (int i = 0; i < count; i++) {
        const char *path = path_beside(arena, folder->prefix, names[i]->d_name);
        free(names[i]);
        struct stat status;
        if (stat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            LIST_PUSH(arena, &folders, path);
        else if (file_is_database(path))
            add(folder, ENTRY_DATABASE, path, path_name(path),
                byte_size_text(arena, (double)status.st_size));
    }
    free(names);
    return folders;
}

Folder folder_read(Worker *worker, const char *path, const char *database)
{
    Arena *arena = arena_new();
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    Folder folder = {.arena = arena,
                     .prefix =
                         text_equal(path, ".") ? "" : arena_printf(arena, "%s%s", path, slash)};
    Strings monitors = {0};
    const int failure = monitors_list(arena, path, &monitors);
    if (failure)
        folder.error = arena_printf(arena, "cannot list %s: %s", path, strerror(failure));
    FOR_EACH (monitor, &monitors)
        add(&folder, ENTRY_MONITOR, *monitor, path_name(*monitor), NULL);
    folder.history = standings_task_start(worker, &monitors, TREND_LENGTH);
    const Strings folders = add_databases(&folder, path);
    add_other_databases(&folder, database);
    FOR_EACH (inner, &folders)
        add(&folder, ENTRY_FOLDER, *inner, arena_printf(arena, "%s/", path_name(*inner)), NULL);
    return folder;
}

void folder_done(Folder *folder)
{
    task_free((Task *)folder->history);
    arena_free(folder->arena);
}

void folder_examine(const Folder *folder, FolderEntry *entry)
{
    if (entry->kind != ENTRY_MONITOR)
        return;
    if (!entry->monitor) {
        entry->diagnostics.arena = folder->arena;
        entry->monitor = monitor_read(folder->arena, entry->path, &entry->diagnostics);
    }
    if (task_is_done(&folder->history->task) && folder->history->standings)
        entry->standing = &folder->history->standings[entry - folder->entries.items];
}
