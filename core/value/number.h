/* Numbers as dqmon reads them: 64-bit integers exactly, and reals. */
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Number {
    bool is_real;
    union {
        int64_t integer;
        double real;
    };
} Number;

static inline Number number_integer(int64_t integer)
{
    return (Number){.integer = integer};
}

static inline Number number_real(double real)
{
    return (Number){.is_real = true, .real = real};
}

static inline double number_as_double(Number number)
{
    return number.is_real ? number.real : (double)number.integer;
}

/* Reads text that is wholly a decimal number, spaces around it aside. Ignores the locale. One that
 * is too large for a real, as an identifier like "12e4567" would be, is not a number. */
bool number_parse(const char *text, size_t length, Number *number);

/* For number_compare: of an integer and a real. */
int number_compare_unlike(Number a, Number b);

/* Negative, zero or positive. Exact, also between a large integer and a real. */
static inline int number_compare(Number a, Number b)
{
    if (a.is_real != b.is_real)
        return number_compare_unlike(a, b);
    return a.is_real ? (a.real > b.real) - (a.real < b.real)
                     : (a.integer > b.integer) - (a.integer < b.integer);
}

/* The shortest text that reads back as `number`. */
const char *number_text(Arena *arena, Number number);

/* Rounded to so many significant digits. */
const char *number_text_to(Arena *arena, double real, int digits);
