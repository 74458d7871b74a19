#include "core/history/band.h"
#include "core/value/zone.h"
#include "tests/support/testing.h"

#include <math.h>

enum { TRIALS = 400 };

static const Instant monday = 20003 * INSTANT_DAY + 8 * INSTANT_HOUR;
static const double level = 1000, deviation = 10;

typedef enum Cycle { CYCLE_NONE, CYCLE_WEEKENDS, CYCLE_SUNDAYS, CYCLE_WEEKDAYS, CYCLE_HOURS } Cycle;

typedef struct Shape {
    const char *name;
    size_t count;
    double trend; /* in deviations for each run */
    size_t outliers;
    Cycle cycle;
    bool hourly, gaps, accumulates;
    double least_caught; /* where 95% is out of reach */
} Shape;

static double uniform(Random *random)
{
    return ((double)random_below(random, 1 << 30) + 0.5) / (1 << 30);
}

static double normal(Random *random)
{
    const double radius = sqrt(-2 * log(uniform(random)));
    return radius * cos(2 * M_PI * uniform(random));
}

static double either_sign(Random *random)
{
    return random_below(random, 2) ? 1 : -1;
}

static double cycle_at(Cycle cycle, Instant time)
{
    static const double by_weekday[] = {120, 40, 0, -30, 200, -300, -450};
    const int weekday = wall_weekday(time);
    const double effects[] = {
        [CYCLE_NONE] = 0,
        [CYCLE_WEEKENDS] = weekday >= 5 ? -400 : 0,
        [CYCLE_SUNDAYS] = weekday == 6 ? -400 : 0,
        [CYCLE_WEEKDAYS] = by_weekday[weekday],
        [CYCLE_HOURS] = 300 * sin(2 * M_PI * (double)(time % INSTANT_DAY) / INSTANT_DAY),
    };
    return effects[cycle];
}

/* Fills in `count` observations and one more, whose value without its noise it gives. */
static double generate(const Shape *shape, Random *random, Observation *series)
{
    const Instant interval = shape->hourly ? INSTANT_HOUR : INSTANT_DAY;
    const Instant start = monday + (Instant)random_below(random, 168) * interval;
    double mean = 0, total = 0;
    for (size_t run = 0, kept = 0; kept <= shape->count; run++) {
        const Instant time = start + (Instant)run * interval;
        mean =
            total + level + shape->trend * deviation * (double)run + cycle_at(shape->cycle, time);
        const double value = mean + deviation * normal(random);
        total = shape->accumulates ? value : 0;
        if (!shape->gaps || random_below(random, 5))
            series[kept++] = (Observation){time, value};
    }
    for (size_t i = 0; i < shape->outliers; i++) {
        const double size = (6 + 30 * uniform(random)) * deviation;
        series[random_below(random, shape->count)].value += either_sign(random) * size;
    }
    return mean;
}

static Band band_after(const Observation *series, size_t count)
{
    Band band;
    assert_true(band_learn(series, count, series[count].time, zone_utc(), &band));
    return band;
}

/* The chance that a value with this mean and the usual noise falls outside the band. */
static double chance_outside(const Band *band, double mean)
{
    const double scale = deviation * M_SQRT2;
    return (erfc((mean - band->low) / scale) + erfc((band->high - mean) / scale)) / 2;
}

static void false_alarms_are_rare_and_jumps_are_caught(void **state)
{
    static const Shape shapes[] = {
        {"flat", .count = 60},
        {"trending", .count = 60, .trend = 1.5},
        {"slowly trending", .count = 60, .trend = -0.05},
        {"weekends", .count = 60, .cycle = CYCLE_WEEKENDS},
        {"sundays", .count = 60, .cycle = CYCLE_SUNDAYS},
        {"weekly", .count = 60, .cycle = CYCLE_WEEKDAYS},
        {"outliers", .count = 60, .outliers = 5},
        {"everything", .count = 60, .trend = 1, .cycle = CYCLE_WEEKDAYS, .outliers = 3,
         .gaps = true},
        {"hourly", .count = 60, .trend = 0.3, .hourly = true},
        {"hourly cycle", .count = 60, .cycle = CYCLE_HOURS, .hourly = true},
        {"running total", .count = 60, .cycle = CYCLE_WEEKENDS, .accumulates = true},
        {"even running total", .count = 60, .accumulates = true},
        {"month weekly", .count = 30, .cycle = CYCLE_WEEKDAYS},
        {"short flat", .count = 21},
        {"short trending", .count = 21, .trend = 1.5},
        {"short hourly", .count = 21, .hourly = true},
        {"short gaps", .count = 21, .trend = 1, .gaps = true},
        {"short weekends", .count = 21, .cycle = CYCLE_WEEKENDS},
        {"short outliers", .count = 21, .outliers = 2},
        {"short slow trend", .count = 21, .trend = 0.07},
        /* Three of each weekday and a slope leave even an exact t test at 94%. */
        {"short weekly", .count = 21, .cycle = CYCLE_WEEKDAYS, .least_caught = 92},
    };
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        Random random = {20250615};
        double alarms = 0, caught = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            Observation series[BAND_MAX_OBSERVATIONS + 1];
            const double mean = generate(shape, &random, series);
            const Band band = band_after(series, shape->count);
            alarms += 100 * chance_outside(&band, mean) / TRIALS;
            caught +=
                100 * chance_outside(&band, mean + either_sign(&random) * 6 * deviation) / TRIALS;
        }
        print_message("%-20s %5.2f%% false alarms, %5.1f%% caught\n", shape->name, alarms, caught);
        assert_true(alarms < 1);
        assert_true(caught > (shape->least_caught > 0 ? shape->least_caught : 95));
    }
}

static void fill_daily(Observation *series, size_t count, double value)
{
    for (size_t i = 0; i <= count; i++)
        series[i] = (Observation){monday + (Instant)i * INSTANT_DAY, value};
}

static bool holds(Band band, double value)
{
    return band.low <= value && value <= band.high;
}

static void a_constant_series_allows_only_its_value(void **state)
{
    static const double constants[] = {0, 7, -0.1, 1e9, 1e-9};
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        for (size_t count = BAND_MIN_OBSERVATIONS; count <= BAND_MAX_OBSERVATIONS; count++) {
            Observation series[BAND_MAX_OBSERVATIONS + 1];
            fill_daily(series, count, constants[i]);
            const Band band = band_after(series, count);
            assert_true(holds(band, constants[i]));
            assert_false(holds(band, constants[i] * (1 + 1e-9) + 1e-100));
        }
    }
}

static void earlier_outliers_do_not_widen_a_constant_band(void **state)
{
    Observation series[31];
    fill_daily(series, 30, 500);
    series[4].value = 0;
    series[17].value = 1e12;
    series[29].value = 900;
    const Band band = band_after(series, 30);
    assert_int_equal(band.outliers, 3);
    assert_true(holds(band, 500));
    assert_false(holds(band, 502) || holds(band, 498));
}

static void a_count_that_is_seldom_one_may_be_one_again(void **state)
{
    Observation series[41];
    fill_daily(series, 40, 0);
    series[9].value = series[24].value = 1;
    assert_true(holds(band_after(series, 40), 1));
    assert_false(holds(band_after(series, 40), 2));
}

static void a_lasting_shift_becomes_normal_within_a_week(void **state)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Observation series[BAND_MAX_OBSERVATIONS + 1];
        generate(&(Shape){.count = 60}, &(Random){seed}, series);
        for (size_t i = 53; i < 60; i++)
            series[i].value += 500;
        const Band band = band_after(series, 60);
        assert_true(holds(band, level + 500));
        assert_false(holds(band, level));
    }
}

static void weekdays_are_those_of_the_zone(void **state)
{
    const Zone *auckland = zone_find("Pacific/Auckland");
    Observation series[34];
    for (size_t i = 0; i < COUNT_OF(series); i++) {
        const Instant time = monday - 12 * INSTANT_HOUR + (Instant)i * INSTANT_DAY;
        series[i] = (Observation){time, (i % 7 >= 5 ? 200 : 1000) + (double)(i * 7 % 11)};
    }
    Band band;
    assert_true(band_learn(series, 33, series[33].time, auckland, &band));
    assert_string_equal(band.pattern, "trend and weekends");
    assert_true(holds(band, 205));
    assert_false(holds(band, 1005));
}

static void values_that_overflow_give_no_band(void **state)
{
    Observation series[22];
    fill_daily(series, 21, 1e300);
    Band band;
    assert_false(band_learn(series, 21, series[21].time, zone_utc(), &band));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(false_alarms_are_rare_and_jumps_are_caught),
        cmocka_unit_test(a_constant_series_allows_only_its_value),
        cmocka_unit_test(earlier_outliers_do_not_widen_a_constant_band),
        cmocka_unit_test(a_count_that_is_seldom_one_may_be_one_again),
        cmocka_unit_test(a_lasting_shift_becomes_normal_within_a_week),
        cmocka_unit_test(weekdays_are_those_of_the_zone),
        cmocka_unit_test(values_that_overflow_give_no_band),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
