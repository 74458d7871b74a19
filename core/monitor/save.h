/* A monitor's file while it is being edited: opening it, and saving without losing anyone's work.
 */
#pragma once

#include "core/base/diagnostic.h"

/* The file as it was when last opened or saved. */
typedef struct MonitorFile {
    const char *path;
    const char *text; /* UTF-8; "" if there was no file */
    bool exists;
    Source stored; /* its bytes, which also show the encoding to save in */
} MonitorFile;

typedef enum SaveStatus {
    SAVE_DONE,
    SAVE_CONFLICT, /* someone else has changed or created the file; nothing was written */
    SAVE_FAILED,   /* the old file is whole */
} SaveStatus;

/* A file that does not exist opens as an empty one. False after an error. */
bool monitor_file_open(Arena *arena, const char *path, MonitorFile *file, Diagnostics *diagnostics);

/* Whether the disk now holds other bytes than `file` remembers. A file that is gone does not
 * count, as saving then overwrites nothing. */
bool monitor_file_changed(const MonitorFile *file);

/* Replaces the file by `text` atomically, in its encoding, and updates `file`, in `arena`. Unless
 * that is SAVE_DONE, `problem` says why. `overwrite` saves in spite of a conflict. */
SaveStatus monitor_file_save(Arena *arena, MonitorFile *file, const char *text, bool overwrite,
                             const char **problem);
