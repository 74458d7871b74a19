/* Weighted least squares for parallel lines: one slope, and a level for each group of points. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { FIT_MAX_GROUPS = 24 };

typedef struct FitPoint {
    double x, y;
    double weight; /* the inverse of its variance; 0 leaves it out */
    int group;
} FitPoint;

typedef struct FitGroup {
    size_t count;
    double weight, x, y; /* the total, and the two means */
} FitGroup;

typedef struct Fit {
    FitGroup groups[FIT_MAX_GROUPS];
    double slope, x_spread;
    double variance;   /* about the lines, of a point with weight 1 */
    size_t parameters; /* the levels and the slope */
    size_t freedom;    /* the points beyond those; if 0, there is no variance */
} Fit;

Fit fit_lines(const FitPoint *points, size_t count);

/* The two below are for a point whose group is not empty. */
double fit_predict(const Fit *fit, const FitPoint *point);

/* The variance of that prediction, as a multiple of the fit's. */
double fit_uncertainty(const Fit *fit, const FitPoint *point);

/* The point without which the others fit best, or NULL. Of a group of two, neither can be told to
 * be the odd one. */
FitPoint *fit_oddest(const Fit *fit, FitPoint *points, size_t count);
