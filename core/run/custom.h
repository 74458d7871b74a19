/* The metrics that users define in SQL. */
#pragma once

#include "core/run/session.h"
#include "core/scan/measure.h"

/* Sets each value or error. Threads share the statements out, and expressions over the same rows
 * share a statement. */
void measure_custom(const Visit *visit, const Target *target, const Questions *questions);
