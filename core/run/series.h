/* Making many runs of one monitor cost little more than one. */
#pragma once

#include "core/run/assess.h"

/* Where resolved targets differ only in a window of time on a column with no index, reads their
 * table once and tells each assessment where its rows are. */
void series_share_out(const Visit *visit, Assessment *const *assessments, size_t count);
