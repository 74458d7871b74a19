#include "core/report/grid.h"

#include "core/base/display.h"
#include "core/report/figure.h"

enum { GAP = 2, WIDEST_ON_SCREEN = 32, WIDEST = 200, LONGEST_FOOTING = 200 };

static bool is_number(const Value *value)
{
    return value->type == VALUE_INTEGER || value->type == VALUE_REAL;
}

static GridColumn measure(Arena *arena, const Sample *sample, size_t index)
{
    GridColumn column = {.name = display_clip(arena, sample->columns.items[index], WIDEST)};
    column.width = display_width(column.name);
    for (size_t i = 0; i < sample->rows.count; i++) {
        const Value *value = &sample->rows.items[i][index];
        const size_t width = display_width(figure_of_value(arena, value, WIDEST));
        column.width = MAX(column.width, width);
        column.is_numeric |= is_number(value);
    }
    return column;
}

static bool is_checked(const Check *check, const char *name)
{
    for (size_t i = 0; check && i < check->columns.count; i++)
        if (text_same_name(check->columns.items[i]->name, name))
            return true;
    return false;
}

/* Shows the column if `*room` has space for it, with its longest values cut. */
static bool admit(GridColumn *column, size_t *room)
{
    const size_t width = MIN(column->width, WIDEST_ON_SCREEN);
    if (!column->is_shown && width + GAP <= *room) {
        column->is_shown = true;
        *room -= width + GAP;
    }
    return column->is_shown;
}

static void fit_screen(Grid *grid, const Check *check, size_t width)
{
    size_t room = MAX(width, grid->indent + WIDEST_ON_SCREEN) - grid->indent + GAP;
    FOR_EACH (column, &grid->columns)
        if (is_checked(check, column->name))
            admit(column, &room);
    FOR_EACH (column, &grid->columns)
        if (!admit(column, &room))
            break;
    FOR_EACH (column, &grid->columns) {
        if (!column->is_shown || column->width <= WIDEST_ON_SCREEN)
            continue;
        const size_t more = MIN(room, column->width - WIDEST_ON_SCREEN);
        column->width = WIDEST_ON_SCREEN + more;
        room -= more;
    }
}

Grid grid_plan(const Page *page, const Sample *sample, const Check *check, size_t indent)
{
    Grid grid = {.indent = indent};
    for (size_t i = 0; i < sample->columns.count; i++) {
        GridColumn column = measure(page->arena, sample, i);
        column.is_shown = !page->is_screen;
        LIST_PUSH(page->arena, &grid.columns, column);
    }
    if (page->is_screen)
        fit_screen(&grid, check, page->width);
    return grid;
}

static void add_cell(Page *page, const GridColumn *column, Ink ink, const char *text)
{
    const size_t end = page->column + column->width;
    if (column->is_numeric)
        page_add_right(page, ink, text, end);
    else
        page_add(page, ink, text);
    page_move_to(page, end);
    page_skip(page, GAP);
}

void grid_add_heading(Page *page, const Grid *grid)
{
    page_move_to(page, grid->indent);
    FOR_EACH (column, &grid->columns)
        if (column->is_shown)
            add_cell(page, column, INK_STRONG,
                     display_clip(page->arena, column->name, column->width));
    page_end_line(page);
}

void grid_add_row(Page *page, const Grid *grid, const Value *row)
{
    Arena *scratch = arena_new();
    page_move_to(page, grid->indent);
    for (size_t i = 0; i < grid->columns.count; i++) {
        const GridColumn *column = &grid->columns.items[i];
        if (!column->is_shown)
            continue;
        /* A value that is longer than those in the sample pushes the row out of line. */
        const bool was_cut = page->is_screen && column->width >= WIDEST_ON_SCREEN;
        add_cell(page, column, row[i].type == VALUE_NULL ? INK_FAINT : INK_PLAIN,
                 figure_of_value(scratch, &row[i], was_cut ? column->width : WIDEST));
    }
    page_end_line(page);
    arena_free(scratch);
}

void grid_add_footing(Page *page, const Grid *grid)
{
    Arena *arena = page->arena;
    Strings hidden = {0};
    FOR_EACH (column, &grid->columns)
        if (!column->is_shown)
            LIST_PUSH(arena, &hidden, column->name);
    if (!hidden.count)
        return;
    const char *names = display_clip(arena, text_join(arena, &hidden, ", "), LONGEST_FOOTING);
    page_add_paragraph(page, INK_FAINT, grid->indent,
                       arena_printf(arena, "no room for %s: %s",
                                    text_counted(arena, (int64_t)hidden.count, "column"), names));
}

void report_sample(Page *page, const Sample *sample, const Check *check, size_t indent)
{
    const Grid grid = grid_plan(page, sample, check, indent);
    grid_add_heading(page, &grid);
    for (size_t i = 0; i < sample->rows.count; i++)
        grid_add_row(page, &grid, sample->rows.items[i]);
    grid_add_footing(page, &grid);
}
