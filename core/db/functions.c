#include "core/db/functions.h"

#include "core/base/text.h"
#include "core/value/regex.h"

#include <math.h>
#include <stdlib.h>

/* A function that sets no result gives NULL. */

static const Zone *zone_of(sqlite3_context *context)
{
    const ConnectionOptions *options = sqlite3_user_data(context);
    return options->zone;
}

static inline bool read_instant(sqlite3_context *context, sqlite3_value *argument, Instant *instant)
{
    const Value value = value_of_argument(argument);
    return value_as_instant(&value, zone_of(context), instant);
}

static void call_number(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const Value value = value_of_argument(arguments[0]);
    Number number;
    if (!value_as_number(&value, &number))
        return;
    /* SQLite's own reading of a real, which is to the last bit that of the same literal. */
    if (number.is_real)
        sqlite3_result_double(context, sqlite3_value_double(arguments[0]));
    else
        sqlite3_result_int64(context, number.integer);
}

static void call_instant(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    Instant instant;
    if (read_instant(context, arguments[0], &instant))
        sqlite3_result_int64(context, instant);
}

static void call_within(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    Instant instant;
    if (read_instant(context, arguments[0], &instant))
        sqlite3_result_int(context, instant >= sqlite3_value_int64(arguments[1]) &&
                                        instant <= sqlite3_value_int64(arguments[2]));
}

/* A compiled argument, which SQLite keeps for as long as the argument is the same. */
typedef struct Compiled {
    Arena *arena;
    const DatePattern *pattern;
    const Regex *regex;
} Compiled;

static void release_compiled(void *compiled)
{
    arena_free(((Compiled *)compiled)->arena);
}

static const char *compile(Compiled *compiled, const char *text, ArgumentKind kind,
                           PatternFamily family)
{
    if (kind == ARGUMENT_DATE_PATTERN) {
        PatternProblem problem;
        compiled->pattern = date_pattern_compile(compiled->arena, text, family, &problem);
        return compiled->pattern ? NULL : problem.message;
    }
    RegexProblem problem;
    compiled->regex = regex_compile(compiled->arena, text, &problem);
    return compiled->regex
               ? NULL
               : arena_printf(compiled->arena, "%s in the regex \"%s\"", problem.message, text);
}

/* NULL if the argument is NULL, or with an error as the result if it is malformed. */
static const Compiled *compiled_argument(sqlite3_context *context, sqlite3_value **arguments,
                                         int index, ArgumentKind kind, PatternFamily family)
{
    Compiled *compiled = sqlite3_get_auxdata(context, index);
    if (compiled)
        return compiled;
    const char *text = (const char *)sqlite3_value_text(arguments[index]);
    if (!text)
        return NULL;
    Arena *arena = arena_new();
    compiled = ARENA_NEW(arena, Compiled);
    compiled->arena = arena;
    const char *error = compile(compiled, text, kind, family);
    if (error) {
        sqlite3_result_error(context, error, -1);
        arena_free(arena);
        return NULL;
    }
    sqlite3_set_auxdata(context, index, compiled, release_compiled);
    return sqlite3_get_auxdata(context, index);
}

static const DatePattern *pattern_argument(sqlite3_context *context, sqlite3_value **arguments,
                                           PatternFamily family)
{
    const Compiled *compiled =
        compiled_argument(context, arguments, 1, ARGUMENT_DATE_PATTERN, family);
    return compiled ? compiled->pattern : NULL;
}

static void call_regexp(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const Compiled *compiled =
        compiled_argument(context, arguments, 0, ARGUMENT_REGEX, PATTERN_EITHER);
    const Value value = value_of_argument(arguments[1]);
    if (!compiled || value.type == VALUE_NULL)
        return;
    Digits digits;
    const Value text = value_as_text(&value, &digits);
    const RegexResult result = regex_search(compiled->regex, text.bytes, text.length);
    if (result != REGEX_GAVE_UP) {
        sqlite3_result_int(context, result == REGEX_MATCH);
        return;
    }
    const char *error = arena_printf(
        compiled->arena, "the regex \"%s\" reached its match limit; simplify its nested repeats",
        regex_pattern(compiled->regex));
    sqlite3_result_error(context, error, -1);
}

static void result_text(sqlite3_context *context, Buffer *text)
{
    sqlite3_result_text(context, text->bytes, (int)text->length, free);
}

static void result_date(sqlite3_context *context, WallTime wall)
{
    Buffer text = {0};
    moment_write(&text, &(Moment){.wall = wall}, ' ');
    result_text(context, &text);
}

static void result_timestamp(sqlite3_context *context, Instant instant)
{
    Moment moment = moment_at(instant, zone_of(context));
    /* The second time that the clocks show an hour, only its offset tells it from the first. */
    moment.has_zone = zone_to_instant(zone_of(context), moment.wall) != instant;
    Buffer text = {0};
    moment_write(&text, &moment, ' ');
    result_text(context, &text);
}

static bool read_wall(sqlite3_context *context, sqlite3_value *argument, WallTime *wall)
{
    Instant instant;
    if (!read_instant(context, argument, &instant))
        return false;
    *wall = zone_to_wall(zone_of(context), instant);
    return true;
}

static bool read_whole(const Value *value, int64_t *whole)
{
    Number number;
    if (!value_as_number(value, &number))
        return false;
    if (number.is_real && !(number.real == floor(number.real) && fabs(number.real) < 0x1p53))
        return false;
    *whole = number.is_real ? (int64_t)number.real : number.integer;
    return true;
}

static bool read_by_pattern(const DatePattern *pattern, sqlite3_value *argument, Moment *moment)
{
    Value value = value_of_argument(argument);
    int64_t whole;
    if (value.type == VALUE_REAL && read_whole(&value, &whole))
        value = (Value){VALUE_INTEGER, .integer = whole};
    Digits digits;
    value = value_as_text(&value, &digits);
    return pattern && value.type == VALUE_TEXT &&
           date_pattern_read(pattern, value.bytes, value.length, moment);
}

/* The arguments of to_date and to_timestamp. */
static bool read_spark_instant(sqlite3_context *context, int count, sqlite3_value **arguments,
                               Instant *instant)
{
    if (count == 1)
        return read_instant(context, arguments[0], instant);
    Moment moment;
    if (!read_by_pattern(pattern_argument(context, arguments, PATTERN_JAVA), arguments[0], &moment))
        return false;
    *instant = moment_instant(&moment, zone_of(context));
    return true;
}

static void call_to_date(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    Instant instant;
    if (read_spark_instant(context, count, arguments, &instant))
        result_date(context, zone_to_wall(zone_of(context), instant));
}

static void call_to_timestamp(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    Instant instant;
    if (read_spark_instant(context, count, arguments, &instant))
        result_timestamp(context, instant);
}

static void call_str_to_date(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const DatePattern *pattern = pattern_argument(context, arguments, PATTERN_MYSQL);
    Moment moment;
    if (!read_by_pattern(pattern, arguments[0], &moment))
        return;
    Buffer text = {0};
    moment_write(&text, &moment, ' ');
    const size_t skipped =
        date_pattern_fields(pattern) & DATE_FIELDS_OF_DAY ? 0 : sizeof "yyyy-mm-dd";
    sqlite3_result_text(context, text.bytes + skipped, -1, SQLITE_TRANSIENT);
    buffer_done(&text);
}

static void call_date_format(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const DatePattern *pattern = pattern_argument(context, arguments, PATTERN_EITHER);
    Instant instant;
    if (!pattern || !read_instant(context, arguments[0], &instant))
        return;
    const Moment moment = moment_at(instant, zone_of(context));
    Buffer text = {0};
    date_pattern_write(pattern, &moment, &text);
    result_text(context, &text);
}

static void shift_date(sqlite3_context *context, sqlite3_value **arguments, int64_t day)
{
    const Value value = value_of_argument(arguments[1]);
    WallTime wall;
    int64_t days;
    if (read_wall(context, arguments[0], &wall) && read_whole(&value, &days) &&
        wall_add(&wall, days, day))
        result_date(context, wall);
}

static void call_date_add(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    shift_date(context, arguments, INSTANT_DAY);
}

static void call_date_sub(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    shift_date(context, arguments, -INSTANT_DAY);
}

static void call_datediff(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    WallTime end, start;
    if (read_wall(context, arguments[0], &end) && read_wall(context, arguments[1], &start))
        sqlite3_result_int64(context, (wall_midnight(end) - wall_midnight(start)) / INSTANT_DAY);
}

#define DATE_PATTERN(of) \
    .pattern_kind = ARGUMENT_DATE_PATTERN, .pattern_argument = 1, .family = PATTERN_##of

const SqlFunction sql_functions[] = {
    {"to_date", 1, 2, call_to_date, .signature = "to_date(value[, 'yyyyMMdd'])",
     .summary = "The date in a value, read by a Java pattern", .gives_date = true,
     DATE_PATTERN(JAVA)},
    {"to_timestamp", 1, 2, call_to_timestamp,
     .signature = "to_timestamp(value[, 'yyyyMMdd HH:mm'])",
     .summary = "The date and time in a value, read by a Java pattern", .gives_date = true,
     DATE_PATTERN(JAVA)},
    {"str_to_date", 2, 2, call_str_to_date, .signature = "str_to_date(value, '%Y%m%d')",
     .summary = "The date or time in a value, read by a MySQL pattern", .gives_date = true,
     DATE_PATTERN(MYSQL)},
    {"date_format", 2, 2, call_date_format, .signature = "date_format(date, 'yyyy-MM')",
     .summary = "A date, written by a Java or MySQL pattern", DATE_PATTERN(EITHER)},
    {"date_add", 2, 2, call_date_add, .signature = "date_add(date, days)",
     .summary = "The date so many days later", .gives_date = true},
    {"date_sub", 2, 2, call_date_sub, .signature = "date_sub(date, days)",
     .summary = "The date so many days earlier", .gives_date = true},
    {"datediff", 2, 2, call_datediff, .signature = "datediff(end, start)",
     .summary = "The days from one date to another"},
    {"regexp", 2, 2, call_regexp, .signature = "regexp('regex', value)",
     .summary = "Whether a regex is found in a value", .pattern_kind = ARGUMENT_REGEX},
    {"dq_number", 1, 1, .call = call_number},
    {"dq_instant", 1, 1, .call = call_instant},
    {"dq_within", 3, 3, .call = call_within},
};

const size_t sql_function_count = COUNT_OF(sql_functions);

const SqlFunction *sql_function_find(const char *name)
{
    for (size_t i = 0; i < sql_function_count; i++)
        if (text_same_name(sql_functions[i].name, name))
            return &sql_functions[i];
    return NULL;
}

bool sql_functions_add(sqlite3 *handle, const ConnectionOptions *options)
{
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    for (const SqlFunction *function = sql_functions; function < sql_functions + sql_function_count;
         function++)
        for (int count = function->least_arguments; count <= function->most_arguments; count++)
            if (sqlite3_create_function(handle, function->name, count, flags, (void *)options,
                                        function->call, NULL, NULL) != SQLITE_OK)
                return false;
    return true;
}
