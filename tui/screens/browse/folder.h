/* What a folder holds that dqmon can open. */
#pragma once

#include "core/monitor/monitor.h"
#include "tui/tasks/history_task.h"

enum { TREND_LENGTH = 12 };

typedef enum EntryKind { ENTRY_MONITOR, ENTRY_DATABASE, ENTRY_FOLDER } EntryKind;

typedef struct FolderEntry {
    EntryKind kind;
    const char *path, *label;
    const char *note; /* of a database: its size, or where it is */

    /* Of a monitor, set by folder_examine. */
    const Monitor *monitor;
    Diagnostics diagnostics;
    const Standing *standing; /* NULL while the history has not been read */
} FolderEntry;

typedef struct Folder {
    Arena *arena;
    const char *prefix;        /* of its entries' paths: "" or ending in a slash */
    const char *error;         /* why it cannot be listed */
    LIST(FolderEntry) entries; /* by kind and name; the databases include the user's named ones */
    StandingsTask *history;
} Folder;

/* Opens no monitor, and leaves their last runs to the worker. `database` is one more to list, or
 * NULL. */
Folder folder_read(Worker *worker, const char *path, const char *database);
void folder_done(Folder *folder);

/* Loads a monitor, once, and looks whether its last runs have come. */
void folder_examine(const Folder *folder, FolderEntry *entry);
