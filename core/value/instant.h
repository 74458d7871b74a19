/* Points in time, and the ways databases store them. */
#pragma once

#include "core/value/value.h"

/* Microseconds since 1970-01-01 00:00 UTC. */
typedef int64_t Instant;

#define INSTANT_SECOND INT64_C(1000000)
#define INSTANT_MINUTE (60 * INSTANT_SECOND)
#define INSTANT_HOUR (3600 * INSTANT_SECOND)
#define INSTANT_DAY (86400 * INSTANT_SECOND)

/* The numbers that are read as instants, each from its FIRST up to but not including its END. The
 * Julian days include their LAST. */
#define JULIAN_FIRST 2000000
#define JULIAN_LAST 3000000
#define UNIX_SECONDS_FIRST INT64_C(100000000)
#define UNIX_SECONDS_END INT64_C(10000000000)
#define UNIX_MILLISECONDS_FIRST (1000 * UNIX_SECONDS_FIRST)
#define UNIX_MILLISECONDS_END (1000 * UNIX_SECONDS_END)

#define JULIAN_DAY_OF_1970 2440587.5

/* A time zone. It lasts as long as the process, and any thread may use it. */
typedef struct Zone Zone;

Instant instant_now(void);

/* Reads any stored form of an instant. One that names no zone is on the wall clock of `zone`;
 * Unix time and Julian days count from UTC. */
bool value_as_instant(const Value *value, const Zone *zone, Instant *instant);

/* ISO 8601 on the wall clock of `zone`, with its offset: "2025-06-15T08:00:00Z". */
const char *instant_text(Arena *arena, Instant instant, const Zone *zone);
