/* The monitors in a directory. */
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>

/* Adds the paths, in the order of their names, of the *.yaml and *.yml files, and of the *.json
 * files that have a "datasets" key. Hidden files and subdirectories are left out. Gives 0, or an
 * errno. */
int monitors_list(Arena *arena, const char *directory, Strings *paths);

bool path_is_directory(const char *path);
