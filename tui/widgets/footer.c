#include "tui/widgets/footer.h"

enum { GAP = 2 };

static int hint_width(const KeyHint *hint)
{
    return text_columns(hint->key) + 1 + text_columns(hint->label) + GAP;
}

/* In the order in which hints are given up. */
typedef enum Worth { WORTH_PLAIN, WORTH_PINNED, WORTH_FIRST, WORTH_HELP, WORTH_COUNT } Worth;

static Worth worth_of(const KeyHint *hints, size_t index)
{
    if (hints[index].pinned && text_equal(hints[index].label, "help"))
        return WORTH_HELP;
    return !index ? WORTH_FIRST : hints[index].pinned ? WORTH_PINNED : WORTH_PLAIN;
}

void footer_draw(Canvas *canvas, Rect area, const KeyHint *hints, size_t count)
{
    canvas_fill(canvas, area, ROLE_BAR);
    bool *dropped = ARENA_ARRAY(canvas->arena, bool, count);
    int excess = 1 - GAP - area.width;
    for (size_t i = 0; i < count; i++)
        excess += hint_width(&hints[i]);
    for (Worth worth = WORTH_PLAIN; worth < WORTH_COUNT; worth++)
        for (size_t i = count; i-- && excess > 0;)
            if (worth_of(hints, i) == worth) {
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
