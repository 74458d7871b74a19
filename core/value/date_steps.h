/* The inside of a DatePattern, which is the same for every family. */
#pragma once

#include "core/value/date_pattern.h"

typedef enum DatePart {
    PART_LITERAL,
    PART_YEAR,
    PART_SHORT_YEAR,
    PART_WEEK_YEAR,
    PART_QUARTER,
    PART_MONTH,
    PART_MONTH_NAME,
    PART_WEEK,
    PART_DAY,
    PART_DAY_ORDINAL,
    PART_DAY_OF_YEAR,
    PART_WEEKDAY, /* 0 for Sunday */
    PART_WEEKDAY_NAME,
    PART_HOUR,
    PART_HOUR_OF_12,
    PART_HALF_OF_DAY,
    PART_MINUTE,
    PART_SECOND,
    PART_FRACTION,
    PART_OFFSET,
    PART_OFFSET_OR_Z,
    PART_COUNT
} DatePart;

typedef struct DateStep {
    DatePart part;
    int width;    /* in digits, at least; of a name 3, or 0 for all; of an offset 5 or 6 */
    char literal; /* of PART_LITERAL */
    Span span;
} DateStep;

struct DatePattern {
    PatternFamily family; /* never PATTERN_EITHER */
    unsigned fields;
    LIST(DateStep) steps;
};
