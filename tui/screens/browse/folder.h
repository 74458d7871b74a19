/* What a folder holds that dqmon can open. */
#pragma once

#include "core/monitor/monitor.h"
#include "core/run/timeline.h"

enum { TREND_LENGTH = 12 };

typedef enum EntryKind { ENTRY_MONITOR, ENTRY_DATABASE, ENTRY_FOLDER } EntryKind;

typedef struct FolderEntry {
    EntryKind kind;
    const char *path, *label;
    const char *note; /* of a database: its size, or where it is */

    /* Of a monitor, set by folder_examine. */
    const Monitor *monitor;
    Diagnostics diagnostics;
    Standing standing;
} FolderEntry;

typedef struct Folder {
    Arena *arena;
    const char *prefix;        /* of its entries' paths: "" or ending in a slash */
    const char *error;         /* why it cannot be listed */
    LIST(FolderEntry) entries; /* by kind and name; the databases include the user's named ones */
} Folder;

/* Opens no monitor. `database` is one more to list, or NULL. Free its arena. */
Folder folder_read(const char *path, const char *database);

/* Loads a monitor and its last runs, once. `history` is a path, or NULL. */
void folder_examine(const Folder *folder, FolderEntry *entry, const char *history);
