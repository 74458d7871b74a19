/* A database as a file. Nothing here drops the locks that this process holds on it, as opening and
 * closing it with the C library would. */
#pragma once

#include "core/base/arena.h"

#include <sqlite3.h>
#include <stdbool.h>

/* Whether `path` is a regular file that starts as an SQLite database does. Changes nothing. */
bool file_is_database(const char *path);

/* The rest is for connection_open. Each `file` is a real path, and each complaint follows it. */

/* The real path, which SQLite cannot take for a URI; NULL, with a complaint, if it is of no use. */
const char *database_file_locate(Arena *arena, const char *path, bool writable,
                                 const char **complaint);

/* Checks that reading a file leaves nothing in its owner's way. Gives a complaint, or NULL and in
 * `*hold` a handle, perhaps NULL, that keeps this true until it is closed. `wait` is a busy
 * handler. */
const char *database_file_guard(Arena *arena, const char *file, int (*wait)(void *, int),
                                void *waiter, sqlite3 **hold);

/* SQLite gives the -wal and -shm files the mode of the database, even if that is read-only. */
void database_file_free_companions(Arena *arena, const char *file);

/* Lets SQLite roll back the journal of a killed writer. False if there is none, or it may not. */
bool database_file_recover(Arena *arena, const char *file, int (*wait)(void *, int), void *waiter);

/* What about a file or its directory keeps SQLite from using it, with the remedy; or NULL. */
const char *database_file_obstacle(Arena *arena, const char *file, bool writable);
