#include "tests/support/testing.h"

#include "tui/editor/list_text.h"

static const char *values_of(const char *line, bool pairs)
{
    Strings texts = {0};
    ListPieces pieces = list_text_values(test_arena, line, pairs);
    FOR_EACH (piece, &pieces)
        LIST_PUSH(test_arena, &texts, arena_printf(test_arena, "<%s>", piece->text));
    return text_join(test_arena, &texts, "");
}

static void lines_are_read_as_people_type_them(void **state)
{
    static const struct {
        const char *line, *values;
        bool pairs;
    } cases[] = {
        {"", "", false},
        {" new ,paid,, ", "<new><paid>", false},
        {"\"a, b\", 'it''s', \"\"", "<a, b><it's><>", false},
        {"O'Brien, 5\" nail", "<O'Brien><5\" nail>", false},
        {"t_$[add_months(yyyymm,-1)], u", "<t_$[add_months(yyyymm,-1)]><u>", false},
        {"\"half", "<\"half>", false},
        {"id: INTEGER, price: DECIMAL(10,2)", "<id><INTEGER><price><DECIMAL(10,2)>", true},
        {"old: c:/old.db, new", "<old><c:/old.db><new><>", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(values_of(cases[i].line, cases[i].pairs), cases[i].values);
}

static void any_values_come_back_as_they_were(void **state)
{
    static const char *const parts[] = {"a",  "é", " ", ",", ":", "'",
                                        "\"", "(", ")", "[", "}", "\n"};
    Random random = {7};
    for (int round = 0; round < 3000; round++) {
        bool pairs = round % 2;
        Strings values = {0};
        for (size_t count = 2 * random_below(&random, 3); values.count < count;) {
            Buffer value = {0};
            for (size_t length = random_below(&random, 4); length; length--)
                buffer_add(&value, RANDOM_PICK(&random, parts));
            LIST_PUSH(test_arena, &values, buffer_finish(&value, test_arena));
        }
        ListPieces pieces =
            list_text_values(test_arena, list_text_join(test_arena, &values, pairs), pairs);
        assert_int_equal(pieces.count, values.count);
        for (size_t i = 0; i < values.count; i++)
            assert_string_equal(pieces.items[i].text, values.items[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(lines_are_read_as_people_type_them),
        TEST(any_values_come_back_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
