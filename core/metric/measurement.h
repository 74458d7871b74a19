/* What a metric came to. */
#pragma once

#include "core/value/number.h"

typedef struct Measurement {
    const char *error; /* why there is no value */
    bool has_rows;
    int64_t rows; /* after the filters */
    Number value;
    Strings notes;
    const char *empty_term; /* with a filter and no rows: the term that left none */
    bool dataset_is_empty;  /* that term is one of the dataset filter's */
} Measurement;

/* With its text in `arena`. */
Measurement measurement_copy(Arena *arena, const Measurement *measurement);
