/* Typing in fields: problems, fixes and completion. */
#include "tests/support/shop.h"

static void open_filter(void)
{
    shop_open(SHOP_DATASET);
    screen_wait("6 of 6 rows");
    screen_press("f");
}

static void a_mistake_is_underlined_and_one_key_fixes_it(void **state)
{
    open_filter();
    screen_type("amout > 30");
    screen_wait("Ctrl-X: fix");
    assert_contains(screen_text(), "\"amount\"?");
    assert_int_equal(screen_find("~~~~~").x, screen_find("amout > 30").x);
    screen_press("Ctrl-X");
    screen_wait("4 of 6 rows");
    assert_contains(shop_save(), "filter: amount > 30\n");
}

static void keys_that_arrive_together_act_as_if_one_by_one(void **state)
{
    open_filter();
    screen_type("amo\t > 30 AND statsu = 'paid'\030\r");
    screen_wait("2 of 6 rows");
    assert_contains(shop_save(), "amount > 30 AND status = 'paid'");
}

static void half_typed_text_raises_no_alarm(void **state)
{
    open_filter();
    screen_type("amount BETWEEN 1 ");
    screen_wait("… ");
    screen_wait_idle();
    assert_lacks(screen_text(), "✗");
    assert_lacks(screen_text(), "~");
}

static void sql_is_coloured(void **state)
{
    open_filter();
    screen_type("id > 1 OR email = 'x'");
    screen_wait("5 of 6 rows");
    assert_int_not_equal(screen_find("'x'").foreground, screen_find("email =").foreground);
    assert_int_not_equal(screen_find("'x'").foreground, screen_find("OR email").foreground);
}

static void enter_takes_a_completion_only_after_the_arrows(void **state)
{
    open_filter();
    screen_type("amo");
    screen_wait("amount REAL");
    screen_press("Enter");
    screen_wait("Filter amo ");
    screen_press("f u");
    screen_wait("amount REAL");
    screen_press("Down Enter");
    screen_wait_cursor_after("amount");
}

static void a_columns_own_values_are_offered_and_leave_the_count_in_sight(void **state)
{
    shop_open(SHOP_DATASET);
    screen_press("f");
    screen_wait("status TEXT");
    screen_wait("6 of 6 rows");
    screen_type("status = ");
    screen_wait("'paid'");
    screen_wait("The last one matched 6");
    screen_press("Tab");
    screen_wait("3 of 6 rows");
}

static void escape_reverts_and_loses_nothing(void **state)
{
    shop_open(SHOP_DATASET "    filter: id > 1\n");
    screen_type("f0");
    screen_wait("0 of 6 rows");
    screen_press("Esc");
    screen_wait("5 of 6 rows");
    assert_lacks(screen_row(0), "*");
    screen_press("U");
    screen_wait("id > 10");
}

static void a_filter_may_have_several_lines(void **state)
{
    shop_open(SHOP_DATASET "    filter: |\n      id > 1\n");
    screen_press("f Ctrl-J");
    screen_type("AND id < 4");
    screen_wait("2 of 6 rows");
    assert_string_equal(shop_save(),
                        SHOP_DATASET "    filter: |\n      id > 1\n      AND id < 4\n");
}

static void lists_pairs_and_choices_are_edited_in_place(void **state)
{
    shop_open(SHOP_DATASET "rules:\n  - assertion: schema\n    required: [id]\n");
    screen_press("Down Down Enter Tab");
    screen_type(", ema\t\t\tamount: REAL");
    screen_press("Down Right");
    screen_wait("[High]");
    const char *saved = shop_save();
    assert_contains(saved, "required: [id, email]\n");
    assert_contains(saved, "amount: REAL");
    assert_contains(saved, "severity: High\n");
}

static void a_rule_is_picked_from_lists(void **state)
{
    shop_open(SHOP_DATASET);
    screen_press("a");
    screen_wait("missing_count NULL or empty values");
    screen_press("Down Down Enter");
    screen_wait("email TEXT");
    screen_press("Down Down Down Down Down Enter");
    screen_wait("The value is now 1");
    screen_press("Down Enter 0 Enter");
    screen_wait("✗ missing_count(email) = 0 1");
    assert_contains(shop_save(), "missing_count(email) = 0");
}

static void a_new_rule_asks_for_what_its_metric_needs(void **state)
{
    shop_open(SHOP_DATASET);
    screen_type("ainvalid_count(status) = 1\r");
    screen_wait("paid 3 rows");
    screen_type("\t, new\r");
    screen_wait("✓ invalid_count(status) = 1");
    assert_contains(shop_save(), "values: [paid, new]");
}

static void a_metric_that_needs_a_key_leads_on_to_it(void **state)
{
    shop_open(SHOP_DATASET "rules: ['max(customer) = 1']\n");
    screen_press("Down Down Enter Ctrl-U");
    screen_type("orphan_count(customer) = 1");
    screen_wait("Enter goes on to Parent table");
    screen_type("\rcus\t\r");
    screen_wait("pass: the value is 1");
}

static void a_threshold_may_be_typed_without_its_when(void **state)
{
    shop_open(SHOP_DATASET "rules:\n  - table_size > 0\n");
    screen_type("jj\r\t> 1, when < 0, > x1");
    screen_wait("~~");
    assert_int_equal(screen_find("~~").x, screen_find("x1").x);
    screen_press("Backspace Backspace 2 Enter");
    screen_wait("! table_size > 0");
    assert_contains(shop_save(), "[when > 1, when < 0, when > 2]");
}

static void stray_spaces_are_not_saved(void **state)
{
    open_filter();
    screen_type(" id > 1 \n");
    assert_contains(shop_save(), "filter: id > 1\n");
}

static void a_form_shows_only_the_keys_that_apply(void **state)
{
    shop_open(SHOP_DATASET "rules: [table_size > 0, 'sum(amount) > 0']\n");
    screen_press("Down Down Enter");
    screen_wait("Severity");
    assert_lacks(screen_text(), "Filter");
    screen_press("Esc Down Enter");
    screen_wait("Missing values");
    assert_lacks(screen_text(), "Valid values");
}

static void a_new_row_count_is_judged_when_nothing_matches(void **state)
{
    shop_open(SHOP_DATASET "    filter: id < 0\n");
    screen_type("arow_count > 0\r");
    screen_wait("✗ row_count > 0 0");
    assert_contains(shop_save(), "onEmpty: evaluate");
}

static void the_refresh_has_a_form_too(void **state)
{
    shop_open(SHOP_DATASET "rules: [row_count > 0]\n");
    screen_press("End f");
    screen_type("id > 4\t");
    screen_type("id < 2\r");
    const char *saved = shop_save();
    assert_contains(saved, "extract:\n  preClean: id > 4\n  expire: id < 2\n");
    assert_string_equal(run_sql("shop.db", "SELECT count(*) FROM orders"), "6");
}

static void a_rule_without_a_condition_goes_on_to_its_thresholds(void **state)
{
    shop_open(SHOP_DATASET);
    screen_type("aavg(amount)\r");
    screen_wait("▸Warn");
    screen_type("> 30\r");
    screen_wait("▸Fail");
    screen_type("> 40\r");
    screen_wait("! avg(amount) 35.5");

    screen_type("ainvalid_count(status)\rpaid, new\r\r> 0\r");
    screen_wait("✗ invalid_count(status) 1");
    const char *saved = shop_save();
    assert_contains(saved, "warn: when > 30\n    fail: when > 40\n");
    assert_contains(saved, "fail: when > 0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_mistake_is_underlined_and_one_key_fixes_it),
        TEST(keys_that_arrive_together_act_as_if_one_by_one),
        TEST(half_typed_text_raises_no_alarm),
        TEST(sql_is_coloured),
        TEST(enter_takes_a_completion_only_after_the_arrows),
        TEST(a_columns_own_values_are_offered_and_leave_the_count_in_sight),
        TEST(escape_reverts_and_loses_nothing),
        TEST(a_filter_may_have_several_lines),
        TEST(lists_pairs_and_choices_are_edited_in_place),
        TEST(a_rule_is_picked_from_lists),
        TEST(a_new_rule_asks_for_what_its_metric_needs),
        TEST(a_metric_that_needs_a_key_leads_on_to_it),
        TEST(a_threshold_may_be_typed_without_its_when),
        TEST(stray_spaces_are_not_saved),
        TEST(a_form_shows_only_the_keys_that_apply),
        TEST(a_new_row_count_is_judged_when_nothing_matches),
        TEST(the_refresh_has_a_form_too),
        TEST(a_rule_without_a_condition_goes_on_to_its_thresholds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
