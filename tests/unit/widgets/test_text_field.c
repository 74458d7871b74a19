#include "tests/support/drawing.h"

#include "tui/widgets/text_field.h"

#include <string.h>

#define LEFT "\033[D"
#define UP "\033[A"
#define DOWN "\033[B"
#define UNDO "\037"
#define REDO "\036"

static const TextStyle focused = {.focused = true};

static void press(TextField *field, const char *bytes)
{
    for (Key key; *bytes; text_field_key(field, key))
        bytes += key_decode(bytes, strlen(bytes), false, &key);
}

static const char *with_cursor(const TextField *field)
{
    const char *text = text_field_text(field);
    return arena_printf(test_arena, "%.*s|%s", (int)field->cursor, text, text + field->cursor);
}

static void keys_edit_as_in_a_shell(void **state)
{
    static const char *const cases[][3] = {
        {"", "ab" LEFT "x", "ax|b"},
        {"one two", "\001\006\004", "o|e two"},
        {"a.b = c_d", "\033[1;5D\033[1;5D", "a.|b = c_d"},
        {"a.b = c", "\001\033f\033f", "a.b| = c"},
        {"x a.b ", "\027", "x |"},
        {"x a.b", "\033\177", "x a.|"},
        {"one\ntwo", LEFT "\025", "|o"},
        {"one\ntwo", "\033[H", "one\n|two"},
        {"one\ntwo", UP "\001\013\013", "|two"},
        {"one two", "\027\001\031", "two|one "},
        {"a", "\nb", "a\nb|"},
        {"中e\u0301", "\177", "中|"},
        {"中e\u0301x", "\001\033[C\033[3~", "中|x"},
        {"a\xff\x80", "\177", "a\xff|"},
        {"abcd\nx\nabcdef", LEFT LEFT LEFT UP UP, "abc|d\nx\nabcdef"},
        {"中文\nabc", UP, "中|文\nabc"},
        {"", "one two" UNDO, "one |"},
        {"", "one two" UNDO UNDO UNDO REDO, "one |"},
        {"keep this", LEFT "\025" UNDO, "keep thi|s"},
        {"", "a" UNDO "b" REDO, "b|"},
        {"", "\177\004\027\013\031" LEFT UP, "|"},
    };
    test_canvas(1, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TextField field = {.multiline = true};
        text_field_set(&field, cases[i][0]);
        press(&field, cases[i][1]);
        assert_string_equal(with_cursor(&field), cases[i][2]);
        text_field_done(&field);
    }
}

static void a_paste_is_one_edit(void **state)
{
    TextField field = {0};
    press(&field, "x");
    text_field_paste(&field, "a b\nc\n");
    assert_string_equal(with_cursor(&field), "xa b c|");
    press(&field, UNDO);
    assert_string_equal(with_cursor(&field), "x|");
    assert_int_equal(text_field_key(&field, KEY_CTRL('J')), TEXT_IGNORED);
    text_field_done(&field);
}

static void wrapped_text_has_its_problems_marked(void **state)
{
    TextField field = {.multiline = true};
    text_field_set(&field, "名 = 1 AND amout > ");
    TextStyle style = focused;
    LIST_PUSH(test_arena, &style.colours, (StyledSpan){{8, 11}, ROLE_KEYWORD});
    LIST_PUSH(test_arena, &style.problems, (StyledSpan){{0, 3}, ROLE_ERROR});
    LIST_PUSH(test_arena, &style.problems, (StyledSpan){{20, 20}, ROLE_ERROR});
    Canvas *canvas = test_canvas(14, 4);
    assert_int_equal(text_field_height(&field, 14, &style), 4);
    const Rect cursor = text_field_draw(&field, canvas, canvas->area, &style);
    assert_drawn(canvas, "名 = 1 AND\n~~\namout >\n        ~\n");
    assert_true(canvas_cell(canvas, 0, 0)->underlined);
    assert_int_equal(canvas_cell(canvas, 7, 0)->role, ROLE_KEYWORD);
    assert_true(cursor.x == 8 && cursor.y == 2 && canvas->cursor_shown);

    assert_int_equal(text_field_key(&field, KEY_DOWN), TEXT_IGNORED);
    assert_int_equal(text_field_key(&field, KEY_UP), TEXT_MOVED);
    assert_string_equal(with_cursor(&field), "名 = 1 A|ND amout > ");
    assert_int_equal(text_field_key(&field, KEY_UP), TEXT_IGNORED);
    text_field_done(&field);
}

static void what_does_not_fit_scrolls_and_says_so(void **state)
{
    TextField field = {0};
    text_field_set(&field, "abcdefghij");
    Canvas *canvas = test_canvas(6, 1);
    assert_int_equal(text_field_draw(&field, canvas, canvas->area, &focused).x, 5);
    assert_drawn(canvas, "…ghij\n");
    press(&field, "\001");
    canvas = test_canvas(6, 1);
    text_field_draw(&field, canvas, canvas->area, &focused);
    assert_drawn(canvas, "abcde…\n");

    field.multiline = true;
    text_field_set(&field, "a\nb\nc\n");
    canvas = test_canvas(4, 2);
    text_field_draw(&field, canvas, canvas->area, &focused);
    assert_drawn(canvas, "c  ↑\n\n");
    canvas = test_canvas(4, 2);
    styled_text_draw(canvas, canvas->area, "a\nb\nc", &focused);
    assert_drawn(canvas, "a\nb …\n");
    text_field_done(&field);
}

static void random_edits_keep_the_cursor_in_sight_and_can_be_undone(void **state)
{
    static const char *const keys[] = {"a",    " ",    "中",   "\u0301", "\n",   LEFT,   UP,
                                       DOWN,   "\177", "\004", "\001",   "\005", "\027", "\031",
                                       "\013", UNDO,   REDO,   "word",   "\033b"};
    Random random = {2};
    for (int round = 0; round < 200; round++) {
        TextField field = {.multiline = round % 2};
        text_field_set(&field, "start here");
        for (int step = 0; step < 40; step++) {
            press(&field, RANDOM_PICK(&random, keys));
            Canvas *canvas = test_canvas(3 + (int)random_below(&random, 9), 2);
            text_field_draw(&field, canvas, canvas->area, &focused);
            if (!canvas->cursor_shown)
                fail_msg("lost in \"%s\" at width %d", with_cursor(&field), canvas->area.width);
        }
        while (field.undo.count)
            press(&field, UNDO);
        assert_string_equal(text_field_text(&field), "start here");
        text_field_done(&field);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keys_edit_as_in_a_shell),
        TEST(a_paste_is_one_edit),
        TEST(wrapped_text_has_its_problems_marked),
        TEST(what_does_not_fit_scrolls_and_says_so),
        TEST(random_edits_keep_the_cursor_in_sight_and_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
