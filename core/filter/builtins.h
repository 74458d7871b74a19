/* What dqmon knows about SQLite's own functions. One that is not listed works all the same. */
#pragma once

#include <stddef.h>

typedef enum BuiltinTrait {
    BUILTIN_NUMBER = 1 << 0, /* gives a number or NULL */
    BUILTIN_DATE = 1 << 1,   /* gives a date as ISO text */
    BUILTIN_AGGREGATE = 1 << 2,
    BUILTIN_RANDOM = 1 << 3,
    BUILTIN_CLOCK = 1 << 4,  /* can be asked for the present time */
    BUILTIN_CHOICE = 1 << 5, /* it gives one of its arguments */
} BuiltinTrait;

typedef struct Builtin {
    const char *name, *parameters;
    unsigned traits;
} Builtin;

extern const Builtin builtins[];
extern const size_t builtin_count;

/* NULL if it is not listed. */
const Builtin *builtin_find(const char *name);
