#include "tui/widgets/meter.h"

#include "core/report/sparkline.h"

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
    Pen line = take(pen, width);
    Buffer marks = {0};
    sparkline_add(&marks, values, count, (size_t)line.room.width);
    pen_text(&line, role, buffer_text(&marks));
    buffer_done(&marks);
}
