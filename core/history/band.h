/* The values that a series leads one to expect next. dqmon-monitor(5) explains the method. */
#pragma once

#include "core/value/instant.h"

enum { BAND_MIN_OBSERVATIONS = 21, BAND_MAX_OBSERVATIONS = 60 };

typedef struct Observation {
    Instant time;
    double value;
} Observation;

typedef struct Band {
    double expected, low, high;
    const char *pattern; /* what was allowed for, such as "trend and weekday" */
    size_t outliers;     /* the observations that were set aside */
} Band;

/* The band at `time`, from a count of observations within the bounds above: all earlier, oldest
 * first. Weekdays are those of `zone`. False if the values are too large to calculate with. */
bool band_learn(const Observation *observations, size_t count, Instant time, const Zone *zone,
                Band *band);
