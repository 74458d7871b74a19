/* Durations and sizes, as people write them. */
#pragma once

#include "core/value/number.h"

/* Reads "45s", "1.5h" or "1d 12h" as seconds. The units are w, d, h, m, s and ms, or their names,
 * largest first. A number with no unit is not a duration. */
bool duration_parse(const char *text, size_t length, Number *seconds);

/* Reads "4096", "64M", "1.5 GiB" or "10kb" as bytes. Every unit is a power of 1024. */
bool byte_size_parse(const char *text, size_t length, int64_t *bytes);

/* "512 B", "1.5 GiB" */
const char *byte_size_text(Arena *arena, double bytes);
