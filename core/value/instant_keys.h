/* Where in an index the instants of a period can be, however they are spelt. */
#pragma once

#include "core/value/instant.h"

/* What a column keeps. It must be right, because SQLite converts the bounds in the same way. */
typedef enum KeyStorage {
    KEYS_AS_GIVEN, /* no affinity */
    KEYS_TEXT,     /* TEXT affinity: there are no numbers */
    KEYS_NUMERIC,  /* INTEGER, REAL or NUMERIC affinity: no text looks like a number */
} KeyStorage;

/* From `low` up to, but not including, `high`: both integers, or both terminated ASCII text. */
typedef struct KeyInterval {
    Value low, high;
} KeyInterval;

typedef LIST(KeyInterval) KeyIntervals;

/* Disjoint intervals, in the order of the BINARY, NOCASE and RTRIM collations, that hold every
 * value that value_as_instant reads as an instant in [from, to]. They hold other values too. An
 * open end is INT64_MIN or INT64_MAX. There are about ten, or with an open end on text about
 * twenty. */
KeyIntervals instant_keys(Arena *arena, Instant from, Instant to, const Zone *zone,
                          KeyStorage storage);
