/* The query's columns, and those of the table that they fill. */
#pragma once

#include "core/refresh/work.h"

/* Lists the query's columns in `work`, each with the table's of that name, and marks the key. */
bool columns_pair(Work *work, sqlite3_stmt *query);

/* What goes between the parentheses of a CREATE TABLE for the staged rows. NULL on failure. */
const char *columns_define(Work *work);
