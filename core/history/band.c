#include "core/history/band.h"

#include "core/history/fit.h"
#include "core/value/zone.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Half the band, in standard errors of the forecast. */
static const double band_width = 3;

/* What a model must gain, in -2 log likelihood, to earn each of its liberties. They are set by
 * the rates that test_band.c measures. */
static const double parameter_cost = 5, outlier_cost = 16, stepping_cost = 8;

/* Whole numbers that vary at all can be off by one, however rarely they have been. */
static const double whole_number_deviation = 0.35, real_precision = 1e-12;

enum { OUTLIERS_ONE_IN = 5, MIN_FREEDOM = 8, SATURDAY = 5 };

typedef enum Season { SEASON_NONE, SEASON_WEEKEND, SEASON_WEEKDAY, SEASON_HOUR } Season;

/* One way to explain a series. */
typedef struct Model {
    const char *pattern;
    Season season;
    bool steps; /* explains the changes between values, as suits a running total */
} Model;

static const Model models[] = {
    {"trend", SEASON_NONE, false},
    {"trend and weekends", SEASON_WEEKEND, false},
    {"trend and weekday", SEASON_WEEKDAY, false},
    {"trend and hour of day", SEASON_HOUR, false},
    {"the usual change between runs", SEASON_NONE, true},
    {"weekends and the usual change between runs", SEASON_WEEKEND, true},
    {"the weekday's usual change between runs", SEASON_WEEKDAY, true},
};

/* The observations, and after them the time to forecast. */
typedef struct Course {
    size_t count;
    double times[BAND_MAX_OBSERVATIONS + 1]; /* in usual intervals between runs */
    WallTime walls[BAND_MAX_OBSERVATIONS + 1];
    double values[BAND_MAX_OBSERVATIONS + 1];
    double least_variance;
} Course;

typedef struct ScoredBand {
    double cost;
    Band band;
} ScoredBand;

static int compare_reals(const void *a, const void *b)
{
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_reals);
    return values[count / 2];
}

static double usual_interval(const Observation *observations, size_t count)
{
    double intervals[BAND_MAX_OBSERVATIONS];
    for (size_t i = 1; i < count; i++)
        intervals[i - 1] = (double)(observations[i].time - observations[i - 1].time);
    return median(intervals, count - 1);
}

static double least_variance(const Observation *observations, size_t count)
{
    double sizes[BAND_MAX_OBSERVATIONS];
    bool are_whole = true, vary = false;
    for (size_t i = 0; i < count; i++) {
        sizes[i] = fabs(observations[i].value);
        are_whole = are_whole && sizes[i] == floor(sizes[i]);
        vary = vary || observations[i].value != observations[0].value;
    }
    const double deviation =
        fmax(median(sizes, count) * real_precision, are_whole && vary ? whole_number_deviation : 0);
    return fmax(deviation * deviation, DBL_MIN);
}

static Course course_of(const Observation *observations, size_t count, Instant time,
                        const Zone *zone)
{
    Course course = {.count = count, .least_variance = least_variance(observations, count)};
    const double interval = usual_interval(observations, count);
    for (size_t i = 0; i <= count; i++) {
        const Observation observation = i < count ? observations[i] : (Observation){time, 0};
        course.times[i] = (double)(observation.time - time) / interval;
        course.walls[i] = zone_to_wall(zone, observation.time);
        course.values[i] = observation.value;
    }
    return course;
}

static int group_of(Season season, WallTime wall)
{
    const int groups[] = {
        [SEASON_NONE] = 0,
        [SEASON_WEEKEND] = wall_weekday(wall) >= SATURDAY,
        [SEASON_WEEKDAY] = wall_weekday(wall),
        [SEASON_HOUR] = (int)((wall - wall_midnight(wall)) / INSTANT_HOUR),
    };
    return groups[season];
}

static double interval_before(const Course *course, size_t index)
{
    return course->times[index] - course->times[index - 1];
}

/* A step strays further the longer it takes, but a hasty one no less than a usual one. */
static double step_variance(const Course *course, size_t index)
{
    return fmax(1, interval_before(course, index));
}

static FitPoint point_of(const Course *course, const Model *model, size_t index)
{
    FitPoint point = {course->times[index], course->values[index], 1,
                      group_of(model->season, course->walls[index])};
    if (model->steps && index == 0) {
        point.weight = 0;
    } else if (model->steps) {
        const double interval = interval_before(course, index);
        point.y = (point.y - course->values[index - 1]) / interval;
        point.weight = interval * interval / step_variance(course, index);
    }
    return point;
}

static double variance_of(const Course *course, const Fit *fit)
{
    return fmax(fit->variance, course->least_variance);
}

/* The fewer points are left to check a liberty against, the more it costs. */
static double cost_of(const Course *course, const Model *model, const Fit *fit, size_t outliers)
{
    const double count = (double)course->count;
    double cost = count * log(variance_of(course, fit)) + parameter_cost * (double)fit->parameters +
                  outlier_cost * (double)outliers * count / (double)(fit->freedom + outliers);
    if (model->steps) {
        cost += stepping_cost;
        for (size_t i = 1; i < course->count; i++)
            cost += log(step_variance(course, i));
    }
    return cost;
}

static Band forecast(const Course *course, const Model *model, const Fit *fit,
                     const FitPoint *points)
{
    const size_t last = course->count - 1;
    const FitPoint *next = &points[last + 1];
    double expected = fit_predict(fit, next), former = expected;
    double error = sqrt(variance_of(course, fit) * (1 / next->weight + fit_uncertainty(fit, next)));
    if (model->steps) {
        const double interval = interval_before(course, last + 1);
        former = expected = course->values[last] + expected * interval;
        error *= interval;
        /* After an odd step, the series may stay where it is or go back. */
        if (points[last].weight == 0)
            former -=
                (points[last].y - fit_predict(fit, &points[last])) * interval_before(course, last);
    }
    return (Band){.expected = expected,
                  .low = fmin(expected, former) - band_width * error,
                  .high = fmax(expected, former) + band_width * error,
                  .pattern = model->pattern};
}

/* Sets aside one point after another, going on past those that gain nothing: outliers can hide
 * each other. */
static void try_model(const Course *course, const Model *model, ScoredBand *best)
{
    FitPoint points[BAND_MAX_OBSERVATIONS + 1];
    for (size_t i = 0; i <= course->count; i++)
        points[i] = point_of(course, model, i);
    for (size_t outliers = 0; outliers <= course->count / OUTLIERS_ONE_IN; outliers++) {
        const Fit fit = fit_lines(points, course->count);
        if (fit.freedom < MIN_FREEDOM || fit.groups[points[course->count].group].count == 0)
            return;
        const double cost = cost_of(course, model, &fit, outliers);
        if (cost < best->cost) {
            *best = (ScoredBand){cost, forecast(course, model, &fit, points)};
            best->band.outliers = outliers;
        }
        FitPoint *oddest = fit_oddest(&fit, points, course->count);
        if (!oddest)
            return;
        oddest->weight = 0;
    }
}

bool band_learn(const Observation *observations, size_t count, Instant time, const Zone *zone,
                Band *band)
{
    const Course course = course_of(observations, count, time, zone);
    ScoredBand best = {.cost = INFINITY};
    for (size_t i = 0; i < COUNT_OF(models); i++)
        try_model(&course, &models[i], &best);
    *band = best.band;
    return isfinite(best.cost) && isfinite(band->low) && isfinite(band->high);
}
