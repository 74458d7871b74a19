/* Sums with no rounding at all, so that no result depends on the order of the rows. */
#pragma once

#include "core/value/number.h"

/* Fixed point, in 32-bit digits with room for carries: wide enough for the square of any real. */
enum { EXACT_DIGITS = 140 };

/* Starts zeroed, and holds either a sum of numbers or a sum of squares. */
typedef struct ExactSum {
    int64_t digits[EXACT_DIGITS];
    uint32_t uncarried;
} ExactSum;

enum { EXACT_AT_ONCE = 1024 };

/* Adds up to EXACT_AT_ONCE finite numbers. `squares` may be NULL. */
void exact_add(ExactSum *sum, ExactSum *squares, const Number *numbers, size_t count);

void exact_merge(ExactSum *into, ExactSum *from);

/* False if a sum of numbers is not a whole number of 64 bits. */
bool exact_integer(const ExactSum *sum, int64_t *integer);

long double exact_real(const ExactSum *sum);

/* count * squares - sum^2, which is `count` times the sum of squared deviations from the mean. */
long double exact_scatter(const ExactSum *sum, const ExactSum *squares, int64_t count);
