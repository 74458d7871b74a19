/* One stored value, and what it reads as. */
#pragma once

#include "core/value/number.h"

typedef enum ValueType { VALUE_NULL, VALUE_INTEGER, VALUE_REAL, VALUE_TEXT, VALUE_BLOB } ValueType;

typedef struct Value {
    ValueType type;
    uint32_t length; /* of `bytes` */
    union {
        int64_t integer;
        double real;
        const char *bytes; /* borrowed and not terminated; text may hold NULs and bad UTF-8 */
    };
} Value;

/* Room for any number as text. */
typedef struct Digits {
    char text[32];
} Digits;

static inline bool value_as_number(const Value *value, Number *number)
{
    if (value->type == VALUE_TEXT)
        return number_parse(value->bytes, value->length, number);
    *number = value->type == VALUE_REAL ? number_real(value->real) : number_integer(value->integer);
    return value->type == VALUE_INTEGER || value->type == VALUE_REAL;
}

/* A whole real becomes the integer that it equals, so that equal numbers have equal bits. */
static inline Value value_of_number(Number number)
{
    if (!number.is_real)
        return (Value){VALUE_INTEGER, .integer = number.integer};
    if (number.real >= -0x1p63 && number.real < 0x1p63 &&
        number.real == (double)(int64_t)number.real)
        return (Value){VALUE_INTEGER, .integer = (int64_t)number.real};
    return (Value){VALUE_REAL, .real = number.real};
}

/* A number as the text that SQLite would cast it to, kept in `digits`; any other value as it is. */
Value value_as_text(const Value *value, Digits *digits);

/* A copy whose bytes live in `arena`, terminated. */
Value value_copy(Arena *arena, const Value *value);
