#include "core/report/figure.h"

#include "core/base/display.h"
#include "core/run/verdict.h"
#include "core/value/quantity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Digits beyond the usual, after which any two reals differ. */
enum { MOST_DETAIL = 17 };

/* Rounded text, and the number that a reader takes it for. */
typedef struct Rounded {
    const char *text;
    Number shown;
} Rounded;

typedef struct Scale {
    const char *name;
    double size;
} Scale;

/* With `decimals`, or more where that leaves fewer than two significant digits. */
static Rounded decimal_figure(Arena *arena, Number number, int decimals)
{
    if (!number.is_real)
        return (Rounded){text_grouped(arena, number.integer), number};
    const double size = fabs(number.real);
    if (!isfinite(size))
        return (Rounded){number.real < 0 ? "-Inf" : isnan(size) ? "NaN" : "Inf", number};
    if (size == 0)
        return (Rounded){"0", number};
    if (size >= 1e15 || size < 1e-6) {
        const char *text = arena_printf(arena, "%.*g", decimals + 2, number.real);
        return (Rounded){text, number_real(strtod(text, NULL))};
    }
    if (size < 1)
        decimals += (int)-floor(log10(size)) - (decimals > 1);
    char *plain = arena_printf(arena, "%.*f", decimals, size), *fraction;
    const double shown = copysign(strtod(plain, NULL), number.real);
    const int64_t whole = strtoll(plain, &fraction, 10);
    for (size_t end = strlen(fraction); end && strchr("0.", fraction[end - 1]);)
        fraction[--end] = '\0';
    return (Rounded){
        arena_printf(arena, "%s%s%s", shown < 0 ? "-" : "", text_grouped(arena, whole), fraction),
        number_real(shown)};
}

static Rounded with_suffix(Arena *arena, Rounded figure, const char *suffix)
{
    return (Rounded){arena_printf(arena, "%s%s", figure.text, suffix), figure.shown};
}

/* The two largest units, and one more for each level of detail. */
static Rounded duration_figure(Arena *arena, Number number, int detail)
{
    static const Scale scales[] = {{"d", 86400}, {"h", 3600}, {"m", 60}, {"s", 1}};
    const double seconds = number_as_double(number);
    double rest = fabs(seconds);
    if (rest < 60 || !(rest < 1e15) || detail > 2)
        return with_suffix(arena, decimal_figure(arena, number, 1 + detail), "s");
    Strings parts = {0};
    int units = 0;
    for (size_t i = 0; i < COUNT_OF(scales) && units < 2 + detail; i++) {
        const int64_t count = (int64_t)(rest / scales[i].size);
        rest -= (double)count * scales[i].size;
        if (count)
            LIST_PUSH(arena, &parts,
                      arena_printf(arena, "%s%s", text_grouped(arena, count), scales[i].name));
        units += parts.count > 0;
    }
    return (Rounded){
        arena_printf(arena, "%s%s", seconds < 0 ? "-" : "", text_join(arena, &parts, " ")),
        number_real(seconds - copysign(rest, seconds))};
}

static Rounded size_figure(Arena *arena, Number number, int detail)
{
    const double bytes = number_as_double(number);
    const char *text = byte_size_text(arena, fabs(bytes));
    int64_t shown;
    if (detail || fabs(bytes) < 1000 || !byte_size_parse(text, strlen(text), &shown))
        return with_suffix(arena, decimal_figure(arena, number, detail), " B");
    return (Rounded){arena_printf(arena, "%s%s", bytes < 0 ? "-" : "", text),
                     number_integer(bytes < 0 ? -shown : shown)};
}

static Rounded figure_in_detail(Arena *arena, Number number, Unit unit, int detail)
{
    if (unit == UNIT_SECONDS)
        return duration_figure(arena, number, detail);
    if (unit == UNIT_BYTES)
        return size_figure(arena, number, detail);
    if (unit == UNIT_PERCENT)
        return with_suffix(arena, decimal_figure(arena, number, 1 + detail), "%");
    return decimal_figure(arena, number, 2 + detail);
}

typedef LIST(Number) Marks;

static int side_of(Number number, Number mark)
{
    const int order = verdict_compare(number, mark);
    return (order > 0) - (order < 0);
}

/* The shortest figure that is on the same side of every mark as the number itself. */
static const char *telling_text(Arena *arena, Number number, Unit unit, Marks *marks)
{
    if (unit == UNIT_PERCENT)
        LIST_PUSH(arena, marks, number_integer(100));
    for (int detail = 0;; detail++) {
        const Rounded figure = figure_in_detail(arena, number, unit, detail);
        bool misleads = false;
        FOR_EACH (mark, marks)
            misleads |= side_of(figure.shown, *mark) != side_of(number, *mark);
        if (!misleads || detail == MOST_DETAIL)
            return figure.text;
    }
}

const char *figure_text(Arena *arena, Number number, Unit unit)
{
    return telling_text(arena, number, unit, &(Marks){0});
}

const char *figure_of_result(Arena *arena, const Result *result)
{
    if (!result->has_value)
        return "";
    const BoundRule *rule = result->check->rule;
    const Thresholds lists[] = {rule->assertion_holds, rule->fail, rule->warn, rule->pass};
    Marks marks = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH (threshold, &lists[i]) {
            LIST_PUSH(arena, &marks, threshold->low);
            LIST_PUSH(arena, &marks, threshold->high);
        }
    }
    if (result->has_band) {
        LIST_PUSH(arena, &marks, number_real(result->band_low));
        LIST_PUSH(arena, &marks, number_real(result->band_high));
    }
    const char *text = telling_text(arena, result->value, bound_rule_unit(rule), &marks);
    const BaselineKind baseline = rule->baseline.kind;
    const bool is_change =
        baseline != BASELINE_NONE && baseline != BASELINE_BAND && rule->metric->unit != UNIT_NONE;
    return is_change && number_as_double(result->value) > 0 ? arena_printf(arena, "+%s", text)
                                                            : text;
}

const char *figure_threshold(Arena *arena, const Result *result)
{
    const Thresholds *own = &result->check->rule->assertion_holds;
    const char *text = result->threshold ? result->threshold : "";
    const bool is_unmet =
        result->status == STATUS_FAIL && own->count && text_equal(text, own->items[0].text);
    return is_unmet ? arena_printf(arena, "expected %s", text) : text;
}

static const char *figure_share(Arena *arena, int64_t part, int64_t whole)
{
    const double share = whole ? 100 * (double)part / (double)whole : 0;
    return figure_text(arena, number_real(share), UNIT_PERCENT);
}

const char *figure_matched(Arena *arena, int64_t matched, int64_t total)
{
    return arena_printf(arena, "%s of %s (%s)", text_grouped(arena, matched),
                        text_counted(arena, total, "row"), figure_share(arena, matched, total));
}

const char *figure_instant(Arena *arena, Instant instant, const Zone *zone)
{
    const char *text = instant_text(arena, instant, zone);
    const char *time = strchr(text, 'T') + 1, *offset = time + strcspn(time, "Z+-");
    const char *end = strncmp(time + strlen("hh:mm"), ":00", 3) ? time + strlen("hh:mm:ss")
                                                                : time + strlen("hh:mm");
    return arena_printf(arena, "%.*s %.*s %s", (int)(time - 1 - text), text, (int)(end - time),
                        time, *offset == 'Z' ? "UTC" : offset);
}

void buffer_add_number(Buffer *out, Number number)
{
    Arena *scratch = arena_new();
    buffer_add(out, number_text(scratch, number));
    arena_free(scratch);
}

const char *figure_of_value(Arena *arena, const Value *value, size_t width)
{
    Buffer text = {0};
    if (value->type == VALUE_TEXT) {
        display_add(&text, value->bytes, value->length, width);
        return buffer_finish(&text, arena);
    }
    if (value->type == VALUE_NULL) {
        buffer_add(&text, "NULL");
    } else if (value->type == VALUE_BLOB) {
        buffer_add(&text, "x'");
        buffer_add_hex(&text, value->bytes, MIN(value->length, width));
        buffer_add_char(&text, '\'');
    } else {
        Digits digits;
        const Value number = value_as_text(value, &digits);
        buffer_add_bytes(&text, number.bytes, number.length);
    }
    return display_clip(arena, buffer_finish(&text, arena), width);
}

const char *status_mark(Status status)
{
    static const char *const marks[][2] = {
        [STATUS_ERROR] = {"?", "?"}, [STATUS_FAIL] = {"✗", "x"}, [STATUS_WARN] = {"!", "!"},
        [STATUS_PASS] = {"✓", "+"},  [STATUS_SKIP] = {"–", "-"},
    };
    return display_symbol(marks[status][0], marks[status][1]);
}
