#include "core/report/sheet.h"

#include "core/base/display.h"
#include "core/report/figure.h"

enum { GAP = 2, WIDEST_ON_SCREEN = 32, WIDEST = 200, LONGEST_FOOTING = 200 };

static bool is_number(const Value *value)
{
    return value->type == VALUE_INTEGER || value->type == VALUE_REAL;
}

static SheetColumn measure(Arena *arena, const Sample *sample, size_t index)
{
    SheetColumn column = {.name = display_clip(arena, sample->columns.items[index], WIDEST)};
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
static bool admit(SheetColumn *column, size_t *room)
{
    const size_t width = MIN(column->width, WIDEST_ON_SCREEN);
    if (!column->is_shown && width + GAP <= *room) {
        column->is_shown = true;
        *room -= width + GAP;
    }
    return column->is_shown;
}

static void fit_screen(Sheet *sheet, const Check *check, size_t width)
{
    size_t room = MAX(width, sheet->indent + WIDEST_ON_SCREEN) - sheet->indent + GAP;
    FOR_EACH (column, &sheet->columns)
        if (is_checked(check, column->name))
            admit(column, &room);
    FOR_EACH (column, &sheet->columns)
        if (!admit(column, &room))
            break;
    FOR_EACH (column, &sheet->columns) {
        if (!column->is_shown || column->width <= WIDEST_ON_SCREEN)
            continue;
        const size_t more = MIN(room, column->width - WIDEST_ON_SCREEN);
        column->width = WIDEST_ON_SCREEN + more;
        room -= more;
    }
}

Sheet sheet_plan(const Page *page, const Sample *sample, const Check *check, size_t indent)
{
    Sheet sheet = {.indent = indent};
    for (size_t i = 0; i < sample->columns.count; i++) {
        SheetColumn column = measure(page->arena, sample, i);
        column.is_shown = !page->is_screen;
        LIST_PUSH(page->arena, &sheet.columns, column);
    }
    if (page->is_screen)
        fit_screen(&sheet, check, page->width);
    return sheet;
}

static void add_cell(Page *page, const SheetColumn *column, Ink ink, const char *text)
{
    const size_t end = page->column + column->width;
    if (column->is_numeric)
        page_add_right(page, ink, text, end);
    else
        page_add(page, ink, text);
    page_move_to(page, end);
    page_skip(page, GAP);
}

void sheet_add_heading(Page *page, const Sheet *sheet)
{
    page_move_to(page, sheet->indent);
    FOR_EACH (column, &sheet->columns)
        if (column->is_shown)
            add_cell(page, column, INK_STRONG,
                     display_clip(page->arena, column->name, column->width));
    page_end_line(page);
}

void sheet_add_row(Page *page, const Sheet *sheet, const Value *row)
{
    Arena *scratch = arena_new();
    page_move_to(page, sheet->indent);
    for (size_t i = 0; i < sheet->columns.count; i++) {
        const SheetColumn *column = &sheet->columns.items[i];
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

void sheet_add_footing(Page *page, const Sheet *sheet)
{
    Arena *arena = page->arena;
    Strings hidden = {0};
    FOR_EACH (column, &sheet->columns)
        if (!column->is_shown)
            LIST_PUSH(arena, &hidden, column->name);
    if (!hidden.count)
        return;
    const char *names = display_clip(arena, text_join(arena, &hidden, ", "), LONGEST_FOOTING);
    page_add_paragraph(page, INK_FAINT, sheet->indent,
                       arena_printf(arena, "no room for %s: %s",
                                    text_counted(arena, (int64_t)hidden.count, "column"), names));
}

void report_sample(Page *page, const Sample *sample, const Check *check, size_t indent)
{
    const Sheet sheet = sheet_plan(page, sample, check, indent);
    sheet_add_heading(page, &sheet);
    for (size_t i = 0; i < sample->rows.count; i++)
        sheet_add_row(page, &sheet, sample->rows.items[i]);
    sheet_add_footing(page, &sheet);
}
