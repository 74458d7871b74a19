#include "core/history/fit.h"

static void find_means(Fit *fit, const FitPoint *points, size_t count)
{
    for (const FitPoint *point = points; point < points + count; point++) {
        if (point->weight == 0)
            continue;
        FitGroup *group = &fit->groups[point->group];
        fit->parameters += group->count++ == 0;
        group->weight += point->weight;
        group->x += (point->x - group->x) * (point->weight / group->weight);
        group->y += (point->y - group->y) * (point->weight / group->weight);
    }
}

static void find_slope(Fit *fit, const FitPoint *points, size_t count)
{
    double covariance = 0;
    for (const FitPoint *point = points; point < points + count; point++) {
        const FitGroup *group = &fit->groups[point->group];
        const double x = point->x - group->x;
        fit->x_spread += point->weight * x * x;
        covariance += point->weight * x * (point->y - group->y);
    }
    fit->slope = fit->x_spread > 0 ? covariance / fit->x_spread : 0;
}

static double squared_miss(const Fit *fit, const FitPoint *point)
{
    const double miss = point->y - fit_predict(fit, point);
    return point->weight * miss * miss;
}

Fit fit_lines(const FitPoint *points, size_t count)
{
    Fit fit = {.parameters = 1};
    find_means(&fit, points, count);
    find_slope(&fit, points, count);
    size_t used = 0;
    double squares = 0;
    for (const FitPoint *point = points; point < points + count; point++) {
        used += point->weight > 0;
        squares += squared_miss(&fit, point);
    }
    if (used > fit.parameters) {
        fit.freedom = used - fit.parameters;
        fit.variance = squares / (double)fit.freedom;
    }
    return fit;
}

double fit_predict(const Fit *fit, const FitPoint *point)
{
    const FitGroup *group = &fit->groups[point->group];
    return group->y + fit->slope * (point->x - group->x);
}

double fit_uncertainty(const Fit *fit, const FitPoint *point)
{
    const FitGroup *group = &fit->groups[point->group];
    const double x = point->x - group->x;
    return 1 / group->weight + x * x / fit->x_spread;
}

FitPoint *fit_oddest(const Fit *fit, FitPoint *points, size_t count)
{
    FitPoint *oddest = NULL;
    double most = 0;
    for (FitPoint *point = points; point < points + count; point++) {
        if (point->weight == 0 || fit->groups[point->group].count <= 2)
            continue;
        const double leverage = point->weight * fit_uncertainty(fit, point);
        const double gain = squared_miss(fit, point) / (1 - leverage);
        if (gain > most) {
            most = gain;
            oddest = point;
        }
    }
    return oddest;
}
