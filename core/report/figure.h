/* Values and verdicts as people read them, in reports and in the editor alike. */
#pragma once

#include "core/base/buffer.h"
#include "core/run/outcome.h"

/* "1,141", "412.07", "1.1%", "1d 3h", "1.2 GiB". Only zero reads as 0, and only all as 100%. */
const char *figure_text(Arena *arena, Number number, Unit unit);

/* The result's value, with the digits that it takes to tell it from each of its rule's thresholds
 * and from its band. A change has its sign. "" if there is no value. */
const char *figure_of_result(Arena *arena, const Result *result);

/* What stands beside that value. Where it would read as a falsehood, it is "expected = 0". */
const char *figure_threshold(Arena *arena, const Result *result);

/* "1,141 of 10,000,000 rows (0.011%)" */
const char *figure_matched(Arena *arena, int64_t matched, int64_t total);

/* "2025-06-15 08:00 UTC" or "2025-06-15 10:00:30 +02:00" */
const char *figure_instant(Arena *arena, Instant instant, const Zone *zone);

/* A stored value on one line that is safe for a terminal and at most `width` columns wide:
 * NULL, 4528539, 18.4, text, x'00ff'. */
const char *figure_of_value(Arena *arena, const Value *value, size_t width);

/* Exactly, for programs. */
void buffer_add_number(Buffer *out, Number number);

/* One column wide, and different for each status, so that colour is not needed. */
const char *status_mark(Status status);
