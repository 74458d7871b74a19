/* The tests behind `missing`, `valid` and `invalid`. Counts and failed rows both use these. */
#pragma once

#include "core/value/value.h"

typedef struct Regex Regex;
typedef struct Format Format;
typedef struct ValueList ValueList;

typedef struct Bound {
    bool given;
    Number number;
} Bound;

/* The keys of one of the three. What was not given is zero. Any thread may use it. */
typedef struct ValueTest {
    const char *key; /* equal for equal tests; NULL if nothing was given */
    const ValueList *values;
    const Regex *regex;
    LIST(const Format *) formats;
    Bound min, max, min_length, max_length;
} ValueTest;

typedef struct ValueTests {
    ValueTest missing, valid, invalid;
    bool empty_is_missing;
} ValueTests;

/* A test is undecided when its regex ran into the match limit. */
typedef enum Answer { ANSWER_NO, ANSWER_YES, ANSWER_UNDECIDED } Answer;

/* Listed values, which match text exactly and numbers by value. */
const ValueList *value_list_new(Arena *arena, const Strings *values);

/* What is missing before `missing` adds to it. */
static inline bool value_is_absent(const Value *value, bool empty_too)
{
    return (value->type == VALUE_NULL) | (empty_too & (value->type == VALUE_TEXT) & !value->length);
}

Answer value_is_missing(const ValueTests *tests, const Value *value);

/* For a value that is not missing. */
Answer value_is_invalid(const ValueTests *tests, const Value *value);

/* In characters, of a number as text; in bytes, of a blob. */
size_t value_length(const Value *value);
