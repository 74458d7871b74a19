#include "core/run/baseline.h"

#include "core/base/text.h"
#include "core/history/band.h"
#include "core/history/drift.h"
#include "core/run/verdict.h"
#include "core/value/zone.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_DIGITS = 4, MOST_DIGITS = 11 };

typedef struct Comparing {
    Arena *arena;
    Result *result;
    const Past *past;
    const Record *now;
} Comparing;

static Number number_of(const Record *record)
{
    Number number = {0};
    value_as_number(&record->value, &number);
    return number;
}

static Records earlier(const Comparing *comparing, Instant from, Instant before, size_t limit)
{
    const RecordQuery query = {.series = comparing->past->series,
                               .from = from,
                               .before = MIN(before, comparing->now->trigger),
                               .except = comparing->now->slice,
                               .schemas = comparing->now->value.type == VALUE_BLOB,
                               .limit = limit};
    return history_records(comparing->arena, comparing->past->history, query);
}

static Records latest(const Comparing *comparing, size_t limit)
{
    return earlier(comparing, INT64_MIN, INT64_MAX, limit);
}

/* This time of day, so many calendar days ago. */
static WallTime days_ago(const Comparing *comparing, int days)
{
    WallTime wall = zone_to_wall(comparing->past->zone, comparing->now->trigger);
    return wall_add(&wall, -(int64_t)days, INSTANT_DAY) ? wall : WALL_FIRST;
}

static Records on_days(const Comparing *comparing, WallTime first, WallTime last)
{
    const Zone *zone = comparing->past->zone;
    return earlier(comparing, zone_to_instant(zone, wall_midnight(first)),
                   zone_to_instant(zone, wall_midnight(last) + INSTANT_DAY), 0);
}

static const char *day_text(const Comparing *comparing, WallTime wall)
{
    const Civil civil = wall_to_civil(wall);
    return arena_printf(comparing->arena, "%04d-%02d-%02d", civil.year, civil.month, civil.day);
}

static const char *time_text(const Comparing *comparing, const Record *record)
{
    const WallTime wall = zone_to_wall(comparing->past->zone, record->trigger);
    const Civil civil = wall_to_civil(wall);
    return arena_printf(comparing->arena, "%s %02d:%02d", day_text(comparing, wall), civil.hour,
                        civil.minute);
}

/* A value of the metric, with the digits that it takes to see a difference of `grain`. */
static const char *metric_text(const Comparing *comparing, Number number, double grain)
{
    Arena *arena = comparing->arena;
    const Unit unit = comparing->result->check->rule->metric->unit;
    const char *suffix = unit == UNIT_PERCENT ? "%" : unit == UNIT_SECONDS ? "s" : "";
    if (number.is_real) {
        const double size = fabs(number.real);
        const double wanted = grain > 0 ? 2 + log10(size / grain) : 0;
        const int digits = (int)fmin(fmax(wanted, FEWEST_DIGITS), MOST_DIGITS);
        if (size >= 1e18 || (size < pow(10, digits - 1) && size != floor(size)))
            return arena_printf(arena, "%.*g%s", digits, number.real, suffix);
        number = number_integer(llround(number.real));
    }
    return arena_printf(arena, "%s%s", text_grouped(arena, number.integer), suffix);
}

static void skip(const Comparing *comparing, const char *why)
{
    verdict_withhold(comparing->arena, comparing->result, STATUS_SKIP, why);
}

static Number difference(Number now, Number base)
{
    int64_t exact;
    if (!now.is_real && !base.is_real && !__builtin_sub_overflow(now.integer, base.integer, &exact))
        return number_integer(exact);
    const double real = number_as_double(now);
    return number_real(verdict_compare(number_real(real), base) ? real - number_as_double(base)
                                                                : 0);
}

static Number change_from(const Comparing *comparing, Number base)
{
    const Number change = difference(number_of(comparing->now), base);
    if (!comparing->result->check->rule->baseline.percent)
        return change;
    const double size = number_as_double(change);
    return number_real(size == 0 ? 0 : 100 * size / fabs(number_as_double(base)));
}

/* Gives the note that explains it. */
static const char *judge_change(const Comparing *comparing, Result *result, Number base,
                                const char *source)
{
    Arena *arena = comparing->arena;
    const Number now = number_of(comparing->now);
    verdict_judge(arena, result, change_from(comparing, base));
    const double grain = fabs(number_as_double(difference(now, base)));
    return arena_printf(arena, "%s against %s %s", metric_text(comparing, now, grain),
                        metric_text(comparing, base, grain), source);
}

static const char *judge_against(const Comparing *comparing, Result *result, const Record *base)
{
    return judge_change(comparing, result, number_of(base),
                        arena_printf(comparing->arena, "at %s", time_text(comparing, base)));
}

static void add_note(const Comparing *comparing, const char *note)
{
    LIST_PUSH(comparing->arena, &comparing->result->notes, note);
}

static void judge_schema(const Comparing *comparing, const Record *previous)
{
    const Drift drift = schema_drift(comparing->arena, &previous->value, &comparing->now->value);
    verdict_judge_changes(comparing->arena, comparing->result, drift.changes);
    FOR_EACH (description, &drift.descriptions)
        add_note(comparing, *description);
}

static void judge_previous(const Comparing *comparing)
{
    const Records previous = latest(comparing, 1);
    if (previous.count == 0)
        skip(comparing, "there is no earlier result to compare with");
    else if (comparing->now->value.type == VALUE_BLOB)
        judge_schema(comparing, previous.items);
    else
        add_note(comparing, judge_against(comparing, comparing->result, previous.items));
}

/* The result of that day which is nearest in time of day; NULL if the day has none. */
static const Record *nearest(const Comparing *comparing, WallTime wanted)
{
    const Records day = on_days(comparing, wanted, wanted);
    const Record *best = NULL;
    int64_t least = INT64_MAX;
    FOR_EACH (record, &day) {
        const int64_t distance =
            llabs(zone_to_wall(comparing->past->zone, record->trigger) - wanted);
        if (distance < least) {
            least = distance;
            best = record;
        }
    }
    return best;
}

static void judge_days_ago(const Comparing *comparing)
{
    Arena *arena = comparing->arena;
    Result worst = {.status = STATUS_SKIP};
    Strings notes = {0}, lacking = {0};
    FOR_EACH (days, &comparing->result->check->rule->baseline.days) {
        const WallTime then = days_ago(comparing, *days);
        const Record *base = nearest(comparing, then);
        if (!base) {
            LIST_PUSH(arena, &lacking, day_text(comparing, then));
            continue;
        }
        Result one = *comparing->result;
        LIST_PUSH(arena, &notes, judge_against(comparing, &one, base));
        if (one.status < worst.status)
            worst = one;
    }
    const char *gap = arena_printf(arena, "there is no result of %s to compare with",
                                   text_join(arena, &lacking, " or "));
    if (notes.count == 0) {
        skip(comparing, gap);
        return;
    }
    *comparing->result = worst;
    FOR_EACH (note, &notes)
        add_note(comparing, *note);
    if (lacking.count)
        add_note(comparing, gap);
}

static void judge_average(const Comparing *comparing)
{
    Arena *arena = comparing->arena;
    const WallTime first =
        days_ago(comparing, comparing->result->check->rule->baseline.days.items[0]);
    const Records records = on_days(comparing, first, days_ago(comparing, 1));
    if (records.count == 0) {
        skip(comparing,
             arena_printf(arena, "there is no result from %s to %s to compare with",
                          day_text(comparing, first), day_text(comparing, days_ago(comparing, 1))));
        return;
    }
    long double sum = 0;
    FOR_EACH (record, &records)
        sum += number_as_double(number_of(record));
    const char *source = arena_printf(arena, "on average over %s since %s",
                                      text_counted(arena, (int64_t)records.count, "result"),
                                      day_text(comparing, first));
    const Number mean = number_real((double)(sum / (long double)records.count));
    add_note(comparing, judge_change(comparing, comparing->result, mean, source));
}

static void judge_within(const Comparing *comparing, Band band, size_t count)
{
    Arena *arena = comparing->arena;
    Result *result = comparing->result;
    if (result->check->rule->metric->unit == UNIT_COUNT) {
        band.low = band.low > 0 ? ceil(band.low) : 0;
        band.high = fmax(floor(band.high), band.low);
        band.expected = fmax(round(band.expected), band.low);
    }
    result->has_band = true;
    result->band_low = band.low;
    result->band_high = band.high;
    verdict_judge(arena, result, number_of(comparing->now));
    const double value = number_as_double(result->value), width = band.high - band.low;
    const bool is_outside = !(value >= band.low && value <= band.high);
    if (is_outside)
        result->status = STATUS_FAIL;
    if (is_outside || result->status == STATUS_PASS)
        result->threshold = arena_printf(arena, "between %s and %s",
                                         metric_text(comparing, number_real(band.low), width),
                                         metric_text(comparing, number_real(band.high), width));
    const char *outliers = text_counted(arena, (int64_t)band.outliers, "outlier");
    add_note(comparing,
             arena_printf(arena, "expected %s from %zu results%s, allowing for %s",
                          metric_text(comparing, number_real(band.expected), width), count,
                          band.outliers ? arena_printf(arena, " less %s", outliers) : "",
                          band.pattern));
}

static void judge_band(const Comparing *comparing)
{
    const Records records = latest(comparing, BAND_MAX_OBSERVATIONS);
    if (records.count < BAND_MIN_OBSERVATIONS) {
        skip(comparing, arena_printf(comparing->arena,
                                     "anomaly detection needs %d earlier results and has %zu%s",
                                     BAND_MIN_OBSERVATIONS, records.count,
                                     comparing->now->slice ? "; dqmon backfill can add them" : ""));
        return;
    }
    Observation observations[BAND_MAX_OBSERVATIONS];
    for (size_t i = 0; i < records.count; i++)
        observations[i] =
            (Observation){records.items[i].trigger, number_as_double(number_of(&records.items[i]))};
    Band band;
    if (band_learn(observations, records.count, comparing->now->trigger, comparing->past->zone,
                   &band))
        judge_within(comparing, band, records.count);
    else
        verdict_withhold(comparing->arena, comparing->result, STATUS_ERROR,
                         "the earlier results are too large to learn a band from");
}

void baseline_judge(Arena *arena, Result *result, const Past *past, const Record *record)
{
    static void (*const judges[])(const Comparing *) = {
        [BASELINE_PREVIOUS] = judge_previous,
        [BASELINE_DAYS_AGO] = judge_days_ago,
        [BASELINE_AVERAGE] = judge_average,
        [BASELINE_BAND] = judge_band,
    };
    judges[result->check->rule->baseline.kind](&(Comparing){arena, result, past, record});
}
