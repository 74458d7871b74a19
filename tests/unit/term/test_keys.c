#include "tests/support/testing.h"

#include "tui/term/input.h"

#include <string.h>

/* The events in `bytes`, which arrive `step` at a time and are followed by silence. */
static const char *events_of(const char *bytes, size_t length, size_t step)
{
    Input input = {0};
    Strings names = {0};
    for (size_t at = 0; at < length + step; at += step) {
        if (at < length)
            input_add(&input, bytes + at, MIN(step, length - at));
        for (TermEvent event; input_next(&input, at >= length, &event);)
            LIST_PUSH(test_arena, &names,
                      event.type == TERM_PASTE ? arena_printf(test_arena, "<%s>", event.text)
                                               : key_name(test_arena, event.key));
    }
    assert_int_equal(input_patience(&input, 25), TERM_FOREVER);
    input_done(&input);
    return text_join(test_arena, &names, " ");
}

static void bytes_give_the_same_keys_however_they_are_split(void **state)
{
    static const char *const cases[][2] = {
        {"a Z", "a Space Z"},
        {"\r\n\t", "Enter Ctrl-J Tab"},
        {"\b\177", "Backspace Backspace"},
        {"\023\021\003\032\037", "Ctrl-S Ctrl-Q Ctrl-C Ctrl-Z Ctrl-_"},
        {"é中🙂", "é 中 🙂"},
        {"\033[A\033[B\033OC\033OD", "Up Down Right Left"},
        {"\033[1;5D\033[1;3C\033Od\033[1;2A", "Ctrl-Left Ctrl-Right Ctrl-Left Up"},
        {"\033[H\033OH\033[1~\033[7~", "Home Home Home Home"},
        {"\033[F\033OF\033[4~\033[8~", "End End End End"},
        {"\033[3~\033[5~\033[6~\033[Z\033OM", "Delete PgUp PgDn Shift-Tab Enter"},
        {"\033OP\033[11~\033[[A\033OQ\033[12~\033[[B", "F1 F1 F1 F2 F2 F2"},
        {"\033b\033\177", "Alt-b Alt-Backspace"},
        {"\033", "Esc"},
        {"\033q\033\033\033[A", "Esc q Esc Esc Up"},
        {"\033[", "Esc ["},
        /* What dqmon has no use for must not leak out as letters, which are commands. */
        {"\033[15~\033[[E\033[?1;2y\033[<0;3;4m\033[3$\033[201~x", "x"},
        {"\033[1;5", ""},
        {"\033[1\rx", "Enter x"},
        {"\xff\xc3x\xe4\xb8", "x"},
        {"\xc2\x9b\xed\xa0\x80y", "y"},
        {"\033[200~d\r\nq\rx\n\ty\033[201~a", "<d\nq\nx\n\ty> a"},
        {"\033[200~a\021\003\033[31mb\033[200~\033[201~", "<ab>"},
        {"\033[200~cut off", "<cut off>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t step = 1; step <= strlen(cases[i][0]); step++)
            assert_string_equal(events_of(cases[i][0], strlen(cases[i][0]), step), cases[i][1]);
}

static void only_a_lone_escape_is_given_up_on_quickly(void **state)
{
    static const char *const unfinished[] = {"\033[", "\xe4\xb8", "\033[200~abc", "\033[200~\033"};
    for (size_t i = 0; i <= COUNT_OF(unfinished); i++) {
        const char *bytes = i < COUNT_OF(unfinished) ? unfinished[i] : "\033";
        Input input = {0};
        TermEvent event;
        input_add(&input, bytes, strlen(bytes));
        assert_false(input_next(&input, false, &event));
        assert_int_equal(input_patience(&input, 25) == 25, i == COUNT_OF(unfinished));
        input_done(&input);
    }
}

static void random_bytes_are_all_consumed_alike(void **state)
{
    static const char *const pieces[] = {"\033", "[",    "O",    "1", ";",  "5",         "~",  "A",
                                         "\xe4", "\xb8", "\xad", "x", "\r", "\033[200~", "201"};
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        Buffer bytes = {0};
        for (size_t left = 1 + random_below(&random, 12); left; left--)
            buffer_add(&bytes, RANDOM_PICK(&random, pieces));
        assert_string_equal(events_of(bytes.bytes, bytes.length, 1),
                            events_of(bytes.bytes, bytes.length, bytes.length));
        buffer_done(&bytes);
    }
}

static void the_footer_has_short_names(void **state)
{
    assert_string_equal(key_short_name(test_arena, KEY_CTRL('S')), "^S");
    assert_string_equal(key_short_name(test_arena, KEY_UP), GLYPH_UP);
    assert_string_equal(key_short_name(test_arena, KEY_ENTER), "Enter");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(bytes_give_the_same_keys_however_they_are_split),
        TEST(only_a_lone_escape_is_given_up_on_quickly),
        TEST(random_bytes_are_all_consumed_alike),
        TEST(the_footer_has_short_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
