#include "tui/widgets/rows_view.h"

void rows_view_key(RowsView *view, const Sample *data, Key key)
{
    if (key == KEY_ENTER) {
        view->shows_record = !view->shows_record && data->rows.count;
        view->record_top = 0;
    } else if (!view->shows_record) {
        grid_key(&view->grid, data, key);
    } else if (key == KEY_LEFT || key == KEY_RIGHT) {
        grid_key(&view->grid, data, key == KEY_LEFT ? KEY_UP : KEY_DOWN);
    } else {
        scroll_key(&view->record_top, view->record_lines, view->height, key);
    }
}

bool rows_view_close_record(RowsView *view)
{
    bool was_open = view->shows_record;
    view->shows_record = false;
    return was_open;
}

const char *rows_view_position(Arena *arena, const RowsView *view, const Sample *data,
                               int64_t total)
{
    int64_t held = (int64_t)data->rows.count, row = (int64_t)view->grid.rows.selected + 1;
    return arena_printf(arena, "row %s of %s%s", text_grouped(arena, MIN(row, held)),
                        held < total ? "the first " : "", text_grouped(arena, held));
}

bool rows_view_nears_end(const RowsView *view, const Sample *data)
{
    return view->grid.rows.selected + (size_t)view->height >= data->rows.count;
}

void rows_view_draw(RowsView *view, Canvas *canvas, Rect area, const Sample *data, bool focused)
{
    size_t row = view->grid.rows.selected;
    view->height = area.height;
    if (view->shows_record && row < data->rows.count)
        view->record_lines = grid_draw_record(canvas, area, data, row, view->record_top);
    else
        grid_draw(&view->grid, canvas, area, data, focused);
}
