/* Which recorded results belong together. How the keys are made is part of the stored format. */
#pragma once

#include "core/bind/job.h"

typedef struct SeriesKey {
    unsigned char bytes[16];
} SeriesKey;

/* Stands for the text that a rule's time-dependent filters resolve to. A series keeps one result
 * for each slice, which is how a retry replaces the run before it. */
typedef int64_t Slice;

#define NO_SLICE ((Slice)0)

typedef struct Series {
    SeriesKey key;
    Slice slice;          /* of this run; NO_SLICE if the rows do not depend on the time */
    bool follows_trigger; /* another trigger time would select other rows */
} Series;

/* One for each of the target's checks, from the monitor alone: the database is not opened. That of
 * a rule with an error, or under a filter with one, is zero. */
const Series *series_of_target(Arena *arena, const Job *job, const Target *target);
