#include "core/base/display.h"
#include "core/report/diagnostics.h"
#include "tests/support/testing.h"

#include <stdlib.h>
#include <string.h>

static const char *printed(const Diagnostics *list)
{
    Page page = {.arena = test_arena, .width = 60};
    report_diagnostics(&page, "dqmon", list, 0);
    return buffer_finish(&page.text, test_arena);
}

static const char *complaint_about(const char *text, const char *word)
{
    Diagnostics list = {.arena = test_arena};
    const size_t start = (size_t)(strstr(text, word) - text);
    diagnose(&list, LEVEL_ERROR, phrase_new(test_arena, "m.yaml", text),
             (Span){start, start + strlen(word)}, "wrong");
    return printed(&list);
}

static void the_caret_stands_under_the_word(void **state)
{
    assert_string_equal(complaint_about("a: 1\r\n订单: amout > 0\r\nb: 2\r\n", "amout"),
                        "m.yaml:2:5: error: wrong\n"
                        "    2 | 订单: amout > 0\n"
                        "      |       ^~~~~\n");
}

static void a_span_is_underlined_on_its_first_line(void **state)
{
    assert_contains(complaint_about("a: (1\n  + 2", "(1\n  + 2"), "|    ^~\n");
}

static void a_long_line_is_shown_around_the_caret(void **state)
{
    Buffer line = {0};
    buffer_repeat(&line, "é ", 5000);
    buffer_add(&line, "amout");
    buffer_repeat(&line, " x", 5000);
    assert_string_equal(complaint_about(buffer_finish(&line, test_arena), "amout"),
                        "m.yaml:1:10001: error: wrong\n"
                        "    1 | …é é é é é é é é é é amout x x x x x x x x x x x x …\n"
                        "      |                      ^~~~~\n");
}

static void what_has_no_place_is_named_by_its_origin(void **state)
{
    Diagnostics list = {.arena = test_arena};
    diagnose(&list, LEVEL_WARNING, NULL, (Span){0}, "about \033[2J");
    assert_string_equal(printed(&list), "dqmon: warning: about ␛[2J\n");
}

static void places_are_sorted_and_agree_with_the_source(void **state)
{
    static const char *const pieces[] = {"a", "é", "\n", "\r\n", " "};
    Random random = {7};
    const Phrase *phrases[2];
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        Buffer text = {0};
        buffer_add(&text, "\xEF\xBB\xBF");
        while (text.length < 300)
            buffer_add(&text, RANDOM_PICK(&random, pieces));
        phrases[i] = phrase_new(test_arena, "--rule", buffer_finish(&text, test_arena));
    }
    Diagnostics list = {.arena = test_arena};
    for (int i = 0; i < 400; i++) {
        const Phrase *phrase = RANDOM_PICK(&random, phrases);
        const size_t at = random_below(&random, phrase->length + 1);
        diagnose(&list, LEVEL_ERROR, phrase, (Span){at, at}, "wrong");
    }
    const Locations all = diagnostics_locate(test_arena, &list, 0);
    size_t steps_back = 0;
    FOR_EACH (located, &all) {
        const Position position = source_position(located->source, located->span.start);
        assert_int_equal(located->position.line, position.line);
        assert_int_equal(located->position.column, position.column);
        steps_back += located > all.items && located[-1].span.start > located->span.start;
    }
    assert_int_equal(steps_back, 1);
    assert_lacks(printed(&list), "\r");
}

int main(void)
{
    setenv("LC_ALL", "C.UTF-8", 1);
    display_init();
    const struct CMUnitTest tests[] = {
        TEST(the_caret_stands_under_the_word),
        TEST(a_span_is_underlined_on_its_first_line),
        TEST(a_long_line_is_shown_around_the_caret),
        TEST(what_has_no_place_is_named_by_its_origin),
        TEST(places_are_sorted_and_agree_with_the_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
