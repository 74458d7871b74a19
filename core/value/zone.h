/* Time zones. The rules are the C library's; what TZ says makes no difference. */
#pragma once

#include "core/value/calendar.h"

const Zone *zone_utc(void);

/* The zone with that IANA name, or NULL. One name always gives the same pointer. */
const Zone *zone_find(const char *name);

const char *zone_name(const Zone *zone);

/* Every name that zone_find knows, sorted. Takes some milliseconds. */
Strings zone_names(Arena *arena);

/* For "did you mean", which also knows a zone by its city; NULL if nothing is close. */
const char *zone_nearest(Arena *arena, const char *name);

/* Seconds east of UTC. */
int zone_offset(const Zone *zone, Instant instant);

WallTime zone_to_wall(const Zone *zone, Instant instant);

/* A time that the clocks showed twice is the first of the two. One that they skipped is read as if
 * they had not yet changed, so 02:30 is the instant at which they showed 03:30. */
Instant zone_to_instant(const Zone *zone, WallTime wall);
