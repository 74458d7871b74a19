/* What the table's indexes mean for a refresh. */
#pragma once

#include "core/refresh/work.h"

/* Marks the columns read that an index holds, and gives what follows the table after FROM to find
 * the rows of one key directly: NULL if only a scan can. */
bool indexes_inspect(Work *work, const char **key_lookup);
