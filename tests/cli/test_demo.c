#include "tests/support/program.h"

static const char *statuses(const char *monitor, const char *at)
{
    const Ran ran = DQMON("run", monitor, "--trigger-time", at, "--format", "json");
    assert_string_equal(json_at(ran.out, "diagnostics"), "[]");
    return json_at(ran.out, "results.*.status");
}

static void assert_shows_every_verdict(const char *at)
{
    assert_true(text_starts_with(statuses("dqmon-demo/orders.yaml", at),
                                 "pass pass warn fail pass pass pass skip"));
    assert_string_equal(statuses("dqmon-demo/customers.yaml", at), "pass pass warn pass pass");
    assert_string_equal(statuses("dqmon-demo/products.yaml", at), "pass pass pass pass pass pass");
}

static void off_a_terminal_it_runs_and_succeeds(void **state)
{
    const Ran ran = DQMON("demo");
    assert_exits(ran, 0);
    assert_contains(ran.out, " monitors: 1 failed, 1 warned, ");
    assert_string_equal(run_sql("dqmon-demo/shop.db",
                                "SELECT count(DISTINCT dt) > 80,"
                                "  julianday('now') - max(julianday(created_at)) BETWEEN 0 AND 0.1,"
                                "  sum(strftime('%%w', created_at) = '1')"
                                "    > 1.5 * sum(strftime('%%w', created_at) = '6') FROM orders"),
                        "1|1|1");
}

static void days_later_it_catches_up_and_keeps_edits(void **state)
{
    assert_exits(DQMON("demo", "--trigger-time", "2025-06-15T00:00:00Z"), 0);
    assert_shows_every_verdict("2025-06-15T00:00:00Z");
    run_sql("dqmon-demo/shop.db", "UPDATE customers SET name = 'Mine' WHERE id = 1");
    const char *edited =
        arena_printf(test_arena, "# Mine\n%s", read_file("dqmon-demo/orders.yaml"));
    write_file("dqmon-demo/orders.yaml", edited);

    const Ran ran = DQMON("demo", "--trigger-time", "2025-06-25T23:59:00Z");
    assert_exits(ran, 0);
    assert_contains(ran.err, "Kept your own dqmon-demo/orders.yaml");
    assert_shows_every_verdict("2025-06-25T23:59:00Z");
    assert_string_equal(read_file("dqmon-demo/orders.yaml"), edited);
    assert_string_equal(run_sql("dqmon-demo/shop.db", "SELECT name FROM customers WHERE id = 1"),
                        "Mine");
}

static void another_shop_is_left_alone(void **state)
{
    run_sql("shop.db", "CREATE TABLE orders(id)");
    const Ran ran = DQMON("demo", ".");
    assert_exits(ran, 3);
    assert_contains(ran.err, "another database");
    assert_string_equal(run_sql("shop.db", "SELECT name FROM sqlite_schema"), "orders");
    assert_false(file_exists("orders.yaml"));

    write_file("notes/shop.db", "not a database at all, but worth keeping\n");
    assert_exits(DQMON("demo", "notes"), 3);
    assert_contains(read_file("notes/shop.db"), "worth keeping");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(off_a_terminal_it_runs_and_succeeds),
        TEST(days_later_it_catches_up_and_keeps_edits),
        TEST(another_shop_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
