/* The metrics that look at a table rather than its rows: size and schema. */
#pragma once

#include "core/run/session.h"
#include "core/scan/measure.h"

/* The value of `schema` is the number of its complaints, each of which is a note. */
void measure_structure(const Visit *visit, const Target *target, const Question *question);
