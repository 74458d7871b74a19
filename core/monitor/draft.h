/* Unsaved edits, kept privately under $XDG_STATE_HOME/dqmon/drafts, one for each monitor however
 * its path is spelt. */
#pragma once

#include "core/monitor/save.h"

#include <time.h>

typedef struct Draft {
    const char *text;
    time_t written;
    bool file_changed; /* the monitor's file is no longer the one that these edits began from */
} Draft;

/* Keeps `text` as the draft of `file`, atomically. Gives NULL, or why it could not. */
const char *draft_write(Arena *arena, const MonitorFile *file, const char *text);

/* The draft of `file`; NULL if there is none, or it holds just what the file does. One that cannot
 * be read gives NULL and a warning, and is set aside under a name that the warning gives. */
const Draft *draft_find(Arena *arena, const MonitorFile *file, Diagnostics *diagnostics);

/* Renames the draft, so that the next does not overwrite it. Gives its new path, or NULL. */
const char *draft_set_aside(Arena *arena, const MonitorFile *file);

void draft_discard(const MonitorFile *file);
