#include "tests/support/testing.h"

#include "core/value/quantity.h"
#include "core/value/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *reread(const char *text)
{
    Number number;
    if (!number_parse(text, strlen(text), &number))
        return "none";
    return arena_printf(test_arena, "%s%s", number.is_real ? "real " : "",
                        number_text(test_arena, number));
}

static void text_that_is_wholly_a_number_is_read(void **state)
{
    static const char *const cases[][2] = {{"0", "0"},
                                           {" +007\t\r\n", "7"},
                                           {"-2.50", "real -2.5"},
                                           {".5", "real 0.5"},
                                           {"5.", "real 5"},
                                           {"1e6", "real 1000000"},
                                           {"1E-2", "real 0.01"},
                                           {"1e-999999999999999999999", "real 0"},
                                           {"9223372036854775807", "9223372036854775807"},
                                           {"-9223372036854775808", "-9223372036854775808"},
                                           {"9223372036854775808", "real 9.223372036854776e+18"},
                                           {"18446744073709551617", "real 1.8446744073709552e+19"},
                                           {"0000000000000009007199254740993", "9007199254740993"},
                                           {"0.30000000000000004", "real 0.30000000000000004"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(reread(cases[i][0]), cases[i][1]);
}

static void other_text_is_no_number(void **state)
{
    static const char *const cases[] = {"",     " ",   "-",   ".",       "e5",   "1e",
                                        "1e+",  "1,5", "1 2", "- 1",     "--1",  "1.2.3",
                                        "0x10", "NaN", "inf", "12e4567", "1e5x", "５"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(reread(cases[i]), "none");
    Number number;
    assert_false(number_parse("1\0", 2, &number));
}

static void reals_are_read_as_the_c_library_reads_them(void **state)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        const char *text =
            arena_printf(test_arena, "%zu.%0*zue%d", random_below(&random, 1U << i % 32), i % 13,
                         random_below(&random, 1000000), (int)random_below(&random, 60) - 30);
        Number number;
        assert_true(number_parse(text, strlen(text), &number));
        assert_true(number.real == strtod(text, NULL));
        assert_true(number.real == strtod(number_text(test_arena, number), NULL));
    }
}

static void integers_and_reals_compare_exactly(void **state)
{
    static const struct {
        int64_t integer;
        double real;
        int order;
    } cases[] = {{9007199254740993, 9007199254740992.0, 1},
                 {INT64_MAX, 0x1p63, -1},
                 {INT64_MIN, -0x1p63, 0},
                 {-1, -1.5, 1},
                 {1, 1.5, -1},
                 {0, -0.0, 0},
                 {INT64_MIN, -INFINITY, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Number integer = number_integer(cases[i].integer), real = number_real(cases[i].real);
        assert_int_equal(number_compare(integer, real), cases[i].order);
        assert_int_equal(number_compare(real, integer), -cases[i].order);
    }
}

static void numbers_become_the_text_that_sqlite_gives(void **state)
{
    Digits digits;
    assert_string_equal(value_as_text(&(Value){VALUE_INTEGER, .integer = INT64_MIN}, &digits).bytes,
                        "-9223372036854775808");
    assert_int_equal(value_as_text(&(Value){VALUE_INTEGER, .integer = 0}, &digits).length, 1);
    assert_string_equal(value_as_text(&(Value){VALUE_REAL, .real = 5}, &digits).bytes, "5.0");
    assert_string_equal(value_as_text(&(Value){VALUE_REAL, .real = 1e20}, &digits).bytes,
                        "1.0e+20");
}

static void durations_are_read_in_seconds(void **state)
{
    static const char *const cases[][2] = {
        {"45s", "45"},    {"1d12h", "129600"},    {" 1D 2h 3m ", "93780"},
        {"1.1h", "3960"}, {"2 weeks", "1209600"}, {"250ms", "0.25"},
        {"", "none"},     {"5", "none"},          {"soon", "none"},
        {"1h1d", "none"}, {"1h1h", "none"},       {"1h30", "none"},
        {"-1h", "none"},  {"1month", "none"},     {"99999999999999999999d", "none"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Number seconds;
        const bool is_read = duration_parse(cases[i][0], strlen(cases[i][0]), &seconds);
        assert_string_equal(is_read ? number_text(test_arena, seconds) : "none", cases[i][1]);
    }
}

static void sizes_are_read_and_written_in_powers_of_1024(void **state)
{
    static const char *const cases[][2] = {
        {"512", "512 B"},   {"64M", "64 MiB"},      {"1.5 gib", "1.5 GiB"}, {"1048575", "1 MiB"},
        {"10kb", "10 KiB"}, {"M", "none"},          {"1X", "none"},         {"-1M", "none"},
        {"1G1M", "none"},   {"9999999999T", "none"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t bytes;
        const bool is_read = byte_size_parse(cases[i][0], strlen(cases[i][0]), &bytes);
        assert_string_equal(is_read ? byte_size_text(test_arena, (double)bytes) : "none",
                            cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(text_that_is_wholly_a_number_is_read),
        TEST(other_text_is_no_number),
        TEST(reals_are_read_as_the_c_library_reads_them),
        TEST(integers_and_reals_compare_exactly),
        TEST(numbers_become_the_text_that_sqlite_gives),
        TEST(durations_are_read_in_seconds),
        TEST(sizes_are_read_and_written_in_powers_of_1024),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
