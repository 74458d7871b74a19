#include "core/report/sparkline.h"

#include "core/base/display.h"

#include <math.h>

/* `height` runs from 0 to 1. A full block would touch the line above. */
static const char *mark(double height)
{
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    static const char *const ascii[] = {"_", ".", ".", "-", "=", "=", "^"};
    const size_t top = COUNT_OF(blocks) - 1;
    const size_t level = (size_t)lround(height * (double)top);
    return display_symbol(blocks[level], ascii[level]);
}

void sparkline_add(Buffer *out, const double *values, size_t count, size_t width)
{
    const size_t first = count - MIN(count, width);
    double low = INFINITY, high = -INFINITY;
    for (size_t i = first; i < count; i++) {
        if (isfinite(values[i])) {
            low = fmin(low, values[i] / 2); /* halved, so that the range cannot overflow */
            high = fmax(high, values[i] / 2);
        }
    }
    const double level_height = low == 0 ? 0 : 0.5;
    buffer_repeat(out, " ", width - (count - first));
    for (size_t i = first; i < count; i++) {
        const double height = high > low ? (values[i] / 2 - low) / (high - low) : level_height;
        buffer_add(out, isfinite(values[i]) ? mark(height) : " ");
    }
}
