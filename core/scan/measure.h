/* Measuring all the checks of one table, as a rule in one pass. */
#pragma once

#include "core/metric/measurement.h"
#include "core/scan/scan.h"

typedef struct Question {
    const Check *check; /* resolved, with no error */
    Measurement *measurement;
} Question;

typedef LIST(Question) Questions;

typedef struct Measuring {
    const Scan *scan;
    const Target *target;
    const Scope *scope;
    size_t memory_limit;
    const RowSet *within; /* where the rows of every check are known to lie; or NULL */
} Measuring;

/* Gives each measurement its rows and, for a metric of SOURCE_SCAN, its value; or an error. One
 * check's error leaves the others alone. */
void measure_checks(const Measuring *measuring, const Questions *questions);
