/* Variables, their trial values and the trial trigger time. */
#include "tests/support/shop.h"

#define LEAST "variables:\n  - {name: LEAST, type: Number, default: 30}\n"
#define MONITOR \
    LEAST SHOP_DATASET "    filter: amount > ${LEAST}\nrules:\n  - min(amount) > ${LEAST}\n"

static void a_new_variable_is_asked_for_its_name_type_and_default(void **state)
{
    shop_open(SHOP_DATASET);
    screen_type("vSINCE\r");
    screen_wait("[String]");
    screen_type("Date\r2025-02-30");
    screen_wait("✗");
    screen_press("Backspace Backspace 2 8 Enter");
    screen_wait("Its value is 2025-02-28");
    assert_contains(shop_save(), "  - name: SINCE\n    type: Date\n    default: ");
}

static void a_default_can_be_empty_text(void **state)
{
    shop_open(SHOP_DATASET);
    screen_type("vSUFFIX\r\r''\r");
    screen_wait("Default ''");
    assert_contains(shop_save(), "default: \"\"\n");
}

static void renaming_a_variable_renames_its_uses(void **state)
{
    shop_open(MONITOR);
    screen_press("Down");
    screen_wait("Used in orders (filter)");
    screen_press("Enter Ctrl-U");
    screen_type("LOW\r");
    const char *saved = shop_save();
    assert_lacks(saved, "LEAST");
    assert_contains(saved, "min(amount) > ${LOW}");
}

static void a_name_that_is_taken_is_not_accepted(void **state)
{
    shop_open("variables: [{name: A, type: String}, {name: B, type: String}]\n" SHOP_DATASET);
    screen_press("Down Enter Backspace B Enter");
    screen_wait("Mend this field first");
    screen_press("Esc q");
    assert_int_equal(screen_wait_exit(), 0);
}

static void an_undeclared_variable_is_declared_on_the_way(void **state)
{
    shop_open(SHOP_DATASET);
    screen_type("famount > ${LEAST}");
    screen_wait("Ctrl-X: declare LEAST");
    screen_press("Ctrl-X");
    screen_wait("[Number]");
    screen_type("\r50\r");
    screen_wait_cursor_after("amount > ${LEAST}");
    screen_wait("2 of 6 rows");
}

static void trial_values_change_the_previews_and_are_not_saved(void **state)
{
    shop_open(MONITOR);
    screen_wait("4 of 6 rows");
    screen_press("t Tab 5 0");
    screen_wait("2 of 6 rows");
    screen_press("x Enter");
    screen_wait("✗");
    screen_press("Backspace Enter");
    screen_wait("50.5");
    assert_string_equal(shop_save(), MONITOR);
    screen_press("t Tab Ctrl-U");
    screen_wait("4 of 6 rows");
    screen_press("Esc");
    screen_wait("2 of 6 rows");
}

static void a_trial_trigger_time_moves_time_expressions(void **state)
{
    shop_open(SHOP_DATASET "    filter: day = '{{{yesterday}}}'\n");
    screen_type("t2025-06-15 09:30");
    screen_wait("2 of 6 rows");
    screen_wait("trial trigger 2025-06-15 09:30 UTC");
}

static void the_command_line_gives_the_first_trial_values(void **state)
{
    shop_create();
    write_file("m.yaml", MONITOR);
    screen_start("m.yaml --var LEAST=60 --var LAEST=1");
    screen_wait("1 of 6 rows");
    screen_wait("A value was given for LAEST");
}

static void a_variable_with_no_value_is_no_error_and_a_run_asks_for_it(void **state)
{
    shop_open("variables: [{name: STATUS, type: String}]\n" SHOP_DATASET
              "    filter: status = '${STATUS}'\nrules: [row_count = 3]\n");
    screen_wait("${STATUS} has no value");
    shop_save();
    screen_press("Ctrl-R");
    screen_wait("Values for this run");
    screen_type("paid\r");
    screen_wait("1 passed");
}

static void a_fix_that_deletes_says_so(void **state)
{
    shop_open("variables: [{name: spare, type: String, default: x}]\n" SHOP_DATASET
              "rules: [max(id) > 0]\n");
    screen_press("n");
    screen_wait("Ctrl-X: delete it");
    screen_wait("^X delete it");
    screen_press("Ctrl-X");
    assert_lacks(shop_save(), "spare");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_new_variable_is_asked_for_its_name_type_and_default),
        TEST(a_default_can_be_empty_text),
        TEST(renaming_a_variable_renames_its_uses),
        TEST(a_name_that_is_taken_is_not_accepted),
        TEST(an_undeclared_variable_is_declared_on_the_way),
        TEST(trial_values_change_the_previews_and_are_not_saved),
        TEST(a_trial_trigger_time_moves_time_expressions),
        TEST(the_command_line_gives_the_first_trial_values),
        TEST(a_variable_with_no_value_is_no_error_and_a_run_asks_for_it),
        TEST(a_fix_that_deletes_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
