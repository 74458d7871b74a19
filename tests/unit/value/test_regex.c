#include "tests/support/testing.h"

#include "core/value/regex.h"

#include <pthread.h>
#include <string.h>

static RegexResult search(const char *pattern, const char *text)
{
    RegexProblem problem;
    const Regex *regex = regex_compile(test_arena, pattern, &problem);
    assert_non_null(regex);
    return regex_search(regex, text, strlen(text));
}

static void a_match_is_found_anywhere_and_counts_characters(void **state)
{
    assert_int_equal(search("(b)(c)", "abcd"), REGEX_MATCH);
    assert_int_equal(search("^b", "abcd"), REGEX_NO_MATCH);
    assert_int_equal(search("^..$", "东京"), REGEX_MATCH);
    assert_int_equal(search("(*NO_JIT)^$", ""), REGEX_MATCH);
}

static void bad_bytes_match_nothing_and_hide_nothing(void **state)
{
    assert_int_equal(search("ok", "\xFF ok"), REGEX_MATCH);
    assert_int_equal(search("^ok$", "ok\xFF"), REGEX_NO_MATCH);
    assert_int_equal(search("^ok$", "\xFFok"), REGEX_NO_MATCH);
    assert_int_equal(search("^ok$", "\x80ok"), REGEX_NO_MATCH);
    assert_int_equal(search("^.*$", "a\xC3"), REGEX_NO_MATCH);
}

static void a_malformed_regex_says_where(void **state)
{
    RegexProblem problem;
    assert_null(regex_compile(test_arena, "ab(c", &problem));
    assert_contains(problem.message, "parenthesis");
    assert_int_equal(problem.offset, 4);
}

static void a_runaway_regex_gives_up_but_a_long_text_does_not(void **state)
{
    Buffer text = {0};
    buffer_repeat(&text, "a", 60);
    buffer_add(&text, "!");
    assert_int_equal(search("^(a|aa)+$", text.bytes), REGEX_GAVE_UP);
    buffer_repeat(&text, "ab", 100000);
    assert_int_equal(search("^(a|b|!)*$", text.bytes), REGEX_MATCH);
    buffer_done(&text);
}

static void *search_often(void *regex)
{
    for (int i = 0; i < 20000; i++)
        if (regex_search(regex, i % 2 ? "x12" : "x1y", 3) != (i % 2 ? REGEX_MATCH : REGEX_NO_MATCH))
            return NULL;
    return regex;
}

static void threads_share_one_regex(void **state)
{
    RegexProblem problem;
    void *regex = (void *)regex_compile(test_arena, "^x(\\d+)$", &problem), *outcome;
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, search_often, regex), 0);
    assert_non_null(search_often(regex));
    pthread_join(other, &outcome);
    assert_non_null(outcome);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_match_is_found_anywhere_and_counts_characters),
        TEST(bad_bytes_match_nothing_and_hide_nothing),
        TEST(a_malformed_regex_says_where),
        TEST(a_runaway_regex_gives_up_but_a_long_text_does_not),
        TEST(threads_share_one_regex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
