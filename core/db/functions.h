/* The SQL functions that dqmon adds to every connection. Rendered filters also use these:
 *
 *   dq_number(v)            v read as a number, or NULL
 *   dq_instant(v)           v read as an instant, in microseconds, or NULL
 *   dq_within(v, from, to)  whether that instant is between two others, ends included, or NULL
 */
#pragma once

#include "core/db/connection.h"
#include "core/value/date_pattern.h"

/* What a function's argument has to be, where that can be checked before it runs. */
typedef enum ArgumentKind { ARGUMENT_ANY, ARGUMENT_DATE_PATTERN, ARGUMENT_REGEX } ArgumentKind;

typedef struct SqlFunction {
    const char *name;
    int least_arguments, most_arguments;
    void (*call)(sqlite3_context *context, int count, sqlite3_value **arguments);
    const char *signature, *summary; /* NULL for those that users are not meant to call */
    bool gives_date;                 /* as ISO text */
    ArgumentKind pattern_kind;
    int pattern_argument; /* from 0 */
    PatternFamily family; /* of a date pattern */
} SqlFunction;

extern const SqlFunction sql_functions[];
extern const size_t sql_function_count;

/* NULL if dqmon adds none by that name, in any case. */
const SqlFunction *sql_function_find(const char *name);

/* For connection_open. The functions follow the zone in `*options`, which must outlive `handle`. */
bool sql_functions_add(sqlite3 *handle, const ConnectionOptions *options);
