/* Settling what becomes of each stored row, before any is changed. */
#pragma once

#include "core/refresh/work.h"

/* Fills FATES and KEEPERS, the figures and the sample of rows to delete. It only reads the table,
 * and tries each filter once on each row, so that what was counted is what is deleted. */
bool survey_table(Work *work);
