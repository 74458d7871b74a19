/* The metrics that need no pass over the rows of their own: custom SQL, size and schema. */
#pragma once

#include "core/run/session.h"

/* Measures a resolved check whose metric is not of SOURCE_SCAN. The value of `schema` is the number
 * of its complaints, each of which is a note. */
void measure_directly(const Visit *visit, const Target *target, const Check *check,
                      Measurement *measurement);
