#include "tests/support/connections.h"
#include "tests/support/testing.h"

#include "core/db/functions.h"
#include "core/db/sql.h"

#include <math.h>

static Connection *connection_in(const char *zone)
{
    run_sql("a.db", "CREATE TABLE t(a)");
    return connection_to(&(Database){.path = "a.db"}, (ConnectionOptions){.zone = zone_find(zone)});
}

static const char *selected(Connection *connection, const char *expression)
{
    return connection_answer(connection, arena_printf(test_arena, "SELECT %s", expression));
}

static void added_functions_give_their_value_or_null(void **state)
{
    static const char *const cases[][2] = {
        {"to_date('2024-06-01T02:00:00Z')", "2024-05-31"},
        {"to_date(20240229.0, 'yyyyMMdd')", "2024-02-29"},
        {"to_date('30/02/2024', 'dd/MM/yyyy')", "NULL"},
        {"to_date(NULL, 'yyyy')", "NULL"},
        {"to_date('2024', NULL)", "NULL"},
        {"to_timestamp(1700000000123)", "2023-11-14 17:13:20.123"},
        {"to_timestamp('1.2.24 10:00 Z', 'd.M.yy HH:mm X')", "2024-02-01 05:00:00"},
        {"to_timestamp('2024-11-03T05:30Z')", "2024-11-03 01:30:00"},
        {"to_timestamp('2024-11-03T06:30Z')", "2024-11-03 01:30:00-05:00"},
        {"STR_TO_DATE('1/2/2024', '%d/%m/%Y')", "2024-02-01"},
        {"str_to_date('2024 7 PM', '%Y %l %p')", "2024-01-01 19:00:00"},
        {"str_to_date('9:05', '%k:%i')", "09:05:00"},
        {"date_format(20240229, '%e %b')", "29 Feb"},
        {"date_format('2024-02-29T12:00Z', 'HH:mm XXX')", "07:00 -05:00"},
        {"date_format('soon', 'yyyy')", "NULL"},
        {"date_add('2024-03-09 23:30', '1')", "2024-03-10"},
        {"date_sub(20240301, 1.0)", "2024-02-29"},
        {"date_add('2024-01-01', 0.5)", "NULL"},
        {"date_sub('2024-01-01', -9223372036854775808)", "NULL"},
        {"datediff('2024-03-11 00:01', '2024-03-09 23:59')", "2"},
        {"datediff('1969-12-31 12:00', 19700101)", "-1"},
        {"'abc' REGEXP 'b'", "1"},
        {"12 REGEXP '^1$'", "0"},
        {"NULL REGEXP 'a'", "NULL"},
        {"'a' REGEXP NULL", "NULL"},
        {"(SELECT sum('ab' REGEXP column1) FROM (VALUES ('a'), ('x'), ('b')))", "2"},
        {"typeof(dq_number(' 20 '))", "integer"},
        {"dq_number('2.5')", "2.5"},
        {"dq_number('')", "NULL"},
        {"dq_number(x'31')", "NULL"},
        {"dq_instant('1970-01-01')", "18000000000"},
        {"dq_within('1970-01-01T00:00Z', 0, 0)", "1"},
        {"dq_within('1970-01-01T00:00Z', 1, 2)", "0"},
        {"dq_within('', 0, 1)", "NULL"}};
    Connection *connection = connection_in("America/New_York");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(selected(connection, cases[i][0]), cases[i][1]);
    connection_set_zone(connection, zone_utc());
    assert_string_equal(selected(connection, "dq_instant('1970-01-01')"), "0");
}

static void a_bad_pattern_or_a_runaway_regex_is_an_error(void **state)
{
    static const char *const cases[][2] = {
        {"to_date('1', '%Y' || '%m')", "write \"yyyyMM\""},
        {"str_to_date('1', 'yyyyMM')", "write \"%Y%m\""},
        {"date_format(NULL, 'yyyymm')", "minutes"},
        {"'a' REGEXP '('", "parenthesis"},
        {"printf('%.60c!', 'a') REGEXP '^(a|aa)+$'", "match limit"}};
    Connection *connection = connection_in("UTC");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(selected(connection, cases[i][0]), cases[i][1]);
    assert_int_equal(sql_function_find("STR_TO_DATE")->family, PATTERN_MYSQL);
    assert_null(sql_function_find("date"));
}

static void text_read_as_a_number_equals_the_same_literal(void **state)
{
    assert_string_equal(
        selected(connection_in("UTC"),
                 "count(*) FROM (WITH RECURSIVE n(i) AS (SELECT 100000 UNION ALL SELECT i + 1 FROM "
                 "n LIMIT 30000)"
                 " SELECT '52.' || i AS text FROM n) WHERE dq_number(text) <> CAST(text AS REAL)"),
        "0");
}

static void check_literal(Connection *connection, Value value)
{
    Buffer sql = {0};
    buffer_add(&sql, "SELECT ");
    sql_add_value(&sql, &value);
    sqlite3_stmt *statement = connection_prepare(connection, buffer_finish(&sql, test_arena));
    assert_int_equal(sqlite3_step(statement), SQLITE_ROW);
    const Value read = value_of_column(statement, 0);
    assert_int_equal(read.type, value.type);
    assert_int_equal(read.length, value.length);
    if (value.type == VALUE_TEXT || value.type == VALUE_BLOB)
        assert_memory_equal(read.bytes, value.bytes, value.length);
    else
        assert_int_equal(read.integer, value.integer);
    sqlite3_finalize(statement);
}

static void a_literal_gives_exactly_its_value(void **state)
{
    const Value values[] = {{0},
                            {VALUE_INTEGER, .integer = INT64_MIN},
                            {VALUE_REAL, .real = 5},
                            {VALUE_REAL, .real = -INFINITY},
                            {VALUE_REAL, .real = 1e100},
                            {VALUE_TEXT, 0, .bytes = ""},
                            {VALUE_TEXT, 7, .bytes = "\0it's\xFF\0"},
                            {VALUE_BLOB, 2, .bytes = "\0\xFE"}};
    Connection *connection = connection_in("UTC");
    for (size_t i = 0; i < COUNT_OF(values); i++)
        check_literal(connection, values[i]);
    Random random = {1};
    for (int i = 0; i < 3000; i++)
        check_literal(connection,
                      (Value){VALUE_REAL,
                              .real = (double)random_below(&random, 1000000000) / pow(10, i % 12)});
}

static void names_are_quoted_only_when_they_must_be(void **state)
{
    static const char *const cases[][2] = {
        {"order_id2", "order_id2"}, {"Order", "\"Order\""}, {"2nd", "\"2nd\""},
        {"a \"b", "\"a \"\"b\""},   {"", "\"\""},           {"true", "\"true\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(sql_name_as_typed(test_arena, cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(added_functions_give_their_value_or_null),
        TEST(a_bad_pattern_or_a_runaway_regex_is_an_error),
        TEST(text_read_as_a_number_equals_the_same_literal),
        TEST(a_literal_gives_exactly_its_value),
        TEST(names_are_quoted_only_when_they_must_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
