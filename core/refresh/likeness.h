/* Whether a stored row already holds exactly what was read for it. */
#pragma once

#include "core/refresh/work.h"

/* Adds the SQL function that the conditions call. */
bool likeness_install(Work *work);

/* A condition: a stored row t and a staged row s differ in a column that passes `test`. */
const char *likeness_differs(const Work *work, ColumnTest *test);
