#include "core/report/csv.h"
#include "core/report/json.h"
#include "core/report/sheet.h"
#include "tests/support/testing.h"

#include <math.h>

#define TEXT(literal)                                       \
    {                                                       \
        VALUE_TEXT, sizeof(literal) - 1, .bytes = (literal) \
    }

static const struct {
    Value value;
    const char *csv, *json;
} values[] = {
    {{.type = VALUE_NULL}, "", "null"},
    {{VALUE_INTEGER, .integer = INT64_MIN}, "-9223372036854775808", "-9223372036854775808"},
    {{VALUE_REAL, .real = 412.07}, "412.07", "412.07"},
    {{VALUE_REAL, .real = -INFINITY}, NULL, "\"-Infinity\""},
    {{VALUE_BLOB, 2, .bytes = "\0\xff"}, "x'00ff'", "{\"hex\":\"00ff\"}"},
    {TEXT(""), "\"\"", "\"\""},
    {TEXT("say \"é\",\nthen"), "\"say \"\"é\"\",\nthen\"", "\"say \\\"é\\\",\\nthen\""},
    {TEXT("a\0b\xff\033"), "a�b��", "\"a\\u0000b�\\u001B\""},
    {TEXT("\xc2\x9bJ"), "�J", "\"\\u009BJ\""},
    {TEXT("=1+1"), "'=1+1", "\"=1+1\""},
    {TEXT(" @SUM(A1)"), "' @SUM(A1)", "\" @SUM(A1)\""},
    {TEXT("-2+3"), "'-2+3", "\"-2+3\""},
    {TEXT("-3"), "-3", "\"-3\""},
    {TEXT("a;=1"), "\"a;=1\"", "\"a;=1\""},
};

static void csv_holds_no_formula_or_control_code(void **state)
{
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        Buffer out = {0};
        csv_add_row(&out, &values[i].value, 1);
        const char *line = buffer_finish(&out, test_arena);
        if (values[i].csv)
            assert_string_equal(line, arena_printf(test_arena, "%s\n", values[i].csv));
    }
}

static const char *as_json(const Strings *columns, const Value *row)
{
    const Strings keys = json_row_keys(test_arena, columns);
    json_t *object = json_of_row(&keys, row);
    Buffer out = {0};
    json_write(&out, object);
    json_decref(object);
    return buffer_finish(&out, test_arena);
}

static void json_holds_every_value(void **state)
{
    const Strings columns = {(const char *[]){"v"}, 1, 1};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_string_equal(as_json(&columns, &values[i].value),
                            arena_printf(test_arena, "{\"v\":%s}", values[i].json));
}

static void no_column_is_lost_to_its_name(void **state)
{
    const Strings columns = {(const char *[]){"id", "id", "id:2", "\xff"}, 4, 4};
    assert_string_equal(as_json(&columns, (Value[4]){0}),
                        "{\"id\":null,\"id:2\":null,\"id:2:2\":null,\"�\":null}");
}

static const char *as_table(bool is_screen)
{
    const Value row[] = {{VALUE_INTEGER, .integer = 7},
                         TEXT("a remark that goes on for rather longer than a screen is wide"),
                         TEXT("somewhere far away"),
                         {.type = VALUE_NULL}};
    const Sample sample = {{(const char *[]){"id", "remark", "town", "email"}, 4, 4},
                           {(const Value *[]){row}, 1, 1}};
    const Check check = {.columns = {(const Column *[]){&(Column){.name = "EMAIL"}}, 1, 1}};
    Page page = {.arena = test_arena, .width = 50, .is_screen = is_screen};
    report_sample(&page, &sample, &check, 0);
    return buffer_finish(&page.text, test_arena);
}

static void a_screen_gets_the_rule_s_column_and_what_else_fits(void **state)
{
    assert_string_equal(as_table(true), "id  remark                                   email\n"
                                        " 7  a remark that goes on for rather lon...  NULL\n"
                                        "no room for 1 column: town\n");
    assert_contains(as_table(false), "than a screen is wide  somewhere far away  NULL\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(csv_holds_no_formula_or_control_code),
        TEST(json_holds_every_value),
        TEST(no_column_is_lost_to_its_name),
        TEST(a_screen_gets_the_rule_s_column_and_what_else_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
