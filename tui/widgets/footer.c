#include "tui/widgets/footer.h"

enum { GAP = 2 };

static int hint_width(const KeyHint *hint)
{
    return text_columns(hint->key) + 1 + text_columns(hint->label) + GAP;
}

void footer_draw(Canvas *canvas, Rect area, const KeyHint *hints, size_t count)
{
    canvas_fill(canvas, area, ROLE_BAR);
    bool *dropped = ARENA_ARRAY(canvas->arena, bool, count);
    int excess = 1 - GAP - area.width;
    for (size_t i = 0; i < count; i++)
        excess += hint_width(&hints[i]);
    for (size_t i = count; i-- && excess > 0;)
        if (!hints[i].pinned) {
            dropped[i] = true;
            excess -= hint_width(&hints[i]);
        }
    for (size_t i = 0; i < count && excess > 0; i++)
        if (hints[i].pinned) {
            dropped[i] = true;
            excess -= hint_width(&hints[i]);
        }

    Pen pen = pen_at(canvas, area, 0);
    pen_skip(&pen, 1);
    for (size_t i = 0; i < count; i++) {
        if (dropped[i])
            continue;
        pen_text(&pen, ROLE_KEY, hints[i].key);
        pen_skip(&pen, 1);
        pen_text(&pen, ROLE_TEXT, hints[i].label);
        pen_skip(&pen, GAP);
    }
}
