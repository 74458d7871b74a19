#include "tests/support/drawing.h"

static void text_is_clipped_and_never_a_control_code(void **state)
{
    static const char *const cases[][2] = {
        {"abcdef", "abcdef\n"},
        {"abcdefg", "abcde…\n"},
        {"中文字", "中文字\n"},
        {"中文字符", "中文…\n"},
        {"e\u0301e\u0301abcd", "e\u0301e\u0301abcd\n"},
        {"\033[2J\n\xff", "␛[2J↵\uFFFD\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Canvas *canvas = test_canvas(8, 1);
        Pen pen = pen_at(canvas, (Rect){0, 0, 6, 1}, 0);
        pen_text(&pen, ROLE_TEXT, cases[i][0]);
        pen_text(&pen, ROLE_TEXT, "more");
        assert_drawn(canvas, cases[i][1]);
    }
}

static void the_right_of_a_row_is_kept_whole(void **state)
{
    Canvas *canvas = test_canvas(12, 1);
    Pen pen = pen_at(canvas, canvas->area, 0);
    pen_right(&pen, ROLE_TEXT, " 1,141");
    pen_text(&pen, ROLE_TEXT, "row_count");
    assert_drawn(canvas, "row_c… 1,141\n");
}

static void covering_half_of_a_wide_character_removes_it(void **state)
{
    Canvas *canvas = test_canvas(6, 1);
    Pen pen = pen_at(canvas, canvas->area, 0);
    pen_text(&pen, ROLE_TEXT, "中文字");
    pen = pen_at(canvas, (Rect){1, 0, 2, 1}, 0);
    pen_text(&pen, ROLE_TEXT, "ab");
    assert_drawn(canvas, " ab 字\n");
}

static void draw_panes(Canvas *canvas)
{
    canvas_box(canvas, (Rect){0, 0, 9, 3}, ROLE_BORDER, "A");
    canvas_box(canvas, (Rect){0, 2, 20, 3}, ROLE_BORDER, "Below");
    canvas_box(canvas, (Rect){8, 0, 12, 3}, ROLE_FOCUS, "Much too long");
    canvas_box_note(canvas, (Rect){0, 4, 20, 1}, ROLE_MUTED, GLYPH_PASS " 3");
}

static void boxes_join_and_spare_titles(void **state)
{
    Canvas *canvas = test_canvas(20, 5);
    draw_panes(canvas);
    assert_drawn(canvas, "┌─ A ───┬─ Much … ─┐\n"
                         "│       │          │\n"
                         "├─ Below ──────────┤\n"
                         "│                  │\n"
                         "└──────────── ✓ 3 ─┘\n");
    canvas = test_canvas(20, 5);
    canvas->ascii = true;
    draw_panes(canvas);
    assert_drawn(canvas, "+- A ---+- Much ~ -+\n"
                         "|       |          |\n"
                         "+- Below ----------+\n"
                         "|                  |\n"
                         "+------------ + 3 -+\n");
}

static void a_popup_covers_and_does_not_join(void **state)
{
    Canvas *canvas = test_canvas(6, 3);
    canvas_box(canvas, canvas->area, ROLE_BORDER, NULL);
    canvas_show_cursor(canvas, 1, 1);
    canvas_popup(canvas, (Rect){2, 0, 8, 3}, NULL);
    assert_drawn(canvas, "┌─┌───\n│ │\n└─└───\n");
    assert_false(canvas->cursor_shown);
    assert_int_equal(canvas_cell(canvas, 3, 0)->backdrop, ROLE_POPUP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(text_is_clipped_and_never_a_control_code),
        TEST(the_right_of_a_row_is_kept_whole),
        TEST(covering_half_of_a_wide_character_removes_it),
        TEST(boxes_join_and_spare_titles),
        TEST(a_popup_covers_and_does_not_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
