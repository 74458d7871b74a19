/* Reading the query's rows from the source into STAGE. */
#pragma once

#include "core/refresh/work.h"

/* For reading only. NULL on failure; the caller closes it. */
Connection *stage_open_source(Work *work);

/* Binds the query and pairs its columns with the table's. With `probes`, it also looks at the data
 * that the query reads as numbers or dates. NULL on failure; the caller finalizes it. */
sqlite3_stmt *stage_prepare_query(Work *work, Connection *source, bool probes);

/* Keeps the last row of each key. The source is closed again on return, so it may be the table's
 * own file. */
bool stage_fill(Work *work);
