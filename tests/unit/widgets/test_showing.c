#include "tests/support/drawing.h"

#include "tui/widgets/chart.h"
#include "tui/widgets/footer.h"
#include "tui/widgets/grid.h"
#include "tui/widgets/meter.h"
#include "tui/widgets/paragraph.h"

#include <math.h>

#define TEXT(text)                                    \
    {                                                 \
        VALUE_TEXT, sizeof(text) - 1, .bytes = (text) \
    }

static const char *names[] = {"id", "name", "amount"};
static const Value values[] = {
    {VALUE_INTEGER, .integer = 12345},
    TEXT("中文 name"),
    {VALUE_REAL, .real = 1.5},
    {.type = VALUE_NULL},
    TEXT(""),
    TEXT("n/a"),
};
static const Value *rows[] = {values, values + 3};
static const Sample data = {{names, 3, 3}, {rows, 2, 2}};

static const ChartPoint points[] = {
    {10, ROLE_PASS, true, 0, 20, "06-01"},
    {NAN, ROLE_SKIP, false, 0, 0, "06-02"},
    {40, ROLE_ERROR, true, 0, 20, "06-03"},
};
static const ChartLine lines[] = {{30, ROLE_ERROR, "> 30"}, {900, ROLE_WARNING, "> 900"}};
static const Chart chart = {points, 3, lines, 2, NULL, UNIT_COUNT};

static void a_grid_aligns_numbers_and_scrolls_sideways(void **state)
{
    Grid grid = {0};
    Canvas *canvas = test_canvas(21, 3);
    grid_draw(&grid, canvas, canvas->area, &data, true);
    assert_drawn(canvas, "    id  name        →\n"
                         "▸12345  中文 name\n"
                         "  NULL  ''\n");
    assert_int_equal(canvas_cell(canvas, 2, 2)->role, ROLE_MUTED);

    grid_key(&grid, &data, '$');
    grid_key(&grid, &data, KEY_DOWN);
    canvas = test_canvas(21, 3);
    grid_draw(&grid, canvas, canvas->area, &data, true);
    assert_drawn(canvas, "←name       amount\n"
                         " 中文 name     1.5\n"
                         "▸''         n/a\n");
}

static void a_record_wraps_its_values(void **state)
{
    Canvas *canvas = test_canvas(12, 3);
    assert_int_equal(grid_draw_record(canvas, canvas->area, &data, 0, 1), 4);
    assert_drawn(canvas, "name  中文\n      name\namo…  1.5\n");
}

static void paragraphs_wrap_and_hang(void **state)
{
    Canvas *canvas = test_canvas(10, 5);
    Rect area = canvas->area;
    paragraph_draw_marked(canvas, &area, ROLE_ERROR, GLYPH_FAIL, "one two three");
    paragraph_draw(canvas, &area, ROLE_TEXT, "\nabcdefghijkl and so on");
    assert_drawn(canvas, "✗ one two\n  three\n\nabcdefghij\nkl and so…\n");
    assert_int_equal(paragraph_height("\nabcdefghijkl and so on", 10), 4);
}

static void the_footer_drops_whole_hints_and_keeps_help(void **state)
{
    static const KeyHint hints[] = {{"a", "add", false}, {"^S", "save", true}, {"?", "help", true}};
    static const struct {
        int width;
        const char *text;
    } cases[] = {
        {23, " a add  ^S save  ? help\n"}, {22, " a add  ? help\n"}, {8, " ? help\n"}, {3, "\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Canvas *canvas = test_canvas(cases[i].width, 1);
        footer_draw(canvas, canvas->area, hints, COUNT_OF(hints));
        assert_drawn(canvas, cases[i].text);
    }
}

static void meters_show_small_shares_and_gaps(void **state)
{
    static const double series[] = {99, 0, 7, NAN, 3};
    for (int ascii = 0; ascii < 2; ascii++) {
        Canvas *canvas = test_canvas(20, 1);
        canvas->ascii = ascii;
        Pen pen = pen_at(canvas, canvas->area, 0);
        meter_proportion(&pen, ROLE_ACCENT, 1e-9, 2);
        meter_proportion(&pen, ROLE_ACCENT, 0.5, 3);
        meter_progress(&pen, 0.99, 4);
        meter_sparkline(&pen, ROLE_ACCENT, series, COUNT_OF(series), 4);
        assert_drawn(canvas, ascii ? "| ## ###._* -\n" : "▏ █▌ ███░▁▇ ▄\n");
    }
}

static void a_chart_shows_thresholds_and_bands_in_ascii(void **state)
{
    Canvas *canvas = test_canvas(26, 7);
    canvas->ascii = true;
    chart_draw(&chart, canvas, canvas->area);
    assert_drawn(canvas, "   40 +        x    ^> 900\n"
                         "      |------------- > 30\n"
                         "   20 +....    ....\n"
                         "      |*...    ....\n"
                         "    0 +....    ....\n"
                         "      +-------------\n"
                         "       06-01  06-03\n");
}

static void nothing_is_drawn_outside_its_area(void **state)
{
    for (int size = 0; size < 30 * 8; size++) {
        const Rect area = {1, 1, size % 30, size / 30};
        Canvas *canvas = test_canvas(32, 10);
        Rect rest = area;
        chart_draw(&chart, canvas, area);
        grid_draw(&(Grid){.first_column = 1}, canvas, area, &data, true);
        grid_draw_record(canvas, area, &data, 0, 0);
        paragraph_draw_marked(canvas, &rest, ROLE_TEXT, "!", "中文 and some words");
        canvas_fill(canvas, area, ROLE_TEXT);
        assert_drawn(canvas, "\n\n\n\n\n\n\n\n\n\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_grid_aligns_numbers_and_scrolls_sideways),
        TEST(a_record_wraps_its_values),
        TEST(paragraphs_wrap_and_hang),
        TEST(the_footer_drops_whole_hints_and_keeps_help),
        TEST(meters_show_small_shares_and_gaps),
        TEST(a_chart_shows_thresholds_and_bands_in_ascii),
        TEST(nothing_is_drawn_outside_its_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
