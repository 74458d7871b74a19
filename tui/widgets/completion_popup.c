#include "tui/widgets/completion_popup.h"

enum { TALLEST = 8, WIDEST = 60, WIDEST_LABEL = 36, GAP = 2, MEASURED = 200 };

/* Before a label: the border and the pointer. After the detail: a space and the border. */
enum { BEFORE = 2, AFTER = 2 };

void completion_popup_show(CompletionPopup *popup, const PopupItem *items, size_t count)
{
    *popup = (CompletionPopup){.items = items, .list = {.count = count, .height = TALLEST}};
}

bool completion_popup_is_open(const CompletionPopup *popup)
{
    return popup->list.count > 0;
}

PopupResult completion_popup_key(CompletionPopup *popup, Key key)
{
    if (!completion_popup_is_open(popup))
        return POPUP_IGNORED;
    ListView *list = &popup->list;
    switch (key) {
    case KEY_TAB:
        return POPUP_TAKEN;
    case KEY_ENTER:
        return popup->chosen ? POPUP_TAKEN : POPUP_IGNORED;
    case KEY_ESCAPE:
        completion_popup_show(popup, NULL, 0);
        return POPUP_HANDLED;
    case KEY_DOWN:
        list->selected = popup->chosen ? (list->selected + 1) % list->count : 0;
        break;
    case KEY_UP:
        list->selected = (list->selected + list->count - 1) % list->count;
        break;
    case KEY_PAGE_UP:
    case KEY_PAGE_DOWN:
        list_key(list, key);
        break;
    default:
        return POPUP_IGNORED;
    }
    popup->chosen = true;
    return POPUP_HANDLED;
}

static Rect place(Rect anchor, Rect bounds, int width, int height)
{
    const int below = bounds.y + bounds.height - anchor.y - 1, above = anchor.y - bounds.y;
    /* Above, it covers what was just typed, so it goes there only if little fits below. */
    const bool goes_above = below < MIN(height, 4) && above > below;
    height = MIN(height, goes_above ? above : below);
    const int x = MAX(bounds.x, MIN(anchor.x - BEFORE, bounds.x + bounds.width - width));
    return rect_intersect((Rect){x, goes_above ? anchor.y - height : anchor.y + 1, width, height},
                          bounds);
}

void completion_popup_draw(CompletionPopup *popup, Canvas *canvas, Rect anchor, Rect bounds)
{
    ListView *list = &popup->list;
    int label_width = 0, detail_width = 0;
    for (size_t i = 0; i < MIN(list->count, MEASURED); i++) {
        const int label = text_columns(popup->items[i].label);
        const int detail = popup->items[i].detail ? text_columns(popup->items[i].detail) + GAP : 0;
        label_width = MAX(label_width, label);
        detail_width = MAX(detail_width, detail);
    }
    label_width = MIN(label_width, MAX(WIDEST_LABEL, WIDEST - BEFORE - AFTER - detail_width));
    const int width = MIN(BEFORE + label_width + detail_width + AFTER, WIDEST);
    const Rect area = place(anchor, bounds, width, (int)MIN(list->count, TALLEST) + 2);
    if (!list->count || area.height < 3)
        return;

    canvas_fill(canvas, area, ROLE_POPUP);
    /* It changes with every key, and a border in the look of plain text costs the fewest bytes. */
    const Rect inside = canvas_box(canvas, area, ROLE_TEXT, NULL);
    list_layout(list, list->count, inside.height);
    for (size_t i = list->top; i < list_end(list); i++) {
        const PopupItem *item = &popup->items[i];
        Pen pen = list_row(list, canvas, inside, i, popup->chosen);
        rect_cut_right(&pen.room, 1);
        pen_column(&pen, item->role, item->label, label_width);
        pen_skip(&pen, GAP);
        pen_text(&pen, ROLE_MUTED, item->detail ? item->detail : "");
    }
    scrollbar_draw(canvas, inside, list->top, list->count);
}
