#include "tui/widgets/text_field.h"

#include "core/base/display.h"
#include "tui/widgets/text_layout.h"

#include <string.h>

/* A row on the screen: some of the text, or the marks under the row above. */
typedef struct TextRow {
    Span span;
    bool marks;
    bool last; /* the end of the text is on it */
} TextRow;

typedef struct TextPage {
    const char *text;
    size_t length;
    const TextStyle *style;
    LIST(TextRow) lines;
    size_t cursor_line;
} TextPage;

/* The problem at `offset`. One that has no text of its own marks what follows it. */
static const StyledSpan *problem_at(const TextPage *page, size_t offset)
{
    FOR_EACH (problem, &page->style->problems)
        if (offset == problem->span.start ||
            (offset > problem->span.start && offset < problem->span.end))
            return problem;
    return NULL;
}

static bool has_problem(const TextPage *page, TextRow line)
{
    FOR_EACH (problem, &page->style->problems)
        if (problem->span.start < line.span.end + line.last &&
            MAX(problem->span.end, problem->span.start + 1) > line.span.start)
            return true;
    return false;
}

static void add_line(Arena *arena, TextPage *page, TextRow line)
{
    LIST_PUSH(arena, &page->lines, line);
    line.marks = true;
    if (has_problem(page, line))
        LIST_PUSH(arena, &page->lines, line);
}

static TextPage wrapped_page(Arena *arena, const char *text, size_t cursor, int width,
                             const TextStyle *style)
{
    TextPage page = {.text = text, .length = strlen(text), .style = style};
    const TextRows rows = layout_rows(arena, text, page.length, width);
    const size_t cursor_row = layout_row_of(&rows, cursor);
    for (size_t i = 0; i < rows.count; i++) {
        if (i == cursor_row)
            page.cursor_line = page.lines.count;
        add_line(arena, &page, (TextRow){rows.items[i], .last = i + 1 == rows.count});
    }
    return page;
}

/* One line, of the text after `scroll` columns. */
static TextPage sideways_page(Arena *arena, const TextField *field, int scroll,
                              const TextStyle *style)
{
    TextPage page = {.text = text_field_text(field), .length = field->text.length, .style = style};
    size_t start = display_fit(page.text, page.length, (size_t)scroll);
    if (layout_columns(page.text, 0, start) < scroll && start < field->cursor)
        start = layout_next(page.text, page.length, start);
    add_line(arena, &page, (TextRow){{start, page.length}, .last = true});
    return page;
}

static void draw_marks(const TextPage *page, TextRow line, Pen pen)
{
    for (size_t at = line.span.start; at < line.span.end + line.last && pen.room.width;) {
        const size_t next = at < page->length ? layout_next(page->text, page->length, at) : at + 1;
        const int columns = at < page->length ? layout_columns(page->text, at, next) : 1;
        const StyledSpan *problem = problem_at(page, at);
        if (problem)
            pen_repeat(&pen, problem->role, "~", columns);
        else
            pen_skip(&pen, columns);
        at = next;
    }
}

static void draw_characters(const TextPage *page, TextRow line, Pen pen)
{
    const StyledSpans *colours = &page->style->colours;
    size_t colour = 0;
    for (size_t at = line.span.start, next; at < line.span.end && pen.room.width; at = next) {
        next = layout_next(page->text, line.span.end, at);
        while (colour < colours->count && colours->items[colour].span.end <= at)
            colour++;
        const bool coloured = colour < colours->count && colours->items[colour].span.start <= at;
        const Role role = coloured ? colours->items[colour].role : page->style->role;
        const StyledSpan *problem = problem_at(page, at);
        pen.underlined = problem && problem->span.end > at;
        if (strchr("\t\r\n", page->text[at]))
            pen_skip(&pen, 1);
        else if (pen.room.width == 1 && next < line.span.end)
            pen_text(&pen, ROLE_MUTED, GLYPH_ELLIPSIS);
        else
            pen_bytes(&pen, role, page->text + at, next - at);
    }
}

static bool starts_line(const TextPage *page, TextRow line)
{
    return !line.marks && (line.span.start == 0 || strchr("\r\n", page->text[line.span.start - 1]));
}

static void draw_numbers(const TextPage *page, Canvas *canvas, size_t top)
{
    const Rect gutter = page->style->gutter;
    size_t number = page->style->lines_above;
    for (size_t i = 0; i < MIN(page->lines.count, top + (size_t)gutter.height); i++) {
        if (!starts_line(page, page->lines.items[i]))
            continue;
        number++;
        if (i < top)
            continue;
        Pen pen = pen_at(canvas, gutter, (int)(i - top));
        pen_right(&pen, ROLE_MUTED, arena_printf(canvas->arena, "%zu ", number));
    }
}

static void draw_page(const TextPage *page, Canvas *canvas, Rect area, size_t top)
{
    for (int row = 0; row < area.height && top + (size_t)row < page->lines.count; row++) {
        const TextRow line = page->lines.items[top + (size_t)row];
        (line.marks ? draw_marks : draw_characters)(page, line, pen_at(canvas, area, row));
    }
    if (!rect_is_empty(page->style->gutter))
        draw_numbers(page, canvas, top);
    if (!page->length && page->style->placeholder) {
        Pen pen = pen_at(canvas, area, 0);
        pen_text(&pen, ROLE_MUTED, page->style->placeholder);
    }
}

static void mark_edge(Canvas *canvas, Rect area, int row, const char *mark)
{
    Pen pen = pen_at(canvas, area, row);
    pen_right(&pen, ROLE_MUTED, mark);
}

/* The least change to `scroll` that shows `first` to `last` of `total`, or else `first`. */
static int scroll_to(int scroll, int first, int last, int total, int room)
{
    scroll = MIN(MAX(scroll, last + 1 - room), first);
    return MAX(0, MIN(scroll, total - room));
}

static Rect draw_wrapped(TextField *field, Canvas *canvas, Rect area, const TextStyle *style)
{
    const TextPage page =
        wrapped_page(canvas->arena, text_field_text(field), field->cursor, area.width, style);
    const int line = (int)page.cursor_line, total = (int)page.lines.count;
    const bool marked = line + 1 < total && page.lines.items[line + 1].marks;
    field->scroll =
        style->focused ? scroll_to(field->scroll, line, line + marked, total, area.height) : 0;
    draw_page(&page, canvas, area, (size_t)field->scroll);
    if (field->scroll)
        mark_edge(canvas, area, 0, GLYPH_UP);
    if (field->scroll + area.height < total)
        mark_edge(canvas, area, area.height - 1, GLYPH_DOWN);
    const int column = layout_columns(page.text, page.lines.items[line].span.start, field->cursor);
    return (Rect){area.x + column, area.y + line - field->scroll, 1, 1};
}

static Rect draw_sideways(TextField *field, Canvas *canvas, Rect area, const TextStyle *style)
{
    const char *text = text_field_text(field);
    const int column = layout_columns(text, 0, field->cursor);
    const int total = layout_columns(text, 0, field->text.length) + 1;
    /* A column beyond the cursor on each side, for the ellipses. */
    const int margin = area.width > 2;
    field->scroll = style->focused ? scroll_to(field->scroll, column - margin, column + margin,
                                               total, area.width)
                                   : 0;
    const TextPage page = sideways_page(canvas->arena, field, field->scroll, style);
    const size_t start = MIN(page.lines.items[0].span.start, field->cursor);
    draw_page(&page, canvas, area, 0);
    if (start) {
        Pen pen = pen_at(canvas, area, 0);
        pen_text(&pen, ROLE_MUTED, GLYPH_ELLIPSIS);
    }
    return (Rect){area.x + layout_columns(text, start, field->cursor), area.y, 1, 1};
}

Rect text_field_draw(TextField *field, Canvas *canvas, Rect area, const TextStyle *style)
{
    if (rect_is_empty(area))
        return area;
    field->width = area.width;
    const Rect cursor =
        (field->multiline ? draw_wrapped : draw_sideways)(field, canvas, area, style);
    if (style->focused && !rect_is_empty(rect_intersect(cursor, area)))
        canvas_show_cursor(canvas, cursor.x, cursor.y);
    return cursor;
}

int styled_text_height(const char *text, int width, const TextStyle *style)
{
    Arena *arena = arena_new();
    const size_t height = wrapped_page(arena, text, 0, width, style).lines.count;
    arena_free(arena);
    return (int)height;
}

int text_field_height(const TextField *field, int width, const TextStyle *style)
{
    if (field->multiline)
        return styled_text_height(text_field_text(field), width, style);
    return style->problems.count ? 2 : 1;
}

void styled_text_draw(Canvas *canvas, Rect area, const char *text, const TextStyle *style)
{
    if (area.height < 1)
        return;
    const TextPage page = wrapped_page(canvas->arena, text, 0, area.width, style);
    draw_page(&page, canvas, area, 0);
    if (page.lines.count <= (size_t)area.height)
        return;
    const TextRow last = page.lines.items[area.height - 1];
    if (last.span.end < page.length) {
        Pen pen = pen_at(canvas, area, area.height - 1);
        const int used = layout_columns(text, last.span.start, last.span.end);
        pen_skip(&pen, MIN(used, area.width - 1));
        pen_text(&pen, ROLE_MUTED, GLYPH_ELLIPSIS);
    }
}
