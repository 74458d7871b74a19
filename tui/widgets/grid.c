#include "tui/widgets/grid.h"

#include "core/report/figure.h"
#include "tui/widgets/paragraph.h"

#include <string.h>

enum { GAP = 2, WIDEST_COLUMN = 32, NARROWEST_PART = 6, MEASURED_ROWS = 100, LONGEST_VALUE = 4000 };

bool grid_key(Grid *grid, const Sample *data, Key key)
{
    const size_t last = data->columns.count - MIN(data->columns.count, 1);
    if (key == KEY_LEFT || key == 'h')
        grid->first_column -= MIN(grid->first_column, 1);
    else if (key == KEY_RIGHT || key == 'l')
        grid->first_column = MIN(grid->first_column + 1, last);
    else if (key == '0' || key == '$')
        grid->first_column = key == '$' ? last : 0;
    else {
        grid->rows.count = data->rows.count;
        return list_key(&grid->rows, key);
    }
    return true;
}

static const Value *value_at(const Sample *data, size_t row, size_t column)
{
    return &data->rows.items[row][column];
}

static bool is_number(const Value *value)
{
    return value->type == VALUE_INTEGER || value->type == VALUE_REAL;
}

static bool is_empty_text(const Value *value)
{
    return value->type == VALUE_TEXT && !value->length;
}

/* A little over `width` columns at most, which leaves the clipping to the pen. */
static const char *text_of(Arena *arena, const Value *value, int width)
{
    return is_empty_text(value) ? "''" : figure_of_value(arena, value, (size_t)width + 4);
}

static Role role_of(const Value *value)
{
    const bool is_absent = value->type == VALUE_NULL || is_empty_text(value);
    return is_absent || value->type == VALUE_BLOB ? ROLE_MUTED : ROLE_TEXT;
}

typedef struct Shape {
    int width;
    bool numeric;
} Shape;

/* From the first rows as well as those in sight, so that scrolling seldom moves the columns. */
static Shape measure(Arena *arena, const Grid *grid, const Sample *data, size_t column, int limit)
{
    int width = text_columns(data->columns.items[column]), numbers = 0, others = 0;
    for (size_t row = 0; row < data->rows.count; row++) {
        if (row >= MEASURED_ROWS)
            row = MAX(row, grid->rows.top);
        if (row >= MAX(MEASURED_ROWS, list_end(&grid->rows)))
            break;
        const Value *value = value_at(data, row, column);
        const int columns = text_columns(text_of(arena, value, limit));
        width = MAX(width, columns);
        numbers += is_number(value);
        others += !is_number(value) && value->type != VALUE_NULL;
    }
    return (Shape){MIN(width, limit), numbers > others};
}

static void draw_cell(Canvas *canvas, Rect area, int row, Role role, const char *text, bool right)
{
    Pen pen = pen_at(canvas, area, row);
    (right ? pen_right : pen_text)(&pen, role, text);
}

static void draw_column(const Grid *grid, Canvas *canvas, Rect area, const Sample *data,
                        size_t column, bool numeric)
{
    draw_cell(canvas, area, 0, ROLE_HEADING, data->columns.items[column], numeric);
    for (size_t row = grid->rows.top; row < list_end(&grid->rows); row++) {
        const Value *value = value_at(data, row, column);
        draw_cell(canvas, area, (int)(row - grid->rows.top) + 1, role_of(value),
                  text_of(canvas->arena, value, area.width),
                  is_number(value) || (numeric && value->type == VALUE_NULL));
    }
}

/* The first column when the last is just in sight: scrolling further would only add blank space. */
static size_t furthest_start(Arena *arena, const Grid *grid, const Sample *data, int room)
{
    size_t first = data->columns.count;
    for (room += GAP; first; first--) {
        room -= measure(arena, grid, data, first - 1, WIDEST_COLUMN).width + GAP;
        if (room < 0)
            break;
    }
    return MIN(first, data->columns.count - 1);
}

/* What is left of `room` when all the columns from the first in sight fit in it; else 0. */
static int spare_room(Arena *arena, const Grid *grid, const Sample *data, int room)
{
    room += GAP;
    for (size_t column = grid->first_column; column < data->columns.count && room > 0; column++)
        room -= measure(arena, grid, data, column, WIDEST_COLUMN).width + GAP;
    return MAX(room, 0);
}

void grid_draw(Grid *grid, Canvas *canvas, Rect area, const Sample *data, bool focused)
{
    if (!data->columns.count || rect_is_empty(area))
        return;
    Rect body = area;
    rect_cut_top(&body, 1);
    list_layout(&grid->rows, data->rows.count, body.height);
    if (focused && data->rows.count)
        list_row(&grid->rows, canvas, body, grid->rows.selected, true);

    Rect room = rect_inset(area, 1, 0);
    if (grid->first_column) {
        const size_t furthest = furthest_start(canvas->arena, grid, data, room.width);
        grid->first_column = MIN(grid->first_column, furthest);
    }
    int spare = spare_room(canvas->arena, grid, data, room.width);
    grid->more_right = false;
    for (size_t column = grid->first_column; column < data->columns.count; column++) {
        const Shape shape = measure(canvas->arena, grid, data, column, WIDEST_COLUMN + spare);
        spare -= MAX(shape.width - WIDEST_COLUMN, 0);
        grid->more_right = shape.width > room.width;
        /* Part of a number would read as another number. */
        const bool is_worth_a_part = !shape.numeric && room.width >= NARROWEST_PART;
        if (!grid->more_right || is_worth_a_part || column == grid->first_column)
            draw_column(grid, canvas, rect_cut_left(&room, shape.width), data, column,
                        shape.numeric);
        if (grid->more_right)
            break;
        rect_cut_left(&room, GAP);
    }
    if (grid->first_column)
        draw_cell(canvas, area, 0, ROLE_ACCENT, GLYPH_LEFT, false);
    if (grid->more_right)
        draw_cell(canvas, area, 0, ROLE_ACCENT, GLYPH_RIGHT, true);
}

size_t grid_draw_record(Canvas *canvas, Rect area, const Sample *data, size_t row, size_t top)
{
    int name_width = 0;
    for (size_t column = 0; column < data->columns.count; column++)
        name_width = MAX(name_width, text_columns(data->columns.items[column]));
    const Rect names = rect_cut_left(&area, MIN(name_width, area.width / 3));
    rect_cut_left(&area, GAP);

    size_t line = 0;
    for (size_t column = 0; column < data->columns.count; column++) {
        const Value *value = value_at(data, row, column);
        const char *text = text_of(canvas->arena, value, LONGEST_VALUE);
        const size_t length = strlen(text);
        draw_cell(canvas, names, (int)line - (int)top, ROLE_LABEL, data->columns.items[column],
                  false);
        for (size_t at = 0; at < length; line++) {
            const Span part = wrap_row(text, length, at, area.width - 1);
            Pen pen = pen_at(canvas, area, (int)line - (int)top);
            pen_bytes(&pen, role_of(value), text + at, part.end - at);
            at = part.end;
        }
    }
    return line;
}
