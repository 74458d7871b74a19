#include "tui/widgets/meter.h"

#include <math.h>

enum { EIGHTHS = 8 };

static Pen take(Pen *pen, int width)
{
    return (Pen){.canvas = pen->canvas, .room = rect_cut_left(&pen->room, width)};
}

void meter_proportion(Pen *pen, Role role, double share, int width)
{
    static const char *const parts[EIGHTHS] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    Pen bar = take(pen, width);
    const int eighths = share > 0 ? (int)fmax(1, fmin(share, 1) * bar.room.width * EIGHTHS) : 0;
    pen_repeat(&bar, role, "█", eighths / EIGHTHS);
    pen_text(&bar, role, parts[eighths % EIGHTHS]);
}

void meter_progress(Pen *pen, double done, int width)
{
    Pen bar = take(pen, width);
    pen_repeat(&bar, ROLE_ACCENT, "█", (int)(fmin(fmax(done, 0), 1) * bar.room.width));
    pen_repeat(&bar, ROLE_MUTED, "░", bar.room.width);
}

void meter_sparkline(Pen *pen, Role role, const double *values, size_t count, int width)
{
    static const char *const levels[EIGHTHS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    Pen line = take(pen, width);
    const size_t first = count - MIN(count, (size_t)line.room.width);
    double low = INFINITY, high = -INFINITY;
    for (size_t i = first; i < count; i++)
        if (isfinite(values[i])) {
            low = fmin(low, values[i]);
            high = fmax(high, values[i]);
        }
    pen_skip(&line, line.room.width - (int)(count - first));
    for (size_t i = first; i < count; i++) {
        /* A steady series is drawn halfway up, unless it is steadily nothing. */
        const double steady = values[i] == 0 ? 0 : 0.45;
        const double height =
            high > low ? (values[i] / 2 - low / 2) / (high / 2 - low / 2) : steady;
        const bool shown = isfinite(values[i]) && isfinite(height);
        pen_text(&line, role, shown ? levels[lround(height * (EIGHTHS - 1))] : " ");
    }
}
