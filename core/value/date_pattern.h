/* Patterns that write and read dates, in the three families that users bring. */
#pragma once

#include "core/base/source.h"
#include "core/value/moment.h"

typedef enum PatternFamily {
    PATTERN_JAVA,   /* yyyy-MM-dd HH:mm:ss */
    PATTERN_MYSQL,  /* %Y-%m-%d %H:%i:%s */
    PATTERN_OFFSET, /* yyyy-mm-dd hh24:mi:ss, or Java's if in mixed case with MM or HH */
    PATTERN_EITHER, /* MySQL's if it has a %, else Java's */
} PatternFamily;

/* What a pattern shows. */
typedef enum DateField {
    DATE_YEAR = 1 << 0,
    DATE_MONTH = 1 << 1,
    DATE_DAY = 1 << 2,
    DATE_HOUR = 1 << 3,
    DATE_MINUTE = 1 << 4,
    DATE_SECOND = 1 << 5,
    DATE_FIELDS_OF_DAY = DATE_YEAR | DATE_MONTH | DATE_DAY,
    DATE_FIELDS_OF_TIME = DATE_HOUR | DATE_MINUTE | DATE_SECOND,
} DateField;

typedef struct PatternProblem {
    const char *message; /* whole: it names the pattern, and the right one if that is known */
    Span span;           /* within the pattern */
    const char *right;   /* what the whole pattern should be, or NULL */
} PatternProblem;

/* Any thread may use one. */
typedef struct DatePattern DatePattern;

/* NULL, with a problem, if `text` is malformed, of another family, or has minutes where the month
 * belongs or the reverse. */
const DatePattern *date_pattern_compile(Arena *arena, const char *text, PatternFamily family,
                                        PatternProblem *problem);

/* DateFields. */
unsigned date_pattern_fields(const DatePattern *pattern);

void date_pattern_write(const DatePattern *pattern, const Moment *moment, Buffer *out);

/* False unless all of the text, spaces around it aside, fits and is a real date. What the pattern
 * does not show is taken from 1970-01-01 00:00. */
bool date_pattern_read(const DatePattern *pattern, const char *text, size_t length, Moment *moment);
