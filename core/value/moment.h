/* A date or time as it is written, which may or may not say what clock it is on. */
#pragma once

#include "core/base/buffer.h"
#include "core/value/zone.h"

/* The furthest from UTC that a written offset can be, in seconds. */
enum { LARGEST_OFFSET = 14 * 3600 };

typedef struct Moment {
    WallTime wall;
    int offset; /* seconds east of UTC, if it has a zone */
    bool has_time, has_zone;
} Moment;

/* Reads a real `yyyy-mm-dd`, then optionally `T` or a space and `hh:mm[:ss[.fraction]]`, then
 * optionally `Z`, `UTC`, `±hh`, `±hhmm` or `±hh:mm`, which a space may precede. */
bool moment_parse_iso(const char *text, size_t length, Moment *moment);

/* The same, with `separator` in place of the date's dashes. */
bool moment_parse_separated(const char *text, size_t length, char separator, Moment *moment);

/* Reads a real `yyyymmdd` or `yyyymmddhhmiss`. */
bool moment_parse_compact(const char *text, size_t length, Moment *moment);

/* The same two forms as numbers. */
bool wall_from_compact(int64_t digits, WallTime *wall);

/* Reads an offset from UTC, as above, from the start of `text`. Gives its length, or 0. */
size_t offset_parse(const char *text, size_t length, int *offset);

/* Reads the digits after a second's point from the start of `text`. Gives their number. */
size_t fraction_parse(const char *text, size_t length, int *microsecond);

/* What the clocks of `zone` show at `instant`. */
Moment moment_at(Instant instant, const Zone *zone);

/* A moment that has no zone of its own is on the wall clock of `zone`. */
static inline Instant moment_instant(const Moment *moment, const Zone *zone)
{
    return moment->has_zone ? moment->wall - moment->offset * INSTANT_SECOND
                            : zone_to_instant(zone, moment->wall);
}

/* Writes "2025-06-15", then `separator` and "08:00:00" if it has a time, any fraction, and "Z" or
 * "+02:00" if it has a zone. */
void moment_write(Buffer *out, const Moment *moment, char separator);

/* Writes "+02:00", or with no `colon` "+0200". */
void offset_write(Buffer *out, int offset, bool colon);

/* Writes a number that is not negative, with zeros before it up to `width`. */
void digits_write(Buffer *out, int number, int width);
