#include "core/base/display.h"
#include "tests/support/testing.h"

#include <stdlib.h>
#include <string.h>

static void use_locale(const char *name)
{
    setenv("LC_ALL", name, 1);
    display_init();
}

static void widths_count_columns(void **state)
{
    use_locale("C.UTF-8");
    assert_int_equal(display_width("abc"), 3);
    assert_int_equal(display_width("订单"), 4);
    assert_int_equal(display_width("e\u0301"), 1);
    assert_int_equal(display_width("\033\xff"), 2);
}

static void clipping_keeps_characters_whole(void **state)
{
    static const struct {
        const char *text;
        size_t width;
        const char *shown;
    } cases[] = {
        {"orders", 6, "orders"}, {"orders", 5, "orde…"}, {"orders", 1, "…"},
        {"orders", 0, ""},       {"订单表", 4, "订…"},   {"e\u0301e\u0301e", 2, "e\u0301…"},
    };
    use_locale("C.UTF-8");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(display_clip(test_arena, cases[i].text, cases[i].width),
                            cases[i].shown);
}

static void control_codes_become_symbols(void **state)
{
    use_locale("C.UTF-8");
    assert_string_equal(display_clip(test_arena, "\033[2J\n\x7f\xc2\x9b\x9b", SIZE_MAX),
                        "␛[2J↵���");
    const char reverses_direction[] = {'\xe2', '\x80', '\xae', 0};
    assert_string_equal(display_clip(test_arena, reverses_direction, SIZE_MAX), "�");
}

static void other_locales_get_ascii_marks_and_whole_text(void **state)
{
    static const char *const names[] = {"C", "POSIX", "xx_NOWHERE.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        use_locale(names[i]);
        assert_false(display_has_unicode());
        assert_string_equal(display_clip(test_arena, "Größe\033 des Hauses", 9), "Größe?...");
    }
}

static void lines_break_after_spaces(void **state)
{
    use_locale("C.UTF-8");
    assert_int_equal(display_fit_words("one two three", 13, 7), 8);
    assert_int_equal(display_fit_words("one two three", 13, 6), 4);
    assert_int_equal(display_fit_words("unbroken", 8, 3), 3);
    assert_int_equal(display_fit_words("订单", 6, 1), 3);
}

static void any_bytes_fit_and_are_safe(void **state)
{
    static const char *const pieces[] = {"a", " ", "\033", "\t", "订", "\u0301", "\xe8", "\x80"};
    use_locale("C.UTF-8");
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        const char *text = "";
        for (size_t i = random_below(&random, 12); i; i--)
            text = arena_printf(test_arena, "%s%s", text, RANDOM_PICK(&random, pieces));
        const size_t width = random_below(&random, 14);
        const char *shown = display_clip(test_arena, text, width);
        assert_true(display_width(shown) <= width);
        assert_null(strpbrk(shown, "\033\t"));
        assert_string_equal(display_clip(test_arena, shown, SIZE_MAX), shown);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(widths_count_columns),         TEST(clipping_keeps_characters_whole),
        TEST(control_codes_become_symbols), TEST(other_locales_get_ascii_marks_and_whole_text),
        TEST(lines_break_after_spaces),     TEST(any_bytes_fit_and_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
