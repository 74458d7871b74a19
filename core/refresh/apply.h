/* The only statements that write to a user's database. */
#pragma once

#include "core/refresh/work.h"

/* Deletes, updates and inserts what the survey settled. It fails if a constraint is broken, or if a
 * trigger or a conflict clause makes the table end up otherwise; the caller then rolls back. */
bool apply_fates(Work *work);
