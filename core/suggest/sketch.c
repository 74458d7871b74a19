#include "core/suggest/sketch.h"

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/run/sample.h"
#include "core/suggest/words.h"
#include "core/suggest/writing.h"
#include "core/value/moment.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROWS = 8192,
    MOST_CELLS = 300000,
    RUN_LENGTH = 8,
    LONGEST_LISTED = 60,
    MOST_STAND_INS = 12,
    FIRST_YEAR = 1900,
    LAST_YEAR = 2100,
};

static const char IDENTIFIER_ENDS[] = "id key uuid guid pk fk sk no nr num number ref";
static const char TIME_WORDS[] = "date time timestamp datetime day dt ds pt ts at on created "
                                 "updated modified loaded epoch";

/* In order of preference. Numbers are left to ranges, and the others would fit by accident. */
static const char *const TELLING_FORMATS[] = {
    "email",
    "uuid",
    "ipv4",
    "ipv6",
    "date_minus_yyyymmdd",
    "date_and_time_24h",
    "date_and_time_milis",
    "date_iso_8601",
    "date_us",
    "date_cn",
    "time_24h",
    "percentage",
    "money_us",
    "money_gb",
    "money_eu",
    "money_cn",
    "money_jp",
    "idcard",
};

static bool is_nearly_all(size_t part, size_t whole)
{
    return part && 20 * part >= 19 * whole;
}

static const char *listed_text(Arena *arena, const Value *value)
{
    if (value->type == VALUE_INTEGER)
        return number_text(arena, number_integer(value->integer));
    return value->type == VALUE_TEXT && value->length <= LONGEST_LISTED &&
                   text_is_writable(value->bytes, value->length)
               ? arena_copy(arena, value->bytes, value->length)
               : NULL;
}

/* Gives whether the value is a stand-in, and notes each new spelling of one. */
static bool take_stand_in(Arena *arena, Sketch *sketch, const Value *value)
{
    if (value->type != VALUE_TEXT || sketch->column->key_position ||
        !text_is_stand_in(value->bytes, value->length))
        return false;
    FOR_EACH (known, &sketch->stand_ins)
        if (strlen(*known) == value->length && memcmp(*known, value->bytes, value->length) == 0)
            return true;
    if (sketch->stand_ins.count == MOST_STAND_INS)
        return false;
    LIST_PUSH(arena, &sketch->stand_ins, arena_copy(arena, value->bytes, value->length));
    return true;
}

static int by_frequency(const void *a, const void *b)
{
    const Kind *one = a, *other = b;
    if (one->count != other->count)
        return one->count > other->count ? -1 : 1;
    return one->first < other->first ? -1 : 1;
}

static bool is_sign(const Value *value, char sign)
{
    return value->type == VALUE_TEXT && value->length == 1 && *value->bytes == sign;
}

/* Where there is a plus, a dash is a minus and no stand-in. */
static bool holds_plus(const Sample *sample, size_t column)
{
    FOR_EACH (row, &sample->rows)
        if (is_sign(&(*row)[column], '+'))
            return true;
    return false;
}

static void sort_values(Arena *arena, Sketch *sketch, const Sample *sample, size_t column)
{
    Arena *scratch = arena_new();
    Map literals = {0};
    size_t last = SIZE_MAX;
    const bool has_signs = holds_plus(sample, column);
    sketch->kind_of_row = ARENA_ARRAY(arena, size_t, sketch->rows);
    for (size_t row = 0; row < sketch->rows; row++) {
        const Value *value = &sample->rows.items[row][column];
        const bool is_empty = value->type == VALUE_TEXT && !value->length;
        sketch->empty += is_empty;
        sketch->kind_of_row[row] = SIZE_MAX;
        if (is_empty || value->type == VALUE_NULL ||
            (!(has_signs && is_sign(value, '-')) && take_stand_in(arena, sketch, value)))
            continue;
        Buffer literal = {0};
        sql_add_value(&literal, value);
        const size_t kind =
            map_intern(scratch, &literals, buffer_finish(&literal, scratch), sketch->kinds.count);
        if (kind == sketch->kinds.count)
            LIST_PUSH(arena, &sketch->kinds,
                      (Kind){value, listed_text(arena, value), 0, sketch->values.count});
        sketch->kinds.items[kind].count++;
        sketch->kind_of_row[row] = kind;
        sketch->runs += kind != last;
        last = kind;
        LIST_PUSH(arena, &sketch->values, value);
    }
    if (sketch->kinds.count)
        qsort(sketch->kinds.items, sketch->kinds.count, sizeof(Kind), by_frequency);
    arena_free(scratch);
}

static bool fits_nearly_all(const Sketch *sketch, const Format *format)
{
    size_t fitting = sketch->values.count;
    FOR_EACH (kind, &sketch->kinds) {
        Digits digits;
        const Value text = value_as_text(kind->value, &digits);
        if (text.type != VALUE_TEXT || !format_fits(format, text.bytes, text.length))
            fitting -= kind->count;
        if (!is_nearly_all(fitting, sketch->values.count))
            return false;
    }
    return fitting;
}

static const Format *find_format(const Sketch *sketch)
{
    for (size_t i = 0; i < COUNT_OF(TELLING_FORMATS); i++)
        if (fits_nearly_all(sketch, format_find(TELLING_FORMATS[i])))
            return format_find(TELLING_FORMATS[i]);
    return NULL;
}

/* Many numbers read as instants, such as a telephone's, so those need a name that says so. */
static bool may_be_time(const Sketch *sketch, const Value *value, bool *is_compact)
{
    Digits digits;
    const Value text = value_as_text(value, &digits);
    Moment moment;
    Number number;
    *is_compact = text.type == VALUE_TEXT && moment_parse_compact(text.bytes, text.length, &moment);
    return !value_as_number(value, &number) || words_include(sketch->words, TIME_WORDS) ||
           strcasestr(sketch->column->type, "date") || strcasestr(sketch->column->type, "time") ||
           (*is_compact && !words_end_in(sketch->words, IDENTIFIER_ENDS) &&
            wall_to_civil(moment.wall).year >= FIRST_YEAR &&
            wall_to_civil(moment.wall).year <= LAST_YEAR);
}

static bool read_times(Sketch *sketch, const Zone *zone, Instant now)
{
    size_t times = 0, compact = 0, ahead = 0, with_time_of_day = 0;
    FOR_EACH (kind, &sketch->kinds) {
        Instant instant;
        bool is_compact;
        if (!may_be_time(sketch, kind->value, &is_compact) ||
            !value_as_instant(kind->value, zone, &instant))
            continue;
        sketch->oldest = times ? MIN(sketch->oldest, instant) : instant;
        sketch->newest = times ? MAX(sketch->newest, instant) : instant;
        const WallTime wall = zone_to_wall(zone, instant);
        times += kind->count;
        compact += is_compact ? kind->count : 0;
        ahead += instant > now + INSTANT_DAY ? kind->count : 0;
        with_time_of_day += wall != wall_midnight(wall);
    }
    sketch->is_day = !with_time_of_day;
    sketch->is_compact = is_nearly_all(compact, times);
    sketch->looks_ahead = 200 * ahead > times;
    return is_nearly_all(times, sketch->values.count);
}

/* Text with a leading zero is a code, which only looks like a number. */
static bool holds_numbers(const Sketch *sketch)
{
    size_t numbers = 0;
    FOR_EACH (kind, &sketch->kinds) {
        const Value *value = kind->value;
        Number number;
        if (!value_as_number(value, &number))
            continue;
        if (value->type == VALUE_TEXT && value->length > 1 && *value->bytes == '0' &&
            !number.is_real)
            return false;
        numbers += kind->count;
    }
    return is_nearly_all(numbers, sketch->values.count);
}

static Purpose find_purpose(Sketch *sketch, const Zone *zone, Instant now)
{
    if (read_times(sketch, zone, now))
        return PURPOSE_TIME;
    if (sketch->column->key_position || words_end_in(sketch->words, IDENTIFIER_ENDS))
        return PURPOSE_IDENTIFIER;
    return holds_numbers(sketch) ? PURPOSE_NUMBER : PURPOSE_TEXT;
}

static const char *take_sample(Arena *arena, Connection *connection, const Table *table,
                               Sample *sample)
{
    const size_t rows = MIN(MOST_ROWS, MOST_CELLS / sample->columns.count);
    const Scan scan = {.arena = arena,
                       .snapshot = snapshot_new(arena, connection, 1),
                       .table = table,
                       .from = table->sql,
                       .layout = layout_survey(arena, connection, table)};
    Selection selection = {0};
    if (scan.layout && scan.layout->rows > (int64_t)rows)
        selection.within = row_set_sample(arena, scan.layout, rows / RUN_LENGTH, RUN_LENGTH);
    return sample_gather(&scan, &selection, 2 * rows, sample);
}

const char *table_sketch(Arena *arena, Connection *connection, const Table *table, Instant now,
                         Sketches *sketches)
{
    Sample sample = {0};
    FOR_EACH (column, &table->columns) {
        if (column->hidden || text_is_blank(column->name) ||
            !text_is_writable(column->name, strlen(column->name)))
            continue;
        LIST_PUSH(arena, &sample.columns, column->name);
        LIST_PUSH(arena, sketches, (Sketch){column, .words = name_words(arena, column->name)});
    }
    const char *error =
        sample.columns.count ? take_sample(arena, connection, table, &sample) : NULL;
    for (size_t i = 0; !error && i < sketches->count; i++) {
        Sketch *sketch = &sketches->items[i];
        sketch->rows = sample.rows.count;
        sort_values(arena, sketch, &sample, i);
        sketch->purpose = find_purpose(sketch, connection_options(connection).zone, now);
        sketch->format = sketch->purpose == PURPOSE_TIME && sketch->is_compact &&
                                 fits_nearly_all(sketch, format_find("date_yyyymmdd"))
                             ? format_find("date_yyyymmdd")
                             : find_format(sketch);
    }
    return error;
}

Sketch *sketch_find(const Sketches *sketches, const char *name)
{
    FOR_EACH (sketch, sketches)
        if (text_same_name(sketch->column->name, name))
            return sketch;
    return NULL;
}
