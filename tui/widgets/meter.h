/* Figures drawn within one row. Each uses `width` columns of the pen's room. */
#pragma once

#include "tui/term/canvas.h"

/* A share from 0 to 1, as a bar. Any share above 0 shows. */
void meter_proportion(Pen *pen, Role role, double share, int width);

/* The same on a track, so that what is left shows too. */
void meter_progress(Pen *pen, double done, int width);

/* The last `width` values, ending at the right. NAN is a gap. */
void meter_sparkline(Pen *pen, Role role, const double *values, size_t count, int width);
