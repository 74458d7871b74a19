/* Whole files and their paths. A function that returns `int` gives 0, or the cause as an errno. */
#pragma once

#include "core/base/source.h"

#include <sys/types.h>

/* Reads all of `path`, or of standard input for "-", whose source is then called "<stdin>". The
 * bytes are terminated, but otherwise as stored. More than `limit` of them is EFBIG. */
int file_read(Arena *arena, const char *path, size_t limit, Source *content);

/* Replaces the file, or the one that it links to, in one step that survives a power cut. It keeps
 * its mode and, where allowed, its owner; a new file gets `mode` less the umask. After a failure
 * the old file is whole and nothing is left beside it. */
int file_replace(const char *path, const char *bytes, size_t length, mode_t mode);

/* Makes the missing folders that lead to the file `path`, private to the user. */
int file_make_folders(const char *path);

/* `name` within dqmon's folder under $XDG_STATE_HOME or $XDG_CONFIG_HOME, or their defaults.
 * NULL if the user has no home. Nothing is created. */
const char *path_in_state(Arena *arena, const char *name);
const char *path_in_config(Arena *arena, const char *name);

/* Where `path` leads when it is written in the file `holder`, which may be NULL. */
const char *path_beside(Arena *arena, const char *holder, const char *path);

/* How to write `path` in the file `holder`, so that path_beside leads back to it. */
const char *path_from(Arena *arena, const char *holder, const char *path);

/* The absolute path with links followed. Neither the file nor its folder has to exist. */
const char *path_real(Arena *arena, const char *path);

/* What follows the last slash. */
const char *path_name(const char *path);
