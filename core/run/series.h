/* Making many runs of one monitor cost little more than one. */
#pragma once

#include "core/run/assess.h"

/* Where resolved targets differ only in a window of time on a column with no index, reads their
 * table once and tells each assessment where its rows are, in memory from `sets`. Takes as many of
 * the assessments as the memory limit allows, at least the first, and gives their number. */
size_t series_share_out(const Visit *visit, Arena *sets, Assessment *const *assessments,
                        size_t count);
