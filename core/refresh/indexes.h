/* What the table's indexes mean for a refresh. */
#pragma once

#include "core/refresh/work.h"

/* Finds the row columns, the rowid's alias and the key's lookup, and marks the columns read that
 * indexes depend on. */
bool indexes_inspect(Work *work);
