/* Points in time, and the ways databases store them. */
#pragma once

#include "core/value/value.h"

/* Microseconds since 1970-01-01 00:00 UTC. */
typedef int64_t Instant;

#define INSTANT_SECOND INT64_C(1000000)
#define INSTANT_MINUTE (60 * INSTANT_SECOND)
#define INSTANT_HOUR (3600 * INSTANT_SECOND)
#define INSTANT_DAY (86400 * INSTANT_SECOND)

/* A time zone. It lasts as long as the process, and any thread may use it. */
typedef struct Zone Zone;

Instant instant_now(void);

/* Reads any stored form of an instant. One that names no zone is on the wall clock of `zone`. */
bool value_as_instant(const Value *value, const Zone *zone, Instant *instant);

/* ISO 8601 on the wall clock of `zone`, with its offset: "2025-06-15T08:00:00Z". */
const char *instant_text(Arena *arena, Instant instant, const Zone *zone);
