#include "tests/support/testing.h"
#include "tests/support/times.h"

#include "core/metric/format.h"
#include "core/metric/value_test.h"
#include "core/value/regex.h"

#include <string.h>

#define TEXT(text) (&(Value){VALUE_TEXT, sizeof(text) - 1, .bytes = (text)})
#define INTEGER(number) (&(Value){VALUE_INTEGER, .integer = (number)})
#define REAL(number) (&(Value){VALUE_REAL, .real = (number)})

static const ValueList *list_of(const char **values, size_t count)
{
    return value_list_new(test_arena, &(Strings){values, count, count});
}

static const Regex *regex_of(const char *pattern)
{
    RegexProblem problem;
    return regex_compile(test_arena, pattern, &problem);
}

static void listed_values_match_text_exactly_and_numbers_by_value(void **state)
{
    const char *values[] = {"007", "1.0", "2.5", "n/a", "9007199254740993", "0"};
    const ValueTests tests = {.missing.values = list_of(values, COUNT_OF(values))};
    const Value *listed[] = {TEXT("007"), TEXT("n/a"), INTEGER(7), INTEGER(1),
                             REAL(7),     REAL(2.5),   REAL(-0.0), INTEGER(9007199254740993),
                             &(Value){0}};
    for (size_t i = 0; i < COUNT_OF(listed); i++)
        assert_int_equal(value_is_missing(&tests, listed[i]), ANSWER_YES);
    const Value *others[] = {TEXT("7"),
                             TEXT("1"),
                             TEXT("N/A"),
                             TEXT("n/a\0"),
                             TEXT(""),
                             INTEGER(2),
                             REAL(9007199254740992.0),
                             REAL(1e300),
                             &(Value){VALUE_BLOB, 3, .bytes = "n/a"}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_int_equal(value_is_missing(&tests, others[i]), ANSWER_NO);
}

static void a_long_list_holds_all_its_values_and_no_others(void **state)
{
    Strings values = {0};
    for (int i = 0; i < 20000; i += 2)
        LIST_PUSH(test_arena, &values, arena_printf(test_arena, "%d", i));
    const ValueTests tests = {.valid.values = value_list_new(test_arena, &values)};
    for (int i = 0; i < 20000; i++) {
        const Value text = text_value(arena_printf(test_arena, "%d", i));
        assert_int_equal(value_is_invalid(&tests, &text), i % 2 ? ANSWER_YES : ANSWER_NO);
        assert_int_equal(value_is_invalid(&tests, INTEGER(i)), i % 2 ? ANSWER_YES : ANSWER_NO);
    }
}

static void empty_text_is_missing_only_when_asked(void **state)
{
    assert_int_equal(value_is_missing(&(ValueTests){.empty_is_missing = true}, TEXT("")),
                     ANSWER_YES);
    assert_int_equal(value_is_missing(&(ValueTests){.empty_is_missing = true}, TEXT(" ")),
                     ANSWER_NO);
    assert_int_equal(
        value_is_missing(&(ValueTests){.missing.regex = regex_of("^-9+$")}, INTEGER(-999)),
        ANSWER_YES);
}

static void bounds_are_inclusive_and_need_a_number(void **state)
{
    const ValueTests range = {
        .valid = {.min = {true, number_integer(1)}, .max = {true, number_real(2.5)}}};
    assert_int_equal(value_is_invalid(&range, INTEGER(1)), ANSWER_NO);
    assert_int_equal(value_is_invalid(&range, TEXT(" 2.5 ")), ANSWER_NO);
    assert_int_equal(value_is_invalid(&range, TEXT("10")), ANSWER_YES);
    assert_int_equal(value_is_invalid(&range, REAL(0.99)), ANSWER_YES);
    assert_int_equal(value_is_invalid(&range, TEXT("two")), ANSWER_YES);

    const ValueTests lengths = {.valid = {.min_length = {true, number_integer(2)},
                                          .max_length = {true, number_integer(3)}}};
    assert_int_equal(value_is_invalid(&lengths, TEXT("东京")), ANSWER_NO);
    assert_int_equal(value_is_invalid(&lengths, INTEGER(-100)), ANSWER_YES);
    assert_int_equal(value_length(&(Value){VALUE_BLOB, 6, .bytes = "东京"}), 6);
}

static void a_runaway_regex_leaves_open_only_what_nothing_else_decides(void **state)
{
    const Value *hard = TEXT("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!");
    ValueTests tests = {.valid.regex = regex_of("^(a|aa)+$")};
    assert_int_equal(value_is_invalid(&tests, hard), ANSWER_UNDECIDED);
    tests.invalid.regex = regex_of("!");
    assert_int_equal(value_is_invalid(&tests, hard), ANSWER_YES);
}

static void any_of_several_formats_may_fit(void **state)
{
    ValueTests tests = {0};
    LIST_PUSH(test_arena, &tests.valid.formats, format_find("EMAIL"));
    LIST_PUSH(test_arena, &tests.valid.formats, format_find("date_yyyymmdd"));
    assert_int_equal(value_is_invalid(&tests, INTEGER(20200229)), ANSWER_NO);
    assert_int_equal(value_is_invalid(&tests, TEXT("a@b.io")), ANSWER_NO);
    assert_int_equal(value_is_invalid(&tests, TEXT("a")), ANSWER_YES);
    assert_null(format_find("emial"));
    assert_string_equal(format_nearest("emial"), "email");
}

static void each_format_fits_its_example_and_nothing_around_it(void **state)
{
    static const char *const around[][2] = {{"", "\n"},   {"", " "},    {" ", ""},
                                            {"", "\xFF"}, {"\x80", ""}, {"\xFF", ""}};
    for (const Format *format = formats; format < formats + format_count; format++) {
        assert_true(format_fits(format, format->example, strlen(format->example)));
        assert_false(format_fits(format, format->example, strlen(format->example) + 1));
        assert_false(format_fits(format, "", 0));
        for (size_t i = 0; i < COUNT_OF(around); i++) {
            const char *text =
                arena_printf(test_arena, "%s%s%s", around[i][0], format->example, around[i][1]);
            assert_false(format_fits(format, text, strlen(text)));
        }
    }
}

static void formats_tell_near_misses_apart(void **state)
{
    static const char *const cases[][3] = {
        {"email", "o'neil+x@mail-1.example.co", "a..b@example.com"},
        {"email", "a@b.xn--p1ai", "a@localhost"},
        {"email", "A_1@9.IO", "a@-b.com"},
        {"email", "a@b.cc", "a@b.c"},
        {"integer", "+007", "1.0"},
        {"decimal", "5", "1,5"},
        {"percentage", "-5 %", "5"},
        {"uuid", "123E4567-E89B-12D3-A456-426614174000", "123e4567e89b12d3a456426614174000"},
        {"ipv4", "255.0.0.0", "256.0.0.0"},
        {"ipv6", "::ffff:192.0.2.1", "1::2::3"},
        {"date_minus_yyyymmdd", "2000-02-29", "2100-02-29"},
        {"date_us", "02/29/24", "13/01/2024"},
        {"date_cn", "2024年2月29日", "2023年02月29日"},
        {"date_iso_8601", "2024-01-01", "2024-01-01 10:00:00"},
        {"date_iso_8601", "2024-01-01T10:00:00.5+0200", "2024-01-01T25:00:00Z"},
        {"date_and_time_24h", "2024-01-01 23:59:59", "2024-01-01 24:00:00"},
        {"date_and_time_milis", "2024-01-01 23:59:59.000", "2024-01-01 23:59:59"},
        {"time_24h", "00:00", "12:60:00"},
        {"money_us", "-$1000", "$1,00"},
        {"money_gb", "£5", "$5"},
        {"money_eu", "1 000,50 €", "1000"},
        {"money_cn", "100元", "£100"},
        {"money_jp", "￥1000", "1000"},
        {"idcard", "11010519491231002x", "110105194912310021"},
        {"mobile", "+86 19912345678", "12345678901"},
        {"phone", "(0571) 87654321", "12345"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Format *format = format_find(cases[i][0]);
        if (!format_fits(format, cases[i][1], strlen(cases[i][1])) ||
            format_fits(format, cases[i][2], strlen(cases[i][2])))
            fail_msg("%s confuses %s and %s", cases[i][0], cases[i][1], cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(listed_values_match_text_exactly_and_numbers_by_value),
        TEST(a_long_list_holds_all_its_values_and_no_others),
        TEST(empty_text_is_missing_only_when_asked),
        TEST(bounds_are_inclusive_and_need_a_number),
        TEST(a_runaway_regex_leaves_open_only_what_nothing_else_decides),
        TEST(any_of_several_formats_may_fit),
        TEST(each_format_fits_its_example_and_nothing_around_it),
        TEST(formats_tell_near_misses_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
