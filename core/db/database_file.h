/* Questions about a database as a file. None drops the locks that this process holds on it, as
 * opening and closing it with the C library would. */
#pragma once

#include <stdbool.h>

/* Whether `path` is a regular file that starts as an SQLite database does. Changes nothing. */
bool file_is_database(const char *path);
