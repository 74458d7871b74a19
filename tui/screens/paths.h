/* Paths as people type and read them, with ~ for their home. */
#pragma once

#include "core/base/arena.h"

/* A relative one starts from `folder`, which is "" or ends in a slash. */
const char *path_as_typed(Arena *arena, const char *folder, const char *typed);

/* In full, from the root or from ~. */
const char *path_as_shown(Arena *arena, const char *path);

/* Like path_as_typed, with .yaml added if it lacks such an ending. */
const char *monitor_path_as_typed(Arena *arena, const char *folder, const char *typed);

/* Why a new monitor could not be saved there, or NULL. */
const char *monitor_path_obstacle(Arena *arena, const char *path);
